/* Work on many cells, a chunk at a time and shared out over the processors. Chunks that come out
 * alike are stored once. A mask is a store of cells in which all but 0 are inside. */
#pragma once

#include "model/cells.h"

/* Gives a chunk's worth of cells, in `buffer` or as hop_source_of_cells() does. */
typedef const HopCell *(*HopRowSource)(int column, int row, HopCell *buffer, gconstpointer data);

/* From a source: leave this cell as it is. No tile has this number. */
#define HOP_KEEP 0xffffffffu

const HopCell *hop_source_of_cells(int column, int row, HopCell *buffer, gconstpointer cells);

/* Several threads may call the source at once (model/parallel.h). Nothing is written until it has
 * given every chunk. */
void hop_cells_paint(HopCells **cells, const HopCells *mask, HopRowSource source,
                     gconstpointer data);

/* Gives a cell for one that is not empty, and depends on that alone. */
typedef HopCell (*HopRemap)(HopCell cell, gpointer data);

/* Paints what `find` gives for `cells`. It too is called by several threads. */
void hop_cells_look_up(HopCells **found, const HopCells *cells, const HopCells *mask, HopRemap find,
                       gpointer data);
/* Calls `remap` on this thread alone, once for each different cell. */
void hop_cells_remap(HopCells **cells, HopRemap remap, gpointer data);

void hop_cells_list_tiles(const HopCells *cells, GHashTable *gids); /* adds them, without flags */
