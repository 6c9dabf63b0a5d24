#include "formats/draft.h"
#include "formats/level.h"
#include "formats/node-names.h"
#include "formats/on-disk.h"
#include "model/gids.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <zstd.h>

static void write_draft(HopDraft *draft, HopMap *map, HopMap *base, int note)
{
    g_auto(HopWork) work = {hop_ref(map), hop_ref(base),
                            g_variant_ref_sink(g_variant_new_int32(note))};
    g_autoptr(GError) error = NULL;
    hop_draft_write(draft, &work, &error);
    g_assert_no_error(error);
}

static void assert_holds(const HopDraft *draft, const HopMap *map, const HopMap *base, int note)
{
    g_auto(HopWork) work = {0};
    g_autoptr(GError) error = NULL;
    hop_draft_read(draft, &work, &error);
    g_assert_no_error(error);
    g_assert_true(hop_equal(work.map, map));
    g_assert_true(hop_equal(work.map->project, map->project));
    g_assert_true(hop_equal(work.base, base));
    g_assert_cmpint(g_variant_get_int32(work.note), ==, note);
    g_autofree char *text = hop_level_to_string(work.map), *expected = hop_level_to_string(map);
    g_assert_cmpstr(text, ==, expected);
}

static gint64 size_of(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "draft", NULL);
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    return status.st_size;
}

static HopMap *new_noise(int side)
{
    HopMap *map = hop_map_new();
    map->width = map->height = side;
    HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_TILES, "Noise");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < side * side; i++)
        hop_cells_set(&layer->cells, i % side, i / side, g_rand_int_range(random, 1, 40));
    return map;
}

static void paint(HopMap **map, int x, HopCell cell)
{
    hop_cells_set(&hop_map_edit_layer(hop_edit(map), 1)->cells, x, 0, cell);
}

static void test_holds_everything(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autofree char *place = g_build_filename(folder, "one", NULL);
    g_autoptr(HopDraft) draft = hop_draft_new(place);
    g_autoptr(HopMap) base = hop_random_map(0, folder, HOP_RANDOM_ALL);
    for (int seed = 1; seed < 30; seed++) {
        g_autoptr(HopMap) map = hop_random_map(seed, folder, HOP_RANDOM_ALL);
        HopProject *project = hop_edit(&map->project);
        hop_project_set_rule(project, HOP_RULE_LAYER, "Walls", HOP_ROLE_SOLID);
        ((HopSavedStamp *)hop_list_append(&project->stamps, hop_saved_stamp_new()))->piece =
            hop_ref(base);
        write_draft(draft, map, base, seed);
        assert_holds(draft, map, base, seed);
    }
}

static void test_lists_across_pages(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopDraft) draft = hop_draft_new(folder);
    g_autoptr(HopMap) base = hop_map_new(), map = hop_ref(base);
    hop_map_add_layer(hop_edit(&map), HOP_LAYER_OBJECTS, "Things");
    for (int step = 0; step < 40; step++) {
        HopList **objects = &hop_map_edit_layer(hop_edit(&map), 1)->objects;
        for (int i = 0; i < 32 && step < 17; i++)
            ((HopObject *)hop_list_append(objects, hop_object_new()))->id = step * 32 + i + 1;
        for (int i = 0; i < 8 && step >= 17; i++)
            hop_list_remove(objects, step % 2 ? hop_list_length(*objects) - 1 : 3);
        write_draft(draft, map, base, step);
        assert_holds(draft, map, base, step);
    }
}

static void test_a_stroke_is_small_and_may_be_cut_short(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autofree char *path = g_build_filename(folder, "draft", NULL);
    g_autoptr(HopDraft) draft = hop_draft_new(folder);
    g_autoptr(HopMap) base = new_noise(256), first = hop_ref(base);
    paint(&first, 1, 77);
    write_draft(draft, first, base, 1);
    gint64 whole = size_of(folder);
    g_autoptr(HopMap) second = hop_ref(first);
    paint(&second, 2, 78);
    write_draft(draft, second, base, 2);
    g_assert_cmpint(size_of(folder) - whole, <, whole / 20);
    assert_holds(draft, second, base, 2);

    for (gint64 size = size_of(folder) - 1; size >= whole; size -= 401) {
        g_assert_cmpint(truncate(path, size), ==, 0);
        assert_holds(draft, first, base, 1);
    }
    g_assert_cmpint(truncate(path, whole - 1), ==, 0);
    g_auto(HopWork) work = {0};
    g_autoptr(GError) error = NULL;
    g_assert_false(hop_draft_read(draft, &work, &error));
    g_assert_nonnull(strstr(error->message, "damaged"));
}

