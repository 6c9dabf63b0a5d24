#include "pool.h"

#include <stdlib.h>

struct HopPool {
    HopPool *next;
    max_align_t data[];
};

void *hop_resize(void *memory, size_t count, size_t size)
{
    memory = realloc(memory, count * size);
    if (!memory)
        abort();
    return memory;
}

void *hop_extend(void *memory, size_t count, size_t size)
{
    return count & (count - 1) ? memory : hop_resize(memory, count ? 2 * count : 1, size);
}

void *hop_pool_take(HopPool **pool, size_t count, size_t size)
{
    HopPool *block = calloc(1, sizeof *block + count * size);
    if (!block)
        abort();
    block->next = *pool;
    *pool = block;
    return block->data;
}

void hop_pool_free(HopPool *pool)
{
    for (HopPool *next; pool; pool = next) {
        next = pool->next;
        free(pool);
    }
}
