#include "formats/level-list.h"

#include "model/path.h"

#define MAX_DEPTH 6
#define MAX_ENTRIES 50000 /* a project file in a home folder must not have all of it searched */

typedef struct {
    const char *extensions[5];
    GPtrArray *paths;
    int entries;
} Search;

static void search_folder(Search *search, const char *folder, int depth)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name;
         dir && search->entries++ < MAX_ENTRIES && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name == '.' || g_str_equal(name, "node_modules"))
            continue;
        if (hop_path_has_extension(name, search->extensions) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(search->paths, g_steal_pointer(&path));
        else if (depth && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            search_folder(search, path, depth - 1);
    }
}

/* So that "2" comes before "10". */
static int by_name(gconstpointer a, gconstpointer b)
{
    g_autofree char *one = g_filename_display_name(*(char *const *)a),
                    *other = g_filename_display_name(*(char *const *)b);
    g_autofree char *key = g_utf8_collate_key_for_filename(one, -1),
                    *other_key = g_utf8_collate_key_for_filename(other, -1);
    return strcmp(key, other_key);
}

GStrv hop_list_levels(const char *folder, gboolean deep, const char *also)
{
    Search search = {{"level", "tmx", "tmj", also}, g_ptr_array_new()};
    search_folder(&search, folder, deep ? MAX_DEPTH : 0);
    g_ptr_array_sort(search.paths, by_name);
    g_ptr_array_add(search.paths, NULL);
    return (GStrv)g_ptr_array_free(search.paths, FALSE);
}
