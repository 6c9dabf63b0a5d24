/* A spatial hash of boxes. Each is filed once, under its top left corner, in the finest of several
 * grids whose squares are at least its size; so a huge box costs no more than a small one, and a
 * search meets none twice. Up to a few hundred boxes are also listed by strip, which is quicker. */
#pragma once

#include "pool.h"
#include "shape.h"

typedef struct {
    HopBox box;
    uint64_t square;
    int number;
} HopIndexEntry;

/* One axis, cut into strips. Each has a bit for every entry: in `begun` if that starts there or
 * before, and in `lasting` if it ends there or after. */
typedef struct {
    HopFixed origin;
    int shift;
    uint64_t *begun, *lasting; /* by strip, for each 64 entries in turn */
} HopIndexAxis;

typedef struct {
    HopIndexEntry *entries; /* by bucket */
    int *starts;
    int n_entries;
    uint32_t bucket_mask, grids_used;
    HopIndexAxis across, down;
} HopIndex;

typedef void (*HopIndexFunc)(int number, void *data);

/* Takes the box and number of each entry. */
HopIndex hop_index_make(HopPool **pool, HopIndexEntry *entries, int n_entries);
/* Calls `func` for each box that overlaps this one. */
void hop_index_find(const HopIndex *index, HopBox box, HopIndexFunc func, void *data);
