/* Moving, flipping and turning cells on every kind of grid. On staggered and hexagonal grids every
 * other line is shifted by half a cell, so a shape that moves by an odd number of lines needs other
 * columns and rows to look the same. */
#pragma once

#include "edit/mask.h"
#include "model/gids.h"

typedef enum { HOP_FLIP_ACROSS, HOP_FLIP_DOWN, HOP_TURN_RIGHT, HOP_TURN_LEFT } HopTurn;

static inline gboolean hop_map_is_staggered(const HopMap *map)
{
    return map->orientation == HOP_STAGGERED || map->orientation == HOP_HEXAGONAL;
}

/* The way to a neighbour. Places are those of a HopWangId: clockwise from the top edge, which on a
 * diamond is the upper right one. */
HopSpot hop_map_step(const HopMap *map, HopSpot from, int place);
gboolean hop_map_shares_edge(const HopMap *map, int place);

/* By columns and rows, whatever the grid. */
HopCells *hop_cells_shifted(const HopCells *cells, int dx, int dy);
/* The same shape, with what was at `from` at `to`. */
HopCells *hop_cells_moved(const HopMap *map, const HopCells *cells, HopSpot from, HopSpot to);
/* About the cell (0, 0), which ends at `to`. The tiles themselves stay as they are. */
HopCells *hop_cells_turned(const HopMap *map, const HopCells *cells, HopTurn turn, HopSpot to);

/* A turn is a quarter, or a sixth on hexagons. A plain grid's symbols have no flips. */
HopCell hop_cell_turned(const HopMap *map, HopCell cell, HopTurn turn);
void hop_cells_turn_tiles(const HopMap *map, HopCells **cells, HopTurn turn);
