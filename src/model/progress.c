#include "model/progress.h"

#include <stdatomic.h>

/* Less is a small file that is read on the way, and leaves the bar to the large one. */
#define LEAST_AMOUNT 65536

static _Thread_local HopProgress *meter;

void hop_progress_attach(HopProgress *progress)
{
    meter = progress;
}

void hop_progress_expect(gint64 amount)
{
    if (meter)
        meter->step = amount < LEAST_AMOUNT ? 0 : (1 - meter->fraction) / (double)amount;
}

void hop_progress_expect_map(const HopMap *map)
{
    gint64 amount = 0;
    HOP_FOREACH_LAYER (placed, map) {
        amount += (gint64)hop_list_length(placed->layer->objects) * HOP_PROGRESS_PER_OBJECT;
        if (placed->layer->kind == HOP_LAYER_TILES && !map->infinite)
            amount += (gint64)map->width * map->height;
        for (HopChunkIter at = {placed->layer->cells}; map->infinite && hop_chunk_iter_next(&at);)
            amount += HOP_CHUNK_CELLS;
    }
    hop_progress_expect(amount);
}

void hop_progress_add(gint64 amount)
{
    if (meter) {
        double fraction = meter->fraction + (double)amount * meter->step;
        atomic_store_explicit(&meter->fraction, MIN(fraction, 1), memory_order_relaxed);
    }
}
