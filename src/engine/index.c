#include "index.h"

#include "hash.h"

/* Up to this many, strips are quicker than hashing. */
#define FEW 512
#define STRIPS 256

/* Squares are 128 px in the finest grid, and eight times as wide in each next one. */
static int grid_shift(int grid)
{
    return HOP_FIXED_BITS + 7 + 3 * grid;
}

static uint64_t square_at(int grid, int64_t x, int64_t y)
{
    return hop_hash(0, (uint64_t)grid << 60 | (uint64_t)(y & 0x3fffffff) << 30 |
                           (uint64_t)(x & 0x3fffffff));
}

static int strip_at(const HopIndexAxis *axis, HopFixed place)
{
    return (int)hop_clamp((place - axis->origin) >> axis->shift, 0, STRIPS - 1);
}

static HopIndexAxis make_axis(HopPool **pool, const HopIndex *index, bool vertical)
{
    HopBox all = {0};
    for (int i = 0; i < index->n_entries; i++)
        all = i ? hop_box_union(all, index->entries[i].box) : index->entries[i].box;
    HopIndexAxis axis = {vertical ? all.y : all.x};
    while ((vertical ? all.h : all.w) >> axis.shift >= STRIPS)
        axis.shift++;
    int n_words = (index->n_entries + 63) / 64 * STRIPS;
    axis.begun = hop_pool_take(pool, n_words, sizeof *axis.begun);
    axis.lasting = hop_pool_take(pool, n_words, sizeof *axis.lasting);
    for (int i = 0; i < index->n_entries; i++) {
        HopBox box = index->entries[i].box;
        int first = strip_at(&axis, vertical ? box.y : box.x);
        int last = strip_at(&axis, vertical ? box.y + box.h : box.x + box.w);
        for (int strip = 0; strip < STRIPS; strip++) {
            axis.begun[i / 64 * STRIPS + strip] |= (uint64_t)(first <= strip) << i % 64;
            axis.lasting[i / 64 * STRIPS + strip] |= (uint64_t)(last >= strip) << i % 64;
        }
    }
    return axis;
}

HopIndex hop_index_make(HopPool **pool, HopIndexEntry *entries, int n_entries)
{
    HopIndex index = {.n_entries = n_entries, .bucket_mask = 1};
    while (index.bucket_mask < 2u * n_entries)
        index.bucket_mask = 2 * index.bucket_mask + 1;
    index.entries = hop_pool_take(pool, n_entries, sizeof *index.entries);
    index.starts = hop_pool_take(pool, index.bucket_mask + 2, sizeof *index.starts);

    for (int i = 0; i < n_entries; i++) {
        HopBox box = entries[i].box;
        int grid = 0;
        while (hop_max(box.w, box.h) >> grid_shift(grid))
            grid++;
        index.grids_used |= 1u << grid;
        entries[i].square = square_at(grid, box.x >> grid_shift(grid), box.y >> grid_shift(grid));
        index.starts[entries[i].square & index.bucket_mask]++;
    }
    for (uint32_t bucket = 0; bucket <= index.bucket_mask; bucket++)
        index.starts[bucket + 1] += index.starts[bucket];
    for (int i = n_entries - 1; i >= 0; i--)
        index.entries[--index.starts[entries[i].square & index.bucket_mask]] = entries[i];
    if (n_entries <= FEW) {
        index.across = make_axis(pool, &index, false);
        index.down = make_axis(pool, &index, true);
    }
    return index;
}

/* Of 64 entries, those that share a strip with a span. */
static uint64_t find_in_span(const HopIndexAxis *axis, int word, HopFixed start, HopFixed length)
{
    return axis->begun[word * STRIPS + strip_at(axis, start + length)] &
           axis->lasting[word * STRIPS + strip_at(axis, start)];
}

static void find_in_strips(const HopIndex *index, HopBox box, HopIndexFunc func, void *data)
{
    for (int word = 0; 64 * word < index->n_entries; word++)
        for (uint64_t bits = find_in_span(&index->across, word, box.x, box.w) &
                             find_in_span(&index->down, word, box.y, box.h);
             bits; bits &= bits - 1) {
            const HopIndexEntry *entry = &index->entries[64 * word + __builtin_ctzll(bits)];
            if (hop_box_overlaps(entry->box, box))
                func(entry->number, data);
        }
}

static void find_in_grid(const HopIndex *index, int grid, HopBox box, HopIndexFunc func, void *data)
{
    int shift = grid_shift(grid);
    for (int64_t y = (box.y >> shift) - 1; y <= (box.y + box.h) >> shift; y++)
        for (int64_t x = (box.x >> shift) - 1; x <= (box.x + box.w) >> shift; x++) {
            uint64_t square = square_at(grid, x, y);
            const int *start = &index->starts[square & index->bucket_mask];
            for (int i = start[0]; i < start[1]; i++) {
                const HopIndexEntry *entry = &index->entries[i];
                if (entry->square == square && hop_box_overlaps(entry->box, box))
                    func(entry->number, data);
            }
        }
}

void hop_index_find(const HopIndex *index, HopBox box, HopIndexFunc func, void *data)
{
    if (index->n_entries <= FEW) {
        find_in_strips(index, box, func, data);
        return;
    }
    HopWide squares = (HopWide)((box.w >> grid_shift(0)) + 1) * ((box.h >> grid_shift(0)) + 1);
    if (squares > index->n_entries) {
        for (int i = 0; i < index->n_entries; i++)
            if (hop_box_overlaps(index->entries[i].box, box))
                func(index->entries[i].number, data);
        return;
    }
    for (int grid = 0; index->grids_used >> grid; grid++)
        if (index->grids_used >> grid & 1)
            find_in_grid(index, grid, box, func, data);
}
