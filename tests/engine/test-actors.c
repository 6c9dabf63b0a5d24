#include <glib.h>

#include "engine/actor.h"
#include "sketch.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 0.001)
#define PATH(...) ((HopOutline){(const HopVec[]){__VA_ARGS__}, 2})

static void test_coins_keys_and_doors(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("Kk.SooDdG", "#########"));
    sketch_start(&s);
    sketch_hold(&s, 60, R);
    assert_near(sketch_x(&s), 84);
    while (!s.game.keys)
        sketch_hold(&s, 1, L);
    sketch_hold(&s, 90, R);
    assert_near(sketch_x(&s), 100);
    sketch_hold(&s, 90, L);
    g_assert_cmpuint(sketch_hold(&s, 90, R), ==, HOP_EVENT_WIN);
    g_assert_cmpuint(s.game.coins, ==, 2);
    g_assert_cmpuint(s.game.keys, ==, 2);
    g_assert_cmphex(s.game.finish, ==, hop_cell_item(1, 8, 0));
}

static void test_many_taken(void)
{
    HopHistory history = {0};
    HopTaken taken = 0, half = 0;
    for (int i = 1; i <= 5000; i++) {
        taken = hop_history_take(&history, taken, hop_cell_item(1, -i, i), i);
        half = i == 2500 ? taken : half;
    }
    for (int i = 1; i <= 5000; i++) {
        HopItem item = hop_cell_item(1, -i, i);
        g_assert_cmpint(hop_history_taken_at(&history, taken, item), ==, i);
        g_assert_cmpint(hop_history_taken_at(&history, half, item), ==, i <= 2500 ? i : 0);
    }
    hop_history_clear(&history);
}

static void test_death_returns_to_the_checkpoint(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("..S.c..^.", ".########"));
    sketch_start(&s);
    while (!(sketch_hold(&s, 1, L) & HOP_EVENT_DEATH))
        g_assert_cmpuint(s.game.body.tick, <, 100);
    g_assert_cmpuint(sketch_hold(&s, 1, 0), ==, HOP_EVENT_RESPAWN);
    assert_near(sketch_x(&s), 34);
    while (!(sketch_hold(&s, 1, R) & HOP_EVENT_RESPAWN))
        g_assert_cmpuint(s.game.body.tick, <, 200);
    assert_near(sketch_x(&s), 66);
    g_assert_cmpuint(s.game.deaths, ==, 2);

    s.level.settings.hazards_kill = false;
    sketch_start(&s);
    g_assert_false(sketch_hold(&s, 100, R) & HOP_EVENT_DEATH);
}

static void test_spring(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("Ss", "##"));
    sketch_start(&s);
    g_assert_cmpuint(sketch_hold(&s, 4, R), ==, HOP_EVENT_SPRING);
    sketch_hold(&s, 30, 0);
    sketch_rise(&s, 3, 0);
    g_assert_cmpfloat_with_epsilon(sketch_feet(&s), 16 - 7 * 16, 1.5);
}

static HopBox actor_box(Sketch *s, int number, uint32_t tick)
{
    return hop_actor_box(s->world, &s->history, &s->world->actors[number], tick);
}

/* All that the first thing covers. */
static HopBox beat(Sketch *s)
{
    HopBox all = actor_box(s, 0, 0);
    for (uint32_t tick = 0; tick < 20000; tick++)
        all = hop_box_union(all, actor_box(s, 0, tick));
    return all;
}

