#include <glib.h>

#include "sketch.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 0.001)

static void draw_field(Sketch *s)
{
    sketch_draw(s, ROWS("..S.....................................",
                        "########################################"));
}

static void test_jump_height(void)
{
    g_auto(Sketch) s;
    draw_field(&s);
    for (int tenths = 5; tenths < 200; tenths += 13)
        for (int hundredths = 7; hundredths < 150; hundredths += 9) {
            s.level.settings.jump_height = PX(1.6 * tenths);
            s.level.settings.jump_time = PX(0.01 * hundredths);
            sketch_start(&s);
            g_assert_cmpfloat_with_epsilon(sketch_rise(&s, 100, J), 1.6 * tenths, 0.032 * tenths);
        }
}

static void test_own_numbers(void)
{
    g_auto(Sketch) s;
    draw_field(&s);
    s.level.settings.gravity = PX(1300);
    s.level.settings.jump_speed = PX(900);
    sketch_start(&s);
    g_assert_cmpfloat_with_epsilon(sketch_rise(&s, 100, J) / 64, 4.87, 0.005);
}

static void test_tap_and_hold(void)
{
    g_auto(Sketch) s;
    draw_field(&s);
    sketch_start(&s);
    sketch_hold(&s, 1, J);
    g_assert_cmpfloat(sketch_rise(&s, 60, 0), <, 16);
    /* Jump that stays held does not jump again. */
    sketch_hold(&s, 60, J);
    g_assert_false(sketch_hold(&s, 60, J) & HOP_EVENT_JUMP);

    s.level.settings.variable_jump = false;
    sketch_start(&s);
    double first = sketch_rise(&s, 1, J);
    g_assert_cmpfloat_with_epsilon(first + sketch_rise(&s, 60, 0), 56, 0.01);
}

static void test_grace(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("S.......", "##......", "........", "........", "........"));
    for (int late = 0; late < 9; late++) {
        sketch_start(&s);
        while (sketch_stands(&s))
            sketch_hold(&s, 1, R);
        sketch_hold(&s, late, R);
        g_assert_cmpint(sketch_hold(&s, 1, J) == HOP_EVENT_JUMP, ==, late < 6);
    }
}

static void test_buffer(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("S", ".", ".", "#"));
    sketch_start(&s);
    int landing = 1;
    while (!sketch_hold(&s, 1, 0))
        landing++;
    for (int early = 1; early < 9; early++) {
        sketch_start(&s);
        sketch_hold(&s, landing - early, 0);
        g_assert_cmpint((sketch_hold(&s, 20, J) & HOP_EVENT_JUMP) != 0, ==, early <= 5);
    }
}

static void test_walls_and_seams(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("..........#.", "S.........#.", "############"));
    sketch_start(&s);
    sketch_hold(&s, 10, R);
    for (int i = 0; i < 40; i++) {
        sketch_hold(&s, 1, R);
        assert_near(HOP_REAL(s.game.body.velocity.x), 2.4);
    }
    sketch_hold(&s, 60, R);
    assert_near(sketch_x(&s), 148);
    sketch_hold(&s, 100, L);
    assert_near(sketch_x(&s), 0);
}

static void test_fast_fall(void)
{
    g_auto(Sketch) s;
    sketch_begin(&s, 3, 2000);
    sketch_put(&s, 0, 0, 'S');
    HopThing *floor = sketch_add(&s, HOP_ROLE_SOLID, BOX(0, 30000, 48, 0.5));
    s.level.settings.max_fall = PX(600 * 16);
    s.level.settings.gravity = PX(20000);
    for (int i = 0; i < 3; i++) {
        floor->role = (HopRole[]){HOP_ROLE_SOLID, HOP_ROLE_ONE_WAY, HOP_ROLE_GOAL}[i];
        sketch_start(&s);
        HopEvents events = sketch_hold(&s, 600, 0);
        g_assert_cmpuint(events, ==, i < 2 ? HOP_EVENT_LAND : HOP_EVENT_WIN);
        g_assert_cmpfloat_with_epsilon(sketch_feet(&s), 30000, i < 2 ? 0.001 : 180);
    }
}

