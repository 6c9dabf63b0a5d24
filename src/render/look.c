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

int hop_tile_get_frame(const HopTile *tile, gint64 time, gint64 *until)
{
    gint64 length = 0;
    const HopFrame *stop = NULL; /* a frame of no duration lasts for ever */
    HOP_FOREACH (HopFrame, frame, tile->frames) {
        if (frame->duration <= 0 || hop_list_length(tile->frames) == 1) {
            stop = frame;
            break;
        }
        length += frame->duration;
    }
    if (!length || (stop && time > length))
        return stop ? stop->tile : tile->id;
    /* A frame ends once its duration is exceeded, not reached. */
    gint64 end = MAX(time - 1, 0) / length * length;
    HOP_FOREACH (HopFrame, frame, tile->frames) {
        end += frame->duration;
        if (time <= end) {
            *until = MIN(*until, end + 1);
            return frame->tile;
        }
    }
    return tile->id;
}
