#include "formats/arena.h"

#include <sys/mman.h>

#define FIRST_BLOCK 16384
#define HUGE_PAGE (2 << 20)

void hop_arena_add_block(HopArena *arena, gsize size)
{
    arena->block_size = CLAMP(4 * arena->block_size, FIRST_BLOCK, HUGE_PAGE);
    arena->left = MAX(size, arena->block_size);
    gboolean is_huge = arena->left >= HUGE_PAGE;
    arena->free = g_aligned_alloc(1, arena->left, is_huge ? HUGE_PAGE : sizeof(gpointer));
#ifdef MADV_HUGEPAGE
    if (is_huge) /* faulting in small pages takes a third of a large file's time */
        madvise(arena->free, arena->left, MADV_HUGEPAGE);
#endif
    arena->blocks = g_slist_prepend(arena->blocks, arena->free);
}

void hop_arena_clear(HopArena *arena)
{
    g_slist_free_full(arena->blocks, g_aligned_free);
    *arena = (HopArena){0};
}
