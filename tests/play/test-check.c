#include "maps.h"
#include "play/check.h"

static HopReport *check_after(const HopMap *map, const HopReport *before, gboolean for_picture)
{
    g_auto(HopCheck) check = {{G_MAXINT64}};
    g_autoptr(HopReport) first = hop_check_judge(&check, map, before);
    return hop_check_survey(&check, for_picture);
}

/* The verdict, then each problem with its cell. */
static char *describe(const HopReport *report)
{
    GString *text = g_string_new(hop_verdict_names[report->verdict]);
    for (guint i = 0; i < report->findings.problems->len; i++) {
        const HopProblem *problem = &g_array_index(report->findings.problems, HopProblem, i);
        HopCoord cell = hop_problem_get_cell(problem, report->map);
        g_string_append_printf(text, " %s", hop_problem_names[problem->kind]);
        if (problem->has_place)
            g_string_append_printf(text, "@%d,%d", cell.x, cell.y);
    }
    return g_string_free(text, FALSE);
}

#define assert_checks_as(map, pattern)                                                             \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autoptr(HopReport) checked = check_after(map, NULL, FALSE);                              \
        g_autofree char *found = describe(checked);                                                \
        if (!g_pattern_match_simple(pattern, found))                                               \
            g_assert_cmpstr(found, ==, pattern);                                                   \
    }                                                                                              \
    G_STMT_END

static void set(HopMap **map, const char *name, const char *value)
{
    set_text(&((HopMap *)hop_edit(map))->properties, name, value);
}

static void add_path(HopMap **map, const char *type, HopPoint from, HopPoint by)
{
    HopObject *object = add_object(map, type, from.x, from.y, 0, 0);
    set_text(&object->properties, "speed", "40");
    object->shape = HOP_SHAPE_POLYLINE;
    object->points = hop_points_new((HopPoint[]){{0, 0}, by}, 2);
}

static void test_walls(void)
{
    g_autoptr(HopMap) map =
        draw_map(ROWS(".......", ".......", "...#...", "...#...", "S..#..G", "#######"));
    assert_checks_as(map, "finishable");
    paint(&map, 3, 1, cell_of('#'));
    assert_checks_as(map, "no-route gap@2,*");
    set(&map, "jump-height", "4.1");
    assert_checks_as(map, "finishable");
    /* The top of a platformer is open. */
    paint(&map, 3, 0, cell_of('#'));
    set(&map, "jump-height", "5.1");
    assert_checks_as(map, "finishable");
    set(&map, "mode", "top-down");
    assert_checks_as(map, "no-route gap@2,4");
    set(&map, "walls", "false");
    assert_checks_as(map, "finishable");
}

static void test_gap(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S.................G", "###.............###"));
    g_autoptr(HopReport) report = check_after(map, NULL, FALSE);
    const HopFindings *findings = &report->findings;
    g_assert_cmpint(report->verdict, ==, HOP_VERDICT_NO_ROUTE);
    g_assert_true(findings->has_gap);
    assert_near(findings->gap_end.x, 16.5 * 16);
    assert_near(findings->gap_end.y, 8);
    HopPoint last = g_array_index(findings->trail, HopPoint, findings->trail->len - 1);
    g_assert_cmpfloat(last.x, >, 10 * 16);
    const guint8 *row = findings->zones + findings->columns + 1;
    g_assert_cmpint(row[10], ==, HOP_ZONE_REACHED);
    g_assert_cmpint(row[15], ==, HOP_ZONE_OUT_OF_REACH);
}

/* The body is a tenth of a cell shorter than the hole, and passes it at four times that a tick. */
static void test_narrow_opening(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("..####", "S.####", "#.####", "#.####", "#.####",
                                          "#.####", "#.####", "#....G", "#.####", "#.####"));
    assert_checks_as(map, "finishable");
}

static void test_exact_fit(void)
{
    g_autoptr(HopMap) map =
        draw_map(ROWS("S..#...", "...#...", "......#", "...#..#", "...##.#", "...##G#"));
    const char *const *settings =
        ROWS("mode", "top-down", "body-width", "1", "body-height", "1", "run-speed", "60px",
             "acceleration", "36000", "friction", "36000", "corner-correction", "0");
    for (; *settings; settings += 2)
        set(&map, settings[0], settings[1]);
    assert_checks_as(map, "finishable");
    set(&map, "body-height", "17px");
    assert_checks_as(map, "no-route *");
}

