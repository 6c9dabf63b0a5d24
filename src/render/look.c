#include "render/look.h"

HopArea hop_area_fit(HopArea box, HopPoint size)
{
    double scale = MIN(box.width / size.x, box.height / size.y);
    return (HopArea){box.x + (box.width - size.x * scale) / 2,
                     box.y + (box.height - size.y * scale) / 2, size.x * scale, size.y * scale};
}

HopTileShape hop_tile_shape(const HopMap *map, const HopTileset *tileset, HopPoint art)
{
    HopTileShape shape = {art, art};
    if (!tileset)
        return shape;
    if (tileset->render_size == HOP_RENDER_SIZE_GRID) {
        shape.slot = shape.size = (HopPoint){map->tile_width, map->tile_height};
        if (tileset->fill_mode == HOP_FILL_KEEP_ASPECT) {
            HopArea fitted = hop_area_fit((HopArea){0, 0, shape.slot.x, shape.slot.y}, art);
            shape.size = (HopPoint){fitted.width, fitted.height};
        }
    }
    shape.offset = (HopPoint){tileset->offset_x * shape.size.x / art.x,
                              tileset->offset_y * shape.size.y / art.y};
    return shape;
}
