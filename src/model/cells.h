/* The cells of a tile layer: a root of regions, each of 16x16 chunks, each of 32x32 cells.
 *
 * An empty chunk is not allocated and NULL is the empty store, so finite and infinite layers are
 * the same thing. An edit after a snapshot copies 7 KB at any map size. One chunk may stand in many
 * places, which is what makes filling a layer instant.
 */
#pragma once

#include "model/bounds.h"
#include "model/node.h"
#include "model/rect.h"

/* A gid as Tiled has it: a tile's number in the map (0 is empty) under four flags. */
typedef guint32 HopCell;

#define HOP_CELL_FLIP_H 0x80000000u
#define HOP_CELL_FLIP_V 0x40000000u
#define HOP_CELL_FLIP_D 0x20000000u /* swaps x and y, before the others; 60 degrees on hexagons */
#define HOP_CELL_TURN_120 0x10000000u
#define HOP_CELL_FLAGS 0xf0000000u
#define HOP_CELL_GID(cell) ((cell) & ~HOP_CELL_FLAGS)

#define HOP_CHUNK_BITS 5
#define HOP_CHUNK_SIDE (1 << HOP_CHUNK_BITS)
#define HOP_CHUNK_CELLS (HOP_CHUNK_SIDE * HOP_CHUNK_SIDE)
#define HOP_REGION_BITS 4
#define HOP_REGION_SIDE (1 << HOP_REGION_BITS)

/* Every cell that can exist. Writes outside it do nothing, so readers call hop_check_area(). */
#define HOP_ALL_CELLS                                                                              \
    ((HopRect){-HOP_MAX_SIDE - 1, -HOP_MAX_SIDE - 1, 2 * HOP_MAX_SIDE + 2, 2 * HOP_MAX_SIDE + 2})

typedef struct {
    HopNode node;
    HopCell cells[HOP_CHUNK_CELLS]; /* row by row */
} HopChunk;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopChunk, hop_unref)

typedef struct {
    HopNode node;
    HopChunk *chunks[HOP_REGION_SIDE * HOP_REGION_SIDE];
} HopRegion;

typedef struct {
    HopNode node;
    HopRect area; /* counted in regions */
    HopRegion *regions[];
} HopCells;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopCells, hop_unref)

/* A cell's place within its chunk. */
static inline int hop_chunk_index(int x, int y)
{
    return (y & (HOP_CHUNK_SIDE - 1)) * HOP_CHUNK_SIDE + (x & (HOP_CHUNK_SIDE - 1));
}

/* The cells of the chunk in a column and a row of chunks. */
static inline HopRect hop_chunk_area(int column, int row)
{
    return (HopRect){column * HOP_CHUNK_SIDE, row * HOP_CHUNK_SIDE, HOP_CHUNK_SIDE, HOP_CHUNK_SIDE};
}

/* A chunk's place within its region. */
static inline int hop_region_index(int column, int row)
{
    return (row & (HOP_REGION_SIDE - 1)) * HOP_REGION_SIDE + (column & (HOP_REGION_SIDE - 1));
}

static inline const HopRegion *hop_cells_get_region(const HopCells *cells, int x, int y)
{
    if (!cells || !hop_rect_contains(cells->area, x, y))
        return NULL;
    return cells->regions[(y - cells->area.y) * cells->area.width + x - cells->area.x];
}

/* `column` and `row` count chunks: x >> HOP_CHUNK_BITS. */
static inline const HopChunk *hop_cells_get_chunk(const HopCells *cells, int column, int row)
{
    const HopRegion *region =
        hop_cells_get_region(cells, column >> HOP_REGION_BITS, row >> HOP_REGION_BITS);
    return region ? region->chunks[hop_region_index(column, row)] : NULL;
}

static inline HopCell hop_cells_get(const HopCells *cells, int x, int y)
{
    const HopChunk *chunk = hop_cells_get_chunk(cells, x >> HOP_CHUNK_BITS, y >> HOP_CHUNK_BITS);
    return chunk ? chunk->cells[hop_chunk_index(x, y)] : 0;
}

void hop_cells_read_row(const HopCells *cells, int x, int y, int count, HopCell *row);
HopRect hop_cells_bounds(const HopCells *cells); /* tight around what is not empty */

/* A write that changes nothing leaves the store, and its serials, as they were. */
void hop_cells_set(HopCells **cells, int x, int y, HopCell cell);
void hop_cells_write_row(HopCells **cells, int x, int y, int count, const HopCell *row);
void hop_cells_fill(HopCells **cells, HopRect area, HopCell cell);

HopChunk *hop_chunk_new(HopCell every_cell);
/* Shares `chunk`; NULL or a chunk of zeros empties the place. */
void hop_cells_put_chunk(HopCells **cells, int column, int row, const HopChunk *chunk);

/* for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) visits each chunk that exists. */
typedef struct {
    const HopCells *cells;
    const HopChunk *chunk;
    int column, row;
    int next;
} HopChunkIter;

gboolean hop_chunk_iter_next(HopChunkIter *iter);

/* Refuses an area that is too wide or reaches outside HOP_ALL_CELLS. */
gboolean hop_check_area(gint64 x, gint64 y, gint64 width, gint64 height, GError **error);
