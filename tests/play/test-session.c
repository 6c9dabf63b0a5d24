#include "maps.h"
#include "play/guide.h"

static HopMap *draw_course(void)
{
    return draw_map(ROWS("....................", ".......oo...........", "......====....o.....",
                         ".S.o...........c..E.", "##########^^########"));
}

static void wander(HopSession *session, GRand *rand, int ticks)
{
    for (int i = 0; i < ticks; i += 10)
        hold(session, 10, g_rand_int_range(rand, 0, HOP_INPUT_FIRE));
}

static void test_any_frame_rate(void)
{
    g_autoptr(HopMap) map = draw_course();
    g_autoptr(HopSession) played = start(map);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    wander(played, rand, 600);
    const int rates[] = {30, 60, 144};
    for (gsize i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(HopSession) watched = start(map);
        hop_session_watch(watched, played->inputs);
        for (gint64 frame = 0; frame < 10 * rates[i]; frame++)
            hop_session_advance(watched, (frame + 1) * G_USEC_PER_SEC / rates[i] -
                                             frame * G_USEC_PER_SEC / rates[i]);
        g_assert_cmpmem(watched->trail->data, watched->trail->len * sizeof(HopTrailPoint),
                        played->trail->data, 601 * sizeof(HopTrailPoint));
    }
}

static void test_rewind_ten_minutes(void)
{
    g_autoptr(HopMap) map = draw_course();
    g_autoptr(HopSession) session = start(map);
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    guint64 hashes[100];
    for (int i = 0; i < 100; i++) {
        hashes[i] = hop_game_hash(&session->game);
        wander(session, rand, 370);
    }
    g_assert_cmpuint(session->game.deaths, >, 0);
    g_assert_cmpuint(session->game.coins, >, 1);
    for (int i = 99; i >= 0; i--) {
        hop_session_rewind(session, 370);
        g_assert_cmphex(hop_game_hash(&session->game), ==, hashes[i]);
    }
    hop_session_rewind(session, 5);
    g_assert_cmpuint(session->inputs->len, ==, 0);
    g_assert_cmpuint(hold(session, 30, HOP_INPUT_RIGHT), ==, HOP_EVENT_COIN);
}

static void test_pause_slow_and_taps(void)
{
    g_autoptr(HopMap) map = draw_course();
    g_autoptr(HopSession) session = start(map);
    session->paused = TRUE;
    hop_session_advance(session, 200000);
    g_assert_cmpuint(session->game.body.tick, ==, 0);
    session->paused = FALSE;
    session->slow = TRUE;
    hop_session_set_keys(session, HOP_INPUT_JUMP);
    hop_session_set_keys(session, 0);
    g_assert_cmpuint(hop_session_advance(session, 200000), ==, HOP_EVENT_JUMP);
    g_assert_cmpuint(session->game.body.tick, ==, 3);
    session->slow = FALSE;
    hop_session_advance(session, 100 * G_USEC_PER_SEC);
    g_assert_cmpuint(session->game.body.tick, ==, 18);
    session->rewinding = session->paused = TRUE;
    hop_session_advance(session, 100000);
    g_assert_cmpuint(session->game.body.tick, ==, 6);
}

static void test_up_jumps_where_it_is_free(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("..", ".H", "SH", "##"));
    g_autoptr(HopSession) session = start(map);
    g_assert_true(hold(session, 60, HOP_INPUT_UP) & HOP_EVENT_JUMP);
    hold(session, 30, HOP_INPUT_RIGHT);
    g_assert_false(hold(session, 90, HOP_INPUT_UP) & HOP_EVENT_JUMP);
    assert_near(body_y(session), 1.6);
}

static void test_from_a_point(void)
{
    g_autoptr(HopMap) map = draw_course();
    g_autoptr(HopStage) stage = make_stage(map, NULL);
    g_autoptr(HopSession) session = hop_session_new(stage, &(HopVec){HOP_INT(151), HOP_INT(60)});
    g_assert_false(session->replayable);
    while (!(hold(session, 1, HOP_INPUT_RIGHT) & HOP_EVENT_RESPAWN))
        g_assert_cmpuint(session->game.body.tick, <, 100);
    assert_near(body_x(session), 146);
}