static void test_patrol_turns_at_walls_and_ledges_only(void)
{
    g_auto(Sketch) s;
    for (int shaped = 0; shaped < 2; shaped++) {
        sketch_draw(&s, ROWS("..............E.........................",
                             shaped ? ".#...................../##\\............."
                                    : ".#......................................",
                             "##########====########################.."));
        for (int speed = 11; speed < 3000; speed *= 3) {
            s.things[0].speed = PX(speed + 0.37);
            sketch_start(&s);
            HopBox all = beat(&s);
            g_assert_cmpfloat_with_epsilon(HOP_REAL(all.x), 32, 0.5);
            g_assert_cmpfloat_with_epsilon(HOP_REAL(all.x + all.w), 38 * 16, 0.5);
            assert_near(HOP_REAL(all.y + all.h), 32);
            assert_near(HOP_REAL(all.y), shaped ? 0 : 16);
        }
        sketch_clear(&s);
    }
}

static void test_stomp(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("S", ".", "E", "#"));
    sketch_start(&s);
    g_assert_cmpuint(sketch_hold(&s, 200, 0), ==, HOP_EVENT_STOMP | HOP_EVENT_LAND);
    g_assert_cmpuint(s.game.body.defeated, !=, 0);
    s.level.settings.stomp = false;
    sketch_start(&s);
    g_assert_true(sketch_hold(&s, 30, 0) & HOP_EVENT_DEATH);
    sketch_clear(&s);

    sketch_draw(&s, ROWS("S..E", "####"));
    sketch_start(&s);
    g_assert_true(sketch_hold(&s, 90, 0) & HOP_EVENT_DEATH);
}

static void test_platform_carries(void)
{
    g_auto(Sketch) s;
    sketch_begin(&s, 30, 30);
    sketch_add(&s, HOP_ROLE_START, BOX(116, 84, 16, 16));
    HopThing *platform = sketch_add(&s, HOP_ROLE_PLATFORM, BOX(100, 100, 48, 8));
    const HopVec loop[] = {
        {PX(124), PX(104)}, {PX(300), PX(104)}, {PX(300), PX(400)}, {PX(60), PX(333)}};
    platform->path = (HopOutline){loop, 4, true};
    for (int speed = 20; speed < 2000; speed *= 3) {
        platform->speed = PX(speed + 0.1);
        sketch_start(&s);
        sketch_hold(&s, 30, 0);
        /* At the higher speeds it has left before the body comes down on it. */
        HopBox box = actor_box(&s, 1, s.game.body.tick);
        s.game.body = (HopBody){{box.x + PX(18), box.y - sketch_body(&s).h},
                                .tick = s.game.body.tick,
                                .footing = HOP_FOOTING_GROUND};
        for (int tick = 0; tick < 3000; tick++) {
            sketch_hold(&s, 1, 0);
            box = actor_box(&s, 1, s.game.body.tick);
            g_assert_true(sketch_stands(&s));
            g_assert_cmpint(s.game.body.position.x, ==, box.x + PX(18));
            assert_near(sketch_feet(&s), HOP_REAL(box.y));
        }
    }
}

static void test_platform_picks_up(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("#..", "...", "...", "...", "...", "S..", "###", "...", "..."));
    HopThing *lift = sketch_add(&s, HOP_ROLE_PLATFORM, BOX(0, 130, 48, 8));
    lift->path = PATH({PX(24), PX(134)}, {PX(24), PX(4)});
    lift->speed = PX(100);
    sketch_start(&s);
    sketch_hold(&s, 48, 0);
    assert_near(sketch_feet(&s), 50);
    /* The ceiling holds the body back, and the platform goes on through it. */
    sketch_hold(&s, 20, 0);
    g_assert_cmpint(s.game.body.position.y, >=, PX(16));
    g_assert_cmpint(s.game.body.status, ==, HOP_STATUS_PLAYING);
}

static HopStatus cross(const HopWorld *world, HopButtons buttons)
{
    HopHistory history = {.ignore_coins = true};
    HopBody body = hop_body_make(world, world->start);
    for (int tick = 0; tick < 600; tick++)
        hop_body_step(world, &history, &body, buttons);
    hop_history_clear(&history);
    return body.status;
}

