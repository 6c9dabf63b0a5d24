#include "formats/level.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/progress.h"
#include "model/roles.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define TILESET "tilehop 1\ntileset art   tile=16x16\n  tile 0 color=#ff0000 symbol=X\n"
#define PROJECT                                                                                    \
    "tilehop 1\nproject\n  property gravity 9\n\nrule layer \"Ground\" role=solid\n"               \
    "rule object \"Bob\" role=start\nrule symbol \"X\" role=hazard\n"
#define LEVEL                                                                                      \
    "tilehop 1\nmap size=1x1 tile=16x16\n\ntileset \"art\" source=\"../art.tileset\"\n\n"          \
    "layer \"Ground\"\n  key X art 0\n  |X|\n\nobjects\n  object 1 name=\"Bob\" x=0 y=0\n"

static HopScratch *new_game(void)
{
    HopScratch *folder = hop_scratch_new();
    put_file(folder, "game/art.tileset", TILESET);
    put_file(folder, "game/" HOP_PROJECT_FILE, PROJECT);
    put_file(folder, "game/levels/a.level", LEVEL);
    put_file(folder, "away/keep", "");
    return folder;
}

static void set_int(HopList **properties, const char *name, const char *value)
{
    hop_properties_set(properties, name, HOP_PROPERTY_INT, value);
}

static HopProject *edit_project(HopMap **map)
{
    return hop_edit(&((HopMap *)hop_edit(map))->project);
}

static HopList **edit_tile_properties(HopMap **map)
{
    return &hop_tileset_edit_tile(hop_map_edit_tileset(hop_edit(map), 0), 0)->properties;
}

static void assert_rules_hold(const HopMap *map)
{
    g_assert_cmpint(hop_layer_role(map, hop_map_find_layer(map, 1)), ==, HOP_ROLE_SOLID);
    g_assert_cmpint(hop_object_role(map, hop_map_find_object(map, 1, NULL)), ==, HOP_ROLE_START);
    g_assert_cmpint(hop_tile_role(map, hop_map_find_tile(map, 1)), ==, HOP_ROLE_HAZARD);
}

static void test_untouched(void)
{
    g_autoptr(HopScratch) folder = new_game();
    g_autoptr(HopMap) before = load_map(folder, "game/levels/a.level"), map = hop_ref(before);
    assert_rules_hold(map);
    hop_map_edit_tileset(hop_edit(&map), 0); /* edited and undone */
    save_map(map, before, folder, "game/levels/a.level");
    set_int(edit_tile_properties(&map), "a", "1");
    save_map(map, NULL, folder, "game/levels/a.level");
    assert_text(folder, "game/art.tileset", TILESET);
    assert_text(folder, "game/levels/a.level", LEVEL);
    assert_text(folder, "game/levels/" HOP_PROJECT_FILE, NULL);
}

static void test_two_tabs(void)
{
    g_autoptr(HopScratch) folder = new_game();
    g_autoptr(HopMap) before = load_map(folder, "game/levels/a.level");
    g_autoptr(HopMap) one = hop_ref(before), other = hop_ref(before);
    set_int(&edit_project(&one)->properties, "gravity", "5");
    hop_list_remove(&edit_project(&one)->rules, 0);
    set_int(edit_tile_properties(&one), "a", "1");
    set_int(&edit_project(&other)->properties, "jump", "4");
    hop_project_set_rule(edit_project(&other), HOP_RULE_LAYER, "Sea", HOP_ROLE_WATER);
    set_int(edit_tile_properties(&other), "b", "2");
    save_map(one, before, folder, "game/levels/a.level");
    save_map(other, before, folder, "game/levels/b.level");
    assert_text(folder, "game/" HOP_PROJECT_FILE,
                "tilehop 1\nproject\n  property gravity 5\n  property jump 4\n\n"
                "rule object \"Bob\" role=start\nrule symbol \"X\" role=hazard\n"
                "rule layer \"Sea\" role=water\n");
    g_autofree char *tileset = dup_text(folder, "game/art.tileset");
    g_assert_nonnull(strstr(tileset, "    property a 1\n    property b 2\n"));
    assert_text(folder, "game/levels/b.level", LEVEL);
}

