#include "model/list.h"

static gboolean lists_equal(const void *a, const void *b)
{
    if (hop_list_length(a) != hop_list_length(b))
        return FALSE;
    HOP_FOREACH (HopNode, item, a)
        if (!hop_equal(item, hop_list_get(b, item_index)))
            return FALSE;
    return TRUE;
}

static const HopNodeType list_type = {hop_branch_hold, hop_branch_release, lists_equal,
                                      offsetof(HopList, pages)};
static const HopNodeType page_type = {hop_branch_hold, hop_branch_release, NULL,
                                      offsetof(HopPage, items)};

gboolean hop_node_is_list(gconstpointer node)
{
    return ((const HopNode *)node)->type == &list_type;
}

/* Makes a branch writable, with room for the child at `index`. Room doubles as it grows. */
static gpointer edit_branch(gpointer slot, const HopNodeType *type, guint index)
{
    gsize size = type->children + (sizeof(gpointer) << (index ? g_bit_storage(index) : 0));
    if (!*(gpointer *)slot)
        return *(gpointer *)slot = hop_node_new(type, size);
    return hop_node_grow(slot, size);
}

static gpointer *edit_slot(HopList **list, guint index)
{
    guint page = index / HOP_PAGE_SIZE, place = index % HOP_PAGE_SIZE;
    edit_branch(list, &list_type, page);
    edit_branch(&(*list)->pages[page], &page_type, place);
    return &(*list)->pages[page]->items[place];
}

static gpointer swap(HopList **list, guint index, gpointer item)
{
    gpointer *slot = edit_slot(list, index), old = *slot;
    *slot = item;
    return old;
}

gpointer hop_list_append(HopList **list, gconstpointer item)
{
    return hop_list_insert(list, hop_list_length(*list), item);
}

gpointer hop_list_insert(HopList **list, guint index, gconstpointer item)
{
    guint length = hop_list_length(*list);
    g_assert(index <= length);
    gpointer carried = (gpointer)item;
    for (guint i = index; i <= length; i++)
        carried = swap(list, i, carried);
    (*list)->length++;
    return (gpointer)item;
}

gpointer hop_list_set(HopList **list, guint index, gconstpointer item)
{
    g_assert(index < hop_list_length(*list));
    hop_replace(edit_slot(list, index), item);
    return (gpointer)item;
}

void hop_list_remove(HopList **list, guint index)
{
    g_assert(index < hop_list_length(*list));
    gpointer carried = NULL;
    for (guint i = (*list)->length; i-- > index;)
        carried = swap(list, i, carried);
    hop_unref(carried);
    if (--(*list)->length == 0)
        hop_replace(list, NULL);
}

gpointer hop_list_edit(HopList **list, guint index)
{
    g_assert(index < hop_list_length(*list));
    return hop_edit(edit_slot(list, index));
}

gboolean hop_list_search(const HopList *list, gsize offset, int number, guint *index)
{
    guint low = 0, high = hop_list_length(list);
    while (low < high) {
        guint middle = (low + high) / 2;
        if (G_STRUCT_MEMBER(int, hop_list_get(list, middle), offset) < number)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    gconstpointer item = hop_list_get(list, low);
    return item && G_STRUCT_MEMBER(int, item, offset) == number;
}
