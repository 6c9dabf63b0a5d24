#include "export/game-levels.h"

#include "export/bundle.h"
#include "formats/grid/grid.h"
#include "formats/level-list.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/path.h"

static void clear_level(gpointer data)
{
    HopGameLevel *level = data;
    g_free(level->path);
    g_free(level->as);
}

static void add_file(GArray *levels, const char *path, gboolean may_have_parts)
{
    g_auto(GStrv) parts = may_have_parts ? hop_list_parts(path, NULL) : NULL;
    g_autofree char *stem = hop_path_dup_stem(path), *folder = g_path_get_dirname(path);
    if (!parts || g_strv_length(parts) < 2) {
        g_array_append_vals(levels, &(HopGameLevel){g_strdup(path), g_strdup(path)}, 1);
        return;
    }
    for (int i = 0; parts[i] && !g_str_equal(parts[i], _(HOP_GRID_WHOLE)); i++) {
        g_autofree char *name = hop_path_dup_safe_name(parts[i]);
        char *as = g_strdup_printf("%s/%s_%s.%d", folder, stem, name, i + 1);
        g_array_append_vals(levels, &(HopGameLevel){g_strdup(path), as, i + 1}, 1);
    }
}

static gboolean is_exported(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autoptr(HopBundle) bundle = hop_bundle_new(folder);
    return g_hash_table_contains(bundle->keys, name);
}

/* Plain grids count when the project has a legend for them. */
static gboolean add_folder(GArray *levels, const char *root, GError **error)
{
    g_autoptr(HopProject) project = hop_load_project(root, NULL, error);
    if (!project)
        return FALSE;
    g_auto(GStrv) paths = hop_list_levels(root, TRUE, NULL);
    for (char **path = paths; *path; path++)
        if (!is_exported(*path))
            add_file(levels, *path, FALSE);
    g_autoptr(GHashTable) grids = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_FOREACH (HopLegend, legend, project->legends)
        if (g_file_test(legend->file, G_FILE_TEST_IS_REGULAR) && !is_exported(legend->file) &&
            g_hash_table_add(grids, (char *)legend->file))
            add_file(levels, legend->file, TRUE);
    if (levels->len)
        return TRUE;
    return hop_fail_in(error, root, HOP_ERROR_INVALID,
                       _("there are no levels in this folder or below it"));
}

GArray *hop_game_find_levels(const char *from, GError **error)
{
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(HopGameLevel));
    g_array_set_clear_func(levels, clear_level);
    if (!g_file_test(from, G_FILE_TEST_IS_DIR))
        add_file(levels, from, TRUE);
    else if (!add_folder(levels, from, error))
        return NULL;
    return g_steal_pointer(&levels);
}
