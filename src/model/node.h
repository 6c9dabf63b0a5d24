/* The copy-on-write tree that a map is made of.
 *
 * Every part of a map (record, list, page, chunk) is a node with an atomic count, and a node never
 * changes once it is shared. So a snapshot is hop_ref(map), safe to read on any thread, and to
 * change something is to call hop_edit() on each step from the root down to it:
 *
 *     HopLayer *layer = hop_map_edit_layer(hop_edit(&map), id);
 *     hop_cells_set(&layer->cells, x, y, cell);
 *
 * A pointer from hop_edit() may be written through until the next snapshot is taken. Caches are
 * keyed by serials, which unlike addresses are never used again; a cache that reads a node between
 * two writes must see hop_edit() called again for the second.
 */
#pragma once

#include <glib.h>

typedef struct HopNode HopNode;

typedef struct {
    void (*hold)(HopNode *node);    /* takes a reference to all that the node points to */
    void (*release)(HopNode *node); /* gives those back */
    gboolean (*equal)(const void *a, const void *b); /* either may be NULL; not both */
    gsize children; /* for a branch: the offset from which the node is pointers to nodes */
} HopNodeType;

struct HopNode {
    gatomicrefcount refs;
    guint32 size;
    const HopNodeType *type;
    guint64 serial;
};

/* Bytes that point to nothing, compared as they are. */
extern const HopNodeType hop_leaf_type;
void hop_branch_hold(HopNode *node);
void hop_branch_release(HopNode *node);

gpointer hop_node_new(const HopNodeType *type, gsize size); /* zeroed */
gpointer hop_node_copy(gconstpointer node);                 /* shallow */
gpointer hop_node_grow(gpointer slot, gsize size);          /* hop_edit(), to at least this size */

/* These take NULL. */
gpointer hop_ref(gconstpointer node);
void hop_unref(gconstpointer node);
gboolean hop_equal(gconstpointer a, gconstpointer b); /* by content, all the way down */

/* `slot` is the address of a pointer to a node. Copies the node if it is shared, gives it a new
 * serial and returns it. */
gpointer hop_edit(gpointer slot);

/* Puts `node` (or NULL) in the slot, taking the caller's reference and dropping the old one. */
void hop_replace(gpointer slot, gconstpointer node);

static inline guint64 hop_serial(gconstpointer node)
{
    return node ? ((const HopNode *)node)->serial : 0;
}

/* A run of bytes, such as an image file that a map embeds. */
typedef struct {
    HopNode node;
    gsize length;
    guint8 data[];
} HopBlob;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopBlob, hop_unref)

HopBlob *hop_blob_new(gconstpointer data, gsize length);