static void test_first_project(void)
{
    g_autoptr(HopScratch) folder = new_game();
    remove_file(folder, "game/" HOP_PROJECT_FILE);
    g_autoptr(HopMap) before = load_map(folder, "game/levels/a.level"), map = hop_ref(before);
    hop_project_set_rule(edit_project(&map), HOP_RULE_LAYER, "Ground", HOP_ROLE_SOLID);
    set_int(&edit_project(&map)->properties, "jump", "4");
    save_map(map, before, folder, "game/levels/a.level");
    save_map(map, map, folder, "game/levels/a.level");
    assert_text(folder, "game/levels/a.level", LEVEL);
    assert_text(folder, "game/levels/" HOP_PROJECT_FILE,
                "tilehop 1\nproject\n  property jump 4\n\nrule layer \"Ground\" role=solid\n");
    save_map(map, map, folder, "away/a.level");
    g_autoptr(HopMap) moved = load_map(folder, "away/a.level");
    g_assert_cmpstr(hop_properties_get(moved->properties, "jump"), ==, "4");
}

static void test_leaving_the_project(void)
{
    g_autoptr(HopScratch) folder = new_game();
    g_autoptr(HopMap) map = load_map(folder, "game/levels/a.level");
    put_file(folder, "other/" HOP_PROJECT_FILE,
             "tilehop 1\nproperty gravity 1\nrule layer Ground role=water\n");
    for (const char *const *name = HOP_CHOICES("away/a.level", "other/a.level"); *name; name++) {
        save_map(map, map, folder, *name);
        g_autoptr(HopMap) moved = load_map(folder, *name);
        assert_rules_hold(moved);
        g_assert_cmpstr(hop_properties_get(moved->properties, "gravity"), ==, "9");
    }
    assert_text(folder, "game/art.tileset", TILESET);
    assert_text(folder, "away/" HOP_PROJECT_FILE, NULL);
}

static void test_stamps(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopProject) empty = hop_project_new(), project = hop_project_new();
    for (guint32 seed = 0; seed < 10; seed++) {
        HopSavedStamp *stamp = hop_list_append(&project->stamps, hop_saved_stamp_new());
        HOP_SET_STRING(stamp, name, "Twin");
        stamp->piece = hop_random_map(seed, folder, HOP_RANDOM_ALL);
    }
    g_assert_true(hop_save_project(project, empty, folder, NULL));
    g_autoptr(HopProject) read = hop_load_project(folder, NULL, NULL);
    g_assert_true(hop_equal(read, project));
}

static void test_edited_builtin(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "a.level", "tilehop 1\nmap\ntileset m source=builtin:meadow.tileset\n");
    g_autoptr(HopMap) before = load_map(folder, "a.level"), map = hop_ref(before);
    set_int(edit_tile_properties(&map), "a", "1");
    save_map(map, before, folder, "a.level");
    g_autoptr(HopMap) read = load_map(folder, "a.level");
    g_assert_cmpstr(hop_map_get_tileset(read, 0)->source, ==, "");
    g_assert_cmpstr(hop_map_get_tileset(read, 0)->image->source, ==, "builtin:meadow.png");
    g_assert_true(
        hop_equal(hop_map_get_tileset(read, 0)->tiles, hop_map_get_tileset(map, 0)->tiles));
}

static void test_unnumbered_tiles(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "a.level",
             "tilehop 1\nmap size=1x1\ntileset m source=gone.tsx\nlayer\n  key A m 1,1\n  |A|\n");
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    g_autofree char *path = g_build_filename(folder, "a.tmx", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(hop_save_map(map, path, NULL, &error));
    g_assert_error(error, HOP_ERROR, HOP_ERROR_LOSSY);
}