static void test_generous_world(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("S...................E...G", "##...............########"));
    HopThing *ferry = sketch_add(&s, HOP_ROLE_PLATFORM, BOX(224, 16, 48, 8));
    ferry->path = PATH({PX(248), PX(20)}, {PX(56), PX(20)});
    ferry->speed = PX(10);
    sketch_start(&s);
    HopWorld generous = hop_world_generous(s.world);
    g_assert_true(s.world->timed && !generous.timed);
    g_assert_cmpint(cross(s.world, R | HOP_INPUT_HELP), ==, HOP_STATUS_DEAD);
    g_assert_cmpint(cross(&generous, R), ==, HOP_STATUS_DEAD);
    g_assert_cmpint(cross(&generous, R | HOP_INPUT_HELP), ==, HOP_STATUS_WON);
}

static void test_ferry_from_above(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("S^^^^^^^G"));
    s.level.settings.mode = HOP_MODE_TOP_DOWN;
    HopThing *ferry = sketch_add(&s, HOP_ROLE_PLATFORM, BOX(0, 0, 16, 16));
    ferry->path = PATH({PX(8), PX(8)}, {PX(136), PX(8)});
    ferry->speed = PX(60);
    sketch_start(&s);
    g_assert_cmpint(cross(s.world, 0), ==, HOP_STATUS_WON);
    g_assert_cmpint(cross(s.world, R), ==, HOP_STATUS_DEAD);
}

static void test_cannon_fires_by_itself(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("S.........", "##########"));
    HopThing *cannon = sketch_add(&s, HOP_ROLE_CANNON, BOX(144, 0, 16, 16));
    cannon->mirrored = true;
    cannon->speed = PX(60);
    cannon->interval = PX(0.5);
    cannon->gravity = 0;
    sketch_start(&s);
    g_assert_cmpuint(sketch_hold(&s, 129, 0), ==, 0);
    g_assert_cmpuint(sketch_hold(&s, 1, 0), ==, HOP_EVENT_DEATH);
    sketch_put(&s, 4, 0, '#');
    sketch_start(&s);
    g_assert_cmpuint(sketch_hold(&s, 600, 0), ==, 0);
}

static void test_ball_at_any_tick(void)
{
    g_auto(Sketch) s;
    sketch_draw(&s, ROWS("........", "..#..#..", "....../.", ".#......"));
    HopThing *ball = sketch_add(&s, HOP_ROLE_BALL, BOX(3, 3, 8, 8));
    ball->speed = PX(133);
    ball->angle = PX(27);
    sketch_start(&s);
    HopBox late = actor_box(&s, 0, 5000), early = actor_box(&s, 0, 777);
    sketch_start(&s);
    for (uint32_t tick = 0; tick <= 5000; tick++) {
        HopBox box = actor_box(&s, 0, tick);
        if (tick == 777 || tick == 5000)
            g_assert_cmpmem(&box, sizeof box, tick == 777 ? &early : &late, sizeof box);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/actors/coins-keys-and-doors", test_coins_keys_and_doors);
    g_test_add_func("/actors/many-taken", test_many_taken);
    g_test_add_func("/actors/death-returns-to-the-checkpoint",
                    test_death_returns_to_the_checkpoint);
    g_test_add_func("/actors/spring", test_spring);
    g_test_add_func("/actors/patrol-turns-at-walls-and-ledges-only",
                    test_patrol_turns_at_walls_and_ledges_only);
    g_test_add_func("/actors/stomp", test_stomp);
    g_test_add_func("/actors/platform-carries", test_platform_carries);
    g_test_add_func("/actors/platform-picks-up", test_platform_picks_up);
    g_test_add_func("/actors/generous-world", test_generous_world);
    g_test_add_func("/actors/ferry-from-above", test_ferry_from_above);
    g_test_add_func("/actors/cannon-fires-by-itself", test_cannon_fires_by_itself);
    g_test_add_func("/actors/ball-at-any-tick", test_ball_at_any_tick);
    return g_test_run();
}