static void test_from_outside_the_map(void)
{
    g_autoptr(HopMap) map =
        draw_map(ROWS("......", "....S.", "######", "######", "######", "######"));
    g_autoptr(HopStage) stage = make_stage(map, NULL);
    const HopVec points[] = {{HOP_INT(8), HOP_INT(5000)}, {HOP_INT(-5000), HOP_INT(-5000)}};
    for (gsize i = 0; i < G_N_ELEMENTS(points); i++) {
        g_autoptr(HopSession) session = hop_session_new(stage, &points[i]);
        hold(session, 60, 0);
        g_assert_cmpuint(session->game.deaths, ==, 0);
        assert_near(body_x(session), 2);
        g_assert_cmpint(session->game.body.position.y, ==, stage->world->start.y);
    }
}

static void test_edit_while_playing(void)
{
    g_autoptr(HopMap) map = draw_course();
    g_autoptr(HopSession) session = start(map);
    hold(session, 20, HOP_INPUT_RIGHT);
    paint(&map, 6, 3, cell_of('#'));
    g_autoptr(HopStage) walled = make_stage(map, session->stage);
    hop_session_set_stage(session, walled);
    hold(session, 40, HOP_INPUT_RIGHT);
    assert_near(body_x(session), 84);
    g_assert_cmpuint(session->game.coins, ==, 1);
    hop_session_rewind(session, 1000);
    g_assert_cmpuint(session->game.body.tick, ==, 20);
    g_assert_false(session->replayable);

    /* Ground painted over the hero lifts it out. */
    hop_cells_fill(&hop_map_edit_layer(hop_edit(&map), LAYER)->cells, (HopRect){0, 3, 9, 1},
                   cell_of('#'));
    g_autoptr(HopStage) buried = make_stage(map, walled);
    hop_session_set_stage(session, buried);
    assert_near(body_y(session), 48 - 14.4);
}

static void test_guide_is_the_real_jump(void)
{
    g_autoptr(HopMap) map = draw_map(
        ROWS("......................", ".....S................", "###########^^^########"));
    g_autoptr(HopSession) session = start(map);
    g_autoptr(GArray) arcs = hop_guide_jumps(session->stage, (HopVec){HOP_INT(85), HOP_INT(3)});
    g_assert_cmpuint(arcs->len, ==, 4);
    const HopJumpArc *standing = &g_array_index(arcs, HopJumpArc, 1), *running = standing + 2;
    for (guint i = 1; i < standing->points->len; i++) {
        hold(session, 1, HOP_INPUT_RIGHT | HOP_INPUT_JUMP);
        assert_near(HOP_REAL(g_array_index(standing->points, HopVec, i).x), body_x(session) + 6);
    }
    g_assert_cmpint(session->game.body.status, ==, HOP_STATUS_DEAD);
    g_assert_cmpint(standing->end, ==, HOP_ARC_DIES);
    g_assert_cmpint(g_array_index(arcs, HopJumpArc, 0).end, ==, HOP_ARC_LANDS);
    assert_near(HOP_REAL(g_array_index(running->points, HopVec, 10).x), 88 + 24);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/session/any-frame-rate", test_any_frame_rate);
    g_test_add_func("/session/rewind-ten-minutes", test_rewind_ten_minutes);
    g_test_add_func("/session/pause-slow-and-taps", test_pause_slow_and_taps);
    g_test_add_func("/session/up-jumps-where-it-is-free", test_up_jumps_where_it_is_free);
    g_test_add_func("/session/from-a-point", test_from_a_point);
    g_test_add_func("/session/from-outside", test_from_outside_the_map);
    g_test_add_func("/session/edit-while-playing", test_edit_while_playing);
    g_test_add_func("/session/guide-is-the-real-jump", test_guide_is_the_real_jump);
    return g_test_run();
}
