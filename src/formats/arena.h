/* Memory for the many small parts of a parsed file, which are all freed together. */
#pragma once

#include <glib.h>

/* All zeroes is an empty one. */
typedef struct {
    GSList *blocks;
    char *free;
    gsize left;
} HopArena;

void hop_arena_add_block(HopArena *arena, gsize size);
void hop_arena_clear(HopArena *arena);

static inline gpointer hop_arena_allocate(HopArena *arena, gsize size)
{
    size = (size + 7) & ~(gsize)7;
    if (size > arena->left)
        hop_arena_add_block(arena, size);
    arena->left -= size;
    arena->free += size;
    return arena->free - size;
}