static void test_one_way(void)
{
    g_auto(Sketch) s;
    for (int shaped = 0; shaped < 2; shaped++) {
        sketch_draw(&s, ROWS(".........", "=========", ".........",
                             shaped ? "S......./" : "S........", "#########"));
        s.level.settings.jump_height = PX(47.5);
        sketch_start(&s);
        sketch_hold(&s, 30, J | R);
        sketch_hold(&s, 40, 0);
        assert_near(sketch_feet(&s), 64);

        s.level.settings.jump_height = PX(48.5);
        sketch_start(&s);
        sketch_hold(&s, 60, J);
        assert_near(sketch_feet(&s), 16);
        sketch_hold(&s, 1, D);
        sketch_hold(&s, 60, D | J);
        assert_near(sketch_feet(&s), 64);
        sketch_clear(&s);
    }
}

static void test_slopes(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s,
                ROWS("......................", "..../===#\\......u==...", ".../#...##\\....u......",
                     "S./##...###\\..u.......", "######################"));
    for (int speed = 1; speed < 60; speed += 4) {
        s.level.settings.run_speed = PX(16 * speed + 0.3);
        sketch_start(&s);
        double highest = 64;
        while (sketch_x(&s) < 16 * 17) {
            double x = sketch_x(&s);
            sketch_hold(&s, 1, R);
            g_assert_true(sketch_stands(&s));
            g_assert_cmpfloat(sketch_x(&s), >, x);
            highest = MIN(highest, sketch_feet(&s));
        }
        assert_near(highest, 16);
        assert_near(sketch_feet(&s), 16);
    }
}

static void test_rests_on_a_slope(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS(".../", "../#", "S/##", "####"));
    sketch_start(&s);
    sketch_hold(&s, 12, R);
    sketch_hold(&s, 10, 0);
    HopBox rest = sketch_body(&s);
    sketch_hold(&s, 100, 0);
    g_assert_true(sketch_body(&s).x == rest.x && sketch_body(&s).y == rest.y);

    s.level.settings.max_slope = PX(30);
    sketch_start(&s);
    sketch_hold(&s, 100, R);
    assert_near(sketch_feet(&s), 48);
    g_assert_cmpfloat(sketch_rise(&s, 25, R | J), >, 50);
    sketch_hold(&s, 200, L);
    assert_near(sketch_feet(&s), 48);
}

static void test_steps(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("........", "S....._.", "########"));
    sketch_add(&s, HOP_ROLE_SOLID, BOX(32, 30, 16, 2));
    sketch_start(&s);
    sketch_hold(&s, 100, R);
    assert_near(sketch_x(&s), 84);
    s.level.settings.step_height = 0;
    sketch_start(&s);
    sketch_hold(&s, 100, R);
    assert_near(sketch_x(&s), 20);
}

static void test_corner_correction(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("...", "#..", "...", "...", "###"));
    sketch_add(&s, HOP_ROLE_START, BOX(13, 48, 12, 16));
    sketch_start(&s);
    g_assert_cmpfloat_with_epsilon(sketch_rise(&s, 30, J), 56, 0.01);
    assert_near(sketch_x(&s), 16);
    s.level.settings.corner_correction = 0;
    sketch_start(&s);
    assert_near(sketch_rise(&s, 30, J), 17.6);
}

