/* The maps that a new level starts from. */
#pragma once

#include "model/geometry.h"

/* With one tile layer and one object layer, and no tileset. */
HopMap *hop_map_new_empty(HopOrientation grid, int width, int height, int tile_width,
                          int tile_height);
/* The same grid, settings, tilesets and layers, without tiles or objects. */
HopMap *hop_map_new_like(const HopMap *map);

/* Grows an orthogonal map to this size by repeating the column and the row of `seam`. What lies
 * past them moves out, so a floor or a border still reaches the edges. */
void hop_map_stretch(HopMap *map, HopCoord seam, int width, int height);
