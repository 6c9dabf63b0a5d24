/* Exports that are cancelled, or that have very many files. */
#include "export/export.h"
#include "model/gids.h"
#include "support/files.h"

#include <sys/resource.h>

#define SIDE 6000 /* cells: far more text than is written before a thread can wake */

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

static void test_cancel(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_image(folder, "art.png", 32, 32);
    put_file(folder, "a.level",
             "tilehop 1\nmap size=1x1\ntileset t tile=16x16\n  image art.png\nlayer\n");
    g_autoptr(HopMap) map = load_map(folder, "a.level");
    map->width = map->height = SIDE;
    hop_cells_fill(&hop_map_edit_layer(map, 1)->cells, (HopRect){0, 0, SIDE, 64}, 1);
    g_autofree char *path = g_build_filename(folder, "out", NULL);
    put_file(folder, "out", "luaversion");

    for (const char *const *name =
             HOP_CHOICES("tmx", "tmj", "pytmx", "lua", "csv", "text", "level");
         *name; name++) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        g_autoptr(GError) error = NULL;
        Watch watch = {folder, cancellable};
        GThread *thread = g_thread_new("cancel", cancel_once_begun, &watch);
        HopExport export = {hop_export_find_format(*name, path), .cancellable = cancellable};
        g_assert_false(hop_export_map(&export, map, NULL, path, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        g_thread_join(thread);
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/cancel", test_cancel);
    g_test_add_func("/export/more-files-than-may-be-open", test_more_files_than_may_be_open);
    return g_test_run();
}
