#include "maps.h"
#include "play/survey.h"

static HopRole guess(const GArray *entries, const char *name)
{
    for (guint i = 0; i < entries->len; i++)
        if (g_str_equal(g_array_index(entries, HopSurveyEntry, i).name, name))
            return g_array_index(entries, HopSurveyEntry, i).guess;
    g_error("“%s” is not listed", name);
}

static void add_layer(HopMap *map, const char *name, HopRect area)
{
    hop_cells_fill(&hop_map_add_layer(map, HOP_LAYER_TILES, name)->cells, area, cell_of('t'));
}

static void test_by_name(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("....", "....", "....", "...."));
    add_layer(map, "Sky", (HopRect){0, 0, 4, 4});
    add_layer(map, "Platforms", (HopRect){0, 3, 4, 1});
    HopObject *hero = add_object(&map, "", 0, 0, 8, 8);
    HOP_SET_STRING(hero, name, "mainHero");
    add_object(&map, "floor_spikes2", 16, 0, 8, 8);
    add_object(&map, "Friend", 32, 0, 8, 8);
    g_autoptr(GArray) alone = hop_survey(map);
    g_assert_cmpint(guess(alone, "Sky"), ==, HOP_ROLE_NONE);
    g_assert_cmpint(guess(alone, "Platforms"), ==, HOP_ROLE_SOLID);
    g_assert_cmpint(guess(alone, "mainHero"), ==, HOP_ROLE_START);
    g_assert_cmpint(guess(alone, "floor_spikes2"), ==, HOP_ROLE_HAZARD);
    g_assert_cmpint(guess(alone, "Friend"), ==, HOP_ROLE_UNSET);
    g_assert_cmpint(hop_survey_guess_mode(map, alone), ==, HOP_MODE_PLATFORMER);

    add_layer(map, "Terrain", (HopRect){0, 2, 1, 1});
    g_autoptr(GArray) beside = hop_survey(map);
    g_assert_cmpint(guess(beside, "Platforms"), ==, HOP_ROLE_ONE_WAY);
    hop_survey_apply(map, beside);
    g_autoptr(HopStage) stage = make_stage(map, NULL);
    g_assert_cmphex(stage->world->roles, ==,
                    HOP_ROLES(SOLID) | HOP_ROLES(ONE_WAY) | HOP_ROLES(START) | HOP_ROLES(HAZARD));
    g_assert_cmpuint(stage->n_unassigned, ==, 1);
}

static void test_by_symbol(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("#####", "#ttt#", "#tSo#", "#####"));
    for (const char *at = "#tSo"; *at; at++) {
        HopTile *tile = edit_tile(&map, *at);
        HOP_SET_STRING(tile, symbol, ((char[]){*at == 't' ? '.' : *at, 0}));
        hop_properties_remove(&tile->properties, "role");
    }
    g_autoptr(GArray) entries = hop_survey(map);
    g_assert_cmpuint(entries->len, ==, 4);
    g_assert_cmpint(guess(entries, "#"), ==, HOP_ROLE_SOLID);
    g_assert_cmpint(guess(entries, "."), ==, HOP_ROLE_NONE);
    g_assert_cmpint(guess(entries, "S"), ==, HOP_ROLE_START);
    g_assert_cmpint(guess(entries, "o"), ==, HOP_ROLE_COIN);
    g_assert_cmpint(hop_survey_guess_mode(map, entries), ==, HOP_MODE_TOP_DOWN);
}

/* Each character is a symbol that custom gives no meaning. */
static HopMap *draw_grid(const char *const *rows)
{
    HopMap *map = draw_map(rows);
    for (const char *at = SYMBOLS + 1; *at; at++) {
        HopTile *tile = edit_tile(&map, *at);
        HOP_SET_STRING(tile, symbol, ((char[]){*at, *at, 0}));
        hop_properties_remove(&tile->properties, "role");
    }
    return map;
}

static void test_by_place(void)
{
    g_autoptr(HopMap) map = draw_grid(ROWS("..............", "..............", ".S..t....t..G.",
                                           "######oo######", "======kk======"));
    g_autoptr(GArray) entries = hop_survey(map);
    const char *const symbols[] = {"SS", "GG", "tt", "##", "==", "oo", "kk"};
    const HopRole roles[] = {HOP_ROLE_START, HOP_ROLE_GOAL,  HOP_ROLE_NONE, HOP_ROLE_SOLID,
                             HOP_ROLE_SOLID, HOP_ROLE_WATER, HOP_ROLE_WATER};
    for (gsize i = 0; i < G_N_ELEMENTS(roles); i++)
        g_assert_cmpint(guess(entries, symbols[i]), ==, roles[i]);
    g_assert_cmpint(hop_survey_guess_mode(map, entries), ==, HOP_MODE_PLATFORMER);
}

static void test_a_river_is_seen_from_above(void)
{
    g_autoptr(HopMap) map = draw_grid(ROWS("...#...", "...#...", "...#...", "#######"));
    g_autoptr(GArray) entries = hop_survey(map);
    g_assert_cmpint(hop_survey_guess_mode(map, entries), ==, HOP_MODE_TOP_DOWN);
}

static void test_a_role_can_be_taken_back(void)
{
    g_autoptr(HopMap) map = draw_grid(ROWS("...", "###"));
    g_autoptr(GArray) first = hop_survey(map);
    hop_survey_apply(map, first);
    g_autoptr(GArray) second = hop_survey(map);
    g_assert_cmpint(g_array_index(second, HopSurveyEntry, 0).role, ==, HOP_ROLE_SOLID);
    g_array_index(second, HopSurveyEntry, 0).guess = HOP_ROLE_UNSET;
    hop_survey_apply(map, second);
    g_assert_null(hop_project_find_rule(map->project, HOP_RULE_SYMBOL, "##"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/survey/by-name", test_by_name);
    g_test_add_func("/survey/by-symbol", test_by_symbol);
    g_test_add_func("/survey/by-place", test_by_place);
    g_test_add_func("/survey/river", test_a_river_is_seen_from_above);
    g_test_add_func("/survey/taken-back", test_a_role_can_be_taken_back);
    return g_test_run();
}
