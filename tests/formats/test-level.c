#include "formats/level.h"
#include "formats/project-file.h"
#include "model/field.h"
#include "model/gids.h"
#include "support/files.h"

#define HEAD "tilehop 1\nmap size=4x2 tile=16x16\n\ntileset \"cave\" source=\"cave.tileset\"\n\n"
#define KEYS "layer \"Ground\"\n  key G cave 0,0\n  key B cave 1,2 flip=h\n"
#define THINGS "\nobjects \"Things\"\n  object 1 type=\"start\" x=16 y=32\n"
#define LEVEL HEAD KEYS "  |.B..|\n  |GGGG|\n" THINGS
#define TILESET                                                                                    \
    "tilehop 1\ntileset \"cave\" tile=16x16\n  image \"cave.png\" size=48x48\n"                    \
    "  tile 1,2\n    frame 2,1 duration=90\n"                                                      \
    "  terrains \"Rock\" tile=0,1\n    terrain \"Rock\"\n    tile 2,2 0,1,0,0,0,0,0,0\n"

static HopScratch *new_game(void)
{
    HopScratch *folder = hop_scratch_new();
    put_image(folder, "cave.png", 48, 48);
    put_file(folder, "cave.tileset", TILESET);
    put_file(folder, "a.level", LEVEL);
    return folder;
}

static void paint(HopMap **map, int x, int y, HopCell cell)
{
    hop_cells_set(&hop_map_edit_layer(hop_edit(map), 1)->cells, x, y, cell);
}

static HopCell cell_at(const HopMap *map, int x, int y)
{
    return hop_cells_get(hop_map_find_layer(map, 1)->cells, x, y);
}

static void assert_stable(const char *folder, const char *text)
{
    put_file(folder, "a.level", text);
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    save_map(map, NULL, folder, "copy.level");
    assert_text(folder, "copy.level", text);
    remove_file(folder, "copy.level");
}

static void test_meaning(void)
{
    g_autoptr(HopScratch) folder = new_game();
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    g_assert_cmpint(map->width, ==, 4);
    g_assert_cmpuint(cell_at(map, 0, 0), ==, 0);
    g_assert_cmpuint(cell_at(map, 3, 1), ==, 1);
    g_assert_cmpuint(cell_at(map, 1, 0), ==, (1 + 2 * 3 + 1) | HOP_CELL_FLIP_H);
    const HopLayer *layer;
    g_assert_cmpfloat(hop_map_find_object(map, 1, &layer)->y, ==, 32);
    g_assert_cmpint(layer->id, ==, 2);
    assert_stable(folder, LEVEL);
}

static void test_random_maps(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "elsewhere/keep", "");
    for (guint32 seed = 0; seed < 150; seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(HopMap) map = hop_random_map(seed, folder, HOP_RANDOM_ALL);
        save_map(map, NULL, folder, "elsewhere/a.level");
        g_autofree char *text = dup_text(folder, "elsewhere/a.level");
        g_assert_null(strstr(text, folder));
        g_autoptr(HopMap) read = load_map(folder, "elsewhere/a.level");
        g_assert_true(hop_equal(map, read));
        save_map(read, NULL, folder, "elsewhere/a.level");
        assert_text(folder, "elsewhere/a.level", text);

        g_autofree char *copied = hop_level_to_string(map);
        g_autoptr(HopMap) pasted = hop_level_from_string(copied, NULL, NULL);
        g_assert_true(hop_equal(map, pasted));
    }
}

static void test_small_diffs(void)
{
    g_autoptr(HopScratch) folder = new_game();
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    paint(&map, 1, 0, 0);
    save_map(map, NULL, folder, "a.level");
    assert_text(folder, "a.level", HEAD KEYS "  |....|\n  |GGGG|\n" THINGS);
    paint(&map, 0, 0, 6);
    save_map(map, NULL, folder, "a.level");
    assert_text(folder, "a.level", HEAD KEYS "  key A cave 2,1\n  |A...|\n  |GGGG|\n" THINGS);
    paint(&map, 3, 0, 2); /* a lower tile must not take the symbol that the last save gave out */
    save_map(map, NULL, folder, "a.level");
    assert_text(folder, "a.level",
                HEAD KEYS "  key A cave 2,1\n  key C cave 1,0\n  |A..C|\n  |GGGG|\n" THINGS);
}

