#include "formats/json.h"

static _Thread_local HopArena *current; /* while this thread is in hop_json_load() */

static void *allocate(size_t size)
{
    return current ? hop_arena_allocate(current, size) : malloc(size);
}

static void release(void *memory)
{
    if (!current)
        free(memory);
}

/* Before there are threads, as jansson asks. */
__attribute__((constructor)) static void install_allocator(void)
{
    json_set_alloc_funcs(allocate, release);
}

json_t *hop_json_load(HopArena *arena, const char *text, gsize length, size_t flags,
                      json_error_t *failure)
{
    current = arena;
    json_t *root = json_loadb(text, length, flags, failure);
    current = NULL;
    return root;
}