static void test_air_and_wall_jumps(void)
{
    g_auto(Sketch) s;
    draw_field(&s);
    s.level.settings.air_jumps = 1;
    sketch_start(&s);
    for (int i = 0; i < 3; i++) {
        g_assert_cmpint(sketch_hold(&s, 10, J) == HOP_EVENT_JUMP, ==, i < 2);
        sketch_hold(&s, 1, 0);
    }
    sketch_add(&s, HOP_ROLE_SOLID, BOX(48, -200, 16, 216));
    s.level.settings.air_jumps = 0;
    s.level.settings.wall_jumps = true;
    sketch_start(&s);
    sketch_hold(&s, 40, R | J);
    sketch_hold(&s, 1, R);
    g_assert_cmpint(s.game.body.velocity.y, ==, s.world->tuning.wall_slide);
    g_assert_cmpuint(sketch_hold(&s, 9, R | J), ==, HOP_EVENT_JUMP);
    assert_near(sketch_x(&s), 36 - 9 * 2.4);
}

static void test_ladder(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("...", "#H#", ".H.", ".H.", ".H.", "###"));
    sketch_add(&s, HOP_ROLE_START, BOX(16, 64, 16, 16));
    sketch_start(&s);
    g_assert_false(hop_game_up_is_free(s.world, &s.game));
    sketch_hold(&s, 10, U);
    sketch_hold(&s, 30, 0);
    assert_near(sketch_feet(&s), 64);
    g_assert_cmpint(s.game.pose.action, ==, HOP_ACTION_CLIMB);
    sketch_hold(&s, 60, U);
    assert_near(sketch_feet(&s), 16);
    g_assert_true(sketch_stands(&s));
    sketch_hold(&s, 10, D);
    sketch_hold(&s, 30, 0);
    assert_near(sketch_feet(&s), 32);
    sketch_hold(&s, 60, D);
    assert_near(sketch_feet(&s), 80);
    g_assert_true(sketch_stands(&s));
}

static void test_ladder_draws_the_body_in(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("...", "#H#", ".H.", "###"));
    for (int x = 8; x <= 28; x++) {
        sketch_start(&s);
        hop_body_put(s.world, &s.game.body, (HopVec){PX(x), PX(1)});
        sketch_hold(&s, 50, D);
        assert_near(sketch_feet(&s), 48);
        hop_body_put(s.world, &s.game.body, (HopVec){PX(x), PX(33)});
        sketch_hold(&s, 50, U);
        assert_near(sketch_feet(&s), 16);
    }
}

static void test_water(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("......G", "......#", "S.....#", "~~~~~~#", "~~~~~~#", "~~~~~~#",
                         "~~~~~~#", "#######"));
    sketch_start(&s);
    sketch_hold(&s, 40, 0);
    assert_near(HOP_REAL(s.game.body.velocity.y), 0.8);
    sketch_hold(&s, 100, 0);
    assert_near(sketch_feet(&s), 112);
    sketch_hold(&s, 120, U | R);
    g_assert_cmpfloat(sketch_feet(&s), <, 64);
    HopEvents events = 0;
    for (int i = 0; i < 3; i++)
        events |= sketch_hold(&s, 40, J | R) | sketch_hold(&s, 1, R);
    g_assert_true(events & HOP_EVENT_WIN);
}

static void test_top_down(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("S.........", "..........", "..........", "..........", "..........",
                         "..........", "#####.####", ".........."));
    s.level.settings.mode = HOP_MODE_TOP_DOWN;
    sketch_start(&s);
    sketch_hold(&s, 20, R | D);
    assert_near(HOP_REAL(hop_length(s.game.body.velocity)), 2.4);
    sketch_hold(&s, 100, U | L);
    g_assert_true(s.game.body.position.x == 0 && s.game.body.position.y == 0);
    /* Three pixels off a doorway still goes through. */
    hop_body_put(s.world, &s.game.body, (HopVec){PX(77), PX(60)});
    sketch_hold(&s, 60, D);
    assert_near(sketch_feet(&s), 128);
    g_assert_cmpint(s.game.pose.facing, ==, HOP_FACING_DOWN);
}

