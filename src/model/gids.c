#include "model/gids.h"

static const HopTilesetUse *use_at(const HopMap *map, int index)
{
    return hop_list_get(map->tilesets, index);
}

gboolean hop_map_resolve(const HopMap *map, HopCell cell, HopTileRef *ref)
{
    /* The last that starts at or below it, since an empty tileset shares its first gid. */
    int gid = (int)HOP_CELL_GID(cell);
    guint after;
    hop_list_search(map->tilesets, offsetof(HopTilesetUse, first_gid), gid + 1, &after);
    const HopTilesetUse *use = use_at(map, (int)after - 1);
    if (use)
        *ref = (HopTileRef){(int)after - 1, use->tileset, gid - use->first_gid};
    return use != NULL;
}

const HopTile *hop_map_find_tile(const HopMap *map, HopCell cell)
{
    HopTileRef ref;
    return hop_map_resolve(map, cell, &ref) ? hop_tileset_find_tile(ref.tileset, ref.id) : NULL;
}

HopCell hop_map_cell_of(const HopMap *map, int index, int id)
{
    return use_at(map, index)->first_gid + id;
}

const HopTileset *hop_map_get_tileset(const HopMap *map, int index)
{
    const HopTilesetUse *use = use_at(map, index);
    return use ? use->tileset : NULL;
}

HopTileset *hop_map_edit_tileset(HopMap *map, int index)
{
    HopTilesetUse *use = hop_list_edit(&map->tilesets, index);
    HopTileset *tileset = hop_edit(&use->tileset);
    tileset->is_edited = TRUE;
    return tileset;
}

guint hop_map_gid_limit(const HopMap *map)
{
    const HopTilesetUse *last = use_at(map, (int)hop_list_length(map->tilesets) - 1);
    return last ? last->first_gid + hop_tileset_span(last->tileset) : 1;
}

HopCell hop_map_get_highest(const HopMap *map, HopCell mask)
{
    HopCell highest = 0;
    HOP_FOREACH_LAYER (placed, map) {
        for (HopChunkIter at = {placed->layer->cells}; hop_chunk_iter_next(&at);)
            for (int i = 0; i < HOP_CHUNK_CELLS; i++)
                highest = MAX(highest, at.chunk->cells[i] & mask);
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            highest = MAX(highest, object->cell & mask);
    }
    return highest;
}

int hop_map_add_tileset(HopMap *map, const HopTileset *tileset)
{
    /* Cells past the end of the last tileset, as when its file is missing, must stay with it. */
    HopCell past_cells = hop_map_get_highest(map, ~HOP_CELL_FLAGS) + 1,
            past_tiles = hop_map_gid_limit(map);
    HopTilesetUse *use = hop_list_append(&map->tilesets, hop_tileset_use_new());
    HOP_SET(use, first_gid, (int)MAX(past_cells, past_tiles));
    use->tileset = (HopTileset *)tileset;
    return (int)hop_list_length(map->tilesets) - 1;
}

typedef struct {
    HopCell from, by;
} Shift;

static HopCell shift_cell(HopCell cell, gpointer data)
{
    const Shift *shift = data;
    return HOP_CELL_GID(cell) >= shift->from ? cell + shift->by : cell;
}

void hop_map_make_room(HopMap *map, int index, int span)
{
    const HopTilesetUse *next = use_at(map, index + 1);
    int end = use_at(map, index)->first_gid + span;
    if (!next || next->first_gid >= end)
        return;
    Shift shift = {next->first_gid, end - next->first_gid};
    hop_map_remap(map, shift_cell, &shift);
    for (guint i = index + 1; i < hop_list_length(map->tilesets); i++)
        ((HopTilesetUse *)hop_list_edit(&map->tilesets, i))->first_gid += (int)shift.by;
}

static void remap_below(HopList **layers, HopRemap remap, gpointer data)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        hop_cells_remap(&layer->cells, remap, data);
        HOP_FOREACH (HopObject, object, layer->objects) {
            HopCell cell = object->cell ? remap(object->cell, data) : 0;
            if (cell != object->cell) /* not HOP_SET: a template's tile stays the template's */
                ((HopObject *)hop_list_edit(&layer->objects, object_index))->cell = cell;
        }
        remap_below(&layer->layers, remap, data);
    }
}

void hop_map_remap(HopMap *map, HopRemap remap, gpointer data)
{
    remap_below(&map->layers, remap, data);
}

const HopProperty *hop_object_find_property(const HopMap *map, const HopObject *object,
                                            const char *name)
{
    const HopProperty *property = hop_properties_find(object->properties, name);
    if (!property && object->base)
        property = hop_properties_find(object->base->object->properties, name);
    const HopTile *tile = property ? NULL : hop_map_find_tile(map, object->cell);
    return tile ? hop_properties_find(tile->properties, name) : property;
}

const char *hop_object_get_type(const HopMap *map, const HopObject *object)
{
    const HopTile *tile = *object->type ? NULL : hop_map_find_tile(map, object->cell);
    return tile ? tile->type : object->type;
}

const HopTileset *hop_map_find_tileset_file(const HopMap *map, const char *source)
{
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        if (g_str_equal(use->tileset->source, source) && !use->tileset->is_missing)
            return use->tileset;
    return NULL;
}