static void test_only_one_holds_it(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autofree char *place = g_build_filename(folder, "drafts", "one", NULL);
    g_autoptr(HopMap) map = new_noise(8);
    HopDraft *first = hop_draft_new(place);
    write_draft(first, map, map, 1);
    g_assert_null(hop_draft_claim(place));
    hop_draft_free(first);

    g_autoptr(HopDraft) second = hop_draft_claim(place);
    assert_holds(second, map, map, 1);
    hop_draft_discard(second);
    g_assert_false(g_file_test(place, G_FILE_TEST_EXISTS));
    write_draft(second, map, map, 2);
    assert_holds(second, map, map, 2);
}

static void test_failure_is_told_and_passes(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "drafts", "a file is in the way");
    g_autofree char *place = g_build_filename(folder, "drafts", "one", NULL);
    g_autoptr(HopDraft) draft = hop_draft_new(place);
    g_auto(HopWork) work = {new_noise(8), new_noise(4), g_variant_ref_sink(g_variant_new_int32(1))};
    g_autoptr(GError) error = NULL;
    g_assert_false(hop_draft_write(draft, &work, &error));
    g_assert_nonnull(strstr(error->message, folder));
    remove_file(folder, "drafts");
    write_draft(draft, work.map, work.base, 1);
    assert_holds(draft, work.map, work.base, 1);
}

static void save_by_way_of_draft(const char *folder, const char *name, HopMap *map, HopMap *base)
{
    g_autofree char *place = g_build_filename(folder, "drafts", NULL);
    g_autoptr(HopDraft) draft = hop_draft_new(place);
    write_draft(draft, map, base, 0);
    g_auto(HopWork) work = {0};
    g_assert_true(hop_draft_read(draft, &work, NULL));
    g_autoptr(HopMap) file = load_map(folder, name);
    hop_map_restore_origins(&work.map, file);
    save_map(work.map, work.base, folder, name);
}

static void test_a_grid_is_saved_as_it_came(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "a.txt", "; a room\r\n#####\r\n#...#\r\n#####\r\n");
    g_autoptr(HopMap) base = load_map(folder, "a.txt"), map = hop_ref(base);
    paint(&map, 2, hop_cells_get(hop_map_find_layer(base, 1)->cells, 1, 1));
    save_by_way_of_draft(folder, "a.txt", map, base);
    assert_text(folder, "a.txt", "; a room\r\n##.##\r\n#...#\r\n#####\r\n");
}

static void test_shared_files_get_their_changes(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "a.tileset", "tilehop 1\ntileset \"a\" tile=16x16\n  tile 0 color=#ff0000\n");
    put_file(folder, "a.level",
             "tilehop 1\nmap size=1x1 tile=16x16\ntileset \"a\" source=\"a.tileset\"\n");
    g_autoptr(HopMap) base = load_map(folder, "a.level"), map = hop_node_copy(base);
    HopTile *tile = hop_tileset_edit_tile(hop_map_edit_tileset(map, 0), 0);
    HOP_SET_STRING(tile, type, "lava");
    hop_project_set_rule(hop_edit(&map->project), HOP_RULE_LAYER, "Walls", HOP_ROLE_SOLID);
    save_by_way_of_draft(folder, "a.level", map, base);
    g_autofree char *tileset = dup_text(folder, "a.tileset");
    g_autofree char *project = dup_text(folder, HOP_PROJECT_FILE);
    g_assert_nonnull(strstr(tileset, "lava"));
    g_assert_nonnull(strstr(project, "Walls"));
}

static void assert_children_are_named(const HopSchema *schema, GHashTable *seen)
{
    if (!g_hash_table_add(seen, (gpointer)schema))
        return;
    int unnamed = -(schema == &hop_map_schema || schema == &hop_tileset_schema); /* its origin */
    for (const gsize *at = schema->children; at && *at; at++)
        unnamed++;
    for (const gsize *at = schema->attached; at && *at; at++)
        unnamed++;
    for (const HopNamedChild *child = hop_named_kind_of(schema)->children; child && child->name;
         child++, unnamed--)
        if (child->schema)
            assert_children_are_named(child->schema, seen);
    if (unnamed)
        g_test_fail_printf("a draft would leave out a child of each %s", schema->name);
}

static void test_every_child_has_a_name(void)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    assert_children_are_named(&hop_map_schema, seen);
    for (int kind = 0; kind < HOP_N_LAYER_KINDS; kind++)
        assert_children_are_named(&hop_layer_schemas[kind], seen);
}