static void test_start_without_a_start(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("#.....", "#..^..", "#..##.", "#..###"));
    sketch_start(&s);
    assert_near(sketch_x(&s), 66);
    assert_near(sketch_feet(&s), 32);
    /* A start in the ground comes up out of it. */
    sketch_add(&s, HOP_ROLE_START, BOX(88, 48, 0, 0));
    sketch_start(&s);
    assert_near(sketch_x(&s), 82);
    assert_near(sketch_feet(&s), 48);
}

static void test_camera_never_steps_back(void)
{
    g_auto(Sketch) s;
    sketch_begin(&s, 250, 20);
    for (int x = 0; x < 250; x++)
        sketch_put(&s, x, 19, '#');
    sketch_put(&s, 2, 18, 'S');
    s.level.settings.run_speed = PX(16 * 7.31);
    for (int kind = HOP_VIEW_FOLLOW; kind <= HOP_VIEW_CENTRED; kind++) {
        s.level.settings.camera = kind;
        sketch_start(&s);
        for (int64_t before = 0, tick = 0; tick < 2200; tick++) {
            sketch_hold(&s, 1, R);
            int64_t now = hop_round(s.game.body.position.x) - hop_round(s.game.view.position.x);
            g_assert_cmpint(now, >=, before);
            before = now;
        }
        assert_near(HOP_REAL(s.game.view.position.x), 16 * (250 - 24));
    }
}

static void test_rooms_and_auto_scroll(void)
{
    g_auto(Sketch) s;
    draw_field(&s);
    sketch_add(&s, HOP_ROLE_SOLID, BOX(200, 0, 16, 16));
    s.level.settings.view_width = PX(160);
    s.level.settings.camera = HOP_VIEW_ROOMS;
    sketch_start(&s);
    sketch_hold(&s, 45, R);
    g_assert_cmpint(s.game.view.position.x, ==, 0);
    sketch_hold(&s, 100, R);
    g_assert_cmpint(s.game.view.position.x, ==, PX(160));

    s.level.settings.camera = HOP_VIEW_SCROLL;
    sketch_start(&s);
    sketch_hold(&s, 100, 0);
    assert_near(HOP_REAL(s.game.view.position.x), 80);
    assert_near(sketch_x(&s), 80);
    g_assert_false(sketch_hold(&s, 145, 0) & HOP_EVENT_DEATH);
    g_assert_true(sketch_hold(&s, 10, 0) & HOP_EVENT_DEATH);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/movement/jump-height", test_jump_height);
    g_test_add_func("/movement/own-numbers", test_own_numbers);
    g_test_add_func("/movement/tap-and-hold", test_tap_and_hold);
    g_test_add_func("/movement/grace", test_grace);
    g_test_add_func("/movement/buffer", test_buffer);
    g_test_add_func("/movement/walls-and-seams", test_walls_and_seams);
    g_test_add_func("/movement/fast-fall", test_fast_fall);
    g_test_add_func("/movement/one-way", test_one_way);
    g_test_add_func("/movement/slopes", test_slopes);
    g_test_add_func("/movement/rests-on-a-slope", test_rests_on_a_slope);
    g_test_add_func("/movement/steps", test_steps);
    g_test_add_func("/movement/corner-correction", test_corner_correction);
    g_test_add_func("/movement/air-and-wall-jumps", test_air_and_wall_jumps);
    g_test_add_func("/movement/ladder", test_ladder);
    g_test_add_func("/movement/ladder-draws-the-body-in", test_ladder_draws_the_body_in);
    g_test_add_func("/movement/water", test_water);
    g_test_add_func("/movement/top-down", test_top_down);
    g_test_add_func("/movement/start-without-a-start", test_start_without_a_start);
    g_test_add_func("/movement/camera-never-steps-back", test_camera_never_steps_back);
    g_test_add_func("/movement/rooms-and-auto-scroll", test_rooms_and_auto_scroll);
    return g_test_run();
}
