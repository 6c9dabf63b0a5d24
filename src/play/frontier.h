/* The two stores of a route search: a table of what it has seen, and a queue of what to try next.
 * They hold millions of entries, so they are flat arrays rather than GLib's containers. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 key; /* a hash; 0 marks a free place */
    guint32 node;
    gint32 value;
} HopSeen;

typedef struct {
    float priority;
    guint32 node;
} HopQueued;

/* Starts zeroed. */
typedef struct {
    HopSeen *seen;
    guint32 n_seen, seen_room;
    HopQueued *queue;
    guint32 n_queued, queue_room;
} HopFrontier;

void hop_frontier_clear(HopFrontier *frontier);
gsize hop_frontier_get_bytes(const HopFrontier *frontier);

/* The entry for a key, zeroed if it is new. It holds until the next call. */
HopSeen *hop_frontier_see(HopFrontier *frontier, guint64 key, gboolean *is_new);

void hop_frontier_push(HopFrontier *frontier, float priority, guint32 node);
/* The node of the lowest priority. The queue is not empty. */
guint32 hop_frontier_pop(HopFrontier *frontier);