/* Nothing brings the body into line with the opening, yet one odd shuffle does. */
static void test_fit_by_a_fluke(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("#########", "#...#...#", "#.S.#...#", "#......G#",
                                          "#...#...#", "#...#...#", "#########"));
    const char *const *settings =
        ROWS("mode", "top-down", "body-width", "1", "body-height", "1", "corner-correction", "0");
    for (; *settings; settings += 2)
        set(&map, settings[0], settings[1]);
    g_autoptr(HopReport) report = check_after(map, NULL, FALSE);
    g_assert_cmpint(report->verdict, ==, HOP_VERDICT_GAVE_UP);
    g_assert_cmpint(report->doubt, ==, HOP_DOUBT_FIT);

    g_autoptr(GByteArray) inputs = g_byte_array_new();
    for (const char *key = "uddddddduuuu.uuddudddduu.."; *key; key++)
        g_byte_array_append(inputs,
                            &(guint8){*key == 'u'   ? HOP_INPUT_UP
                                      : *key == 'd' ? HOP_INPUT_DOWN
                                                    : 0},
                            1);
    for (int i = 0; i < 200; i++)
        g_byte_array_append(inputs, &(guint8){HOP_INPUT_RIGHT}, 1);
    g_autoptr(GByteArray) won = hop_route_replay(report->stage->world, inputs, NULL);
    g_assert_nonnull(won);

    for (int y = 1; y < 6; y++)
        paint(&map, 6, y, cell_of('^'));
    assert_checks_as(map, "no-route *");
}

static void test_keys(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("#########", "k..S..D.G", "#########"));
    assert_checks_as(map, "finishable");
    paint(&map, 1, 1, cell_of('D'));
    assert_checks_as(map, "no-route gap@* unreachable-key@0,1");
    set(&map, "mode", "flyer");
    assert_checks_as(map, "no-route gap@* unreachable-key@0,1");
    paint(&map, 1, 1, 0);
    assert_checks_as(map, "finishable");
}

static void test_key_and_death(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("#######", "..S.D.G", ".######", ".######", ".######",
                                          ".######", "k..####", "#######"));
    assert_checks_as(map, "no-route gap@*");
    paint(&map, 2, 6, cell_of('^'));
    g_autoptr(HopReport) report = check_after(map, NULL, FALSE);
    g_assert_cmpint(report->verdict, ==, HOP_VERDICT_GAVE_UP);
    g_assert_cmpint(report->doubt, ==, HOP_DOUBT_DEATH);
}

static void test_platforms(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S......................G", "##....................##"));
    assert_checks_as(map, "no-route gap@*");
    g_autoptr(HopMap) ferried = hop_ref(map);
    add_path(&ferried, "platform", (HopPoint){290, 24}, (HopPoint){-220, 0});
    assert_checks_as(ferried, "finishable");
    add_path(&map, "platform", (HopPoint){60, 24}, (HopPoint){40, 0});
    assert_checks_as(map, "no-route gap@*");

    g_autoptr(HopMap) lake = draw_map(ROWS("S.^^^^^^.G"));
    set(&lake, "mode", "top-down");
    assert_checks_as(lake, "no-route gap@*");
    add_path(&lake, "platform", (HopPoint){136, 8}, (HopPoint){-112, 0});
    assert_checks_as(lake, "finishable");
}

static void test_enemies(void)
{
    g_autoptr(HopMap) map = draw_map(
        ROWS("........G", "......###", "......###", "......###", "S..E..###", "#########"));
    assert_checks_as(map, "finishable");
    set(&map, "stomp", "false");
    assert_checks_as(map, "no-route gap@*");
}

/* It may never say that there is no route on account of something that moves. */
static void test_blocked_by_a_saw(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("#######", "S.....G", "#######"));
    add_path(&map, "hazard", (HopPoint){48, 24}, (HopPoint){16, 0});
    g_auto(HopCheck) check = {{g_get_monotonic_time() + G_USEC_PER_SEC / 2}};
    g_autoptr(HopReport) report = hop_check_judge(&check, map, NULL);
    g_assert_cmpint(report->verdict, ==, HOP_VERDICT_GAVE_UP);
}

static void test_prizes(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("..o......", ".........", "...o.....", ".........",
                                          ".........", "G.....###", "S.o...#c#", "#########"));
    set(&map, "jump-height", "1.5");
    assert_checks_as(map, "finishable unreachable-checkpoint@7,6 unreachable-coin@2,0 "
                          "unreachable-coin@3,2");
    set(&map, "jump-height", "3.5");
    assert_checks_as(map, "finishable unreachable-checkpoint@7,6");
}

