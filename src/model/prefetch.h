/* Objects lie scattered in memory, so a pass over 50,000 of them mostly waits for it. These ask, at
 * one place of a list of objects, for what the pass will need a little later. GCC takes a
 * call that only prefetches to do nothing, and drops it unless it is inlined first. */
#pragma once

#include "model/object.h"

#define HOP_PREFETCH_DISTANCE 8
#define HOP_CACHE_LINE 64

G_ALWAYS_INLINE static inline void hop_prefetch_object(const HopList *objects, guint index)
{
    const char *later = hop_list_get(objects, index + 2 * HOP_PREFETCH_DISTANCE);
    for (gsize at = 0; later && at < sizeof(HopObject); at += HOP_CACHE_LINE)
        __builtin_prefetch(later + at);
}

/* Also what a copy of the object takes a reference to. */
G_ALWAYS_INLINE static inline void hop_prefetch_whole_object(const HopList *objects, guint index)
{
    hop_prefetch_object(objects, index);
    const HopObject *sooner = hop_list_get(objects, index + HOP_PREFETCH_DISTANCE);
    if (sooner) {
        __builtin_prefetch(sooner->properties);
        __builtin_prefetch(sooner->name);
    }
}