static void test_meaningful_symbols(void)
{
    g_autoptr(HopMap) map = hop_level_from_string(
        "tilehop 1\nmap size=3x1\ntileset t\n  tile 0 color=#ff0000 symbol=\"X\"\n"
        "  tile 1 color=#00ff00 type=hazard\n  tile 2 color=#0000ff type=bush\nlayer\n",
        NULL, NULL);
    for (int x = 0; x < 3; x++)
        paint(&map, x, 0, x + 1);
    g_autofree char *text = hop_level_to_string(map);
    g_assert_nonnull(strstr(text, "|X^B|"));
}

static void test_many_symbols(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_image(folder, "big.png", 100, 100);
    put_file(folder, "a.level",
             "tilehop 1\nmap size=100x100\ntileset t tile=1x1\n  image big.png\nlayer\n");
    const int counts[] = {80, 300, 1000, 9000}, widths[] = {1, 1, 2, 3};
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(HopMap) map = load_map(folder, "a.level");
        for (int n = 0; n < counts[i]; n++)
            paint(&map, n % 100, n / 100, n + 1);
        save_map(map, NULL, folder, "a.level");
        g_autoptr(HopMap) read = load_map(folder, "a.level");
        g_assert_true(hop_equal(map, read));
        g_autofree char *text = dup_text(folder, "a.level");
        const char *row = strchr(text, '|') + 1;
        g_assert_cmpint(g_utf8_strlen(row, strchr(row, '|') - row), ==, 100 * widths[i]);
    }
}

static void test_comments(void)
{
    g_autoptr(HopScratch) folder = new_game();
    assert_stable(
        folder,
        "# top\ntilehop 1\n# map\nmap size=4x2 tile=16x16\n  # property\n"
        "  property a 1\n\n# art\ntileset \"old name\" source=\"cave.tileset\"\n\n"
        "#layer\n#\nlayer \"Ground\"\n  # key\n  key # \"old name\" 0,0\n"
        "  key = \"old name\" 1,0\n  key 石 \"old name\" 2,0\n  |.=石.|\n  # row\n  |####|\n\n"
        "objects\n  # object\n  object 1 x=0 y=0\n# end\n");
}

static char *replace(const char *text, const char *old, const char *new)
{
    GString *result = g_string_new(text);
    g_string_replace(result, old, new, 0);
    return g_string_free(result, FALSE);
}

static void test_as_people_save(void)
{
    static const char *const changes[][2] = {
        {"\n", "\r\n"},   {"tilehop", "\xef\xbb\xbftilehop"},
        {"\n  ", "\n\t"}, {"\n", " \t\n"},
        {"\n", "\n\n"},   {"y=32\n", "y=32"},
        {" ", "   "},     {"\"", ""},
        {"  |G", "\t|G"}, {"key G ", "key\tG\t"},
    };
    g_autoptr(HopScratch) folder = new_game();
    g_autoptr(HopMap) clean = load_map(folder, "a.level");
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *text = replace(LEVEL, changes[i][0], changes[i][1]);
        put_file(folder, "a.level", text);
        g_autoptr(HopMap) map = load_map(folder, "a.level");
        g_assert_true(hop_equal(map, clean));
        if (i < 2)
            assert_stable(folder, text);
    }
}

static void assert_place(const HopTileset *tileset, int id, int column, int row)
{
    HopTileArt art;
    g_assert_true(hop_tileset_get_art(tileset, id, &art));
    g_assert_cmpint(art.area.x, ==, column * 16);
    g_assert_cmpint(art.area.y, ==, row * 16);
}

