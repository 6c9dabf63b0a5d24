#include "model/node.h"

#include <stdatomic.h>

static guint64 next_serial(void)
{
    static atomic_uint_least64_t last;
    return atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
}

static gboolean leaves_equal(const void *a, const void *b)
{
    const HopNode *one = a, *other = b;
    return one && other && one->size == other->size &&
           memcmp(one + 1, other + 1, one->size - sizeof(HopNode)) == 0;
}

const HopNodeType hop_leaf_type = {.equal = leaves_equal};

void hop_branch_hold(HopNode *node)
{
    for (gsize at = node->type->children; at < node->size; at += sizeof(gpointer))
        hop_ref(G_STRUCT_MEMBER(gpointer, node, at));
}

void hop_branch_release(HopNode *node)
{
    for (gsize at = node->type->children; at < node->size; at += sizeof(gpointer))
        hop_unref(G_STRUCT_MEMBER(gpointer, node, at));
}

gpointer hop_node_new(const HopNodeType *type, gsize size)
{
    HopNode *node = g_malloc0(size);
    *node = (HopNode){.size = size, .type = type, .serial = next_serial()};
    g_atomic_ref_count_init(&node->refs);
    return node;
}

gpointer hop_node_copy(gconstpointer node)
{
    const HopNode *old = node;
    HopNode *copy = hop_node_new(old->type, old->size);
    memcpy(copy + 1, old + 1, old->size - sizeof(HopNode));
    if (copy->type->hold)
        copy->type->hold(copy);
    return copy;
}

gpointer hop_node_grow(gpointer slot, gsize size)
{
    HopNode *node = hop_edit(slot);
    if (node->size < size) {
        node = *(HopNode **)slot = g_realloc(node, size);
        memset((char *)node + node->size, 0, size - node->size);
        node->size = size;
    }
    return node;
}

gpointer hop_ref(gconstpointer node)
{
    if (node)
        g_atomic_int_inc(&((HopNode *)node)->refs);
    return (gpointer)node;
}

void hop_unref(gconstpointer node)
{
    HopNode *self = (HopNode *)node;
    if (!self || !g_atomic_int_dec_and_test(&self->refs))
        return;
    if (self->type->release)
        self->type->release(self);
    g_free(self);
}

gboolean hop_equal(gconstpointer a, gconstpointer b)
{
    const HopNode *one = a, *other = b;
    if (one == other)
        return TRUE;
    if (one && other && one->type != other->type)
        return FALSE;
    return (one ? one : other)->type->equal(a, b);
}

gpointer hop_edit(gpointer slot)
{
    HopNode **node = slot;
    if (g_atomic_int_get(&(*node)->refs) == 1)
        (*node)->serial = next_serial();
    else
        hop_replace(slot, hop_node_copy(*node));
    return *node;
}

void hop_replace(gpointer slot, gconstpointer node)
{
    gconstpointer old = *(gconstpointer *)slot;
    *(gconstpointer *)slot = node;
    hop_unref(old);
}

HopBlob *hop_blob_new(gconstpointer data, gsize length)
{
    HopBlob *blob = hop_node_new(&hop_leaf_type, sizeof(HopBlob) + length);
    blob->length = length;
    if (length)
        memcpy(blob->data, data, length);
    return blob;
}
