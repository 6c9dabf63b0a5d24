/* What a click would paint, found by painting it on empty layers. */
#include "edit/gesture.h"

HopEditor hop_ghost_begin(const HopEditor *editor)
{
    HopEditor ghost = *editor;
    ghost.changed = NULL;
    ghost.notice = NULL;
    ghost.map = hop_node_copy(editor->map);
    hop_replace(&ghost.map->layers, NULL);
    HOP_SET(ghost.map, background, 0);
    HOP_FOREACH_LAYER (placed, editor->map) {
        if (placed->layer->kind > HOP_LAYER_OBJECTS)
            continue;
        HopLayer *layer = hop_list_append(&ghost.map->layers, hop_node_copy(placed->layer));
        HopPoint offset = hop_editor_place_layer(editor, placed);
        hop_replace(&layer->cells, NULL);
        hop_replace(&layer->objects, NULL);
        layer->offset_x = offset.x, layer->offset_y = offset.y;
        layer->parallax_x = layer->parallax_y = layer->opacity = 1;
        layer->locked = !hop_layer_is_open(placed);
        layer->blend = HOP_BLEND_NORMAL;
    }
    return ghost;
}

/* How far art can reach out of its cell. */
static double find_overhang(const HopMap *map)
{
    int most = 0;
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const HopTileset *tileset = use->tileset;
        int size = MAX(tileset->tile_width, tileset->tile_height);
        int spare = map->orientation == HOP_ORTHOGONAL ? MIN(map->tile_width, map->tile_height) : 0;
        most =
            MAX(most, MAX(size - spare, 0) + MAX(ABS(tileset->offset_x), ABS(tileset->offset_y)));
    }
    return most;
}

void hop_ghost_finish(HopEditor *ghost, HopOverlay *overlay)
{
    g_autoptr(HopList) layers = g_steal_pointer(&ghost->map->layers);
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(HopPoint));
    HOP_FOREACH (HopLayer, layer, layers) {
        HopRect cells = hop_cells_bounds(layer->cells);
        if (hop_rect_is_empty(cells) && !layer->objects)
            continue;
        HopArea area =
            layer->objects
                ? hop_object_bounds(ghost->map, hop_list_get(layer->objects, 0))
                : hop_area_grow(hop_grid_bounds(ghost->map, cells), find_overhang(ghost->map));
        HOP_FOREACH (HopObject, object, layer->objects)
            area = hop_area_union(area, hop_area_grow(hop_object_bounds(ghost->map, object),
                                                      hop_editor_from_screen(ghost, 24)));
        area = hop_area_move(area, layer->offset_x, layer->offset_y);
        g_array_append_vals(
            corners, (HopPoint[]){{area.x, area.y}, {area.x + area.width, area.y + area.height}},
            2);
        hop_list_append(&ghost->map->layers, hop_ref(layer));
    }
    overlay->ghost_box =
        hop_area_to_box(hop_area_around((HopPoint *)(gpointer)corners->data, corners->len));
    overlay->ghost = corners->len ? hop_ref(ghost->map) : NULL;
    hop_unref(ghost->map);
    g_free(ghost->notice);
}
