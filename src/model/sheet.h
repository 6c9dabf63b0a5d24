/* A sheet numbers its tiles row by row, so when its image changes width every number below the
 * first row comes to mean other art. */
#pragma once

#include "model/map.h"

/* For a sheet that had `old_columns` and now has others: renumbers the map's cells and tile objects
 * and the sheet's own tiles, frames and terrain, so that each keeps its column and row. What was in
 * a column that is gone is removed. */
void hop_map_keep_art_in_place(HopMap *map, int index, int old_columns);
