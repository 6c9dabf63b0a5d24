/* The rules by which a cell becomes a picture: its box, its turns and its animation. Both the
 * renderer and the drawing of single tiles follow them. */
#pragma once

#include "model/gids.h"
#include "model/object-geometry.h"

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
HopPose hop_tile_place(const HopMap *map, const HopTileShape *shape, HopPoint anchor,
                       HopCell *flags);

/* The id that an animated tile shows at a time. Lowers `until` to when that next changes. */
int hop_tile_get_frame(const HopTile *tile, gint64 time, gint64 *until);
