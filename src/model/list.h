/* A list of nodes, in pages, so that changing one of 50,000 objects copies one page.
 * NULL is the empty list. Functions that change a list take the address of its pointer. */
#pragma once

#include "model/node.h"

#define HOP_PAGE_SIZE 256

typedef struct {
    HopNode node;
    gpointer items[];
} HopPage;

typedef struct {
    HopNode node;
    guint length;
    HopPage *pages[]; /* page n holds the items from n * HOP_PAGE_SIZE on */
} HopList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopList, hop_unref)

static inline guint hop_list_length(const HopList *list)
{
    return list ? list->length : 0;
}

/* NULL past the end. */
static inline gconstpointer hop_list_get(const HopList *list, guint index)
{
    if (index >= hop_list_length(list))
        return NULL;
    return list->pages[index / HOP_PAGE_SIZE]->items[index % HOP_PAGE_SIZE];
}

/* HOP_FOREACH (HopLayer, layer, map->layers) gives `layer` and `layer_index`. `break` works. */
#define HOP_FOREACH(Type, item, list)                                                              \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (const Type *item; (item = hop_list_get(list, item##_index)); item##_index++)

gboolean hop_node_is_list(gconstpointer node);

/* These take the caller's reference to `item`, and return it. */
gpointer hop_list_append(HopList **list, gconstpointer item);
gpointer hop_list_insert(HopList **list, guint index, gconstpointer item);
gpointer hop_list_set(HopList **list, guint index, gconstpointer item);

/* Moves all that follow, so build a new list to remove many. */
void hop_list_remove(HopList **list, guint index);

/* hop_edit() for an item. */
gpointer hop_list_edit(HopList **list, guint index);

/* In a list sorted by the int at `offset` in its items: the first place where that is not below
 * `number`. Returns whether it is `number` there. */
gboolean hop_list_search(const HopList *list, gsize offset, int number, guint *index);
