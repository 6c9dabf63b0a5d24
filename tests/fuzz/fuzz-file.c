/* Reads each input as the file that FUZZ_FILE names, whose extension chooses the reader, and whose
 * neighbours it may link to. Whatever map comes of it has to survive being saved as a level. */
#include "fuzz.h"

#include "formats/level.h"
#include "formats/project-file.h"
#include "formats/templates.h"
#include "formats/tiled/tiled.h"
#include "model/path.h"

static void read_map(const char *path)
{
    g_auto(GStrv) parts = hop_list_parts(path, NULL);
    g_autoptr(HopMap) map = hop_load_map(path, &(HopLoad){.part = parts && *parts}, NULL);
    if (!map)
        return;
    g_autofree char *text = hop_level_to_string(map);
    g_autoptr(GError) error = NULL;
    hop_unref(hop_level_from_string(text, NULL, &error));
    g_assert_no_error(error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = g_getenv("FUZZ_FILE"), *extension = hop_path_get_extension(path);
    g_assert_true(g_file_set_contents_full(path, (const char *)data, (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autofree char *folder = hop_path_dup_folder(path);
    if (g_str_equal(extension, "project"))
        hop_unref(hop_load_project(folder, NULL, NULL));
    else if (g_str_equal(extension, "tiled-project"))
        hop_unref(hop_tiled_load_types(folder, NULL));
    else if (g_str_equal(extension, "tx"))
        hop_unref(hop_load_template(path, NULL, NULL));
    else if (hop_tileset_format_of(path))
        hop_unref(hop_load_tileset(path, NULL, NULL));
    else
        read_map(path);
    return 0;
}
