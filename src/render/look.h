/* The rules by which a cell becomes a picture: its box, its turns and its animation. Both the
 * renderer and the drawing of single tiles follow them. */
#pragma once

#include "model/gids.h"
#include "model/object-geometry.h"

#include <math.h>

/* The largest box in the proportions of `size` that is centred in another. */
HopArea hop_area_fit(HopArea box, HopPoint size);

/* How a tile lies on a tile layer. */
typedef struct {
    HopPoint slot;   /* the size that it takes up, to the right of its cell's anchor and above */
    HopPoint size;   /* of its image, centred in that */
    HopPoint offset; /* the tileset's, scaled as the image is */
} HopTileShape;

/* `tileset` may be NULL; `art` is the size of the tile's own image. */
HopTileShape hop_tile_shape(const HopMap *map, const HopTileset *tileset, HopPoint art);

/* A cell's box at an anchor. On a hexagonal map two of its flags are a turn, and it takes those out
 * of `flags`; the rest are left for whoever draws the image. */
static inline HopPose hop_tile_place(const HopMap *map, const HopTileShape *shape, HopPoint anchor,
                                     HopCell *flags)
{
    HopPoint slot = shape->slot, size = shape->size, unit = {1, 0};
    if (map->orientation == HOP_HEXAGONAL) {
        int sixths = (*flags & HOP_CELL_FLIP_D ? 1 : 0) + (*flags & HOP_CELL_TURN_120 ? 2 : 0);
        const double rise = sqrt(3) / 2;
        unit = (HopPoint[]){{1, 0}, {0.5, rise}, {-0.5, rise}, {-1, 0}}[sixths];
        *flags &= HOP_CELL_FLIP_H | HOP_CELL_FLIP_V;
    } else if (*flags & HOP_CELL_FLIP_D) {
        slot = (HopPoint){slot.y, slot.x};
        size = (HopPoint){size.y, size.x};
    }
    return (HopPose){
        {anchor.x + shape->offset.x + slot.x / 2, anchor.y + shape->offset.y - slot.y / 2},
        unit,
        {-unit.y, unit.x},
        {-size.x / 2, -size.y / 2, size.x, size.y}};
}
