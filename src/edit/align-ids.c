#include "edit/align.h"

static gboolean add_new(GHashTable *records, GHashTable *homes, int id, gconstpointer record,
                        int home)
{
    if (hop_by_id(records, id))
        return FALSE;
    g_hash_table_insert(records, GINT_TO_POINTER(id), (gpointer)record);
    return g_hash_table_insert(homes, GINT_TO_POINTER(id), GINT_TO_POINTER(home));
}

void hop_map_index_add(HopMapIndex *index, const HopLayer *layer, int home)
{
    if (!add_new(index->layers, index->layer_homes, layer->id, layer, home))
        return;
    HOP_FOREACH (HopObject, object, layer->objects)
        add_new(index->objects, index->object_homes, object->id, object, layer->id);
    HOP_FOREACH (HopLayer, child, layer->layers)
        hop_map_index_add(index, child, layer->id);
}

HopMapIndex hop_map_index_new(const HopMap *map)
{
    HopMapIndex index = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                         g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    HOP_FOREACH (HopLayer, layer, map->layers)
        hop_map_index_add(&index, layer, 0);
    return index;
}

void hop_map_index_clear(HopMapIndex *index)
{
    g_hash_table_unref(index->layers);
    g_hash_table_unref(index->layer_homes);
    g_hash_table_unref(index->objects);
    g_hash_table_unref(index->object_homes);
}

static void set_id(GHashTable *ids, int from, int to)
{
    g_hash_table_insert(ids, GINT_TO_POINTER(from), GINT_TO_POINTER(to));
}

static int new_id(GHashTable *ids, int id)
{
    return ids && hop_by_id(ids, id) ? hop_home_of(ids, id) : id;
}

static HopList *dup_relinked(const HopList *properties, GHashTable *object_ids)
{
    HopList *list = hop_ref(properties);
    HOP_FOREACH (HopProperty, old, properties) {
        int id = old->type == HOP_PROPERTY_OBJECT ? (int)g_ascii_strtoll(old->value, NULL, 10) : 0;
        if (new_id(object_ids, id) == id && !old->properties)
            continue;
        HopProperty *property = hop_list_edit(&list, old_index);
        hop_replace(&property->properties, dup_relinked(old->properties, object_ids));
        g_autofree char *value = g_strdup_printf("%d", new_id(object_ids, id));
        if (id)
            HOP_SET_STRING(property, value, value);
    }
    return list;
}

/* `object_ids` may be NULL. */
static void renumber(HopList **layers, GHashTable *layer_ids, GHashTable *object_ids)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        layer->id = new_id(layer_ids, layer->id);
        hop_replace(&layer->properties, dup_relinked(layer->properties, object_ids));
        for (guint n = 0; object_ids && n < hop_list_length(layer->objects); n++) {
            HopObject *object = hop_list_edit(&layer->objects, n);
            object->id = new_id(object_ids, object->id);
            hop_replace(&object->properties, dup_relinked(object->properties, object_ids));
        }
        renumber(&layer->layers, layer_ids, object_ids);
    }
}

/* How much of the content of `old` a layer has; -1 if it cannot be that layer at all. */
static gint64 count_shared(const HopLayer *old, const HopLayer *layer, const HopMapIndex *index)
{
    if (!layer || layer->kind != old->kind)
        return -1;
    gint64 count = old->image && hop_equal(old->image, layer->image);
    for (HopChunkIter at = {old->cells}; hop_chunk_iter_next(&at);) {
        const HopChunk *chunk = hop_cells_get_chunk(layer->cells, at.column, at.row);
        for (int i = 0; chunk && i < HOP_CHUNK_CELLS; i++)
            count += chunk->cells[i] && chunk->cells[i] == at.chunk->cells[i];
    }
    HOP_FOREACH (HopObject, object, old->objects)
        count += hop_home_of(index->object_homes, object->id) == layer->id;
    HOP_FOREACH (HopLayer, child, old->layers)
        HOP_FOREACH (HopLayer, other, layer->layers)
            count += g_str_equal(child->name, other->name);
    return count;
}

static const HopLayer *find_twin(const HopLayer *old, const GArray *layers,
                                 const HopMapIndex *before, const HopMapIndex *after)
{
    const HopLayer *twin = hop_by_id(after->layers, old->id);
    if (twin && twin->kind == old->kind && g_str_equal(twin->name, old->name))
        return twin;
    gint64 best = count_shared(old, twin, after);
    twin = best < 0 ? NULL : twin;
    for (guint i = 0; i < layers->len; i++) {
        const HopLayer *layer = g_array_index(layers, HopPlacedLayer, i).layer;
        const HopLayer *owner = hop_by_id(before->layers, layer->id);
        if (!g_str_equal(layer->name, old->name) || (owner && g_str_equal(owner->name, old->name)))
            continue;
        gint64 shared = count_shared(old, layer, after);
        if (shared > best || (shared == 0 && best == 0))
            twin = layer, best = shared;
    }
    return twin;
}

void hop_align_layers(const HopMap *base, HopMap *side)
{
    g_auto(HopMapIndex) before = hop_map_index_new(base), after = hop_map_index_new(side);
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) layers = hop_map_flatten(side);
    for (int by_name = 1; by_name >= 0; by_name--) {
        HOP_FOREACH_LAYER (placed, base) {
            const HopLayer *old = placed->layer, *twin = find_twin(old, layers, &before, &after);
            if (twin && g_str_equal(twin->name, old->name) == by_name && !hop_by_id(ids, twin->id))
                set_id(ids, twin->id, old->id);
        }
    }
    for (guint i = 0; i < layers->len; i++) {
        int id = g_array_index(layers, HopPlacedLayer, i).layer->id;
        if (!hop_by_id(ids, id) && hop_by_id(before.layers, id)) {
            side->next_layer_id = MAX(side->next_layer_id, base->next_layer_id);
            set_id(ids, id, side->next_layer_id++);
        }
    }
    renumber(&side->layers, ids, NULL);
}

/* What both added alike, as when one took over the other's commit, is one thing. */
static gboolean is_rival(GHashTable *base, GHashTable *ours, int id, gconstpointer record)
{
    return !hop_by_id(base, id) && hop_by_id(ours, id) && !hop_equal(hop_by_id(ours, id), record);
}

void hop_align_new_ids(const HopMap *base, const HopMap *ours, HopMap *theirs)
{
    g_auto(HopMapIndex) old = hop_map_index_new(base), own = hop_map_index_new(ours);
    g_autoptr(GHashTable) layer_ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) object_ids = g_hash_table_new(NULL, NULL);
    theirs->next_layer_id = MAX(theirs->next_layer_id, ours->next_layer_id);
    theirs->next_object_id = MAX(theirs->next_object_id, ours->next_object_id);
    HOP_FOREACH_LAYER (placed, theirs) {
        const HopLayer *layer = placed->layer;
        gboolean is_new = is_rival(old.layers, own.layers, layer->id, layer);
        if (is_new)
            set_id(layer_ids, layer->id, theirs->next_layer_id++);
        HOP_FOREACH (HopObject, object, layer->objects) {
            gboolean is_elsewhere =
                is_new || hop_home_of(own.object_homes, object->id) != layer->id;
            if (is_rival(old.objects, own.objects, object->id, is_elsewhere ? NULL : object))
                set_id(object_ids, object->id, theirs->next_object_id++);
        }
    }
    renumber(&theirs->layers, layer_ids, g_hash_table_size(object_ids) ? object_ids : NULL);
    hop_replace(&theirs->properties, dup_relinked(theirs->properties, object_ids));
}
