#include "edit/new-map.h"

#include "edit/links.h"
#include "model/error.h"

HopMap *hop_map_new_empty(HopOrientation grid, int width, int height, int tile_width,
                          int tile_height)
{
    HopMap *map = hop_map_new();
    HOP_SET(map, orientation, grid);
    HOP_SET(map, width, CLAMP(width, 1, HOP_MAX_SIDE));
    HOP_SET(map, height, CLAMP(height, 1, HOP_MAX_SIDE));
    HOP_SET(map, tile_width, CLAMP(tile_width, 1, HOP_MAX_IMAGE_SIDE));
    HOP_SET(map, tile_height, CLAMP(tile_height, 1, HOP_MAX_IMAGE_SIDE));
    if (grid == HOP_HEXAGONAL)
        HOP_SET(map, hex_side, map->tile_height / 2);
    if (grid == HOP_OBLIQUE)
        HOP_SET(map, skew_x, map->tile_width / 2);
    hop_map_add_layer(map, HOP_LAYER_TILES, _("Tiles"));
    hop_map_add_layer(map, HOP_LAYER_OBJECTS, _("Objects"));
    return map;
}

static void empty_layers(HopList **layers, const HopRenumbering *gone)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        hop_replace(&layer->cells, NULL);
        hop_replace(&layer->objects, NULL);
        hop_properties_relink(&layer->properties, gone);
        empty_layers(&layer->layers, gone);
    }
}

HopMap *hop_map_new_like(const HopMap *map)
{
    HopMap *like = hop_node_copy(map);
    HopRenumbering gone = {.drops_others = TRUE};
    empty_layers(&like->layers, &gone);
    hop_properties_relink(&like->properties, &gone);
    like->next_object_id = 1;
    HOP_SET_STRING(like, export_target, ""); /* or its export would replace the other level's */
    hop_replace(&like->origin, NULL);
    return like;
}

static int unstretch(int place, int seam, int by)
{
    return place <= seam ? place : MAX(place - by, seam);
}

void hop_map_stretch(HopMap *map, HopCoord seam, int width, int height)
{
    HopCoord by = {width - map->width, height - map->height};
    HOP_SET(map, width, width);
    HOP_SET(map, height, height);
    g_autofree HopCell *row = g_new(HopCell, width);
    for (guint i = 0; i < hop_list_length(map->layers); i++) {
        HopLayer *layer = hop_list_edit(&map->layers, i);
        g_autoptr(HopCells) old = g_steal_pointer(&layer->cells);
        for (int y = 0; old && y < height; y++) {
            if (y == 0 || unstretch(y, seam.y, by.y) != unstretch(y - 1, seam.y, by.y))
                for (int x = 0; x < width; x++)
                    row[x] =
                        hop_cells_get(old, unstretch(x, seam.x, by.x), unstretch(y, seam.y, by.y));
            hop_cells_write_row(&layer->cells, 0, y, width, row);
        }
        for (guint j = 0; j < hop_list_length(layer->objects); j++) {
            HopObject *object = hop_list_edit(&layer->objects, j);
            object->x += object->x > seam.x * map->tile_width ? by.x * map->tile_width : 0;
            object->y += object->y > seam.y * map->tile_height ? by.y * map->tile_height : 0;
        }
        if (layer->kind == HOP_LAYER_IMAGE)
            layer->offset_y += by.y * map->tile_height;
    }
}