static void assert_written_as(HopOutput *output, const char *folder, const char *name)
{
    assert_text(folder, name, output->text->str);
    g_string_truncate(output->text, 0);
}

/* The sample is never changed: every later version has to open it. It was left while the other
 * samples lay in /tmp/version-1, and has two writes, of which the second leads from infinite.level
 * to all.level. */
static void test_version_1(void)
{
    g_autofree char *folder =
        g_test_build_filename(G_TEST_DIST, "tests", "formats", "version-1", NULL);
    g_autoptr(HopDraft) draft = hop_draft_new(folder);
    g_auto(HopWork) work = {0};
    g_autoptr(GError) error = NULL;
    hop_draft_read(draft, &work, &error);
    g_assert_no_error(error);
    g_autofree char *note = g_variant_print(work.note, FALSE);
    g_assert_cmpstr(note, ==, "(b'/tmp/version-1/all.level', 'level', 0, '')");
    const HopTileset *tileset = hop_map_get_tileset(work.map, 0);
    g_assert_true(tileset->is_edited && tileset->image->is_unsized);
    g_assert_cmpint(tileset->former_columns, ==, 7);
    g_assert_cmpuint(hop_list_length(work.map->project->types), >, 0);

    g_autoptr(HopMap) all = load_map(folder, "all.level"),
                      endless = load_map(folder, "infinite.level");
    hop_map_restore_origins(&work.map, all);
    hop_map_restore_origins(&work.base, endless);
    g_autoptr(HopOutput) output = hop_output_new_in_memory("/tmp/version-1");
    g_assert_true(hop_level_format.write(work.map, output, NULL, NULL));
    assert_written_as(output, folder, "all.level");
    g_assert_true(hop_level_format.write(work.base, output, NULL, NULL));
    assert_written_as(output, folder, "infinite.level");
    g_assert_true(
        hop_level_format.write_tileset(hop_map_get_tileset(work.map, 0), output, NULL, NULL));
    assert_written_as(output, folder, "all.tileset");
    hop_level_write_project(work.map->project, output);
    assert_written_as(output, folder, HOP_PROJECT_FILE);
}

/* Damage that the checksum does not catch: here each byte of a draft's entries in turn. */
static void test_wrong_entries_are_refused(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopDraft) draft = hop_draft_new(folder);
    g_autoptr(HopMap) map = hop_map_new();
    hop_list_append(&hop_map_add_layer(map, HOP_LAYER_OBJECTS, "Things")->objects,
                    hop_object_new());
    write_draft(draft, map, map, 1);
    g_autofree char *path = g_build_filename(folder, "draft", NULL);
    g_autoptr(GBytes) file = hop_file_read(path, NULL);
    char entries[2048], packed[4096];
    gsize length = ZSTD_decompress(entries, sizeof entries, g_bytes_get_data(file, NULL),
                                   g_bytes_get_size(file));
    g_assert_false(ZSTD_isError(length));
    int damaged = 0, newer = 0;
    for (gsize i = 0; i < length; i++) {
        entries[i] ^= 2;
        g_autoptr(GBytes) bytes =
            g_bytes_new(packed, ZSTD_compress(packed, sizeof packed, entries, length, 1));
        entries[i] ^= 2;
        g_auto(HopWork) work = {0};
        g_autoptr(GError) error = NULL;
        g_assert_true(hop_node_log_read(bytes, &work, &error) == (work.map != NULL));
        damaged += error && strstr(error->message, "damaged");
        newer += error && strstr(error->message, "newer");
    }
    g_assert_cmpint(damaged, >, length / 2);
    g_assert_cmpint(newer, ==, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/draft/holds-everything", test_holds_everything);
    g_test_add_func("/draft/lists-across-pages", test_lists_across_pages);
    g_test_add_func("/draft/cut-short", test_a_stroke_is_small_and_may_be_cut_short);
    g_test_add_func("/draft/one-holder", test_only_one_holds_it);
    g_test_add_func("/draft/failure", test_failure_is_told_and_passes);
    g_test_add_func("/draft/grid", test_a_grid_is_saved_as_it_came);
    g_test_add_func("/draft/shared-files", test_shared_files_get_their_changes);
    g_test_add_func("/draft/names", test_every_child_has_a_name);
    g_test_add_func("/draft/version-1", test_version_1);
    g_test_add_func("/draft/wrong-entries", test_wrong_entries_are_refused);
    return g_test_run();
}