static void assert_same_art(const char *folder)
{
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    HopTileRef ref;
    g_assert_true(hop_map_resolve(map, cell_at(map, 1, 0), &ref));
    assert_place(ref.tileset, ref.id, 1, 2);
    const HopFrame *frame = hop_list_get(hop_tileset_find_tile(ref.tileset, ref.id)->frames, 0);
    assert_place(ref.tileset, frame->tile, 2, 1);
    const HopWangSet *set = hop_list_get(ref.tileset->wang_sets, 0);
    assert_place(ref.tileset, set->tile, 0, 1);
    assert_place(ref.tileset, ((const HopWangTile *)hop_list_get(set->tiles, 0))->tile, 2, 2);
}

static void test_wider_atlas(void)
{
    g_autoptr(HopScratch) folder = new_game();
    put_image(folder, "cave.png", 80, 48);
    assert_same_art(folder);
    assert_stable(folder, LEVEL);
}

static void edit_and_save(const char *folder)
{
    g_autoptr(HopMap) before = load_map(folder, "a.level");
    g_autoptr(HopMap) map = hop_ref(before);
    paint(&map, 3, 0, cell_at(map, 1, 0));
    HopTileset *tileset = hop_map_edit_tileset(map, 0);
    HOP_SET_STRING(tileset, class_name, "edited");
    save_map(map, before, folder, "a.level");
    assert_text(folder, "a.level", HEAD KEYS "  |.B.B|\n  |GGGG|\n" THINGS);
}

static void test_art_comes_back(void)
{
    for (int mishap = 0; mishap < 3; mishap++) {
        g_autoptr(HopScratch) folder = new_game();
        if (mishap < 2)
            remove_file(folder, mishap ? "cave.png" : "cave.tileset");
        else
            put_image(folder, "cave.png", 16, 32);
        edit_and_save(folder);
        if (!mishap) {
            assert_text(folder, "cave.tileset", NULL);
            put_file(folder, "cave.tileset", TILESET);
        }
        put_image(folder, "cave.png", 48, 48);
        assert_same_art(folder);
    }
}

static void test_ids_past_the_end(void)
{
    g_autoptr(HopScratch) folder = new_game();
    put_file(folder, "a.level",
             "tilehop 1\nmap size=2x1\ntileset a source=gone.tsx\ntileset b source=cave.tileset\n"
             "layer\n  key A a 40\n  key B b 0,0\n  |AB|\n");
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    HopTileRef ref;
    g_assert_true(hop_map_resolve(map, cell_at(map, 0, 0), &ref) && ref.index == 0 && ref.id == 40);
    g_assert_true(hop_map_resolve(map, cell_at(map, 1, 0), &ref) && ref.index == 1 && ref.id == 0);
}

static void test_odd_file_names(void)
{
    g_autoptr(HopScratch) folder = new_game();
    assert_stable(folder,
                  "tilehop 1\nmap size=0x0 tile=16x16\n\npicture\n  image \"caf\\xe9.png\"\n");
}

static void test_german(void)
{
    g_autoptr(HopScratch) folder = new_game();
    if (!use_german_numbers(folder))
        return;
    assert_stable(folder, HEAD "objects opacity=0.5 offset=1.5,2.25\n"
                               "  object 1 x=0.1 y=0 shape=polyline points=\"0.5,0 1,1.5\"\n");
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    g_assert_cmpfloat(hop_map_find_layer(map, 1)->opacity, ==, 0.5);
    setlocale(LC_NUMERIC, "C");
}

static void test_overrides_that_equal_the_default(void)
{
    g_autoptr(HopScratch) folder = new_game();
    put_file(
        folder, "door.tx",
        "<template><object name=\"door\" width=\"8\" height=\"9\" rotation=\"90\"/></template>");
    assert_stable(folder, HEAD
                  "objects\n  object 1 template=\"door.tx\" name=\"\" x=0 y=0 size=0x rotation=0\n"
                  "  object 2 template=\"door.tx\" x=0 y=0\n");
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    const HopObject *changed = hop_map_find_object(map, 1, NULL),
                    *plain = hop_map_find_object(map, 2, NULL);
    g_assert_true(!*changed->name && changed->rotation == 0 && changed->width == 0 &&
                  changed->height == 9);
    g_assert_true(g_str_equal(plain->name, "door") && plain->rotation == 90);
}

