/* How long a check may go on. */
#pragma once

#include <gio/gio.h>

typedef struct {
    gint64 deadline;           /* as g_get_monotonic_time() has it */
    GCancellable *cancellable; /* or NULL */
} HopEffort;

static inline gboolean hop_effort_is_spent(const HopEffort *effort)
{
    return g_cancellable_is_cancelled(effort->cancellable) ||
           g_get_monotonic_time() >= effort->deadline;
}
