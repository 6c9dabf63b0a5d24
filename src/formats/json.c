#include "formats/json.h"

#include "model/progress.h"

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

typedef struct {
    const char *at, *end;
} Rest;

static size_t feed(void *buffer, size_t room, void *data)
{
    Rest *rest = data;
    size_t count = MIN(room, (size_t)(rest->end - rest->at));
    memcpy(buffer, rest->at, count);
    rest->at += count;
    hop_progress_add((gint64)count);
    return count;
}

json_t *hop_json_load(HopArena *arena, const char *text, gsize length, size_t flags,
                      json_error_t *failure)
{
    current = arena;
    json_t *root = json_load_callback(feed, &(Rest){text, text + length}, flags, failure);
    current = NULL;
    return root;
}
