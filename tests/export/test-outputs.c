/* Exports that are cancelled, that have very many files, or whose levels are not saved. */
#include "export/export.h"
#include "model/gids.h"
#include "model/roles.h"
#include "support/files.h"

#include <sys/resource.h>

#define SIDE 6000 /* cells, so that writing takes a while */

typedef struct {
    const char *folder;
    GCancellable *cancellable;
} Watch;

static guint count_files(const char *folder, const char *prefix)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name; (name = g_dir_read_name(listing));)
        count += g_str_has_prefix(name, prefix);
    return count;
}

static gpointer cancel_once_begun(gpointer data)
{
    const Watch *watch = data;
    while (!count_files(watch->folder, ".tilehop-") &&
           !g_cancellable_is_cancelled(watch->cancellable))
        g_usleep(500);
    g_cancellable_cancel(watch->cancellable);
    return NULL;
}

static gboolean try_to_cancel(const HopMap *map, const char *folder, const char *format)
{
    g_autofree char *path = g_build_filename(folder, "out", NULL);
    put_file(folder, "out", "luaversion");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    Watch watch = {folder, cancellable};
    GThread *thread = g_thread_new("cancel", cancel_once_begun, &watch);
    HopExport export = {hop_export_find_format(format, path), .cancellable = cancellable};
    gboolean is_done = hop_export_map(&export, map, NULL, path, &error);
    g_cancellable_cancel(cancellable);
    g_thread_join(thread);
    if (!is_done)
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    return !is_done;
}

static void test_cancel(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_image(folder, "art.png", 32, 32);
    put_file(folder, "a.level",
             "tilehop 1\nmap size=1x1\ntileset t tile=16x16\n  image art.png\nlayer\n");
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    map->width = map->height = SIDE;
    hop_cells_fill(&hop_map_edit_layer(map, 1)->cells, (HopRect){0, 0, SIDE, 64}, 1);

    for (const char *const *name =
             HOP_CHOICES("tmx", "tmj", "pytmx", "lua", "csv", "text", "level");
         *name; name++) {
        /* On a busy machine the export may end before the other thread has a turn. */
        for (int tries = 1; !try_to_cancel(map, folder, *name); tries++)
            g_assert_cmpint(tries, <, 50);
        assert_text(folder, "out", "luaversion");
        g_assert_cmpuint(count_files(folder, ""), ==, 3);
    }
}

static void test_more_files_than_may_be_open(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_image(folder, "art.png", 32, 32);
    g_autoptr(GString) text = g_string_new("tilehop 1\nmap size=1x1\n");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(text, "tileset sheet%d tile=16x16\n  image art.png\n", i);
    for (int i = 0; i < 40; i++)
        g_string_append(text, "layer\n");
    put_file(folder, "a.level", text->str);
    g_autoptr(HopMap) map = load_map(folder, "a.level");

    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, usual.rlim_max});
    for (const char *const *name = HOP_CHOICES("out.csv", "out.tscn"); *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autoptr(GError) error = NULL;
        hop_export_map(&(HopExport){hop_export_find_format(NULL, path)}, map, NULL, path, &error);
        g_assert_no_error(error);
    }
    setrlimit(RLIMIT_NOFILE, &usual);
    g_autofree char *art = g_build_filename(folder, "art", NULL);
    g_assert_cmpuint(count_files(folder, "out_"), ==, 40);
    g_assert_cmpuint(count_files(art, "sheet"), ==, 41); /* and the TileSet, named for the first */
}

static void test_unsaved_level_among_several(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "a.txt", "; one\n#####\n#...#\n#####\n\n; two\n#####\n#.#.#\n#####\n");
    g_autofree char *path = g_build_filename(folder, "a.txt", NULL),
                    *out = g_build_filename(folder, "out", NULL);
    g_autoptr(HopMap) second = hop_load_map(path, &(HopLoad){.part = 2}, NULL);
    hop_properties_set_role(&second->properties, HOP_ROLE_LADDER);
    g_autoptr(GHashTable) open_maps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(open_maps, hop_export_dup_level_key(path, 2), second);

    HopExport export = {hop_export_find_format("level", NULL), .open_maps = open_maps};
    g_assert_true(hop_export_game(&export, path, out, NULL));
    g_autoptr(HopMap) one = load_map(out, "a_one.level"), two = load_map(out, "a_two.level");
    g_assert_cmpint(hop_properties_get_role(one->properties), ==, HOP_ROLE_UNSET);
    g_assert_cmpint(hop_properties_get_role(two->properties), ==, HOP_ROLE_LADDER);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/cancel", test_cancel);
    g_test_add_func("/export/more-files-than-may-be-open", test_more_files_than_may_be_open);
    g_test_add_func("/export/unsaved-level-among-several", test_unsaved_level_among_several);
    return g_test_run();
}
