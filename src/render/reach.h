/* How far the tiles of a layer reach outside their cells, and so how many cells around a surface
 * have to be looked at. It goes by the tiles that the layer holds: a backdrop that is in a tileset
 * for objects' sake must not slow every layer. */
#pragma once

#include "render/look.h"

/* Around a tile in all its turns, and around its cell; from the cell's anchor. */
HopArea hop_tile_reach(const HopMap *map, const HopTileShape *shape);

/* Whether such an area is more than two cells wide or high. */
gboolean hop_reach_overhangs(const HopMap *map, HopArea reach);

/* For one grid and one list of tilesets. */
typedef struct HopReach HopReach;

HopReach *hop_reach_new(const HopMap *map);
void hop_reach_free(HopReach *reach);

/* Holds every tile of a layer. Reads only the chunks that it has not seen. */
HopArea hop_reach_measure(HopReach *reach, const HopCells *cells);
