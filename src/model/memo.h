/* Remembers a slow function of a cell, since millions of cells hold few different tiles. */
#pragma once

#include "model/chunkwise.h"

typedef struct {
    HopRemap find; /* not asked about 0, which gives 0 */
    gpointer data;
    HopCell cells[1024], results[1024];
} HopMemo;

static inline HopCell hop_memo_get(HopMemo *memo, HopCell cell)
{
    guint slot = (cell ^ cell >> 22) % G_N_ELEMENTS(memo->cells);
    if (G_UNLIKELY(memo->cells[slot] != cell)) {
        memo->cells[slot] = cell;
        memo->results[slot] = cell ? memo->find(cell, memo->data) : 0;
    }
    return memo->results[slot];
}
