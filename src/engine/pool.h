/* Allocation for the engine. It ends the program when memory runs out, as the rest of Tilehop does.
 */
#pragma once

#include <stddef.h>

void *hop_resize(void *memory, size_t count, size_t size);

/* Makes room for one more in an array of `count`, which started as NULL. The room doubles at each
 * power of two, so nobody has to keep track of it. */
void *hop_extend(void *memory, size_t count, size_t size);

/* Blocks that are all freed together. Starts as NULL. */
typedef struct HopPool HopPool;

/* Zeroed. */
void *hop_pool_take(HopPool **pool, size_t count, size_t size);
void hop_pool_free(HopPool *pool);
