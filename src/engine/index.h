/* A spatial hash of boxes. Each is filed once, under its top left corner, in the finest of several
 * grids whose squares are at least its size; so a huge box costs no more than a small one, and a
 * search meets none twice. */
#pragma once

#include "pool.h"
#include "shape.h"

typedef struct {
    HopBox box;
    uint64_t square;
    int number;
} HopIndexEntry;

typedef struct {
    HopIndexEntry *entries; /* by bucket */
    int *starts;
    int n_entries;
    uint32_t bucket_mask, grids_used;
} HopIndex;

typedef void (*HopIndexFunc)(int number, void *data);

/* Takes the box and number of each entry. */
HopIndex hop_index_make(HopPool **pool, HopIndexEntry *entries, int n_entries);
/* Calls `func` for each box that overlaps this one. */
void hop_index_find(const HopIndex *index, HopBox box, HopIndexFunc func, void *data);
