#include "edit/ids.h"

#include <stdlib.h>

static int compare(const void *a, const void *b)
{
    int one = *(const int *)a, other = *(const int *)b;
    return (one > other) - (one < other);
}

HopIds *hop_ids_new(const int *ids, guint length)
{
    if (!length)
        return NULL;
    g_autofree int *sorted = g_memdup2(ids, length * sizeof(int));
    guint in_order = 1;
    while (in_order < length && ids[in_order - 1] <= ids[in_order])
        in_order++;
    if (in_order < length)
        qsort(sorted, length, sizeof(int), compare);
    guint kept = 1;
    for (guint i = 1; i < length; i++)
        if (sorted[i] != sorted[kept - 1])
            sorted[kept++] = sorted[i];
    HopIds *set = hop_node_new(&hop_leaf_type, sizeof(HopIds) + kept * sizeof(int));
    set->length = kept;
    memcpy(set->ids, sorted, kept * sizeof(int));
    return set;
}

int hop_ids_find(const HopIds *set, int id)
{
    if (!set || id < set->ids[0] || id > set->ids[set->length - 1])
        return -1;
    /* Ids are mostly given out in a row, and then these two bounds already meet. */
    gint64 last = set->length - 1;
    guint low = MAX(last - ((gint64)set->ids[last] - id), 0),
          high = MIN((gint64)id - set->ids[0], last);
    for (guint length = high - low + 1; length > 1; length -= length / 2)
        if (set->ids[low + length / 2] <= id)
            low += length / 2;
    return set->ids[low] == id ? (int)low : -1;
}

HopIds *hop_ids_combine(const HopIds *old, const HopIds *new, HopCombine how)
{
    if (how == HOP_REPLACE)
        return hop_ref(new);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < hop_ids_length(old); i++)
        if (how == HOP_ADD || hop_ids_contain(new, old->ids[i]) == (how == HOP_INTERSECT))
            g_array_append_val(ids, old->ids[i]);
    if (how == HOP_ADD && new)
        g_array_append_vals(ids, new->ids, new->length);
    return hop_ids_of_array(ids);
}
