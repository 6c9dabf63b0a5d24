/* A set of object ids that never changes, so that history can share it. NULL is the empty set. */
#pragma once

#include "model/node.h"

typedef struct {
    HopNode node;
    guint length;
    int ids[]; /* rising */
} HopIds;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopIds, hop_unref)

HopIds *hop_ids_new(const int *ids, guint length); /* in any order; repeats count once */
int hop_ids_find(const HopIds *set, int id);       /* its place, or -1 */

static inline HopIds *hop_ids_of_array(const GArray *ids)
{
    return hop_ids_new((const int *)(gconstpointer)ids->data, ids->len);
}

static inline gboolean hop_ids_contain(const HopIds *set, int id)
{
    return hop_ids_find(set, id) >= 0;
}

static inline guint hop_ids_length(const HopIds *set)
{
    return set ? set->length : 0;
}

/* How a new selection, of cells or of objects, meets the old one. */
typedef enum { HOP_REPLACE, HOP_ADD, HOP_SUBTRACT, HOP_INTERSECT } HopCombine;

HopIds *hop_ids_combine(const HopIds *old, const HopIds *new, HopCombine how);
