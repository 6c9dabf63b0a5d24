#include "app/heap.h"

#include <glib.h>
#include <malloc.h>

#define RELEASE_DELAY_MS 1000 /* by which other threads have let go of the level too */

void hop_heap_keep_freed(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

static void release(gpointer unused)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void hop_heap_release_soon(void)
{
    g_timeout_add_once(RELEASE_DELAY_MS, release, NULL);
}
