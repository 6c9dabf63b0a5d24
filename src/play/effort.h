/* How long a check may go on. */
#pragma once

#include <gio/gio.h>
#include <time.h>

typedef struct {
    gint64 deadline;           /* as g_get_monotonic_time() has it */
    GCancellable *cancellable; /* or NULL */
    /* The deadline is in the thread's own processor time instead, so that a thread which gives way
     * to others does not give up for that. */
    gboolean by_thread_time;
} HopEffort;

static inline gint64 hop_effort_get_time(const HopEffort *effort)
{
    struct timespec now;
    if (!effort->by_thread_time || clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0)
        return g_get_monotonic_time();
    return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static inline gboolean hop_effort_is_spent(const HopEffort *effort)
{
    return g_cancellable_is_cancelled(effort->cancellable) ||
           hop_effort_get_time(effort) >= effort->deadline;
}
