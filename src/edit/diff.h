/* What changed between two versions of a map, in a designer's terms. How the files store it
 * (format, symbols, tile numbers) is no change, and a resize is one change rather than one for
 * every cell. */
#pragma once

#include "model/map.h"

typedef enum { HOP_ADDED, HOP_REMOVED, HOP_CHANGED, HOP_N_CHANGE_KINDS } HopChangeKind;

/* Something to point out in a picture: cells of a layer, or an object on it. */
typedef struct {
    HopChangeKind kind;
    int layer;
    HopCells *cells;
    HopObject *object;
} HopDiffMark;

typedef struct {
    GPtrArray *lines; /* one sentence each; none if the maps are the same */
    GArray *marks;    /* of HopDiffMark */
    HopMap *map;      /* the newer one, with the ids and tilesets that the marks refer to */
} HopDiff;

HopDiff *hop_diff_new(const HopMap *before, const HopMap *after);
void hop_diff_free(HopDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopDiff, hop_diff_free)

/* Makes a mask of the cells for each kind of change, and counts them. */
void hop_cells_compare(const HopCells *before, const HopCells *after,
                       HopCells *masks[HOP_N_CHANGE_KINDS], int counts[HOP_N_CHANGE_KINDS]);