/* The tileset and the project would fit; the map does not. */
static void test_full_disk(void)
{
    g_autoptr(HopScratch) folder = new_game();
    g_autoptr(HopMap) before = load_map(folder, "game/levels/a.level"), map = hop_ref(before);
    set_int(edit_tile_properties(&map), "a", "1");
    set_int(&edit_project(&map)->properties, "jump", "4");
    map->width = map->height = 200;
    g_autofree char *path = g_build_filename(folder, "game/levels/a.level", NULL);
    g_autoptr(GError) error = NULL;

    struct rlimit old;
    getrlimit(RLIMIT_FSIZE, &old);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, old.rlim_max});
    hop_save_map(map, path, &(HopSave){.before = before}, &error);
    setrlimit(RLIMIT_FSIZE, &old);
    g_assert_error(error, HOP_ERROR, HOP_ERROR_FILE);
    assert_text(folder, "game/levels/a.level", LEVEL);
    assert_text(folder, "game/art.tileset", TILESET);
    assert_text(folder, "game/" HOP_PROJECT_FILE, PROJECT);
}

static void test_damaged_project(void)
{
    g_autoptr(HopScratch) folder = new_game();
    g_autoptr(HopMap) before = load_map(folder, "game/levels/a.level"), map = hop_ref(before);
    put_file(folder, "game/" HOP_PROJECT_FILE, PROJECT "<<<<<<< HEAD\n");
    set_int(&edit_project(&map)->properties, "jump", "4");
    g_autofree char *path = g_build_filename(folder, "game/levels/a.level", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(hop_save_map(map, path, &(HopSave){.before = before}, &error));
    g_assert_nonnull(strstr(error->message, HOP_PROJECT_FILE ":8:1: git"));
    assert_text(folder, "game/" HOP_PROJECT_FILE, PROJECT "<<<<<<< HEAD\n");
}

static void test_project_that_is_not_utf8(void)
{
    g_autoptr(HopScratch) folder = new_game();
    put_file(folder, "game/" HOP_PROJECT_FILE, "tilehop 1\n# caf\xe9\n");
    g_autofree char *path = g_build_filename(folder, "game/levels/a.level", NULL);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(HopMap) before = hop_load_map(path, &(HopLoad){.notes = notes}, NULL),
                      map = hop_ref(before);
    g_assert_nonnull(strstr(notes->pdata[0], HOP_PROJECT_FILE ":2: this is not UTF-8"));
    set_int(&edit_project(&map)->properties, "jump", "4");
    g_assert_false(hop_save_map(map, path, &(HopSave){.before = before}, NULL));
    assert_text(folder, "game/" HOP_PROJECT_FILE, "tilehop 1\n# caf\xe9\n");
}

static double meter_load(const char *path)
{
    HopProgress progress = {0};
    hop_progress_attach(&progress);
    hop_unref(hop_load_map(path, NULL, NULL));
    hop_progress_attach(NULL);
    return progress.fraction;
}

/* A load that fails at the middle row has come half way. */
static void test_progress(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopMap) map = hop_level_from_string(
        "tilehop 1\nmap size=300x300\ntileset t tile=16x16\n  tile 0 color=#ff0000\nlayer A\n",
        NULL, NULL);
    hop_cells_fill(&hop_map_edit_layer(map, 1)->cells, (HopRect){0, 0, 300, 300}, 1);
    for (const char *const *name = HOP_CHOICES("a.level", "a.tmx", "a.tmj"); *name; name++) {
        HopProgress progress = {0};
        hop_progress_attach(&progress);
        save_map(map, NULL, folder, *name);
        hop_progress_attach(NULL);
        g_assert_cmpfloat(progress.fraction, >, 0.95);
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_assert_cmpfloat(meter_load(path), >, 0.95);
        g_autofree char *text = dup_text(folder, *name);
        text[strlen(text) / 2] = '?';
        put_file(folder, *name, text);
        g_assert_cmpfloat_with_epsilon(meter_load(path), 0.5, 0.05);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/save/untouched", test_untouched);
    g_test_add_func("/save/two-tabs", test_two_tabs);
    g_test_add_func("/save/first-project", test_first_project);
    g_test_add_func("/save/leaving-the-project", test_leaving_the_project);
    g_test_add_func("/save/stamps", test_stamps);
    g_test_add_func("/save/edited-builtin", test_edited_builtin);
    g_test_add_func("/save/unnumbered-tiles", test_unnumbered_tiles);
    g_test_add_func("/save/full-disk", test_full_disk);
    g_test_add_func("/save/damaged-project", test_damaged_project);
    g_test_add_func("/save/project-not-utf8", test_project_that_is_not_utf8);
    g_test_add_func("/save/progress", test_progress);
    return g_test_run();
}
