/* Masks, and painting through them. A mask is a store of cells in which all but 0 are inside, so
 * it is sparse, shared and snapshotted as a layer is, and a layer is the mask of its own tiles.
 * Every tool makes a mask and paints through it. NULL is the empty mask, and no function here gives
 * another empty one. */
#pragma once

#include "edit/ids.h"
#include "model/chunkwise.h"
#include "model/geometry.h"

void hop_cells_read_area(const HopCells *cells, HopRect area, HopCell *buffer); /* row by row */

void hop_cells_paint_one(HopCells **cells, const HopCells *mask, HopCell cell);
HopCells *hop_cells_under_mask(const HopCells *cells, const HopCells *mask);
/* Writes those of `over` that are not empty. */
void hop_cells_overlay(HopCells **cells, const HopCells *over);

HopCells *hop_mask_of_rect(HopRect area);
/* What the rectangle or ellipse that fills `box` has within `area`. */
HopCells *hop_mask_of_shape(HopRect box, gboolean ellipse, gboolean outline, HopRect area);
HopCells *hop_mask_combine(const HopCells *old, const HopCells *new, HopCombine how);
HopCells *hop_mask_crop(const HopCells *mask, HopRect area);
/* Adds every chunk that `area` reaches, whole: the mask for a source that decides by itself. */
void hop_mask_cover(HopCells **mask, HopRect area);
gint64 hop_cells_count_room(const HopCells *cells); /* the cells of its chunks */

/* The cells of `within` for which the source gives what it gives at `start`: all of them, or those
 * that are joined to it. A flood stops once its room is past HOP_MAX_CELLS. */
HopCells *hop_mask_of_same(const HopCells *within, HopCoord start, HopRowSource source,
                           gconstpointer data);
HopCells *hop_mask_flood(const HopMap *map, const HopCells *within, HopCoord start,
                         HopRowSource source, gconstpointer data);

/* 1 << x, as a table, which lets the compiler take four columns of a chunk at a step. */
extern const guint32 hop_bit_of_column[HOP_CHUNK_SIDE];

static inline HopRect hop_rect_grow(HopRect rect, int by)
{
    return (HopRect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/* From 0 up to 1, and always the same for the same arguments. */
static inline double hop_noise(int x, int y, guint32 seed)
{
    guint32 hash = (guint32)x * 0x9e3779b1u ^ ((guint32)y + seed * 0x632be5abu) * 0x85ebca77u;
    hash = (hash ^ hash >> 16) * 0x7feb352du + seed;
    hash = (hash ^ hash >> 15) * 0x846ca68bu;
    return (hash ^ hash >> 16) / 4294967296.0;
}
