/* Edits that race the background check. tests/full runs this under the thread sanitizer. */
#include "maps.h"
#include "play/watch.h"

static void count(gpointer data)
{
    ++*(int *)data;
}

static void settle(const HopWatch *watch)
{
    while (!hop_watch_is_settled(watch))
        g_main_context_iteration(NULL, TRUE);
}

static HopMap *draw_level(void)
{
    return draw_map(ROWS("................", "........o.......", "................",
                         "................", "S..E...........G", "######..########"));
}

static void put_wall(HopMap **map, HopWatch *watch, gboolean there)
{
    for (int y = 0; y < 5; y++)
        paint(map, 12, y, there ? cell_of('#') : 0);
    hop_watch_restart(watch);
}

static void test_follows_edits(void)
{
    g_autoptr(HopMap) map = draw_level();
    int changes = 0;
    g_autoptr(HopWatch) watch = hop_watch_new(&map, count, &changes);
    settle(watch);
    g_assert_cmpint(watch->judged->verdict, ==, HOP_VERDICT_FINISHABLE);
    g_assert_null(watch->surveyed->findings.zones);
    g_assert_cmpint(changes, >=, 2);
    hop_watch_set_picture(watch, TRUE);
    settle(watch);
    g_assert_nonnull(watch->surveyed->findings.zones);
    put_wall(&map, watch, TRUE);
    settle(watch);
    g_assert_cmpint(watch->judged->verdict, ==, HOP_VERDICT_NO_ROUTE);
    g_assert_false(watch->is_late);
}

static void test_a_first_goal_is_awaited(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S..", "###"));
    int changes = 0;
    g_autoptr(HopWatch) watch = hop_watch_new(&map, count, &changes);
    settle(watch);
    g_assert_cmpint(watch->judged->verdict, ==, HOP_VERDICT_NO_GOAL);
    paint(&map, 2, 0, cell_of('G'));
    hop_watch_restart(watch);
    while (!watch->job)
        g_main_context_iteration(NULL, TRUE);
    g_assert_true(watch->late_timer || watch->is_late); /* or “No goal” would outlast the search */
    settle(watch);
    g_assert_cmpint(watch->judged->verdict, ==, HOP_VERDICT_FINISHABLE);
}

/* Paints without a pause, so that edits meet the check at every stage of its work. */
static void test_race(void)
{
    g_autoptr(HopMap) map = draw_level();
    int changes = 0;
    g_autoptr(HopWatch) watch = hop_watch_new(&map, count, &changes);
    for (int round = 0; round < (g_test_thorough() ? 60 : 6); round++) {
        gboolean walled = round % 2;
        hop_watch_set_picture(watch, round % 3 == 0);
        for (int i = 0; i < 20 + round * 7 % 50; i++) {
            paint(&map, i % 4, 0, cell_of(i % 3 ? 't' : '.'));
            if (i % 16 == 0)
                put_wall(&map, watch, !walled);
            g_usleep(2000);
            g_main_context_iteration(NULL, FALSE);
        }
        put_wall(&map, watch, walled);
        if (round % 3 != 1)
            continue;
        settle(watch);
        g_assert_true(watch->surveyed->map == map);
        g_assert_cmpint(watch->judged->verdict, ==,
                        walled ? HOP_VERDICT_NO_ROUTE : HOP_VERDICT_FINISHABLE);
    }
    /* It is freed in the middle of its work. */
    while (!watch->job)
        g_main_context_iteration(NULL, TRUE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/watch/follows-edits", test_follows_edits);
    g_test_add_func("/watch/first-goal", test_a_first_goal_is_awaited);
    g_test_add_func("/watch/race", test_race);
    return g_test_run();
}
