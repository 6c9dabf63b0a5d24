#include "play/frontier.h"

void hop_frontier_clear(HopFrontier *frontier)
{
    g_free(frontier->seen);
    g_free(frontier->queue);
    *frontier = (HopFrontier){0};
}

gsize hop_frontier_get_bytes(const HopFrontier *frontier)
{
    return frontier->seen_room * sizeof(HopSeen) + frontier->n_queued * sizeof(HopQueued);
}

static HopSeen *find_place(HopSeen *seen, guint32 room, guint64 key)
{
    guint32 i = key & (room - 1);
    while (seen[i].key && seen[i].key != key)
        i = (i + 1) & (room - 1);
    return &seen[i];
}

static void grow_table(HopFrontier *frontier)
{
    guint32 room = MAX(2 * frontier->seen_room, 4096);
    HopSeen *seen = g_new0(HopSeen, room);
    for (guint32 i = 0; i < frontier->seen_room; i++)
        if (frontier->seen[i].key)
            *find_place(seen, room, frontier->seen[i].key) = frontier->seen[i];
    g_free(frontier->seen);
    frontier->seen = seen;
    frontier->seen_room = room;
}

HopSeen *hop_frontier_see(HopFrontier *frontier, guint64 key, gboolean *is_new)
{
    if (frontier->n_seen >= frontier->seen_room / 4 * 3)
        grow_table(frontier);
    key += !key;
    HopSeen *entry = find_place(frontier->seen, frontier->seen_room, key);
    *is_new = !entry->key;
    frontier->n_seen += *is_new;
    entry->key = key;
    return entry;
}

void hop_frontier_push(HopFrontier *frontier, float priority, guint32 node)
{
    if (frontier->n_queued == frontier->queue_room) {
        frontier->queue_room = MAX(2 * frontier->queue_room, 1024);
        frontier->queue = g_renew(HopQueued, frontier->queue, frontier->queue_room);
    }
    HopQueued *heap = frontier->queue;
    guint32 i = frontier->n_queued++;
    for (; i && heap[(i - 1) / 2].priority > priority; i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = (HopQueued){priority, node};
}

guint32 hop_frontier_pop(HopFrontier *frontier)
{
    HopQueued *heap = frontier->queue, first = heap[0], last = heap[--frontier->n_queued];
    guint32 i = 0;
    for (guint32 child; (child = 2 * i + 1) < frontier->n_queued; i = child) {
        child += child + 1 < frontier->n_queued && heap[child + 1].priority < heap[child].priority;
        if (heap[child].priority >= last.priority)
            break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return first.node;
}