/* Notes each field that is not at its default anywhere in a tree. */
static void collect_fields(gconstpointer node, GHashTable *used, GHashTable *schemas)
{
    if (node && hop_node_is_list(node)) {
        HOP_FOREACH (HopRecord, item, node)
            collect_fields(item, used, schemas);
    } else if (node && ((const HopNode *)node)->type->hold == hop_record_hold) {
        const HopSchema *schema = hop_schema_of(node);
        g_hash_table_add(schemas, (gpointer)schema);
        HOP_FOREACH_FIELD (field, schema)
            if (hop_field_is_stated(field, node))
                g_hash_table_add(used, (gpointer)field);
        for (const gsize *at = schema->children; at && *at; at++)
            collect_fields(G_STRUCT_MEMBER(gpointer, node, *at), used, schemas);
        collect_fields(((const HopRecord *)node)->properties, used, schemas);
        collect_fields(((const HopRecord *)node)->extras, used, schemas);
    }
}

static void assert_written_as(const HopOutput *output, const char *name)
{
    assert_text(output->folder, name, output->text->str);
    g_string_truncate(output->text, 0);
}

/* These files are never changed: every later version has to open them. */
static void test_version_1(void)
{
    g_autofree char *folder =
        g_test_build_filename(G_TEST_DIST, "tests", "formats", "version-1", NULL);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL),
                          schemas = g_hash_table_new(NULL, NULL);
    g_autoptr(HopOutput) output = hop_output_new_in_memory(folder);
    g_autoptr(HopMap) map = load_map(folder, "all.level"),
                      endless = load_map(folder, "infinite.level");
    g_assert_true(hop_level_format.write(map, output, NULL, NULL));
    assert_written_as(output, "all.level");
    g_assert_true(hop_level_format.write(endless, output, NULL, NULL));
    assert_written_as(output, "infinite.level");
    g_assert_true(hop_level_format.write_tileset(hop_map_get_tileset(map, 0), output, NULL, NULL));
    assert_written_as(output, "all.tileset");
    hop_level_write_project(map->project, output);
    assert_written_as(output, HOP_PROJECT_FILE);
    g_assert_cmpuint(cell_at(endless, -31, -32), ==, 6 | HOP_CELL_FLIP_V | HOP_CELL_FLIP_D);

    collect_fields(map, used, schemas);
    collect_fields(endless, used, schemas);
    collect_fields(map->project, used, schemas);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, schemas);
    for (const HopSchema *schema; g_hash_table_iter_next(&iter, (gpointer *)&schema, NULL);)
        HOP_FOREACH_FIELD (field, schema)
            if (!g_hash_table_contains(used, field))
                g_test_fail_printf("no sample has %s.%s", schema->name, field->name);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/meaning", test_meaning);
    g_test_add_func("/level/random-maps", test_random_maps);
    g_test_add_func("/level/small-diffs", test_small_diffs);
    g_test_add_func("/level/meaningful-symbols", test_meaningful_symbols);
    g_test_add_func("/level/many-symbols", test_many_symbols);
    g_test_add_func("/level/comments", test_comments);
    g_test_add_func("/level/as-people-save", test_as_people_save);
    g_test_add_func("/level/wider-atlas", test_wider_atlas);
    g_test_add_func("/level/art-comes-back", test_art_comes_back);
    g_test_add_func("/level/ids-past-the-end", test_ids_past_the_end);
    g_test_add_func("/level/odd-file-names", test_odd_file_names);
    g_test_add_func("/level/german", test_german);
    g_test_add_func("/level/overrides", test_overrides_that_equal_the_default);
    g_test_add_func("/level/version-1", test_version_1);
    return g_test_run();
}
