/* Other people's platformers play with the guesses of the roles sheet, and nothing else. */
#include "../play/maps.h"
#include "engine/place.h"
#include "formats/format.h"
#include "play/settings.h"
#include "play/survey.h"

#define ARCADE "arcade/arcade/resources/assets/tiled_maps/"
#define MELON "melonjs/platformer/data/map/"
#define PIRATE "pirate-world/data/levels/"

static HopMap *load_with_guesses(const char *name)
{
    if (!g_getenv("TILEHOP_CORPUS")) {
        g_test_skip("TILEHOP_CORPUS is not set");
        return NULL;
    }
    g_autofree char *path = g_canonicalize_filename(name, g_getenv("TILEHOP_CORPUS"));
    g_autoptr(GError) error = NULL;
    HopMap *map = hop_load_map(path, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GArray) entries = hop_survey(map);
    for (guint i = 0; i < entries->len; i++) {
        const HopSurveyEntry *entry = &g_array_index(entries, HopSurveyEntry, i);
        g_test_message("%s: %s", entry->name,
                       entry->guess == HOP_ROLE_UNSET ? "-" : hop_role_names[entry->guess]);
    }
    g_assert_cmpint(hop_survey_guess_mode(map, entries), ==, HOP_MODE_PLATFORMER);
    hop_survey_apply(hop_edit(&map), entries);
    return map;
}

typedef struct {
    const char *name;
    HopRoles roles;
} Case;

static void test_plays(gconstpointer data)
{
    const Case *level = data;
    g_autoptr(HopMap) map = load_with_guesses(level->name);
    if (!map)
        return;
    g_autoptr(HopSession) session = start(map);
    const HopWorld *world = session->stage->world;
    g_assert_cmphex(world->roles & level->roles, ==, level->roles);
    g_assert_false(hold(session, 60, 0) & HOP_EVENT_DEATH);
    g_assert_cmpint(session->game.body.footing, ==, HOP_FOOTING_GROUND);

    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    HopBox visited = hop_body_box(world, &session->game.body);
    for (int i = 0; i < 400; i++) {
        hold(session, 20, g_rand_int_range(rand, 0, HOP_INPUT_FIRE));
        HopBox body = hop_body_box(world, &session->game.body);
        g_assert_false(hop_place_is_blocked(&(HopScene){world}, body));
        visited = hop_box_union(visited, body);
    }
    g_assert_cmpint(visited.w, >, 5 * world->cell.x);
}

static void test_pirate_numbers(void)
{
    g_autoptr(HopMap) map = load_with_guesses(PIRATE "1.tmx");
    if (!map)
        return;
    const HopPreset *no_assists = hop_presets;
    while (!no_assists->partial)
        no_assists++;
    hop_map_apply_preset(map, no_assists, FALSE);
    set_text(&map->properties, "run-speed", "200px");
    set_text(&map->properties, "gravity", "1300");
    set_text(&map->properties, "jump-speed", "900");
    set_text(&map->properties, "wall-jumps", "true");
    g_autoptr(HopSession) session = start(map);
    hold(session, 60, 0);
    double floor = body_y(session), top = floor;
    for (int i = 0; i < 60; i++) {
        hold(session, 1, i == 0 ? HOP_INPUT_JUMP : 0);
        top = MIN(top, body_y(session));
    }
    g_assert_cmpfloat_with_epsilon((floor - top) / 64, 4.87, 0.005);
}

int main(int argc, char **argv)
{
    const HopRoles ground = HOP_ROLES(SOLID) | HOP_ROLES(COIN);
    const HopRoles full = ground | HOP_ROLES(START) | HOP_ROLES(GOAL);
    const Case cases[] = {
        {ARCADE "level_1.json", ground | HOP_ROLES(HAZARD)},
        {ARCADE "map2_level_1.json", ground | HOP_ROLES(HAZARD)},
        {ARCADE "map_with_ladders.json", ground | HOP_ROLES(LADDER) | HOP_ROLES(PLATFORM)},
        {MELON "map1.json", full | HOP_ROLES(ENEMY) | HOP_ROLES(PLATFORM)},
        {MELON "map2.json", full | HOP_ROLES(ENEMY) | HOP_ROLES(PLATFORM)},
        {PIRATE "0.tmx", full},
        {PIRATE "1.tmx", full | HOP_ROLES(ONE_WAY) | HOP_ROLES(PLATFORM) | HOP_ROLES(HAZARD)},
        {PIRATE "2.tmx", full | HOP_ROLES(PLATFORM) | HOP_ROLES(HAZARD)},
        {PIRATE "6.tmx", full},
    };
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/corpus/plays/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_plays);
    }
    g_test_add_func("/corpus/pirate-numbers", test_pirate_numbers);
    return g_test_run();
}
