/* A byte for each cell of a chunk and of a margin around it. Work that depends on a cell's
 * neighbours is done on whole planes, each shifted to put one neighbour in the cell's place. That
 * reads the same on every kind of grid, and the compiler does sixteen cells at a step. */
#pragma once

#include "edit/transform.h"

/* A neighbour is up to two columns or rows away, and a cell may depend on a neighbour's. */
#define HOP_PLANE_REACH 2
#define HOP_PLANE_MARGIN (2 * HOP_PLANE_REACH)
#define HOP_PLANE_SIDE (HOP_CHUNK_SIDE + 2 * HOP_PLANE_MARGIN)
#define HOP_PLANE_CELLS (HOP_PLANE_SIDE * HOP_PLANE_SIDE)

typedef struct {
    guint8 at[HOP_PLANE_CELLS];
} HopPlane;

/* The places of neighbours, as hop_map_step() counts them. */
enum {
    HOP_AT_TOP,
    HOP_AT_TOP_RIGHT,
    HOP_AT_RIGHT,
    HOP_AT_BOTTOM_RIGHT,
    HOP_AT_BOTTOM,
    HOP_AT_BOTTOM_LEFT,
    HOP_AT_LEFT,
    HOP_AT_TOP_LEFT
};

/* The distance in a plane to each neighbour, by a cell's odd row and odd column. */
typedef struct {
    int steps[2][2][8];
} HopCompass;

HopCompass hop_compass_of(const HopMap *map);

static inline const int *hop_compass_steps(const HopCompass *compass, int index)
{
    return compass->steps[index / HOP_PLANE_SIDE & 1][index & 1];
}

static inline HopRect hop_plane_area(int column, int row)
{
    return hop_rect_grow(hop_chunk_area(column, row), HOP_PLANE_MARGIN);
}

/* Where a row of the chunk starts. */
static inline int hop_plane_row(int y)
{
    return (y + HOP_PLANE_MARGIN) * HOP_PLANE_SIDE + HOP_PLANE_MARGIN;
}

/* 1 where the mask has a cell, else 0. Returns how many it has. */
int hop_plane_read_mask(HopPlane *plane, const HopCells *mask, int column, int row);
void hop_plane_write_chunk(const HopPlane *plane, HopCell *cells);

/* Gives each cell what its neighbour at `place` has. That leaves
 * HOP_PLANE_REACH more of the margin meaningless. */
void hop_plane_look(HopPlane *plane, const HopPlane *from, const HopCompass *compass, int place);
/* Gives 1 also to the cells that have it at one of the places whose bits are set. */
void hop_plane_spread(HopPlane *plane, const HopCompass *compass, guint places);