static void test_traps(void)
{
    g_autoptr(HopMap) map =
        draw_map(ROWS("S......G", "##...###", "##...###", "##...###", "##...###", "########"));
    assert_checks_as(map, "finishable trap@3,4");
    const char ways_out[] = "^#E";
    for (const char *symbol = ways_out; *symbol; symbol++) {
        paint(&map, 2, 4, cell_of(*symbol));
        assert_checks_as(map, "finishable");
    }
}

static void test_start_and_goal(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("....", ".##.", "####"));
    assert_checks_as(map, "no-goal no-start@0,1 no-goal");
    add_object(&map, "start", 16, 16, 16, 16);
    assert_checks_as(map, "no-goal no-goal start-in-wall@1,1");
    set(&map, "mode", "camera");
    assert_checks_as(map, "no-goal");
    set(&map, "run-speed", "fast");
    assert_checks_as(map, "no-goal unplayable");
}

static void test_links(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S...", "####"));
    HopObject *exit = add_object(&map, "exit", 48, 0, 16, 16);
    hop_properties_set(&exit->properties, "level", HOP_PROPERTY_FILE, "/no/such/next.level");
    hop_properties_set(&exit->properties, "lever", HOP_PROPERTY_OBJECT, "77");
    HopObject *far = add_object(&map, "none", 160, 0, 16, 16);
    hop_properties_set(&far->properties, "opens", HOP_PROPERTY_OBJECT, "1");
    hop_properties_set(&far->properties, "folder", HOP_PROPERTY_FILE, g_get_tmp_dir());
    assert_checks_as(map, "finishable broken-link@3,0 broken-exit@3,0 object-outside-map@10,0");
}

static void test_stray_tiles_come_and_go(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S..G", "####"));
    g_autoptr(HopReport) report = NULL;
    const HopCell cells[] = {0, 99, 99, 0};
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
        paint(&map, 1, 0, cells[i]);
        g_autoptr(HopReport) before = g_steal_pointer(&report);
        report = check_after(map, before, FALSE);
        g_autofree char *found = describe(report);
        g_assert_cmpstr(found, ==, cells[i] ? "finishable tile-outside-sheet@1,0" : "finishable");
    }
}

static void test_last_route_is_tried_first(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S.....G", "#######"));
    g_autoptr(HopMap) walled = hop_ref(map);
    set(&walled, "run-speed", "0");
    g_autoptr(HopReport) first = check_after(map, NULL, FALSE);
    g_autoptr(HopReport) second = check_after(walled, first, FALSE);
    g_assert_cmpint(second->verdict, ==, HOP_VERDICT_NO_ROUTE);
    g_assert_null(second->inputs);

    g_auto(HopCheck) no_time = {0};
    g_autoptr(HopReport) third = hop_check_judge(&no_time, map, second);
    g_assert_cmpint(third->verdict, ==, HOP_VERDICT_FINISHABLE);
    g_auto(HopCheck) nor_route = {0};
    g_autoptr(HopReport) fourth = hop_check_judge(&nor_route, map, NULL);
    g_assert_cmpint(fourth->verdict, ==, HOP_VERDICT_GAVE_UP);
}

static void test_long_lists_are_cut(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S.G", "###"));
    for (int i = 0; i < 3 * HOP_MAX_PROBLEMS; i++)
        add_object(&map, "none", -100, 0, 1, 1);
    g_autoptr(HopReport) report = check_after(map, NULL, TRUE);
    g_assert_cmpuint(report->findings.problems->len, ==, HOP_MAX_PROBLEMS + 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/check/walls", test_walls);
    g_test_add_func("/check/gap", test_gap);
    g_test_add_func("/check/fit-by-a-fluke", test_fit_by_a_fluke);
    g_test_add_func("/check/narrow-opening", test_narrow_opening);
    g_test_add_func("/check/exact-fit", test_exact_fit);
    g_test_add_func("/check/keys", test_keys);
    g_test_add_func("/check/key-and-death", test_key_and_death);
    g_test_add_func("/check/platforms", test_platforms);
    g_test_add_func("/check/enemies", test_enemies);
    g_test_add_func("/check/blocked-by-a-saw", test_blocked_by_a_saw);
    g_test_add_func("/check/prizes", test_prizes);
    g_test_add_func("/check/traps", test_traps);
    g_test_add_func("/check/start-and-goal", test_start_and_goal);
    g_test_add_func("/check/links", test_links);
    g_test_add_func("/check/stray-tiles-come-and-go", test_stray_tiles_come_and_go);
    g_test_add_func("/check/last-route-is-tried-first", test_last_route_is_tried_first);
    g_test_add_func("/check/long-lists-are-cut", test_long_lists_are_cut);
    return g_test_run();
}
