#include "formats/arena.h"

#define BLOCK_SIZE 65536 /* small enough for malloc() to use again, rather than give back */

void hop_arena_add_block(HopArena *arena, gsize size)
{
    arena->left = MAX(size, BLOCK_SIZE);
    arena->free = g_malloc(arena->left);
    arena->blocks = g_slist_prepend(arena->blocks, arena->free);
}

void hop_arena_clear(HopArena *arena)
{
    g_slist_free_full(arena->blocks, g_free);
    *arena = (HopArena){0};
}
