/* Which tile of a block of an atlas joins which neighbours. Artists use several arrangements of
 * the same tiles, so the pixels are asked: tiles that end on a side all have the same rim there. */
#pragma once

#include "edit/terrain-setup.h"

/* For each tile of the block, row by row: a bit for each place of a HopWangId that shows the
 * terrain, or -1 for a tile that is no part of it. NULL if it cannot be told. */
int *hop_terrain_layout_find(HopTerrainLayout layout, const HopTileset *sheet, HopRect block,
                             const GdkPixbuf *pixels);
