/* Moving, flipping and turning cells on every kind of grid. On staggered and hexagonal grids every
 * other line is shifted by half a cell, so a shape that moves by an odd number of lines needs other
 * columns and rows to look the same. */
#pragma once

#include "edit/mask.h"
#include "model/gids.h"

typedef enum { HOP_FLIP_ACROSS, HOP_FLIP_DOWN, HOP_TURN_RIGHT, HOP_TURN_LEFT } HopTurn;

/* The way to a neighbour. Places are those of a HopWangId: clockwise from the top edge, which on a
 * diamond is the upper right one. */
HopCoord hop_map_step(const HopMap *map, HopCoord from, int place);

/* By columns and rows, whatever the grid. */
HopCells *hop_cells_shifted(const HopCells *cells, int dx, int dy);
/* The same shape, with what was at `from` at `to`. */
HopCells *hop_cells_moved(const HopMap *map, const HopCells *cells, HopCoord from, HopCoord to);
/* About the cell (0, 0), which ends at `to`. The tiles themselves stay as they are. */
HopCells *hop_cells_turned(const HopMap *map, const HopCells *cells, HopTurn turn, HopCoord to);
/* The `to` that puts the top left of the turned mask's bounds at `corner`. */
HopCoord hop_mask_find_turn(const HopMap *map, const HopCells *mask, HopTurn turn, HopCoord corner);

/* A cell's centre, and the way from one cell to another, in the space of objects. */
HopPoint hop_cell_position(const HopMap *map, HopCoord cell);
HopPoint hop_cell_distance(const HopMap *map, HopCoord from, HopCoord to);

/* A turn is a quarter, or a sixth on hexagons. A plain grid's symbols have no flips. */
HopCell hop_cell_turned(const HopMap *map, HopCell cell, HopTurn turn);
void hop_cells_turn_tiles(const HopMap *map, HopCells **cells, HopTurn turn);
