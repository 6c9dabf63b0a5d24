#include "export/prepare.h"

#include "formats/format.h"
#include "model/error.h"
#include "model/roles.h"

gboolean hop_map_embed_tilesets(HopMap *map, GError **error)
{
    for (int i = 0; hop_map_get_tileset(map, i); i++) {
        HopTileset *tileset = hop_map_edit_tileset(map, i);
        if (tileset->is_missing)
            return hop_fail_in(error, tileset->source, HOP_ERROR_LOSSY,
                               _("this tileset is missing, so it cannot be embedded"));
        HOP_SET_STRING(tileset, source, "");
    }
    return TRUE;
}

static void mark(gpointer record, const char *name)
{
    HopList **properties = &((HopRecord *)record)->properties;
    if (!hop_properties_find(*properties, name))
        hop_properties_set(properties, name, HOP_PROPERTY_BOOL, "true");
}

void hop_map_mark_solid(HopMap *map, const char *name)
{
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH (HopTilesetUse, use, before->tilesets)
        HOP_FOREACH (HopTile, tile, use->tileset->tiles)
            if (hop_tile_role(before, tile) == HOP_ROLE_SOLID)
                mark(hop_tileset_edit_tile(hop_map_edit_tileset(map, (int)use_index), tile->id),
                     name);
    HOP_FOREACH_LAYER (placed, before) {
        HopLayer *layer = hop_map_edit_layer(map, placed->layer->id);
        HopRole role = hop_layer_role(before, placed->layer);
        if (role == HOP_ROLE_SOLID && layer->kind == HOP_LAYER_TILES)
            mark(layer, name);
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            if (hop_role_on_layer(role, hop_object_role(before, object)) == HOP_ROLE_SOLID)
                mark(hop_list_edit(&layer->objects, object_index), name);
    }
}

static HopCell drop_turn(HopCell cell, gpointer data)
{
    return cell & ~HOP_CELL_TURN_120;
}

void hop_map_drop_hexagon_turns(HopMap *map, GPtrArray *notes)
{
    if (!hop_map_get_highest(map, HOP_CELL_TURN_120))
        return;
    hop_map_remap(map, drop_turn, NULL);
    if (map->orientation == HOP_HEXAGONAL)
        hop_note(notes,
                 _("the engine cannot turn tiles by 120 degrees, so those turns are left out"));
}
