#include "formats/on-disk.h"

#include "formats/project-file.h"
#include "formats/tiled/tiled.h"
#include "model/gids.h"

#include <glib/gstdio.h>
#include <stdint.h>

char *hop_file_dup_tag(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return g_strdup("");
    return g_strdup_printf("%ju %jd %jd.%09ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

static void share_layer(HopLayer *layer, const HopLayer *known)
{
    HopCells *cells = NULL;
    for (HopChunkIter at = {layer->cells}; hop_chunk_iter_next(&at);) {
        const HopChunk *old = hop_cells_get_chunk(known->cells, at.column, at.row);
        hop_cells_put_chunk(&cells, at.column, at.row, hop_equal(old, at.chunk) ? old : at.chunk);
    }
    hop_replace(&layer->cells, cells);
    HOP_FOREACH (HopObject, object, layer->objects) {
        const HopObject *old = hop_list_get(known->objects, object_index);
        if (hop_equal(old, object) && hop_equal(old->base, object->base))
            hop_list_set(&layer->objects, object_index, hop_ref(old));
    }
}

static void share_layers(HopList **layers, const HopMap *known)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        const HopLayer *old = hop_map_find_layer(known, layer->id);
        if (old)
            share_layer(layer, old);
        share_layers(&layer->layers, known);
    }
}

HopOnDisk hop_look_on_disk(const char *path, int part, const char *known_tag, const HopMap *known)
{
    HopOnDisk disk = {hop_file_dup_tag(path)};
    g_autoptr(GError) error = NULL;
    if (*disk.tag && g_strcmp0(disk.tag, known_tag) != 0)
        disk.map = hop_load_map(path, &(HopLoad){.part = part}, &error);
    if (disk.map)
        share_layers(&disk.map->layers, known);
    disk.problem = error ? g_strdup(error->message) : NULL;
    return disk;
}

void hop_on_disk_clear(HopOnDisk *disk)
{
    g_free(disk->tag);
    hop_unref(disk->map);
    g_free(disk->problem);
    *disk = (HopOnDisk){0};
}

gboolean hop_on_disk_is_newer(const HopOnDisk *disk, const HopMap *known)
{
    return disk->problem || (disk->map && !hop_equal(disk->map, known));
}

HopProject *hop_look_at_project(const char *folder)
{
    HopProject *project = hop_load_project(folder, NULL, NULL);
    if (project)
        hop_replace(&project->types, hop_tiled_load_types(folder, NULL));
    return project;
}

void hop_map_adopt_origin(HopMap **map, const HopNode *origin)
{
    const HopNode *own = (*map)->origin;
    if (own && origin && own != origin && own->type == origin->type)
        hop_replace(&((HopMap *)hop_edit(map))->origin, hop_ref(origin));
}

void hop_map_restore_origins(HopMap **slot, const HopMap *file)
{
    HopMap *map = hop_edit(slot);
    hop_replace(&map->origin, hop_ref(file->origin));
    HOP_FOREACH (HopTilesetUse, read, file->tilesets) {
        for (guint i = 0; i < hop_list_length(map->tilesets); i++) {
            const HopTileset *tileset = hop_map_get_tileset(map, (int)i);
            if (!g_str_equal(tileset->source, read->tileset->source) ||
                (!*tileset->source && !g_str_equal(tileset->name, read->tileset->name)))
                continue;
            HopTilesetUse *use = hop_list_edit(&map->tilesets, i);
            hop_replace(&((HopTileset *)hop_edit(&use->tileset))->origin,
                        hop_ref(read->tileset->origin));
        }
    }
}
