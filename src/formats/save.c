/* Saving a map with the tilesets and the project that changed along with it. Every file is written
 * out beside its target before the first takes its place, so a failure leaves all as they were. */
#include "formats/level.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/merge.h"
#include "model/path.h"
#include "model/roles.h"

static gboolean fail_to_write(const char *path, GError **error)
{
    return hop_fail_in(error, path, HOP_ERROR_INVALID,
                       _("Tilehop writes no format with this extension"));
}

static HopOutput *prepare_tileset(const HopTileset *tileset, const char *path, GPtrArray *notes,
                                  GError **error)
{
    const HopFormat *format = hop_tileset_format_of(path);
    if (!format || !format->write_tileset) {
        fail_to_write(path, error);
        return NULL;
    }
    g_autoptr(HopOutput) output = hop_output_open(path, error);
    return output && format->write_tileset(tileset, output, notes, error) ? g_steal_pointer(&output)
                                                                          : NULL;
}

gboolean hop_save_tileset(const HopTileset *tileset, const char *path, GPtrArray *notes,
                          GError **error)
{
    g_autoptr(HopOutput) output = prepare_tileset(tileset, path, notes, error);
    return output && hop_output_commit(output, error);
}

static gboolean add_output(GPtrArray *outputs, HopOutput *output)
{
    if (output)
        g_ptr_array_add(outputs, output);
    return output != NULL;
}

/* Other maps share the file, so what their tabs or their authors saved meanwhile is kept. */
static gboolean prepare_changed_tileset(const HopTileset *tileset, const HopSave *save,
                                        GPtrArray *outputs, GError **error)
{
    const char *path = tileset->source;
    if (!*path || tileset->is_missing || hop_path_is_builtin(path))
        return TRUE;
    const HopTileset *old = hop_map_find_tileset_file(save->before, path);
    /* A file that went on giving its sheet's old width would have the cells moved again. */
    if (old ? hop_equal(old, tileset) && old->former_columns == tileset->former_columns
            : !tileset->is_edited)
        return TRUE;
    g_autoptr(HopTileset) on_disk = NULL;
    if (old && g_file_test(path, G_FILE_TEST_EXISTS) &&
        !(on_disk = hop_load_tileset(path, NULL, error)))
        return FALSE;
    g_autoptr(HopTileset) merged =
        on_disk ? hop_merge(old, tileset, on_disk, &(gboolean){FALSE}) : hop_ref(tileset);
    return add_output(outputs, prepare_tileset(merged, path, save->notes, error));
}

static gboolean is_project_changed(const HopMap *map, const HopSave *save)
{
    return save->before && !hop_equal(map->project, save->before->project);
}

static gboolean prepare_shared_files(const HopMap *map, const char *folder, const HopSave *save,
                                     GPtrArray *outputs, GError **error)
{
    if (!save->before)
        return TRUE;
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        if (!prepare_changed_tileset(use->tileset, save, outputs, error))
            return FALSE;
    return !is_project_changed(map, save) ||
           add_output(outputs,
                      hop_prepare_project(map->project, save->before->project, folder, error));
}

static gboolean is_lost(HopRole role, HopRole moved)
{
    return role != moved && role != HOP_ROLE_UNSET;
}

static void bake_tile_roles(const HopMap *map, HopMap *moved)
{
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        HOP_FOREACH (HopTile, tile, use->tileset->tiles) {
            if (is_lost(hop_tile_role(map, tile), hop_tile_role(moved, tile))) {
                HopTileset *tileset = hop_map_edit_tileset(moved, (int)use_index);
                HOP_SET_STRING(tileset, source, ""); /* its file is not this save's to change */
                hop_properties_set_role(&hop_tileset_edit_tile(tileset, tile->id)->properties,
                                        hop_tile_role(map, tile));
            }
        }
    }
}

static void bake_layer_roles(const HopMap *map, HopMap *moved)
{
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *layer = placed->layer;
        if (is_lost(hop_layer_role(map, layer), hop_layer_role(moved, layer)))
            hop_properties_set_role(&hop_map_edit_layer(moved, layer->id)->properties,
                                    hop_layer_role(map, layer));
        HOP_FOREACH (HopObject, object, layer->objects) {
            HopRole role = hop_object_role(map, object);
            if (is_lost(role, hop_object_role(moved, object))) {
                HopList **objects = &hop_map_edit_layer(moved, layer->id)->objects;
                hop_properties_set_role(
                    &((HopObject *)hop_list_edit(objects, object_index))->properties, role);
            }
        }
    }
}

HopMap *hop_map_dup_for_folder(const HopMap *map, const char *folder, const HopSave *save)
{
    const HopProject *project = map->project;
    g_autofree char *governing = hop_find_project(folder);
    if ((!project->properties && !project->rules) || g_strcmp0(project->path, governing) == 0)
        return hop_ref(map);
    HopMap *moved = hop_node_copy(map);
    HopProject *there = hop_load_project(folder, NULL, NULL);
    hop_replace(&moved->project, there ? there : hop_project_new());
    if (!*project->path && is_project_changed(map, save)) /* these changes are going there */
        hop_replace(&moved->project,
                    hop_merge(save->before->project, project, moved->project, &(gboolean){FALSE}));
    HOP_FOREACH (HopProperty, setting, project->properties)
        if (!hop_properties_find(map->properties, setting->name) &&
            g_strcmp0(setting->value,
                      hop_properties_get(moved->project->properties, setting->name)) != 0)
            hop_properties_put(&moved->properties, hop_ref(setting));
    if (project->rules) {
        bake_tile_roles(map, moved);
        bake_layer_roles(map, moved);
    }
    return moved;
}

/* A level names tiles by column and row, and only their tileset can turn those into numbers. */
static gboolean check_numbered(const HopMap *map, GError **error)
{
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        if (use->tileset->is_missing && use->tileset->tiles)
            return hop_fail_in(
                error, use->tileset->source, HOP_ERROR_LOSSY,
                _("while this tileset is missing, the map can be saved only as a level"));
    }
    return TRUE;
}

gboolean hop_save_map(const HopMap *map, const char *path, const HopSave *save, GError **error)
{
    const HopSave plain = {0};
    save = save ? save : &plain;
    const HopFormat *format = save->format ? save->format : hop_format_by_extension(path);
    if (!format || !format->write)
        return fail_to_write(path, error);
    if (format != &hop_level_format && !check_numbered(map, error))
        return FALSE;

    g_autofree char *folder = hop_path_dup_folder(path);
    g_autoptr(HopMap) moved = hop_map_dup_for_folder(map, folder, save);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)hop_output_free);
    if (!prepare_shared_files(map, folder, save, outputs, error) ||
        !add_output(outputs, hop_output_open(save->copy ? save->copy : path, error)))
        return FALSE;
    HopOutput *output = outputs->pdata[outputs->len - 1];
    if (save->copy) {
        g_free(output->folder);
        output->folder = g_strdup(folder);
    }
    if (!format->write(moved, output, save->notes, error) || !hop_outputs_finish(outputs, error))
        return FALSE;
    for (guint i = 0; i + 1 < outputs->len; i++)
        if (!hop_output_commit(outputs->pdata[i], error))
            return FALSE;
    /* This builds on the project as it now is. The map comes last, so a failure leaves it alone. */
    if (format->write_beside && !save->copy && !format->write_beside(moved, path, save, error))
        return FALSE;
    return hop_output_commit(output, error);
}
