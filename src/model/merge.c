#include "model/merge.h"

#include "model/field.h"
#include "model/map.h"

#define CHILD(record, offset) G_STRUCT_MEMBER(gpointer, record, offset)

static char *dup_key(gconstpointer item)
{
    const HopSchema *schema = hop_schema_of(item);
    if (schema == &hop_rule_schema)
        return g_strdup_printf("%d %s", ((HopRule *)item)->kind, ((HopRule *)item)->name);
    if (schema == &hop_legend_schema)
        return g_strdup_printf("%d %s", ((HopLegend *)item)->part, ((HopLegend *)item)->file);
    if (schema == &hop_shared_export_schema)
        return g_strdup_printf("%d %s", ((HopSharedExport *)item)->part,
                               ((HopSharedExport *)item)->file);
    if (schema == &hop_tileset_use_schema) {
        const HopTileset *tileset = ((const HopTilesetUse *)item)->tileset;
        return g_strdup(*tileset->source ? tileset->source : tileset->name);
    }
    if (schema == &hop_extra_schema) {
        const HopExtra *extra = item;
        return g_strdup_printf("%d %s %s", extra->kind, extra->place,
                               *extra->name ? extra->name : extra->text);
    }
    const HopField *field = hop_schema_find_field(schema, NULL, "id");
    GString *key = g_string_new(NULL);
    hop_field_append(field ? field : schema->fields, item, NULL, key);
    return g_string_free(key, FALSE);
}

HopKeyed hop_keyed_new(const HopList *list)
{
    HopKeyed keyed = {g_hash_table_new(g_str_hash, g_str_equal),
                      g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) repeats = g_hash_table_new(NULL, NULL);
    HOP_FOREACH (HopRecord, item, list) {
        char *key = dup_key(item);
        gpointer first = g_hash_table_lookup(keyed.items, key);
        if (first) { /* namesakes pair up in their order */
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(repeats, first)) + 1;
            g_autofree char *plain = key;
            g_hash_table_insert(repeats, first, GUINT_TO_POINTER(count));
            key = g_strdup_printf("%s\xff%u", plain, count);
        }
        g_ptr_array_add(keyed.keys, key);
        g_hash_table_insert(keyed.items, key, (gpointer)item);
    }
    return keyed;
}

void hop_keyed_clear(HopKeyed *keyed)
{
    g_hash_table_unref(keyed->items);
    g_ptr_array_unref(keyed->keys);
}

gboolean hop_keyed_is_reordered(const HopKeyed *before, const HopKeyed *after)
{
    for (guint i = 0, j = 0; i < before->keys->len; i++) {
        if (!g_hash_table_contains(after->items, before->keys->pdata[i]))
            continue;
        while (!g_hash_table_contains(before->items, after->keys->pdata[j]))
            j++;
        if (!g_str_equal(before->keys->pdata[i], after->keys->pdata[j++]))
            return TRUE;
    }
    return FALSE;
}

/* The keys of `frame`, with those that only `other` has after what they follow there. Where both
 * added at one place, the frame's come first. */
static GPtrArray *weave(const HopKeyed *frame, const HopKeyed *other)
{
    g_autoptr(GHashTable) runs = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < other->keys->len; i++)
        g_hash_table_insert(runs, other->keys->pdata[i], GUINT_TO_POINTER(i + 1));
    GPtrArray *keys = g_ptr_array_new();
    for (guint i = 0, run = 0; i <= frame->keys->len; i++) {
        gpointer key = i < frame->keys->len ? frame->keys->pdata[i] : NULL;
        guint next_run = key ? GPOINTER_TO_UINT(g_hash_table_lookup(runs, key)) : 0;
        if (next_run || !key) {
            while (run < other->keys->len &&
                   !g_hash_table_contains(frame->items, other->keys->pdata[run]))
                g_ptr_array_add(keys, other->keys->pdata[run++]);
            run = next_run;
        }
        if (key)
            g_ptr_array_add(keys, key);
    }
    return keys;
}

HopList *hop_merge_lists(const HopList *base, const HopList *ours, const HopList *theirs,
                         HopMergeItem merge_item, gpointer data)
{
    g_auto(HopKeyed) old = hop_keyed_new(base), one = hop_keyed_new(ours),
                     other = hop_keyed_new(theirs);
    gboolean takes_theirs =
        hop_keyed_is_reordered(&old, &other) && !hop_keyed_is_reordered(&old, &one);
    g_autoptr(GPtrArray) keys = takes_theirs ? weave(&other, &one) : weave(&one, &other);
    HopList *list = NULL;
    for (guint i = 0; i < keys->len; i++) {
        gpointer key = keys->pdata[i];
        gpointer item =
            merge_item(g_hash_table_lookup(old.items, key), g_hash_table_lookup(one.items, key),
                       g_hash_table_lookup(other.items, key), data);
        if (item)
            hop_list_append(&list, item);
    }
    return list;
}

/* 0 for the kinds that are in no order of their own. */
static int compare_items(gconstpointer a, gconstpointer b)
{
    gconstpointer one = *(gconstpointer *)a, other = *(gconstpointer *)b;
    const HopSchema *schema = hop_schema_of(one);
    if (schema == &hop_property_schema)
        return strcmp(((const HopProperty *)one)->name, ((const HopProperty *)other)->name);
    if (schema == &hop_tile_schema || schema == &hop_wang_tile_schema)
        return (int)(hop_field_get_number(schema->fields, one) -
                     hop_field_get_number(schema->fields, other));
    return 0;
}

static gboolean is_sorted(const HopList *list)
{
    HOP_FOREACH (HopRecord, item, list)
        if (item_index &&
            compare_items(&(gconstpointer){hop_list_get(list, item_index - 1)}, &item) > 0)
            return FALSE;
    return TRUE;
}

static gpointer merge_any_item(gconstpointer base, gconstpointer ours, gconstpointer theirs,
                               gpointer has_conflict)
{
    return hop_merge(base, ours, theirs, has_conflict);
}

static HopList *merge_list(const HopList *base, const HopList *ours, const HopList *theirs,
                           gboolean *has_conflict)
{
    g_autoptr(HopList) list = hop_merge_lists(base, ours, theirs, merge_any_item, has_conflict);
    if (is_sorted(list) || !is_sorted(ours) || !is_sorted(theirs))
        return g_steal_pointer(&list);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    HOP_FOREACH (HopRecord, item, list)
        g_ptr_array_add(items, (gpointer)item);
    g_ptr_array_sort(items, compare_items);
    HopList *sorted = NULL;
    for (guint i = 0; i < items->len; i++)
        hop_list_append(&sorted, hop_ref(items->pdata[i]));
    return sorted;
}

gpointer hop_merge_head(gconstpointer base, gconstpointer ours, gconstpointer theirs,
                        gboolean *has_conflict)
{
    const HopSchema *schema = hop_schema_of(ours);
    const HopRecord *old = base ? base : hop_schema_get_initial(schema), *other = theirs;
    HopRecord *record = hop_node_copy(ours);
    HOP_FOREACH_FIELD (field, schema) {
        if (!hop_field_differs(field, old, theirs) || !hop_field_differs(field, ours, theirs))
            continue;
        if (!hop_field_differs(field, old, ours))
            hop_field_copy(field, record, theirs);
        else if (!(field->flags & HOP_FIELD_OF_FILE))
            *has_conflict = TRUE;
    }
    hop_replace(&record->properties,
                hop_merge(old->properties, record->properties, other->properties, has_conflict));
    hop_replace(&record->extras,
                hop_merge(old->extras, record->extras, other->extras, has_conflict));
    return record;
}

/* Whether mixing parts of the two gives something that either side could have meant. */
static gboolean can_mix(gconstpointer base, gconstpointer ours, gconstpointer theirs)
{
    const HopSchema *schema = hop_schema_of(ours);
    if (schema->node_type.hold != hop_record_hold || schema != hop_schema_of(theirs))
        return FALSE;
    if (schema == &hop_property_schema)
        return ((HopProperty *)ours)->type == HOP_PROPERTY_CLASS &&
               ((HopProperty *)theirs)->type == HOP_PROPERTY_CLASS;
    if (schema == &hop_tileset_schema) /* whose ids depend on its columns */
        return ((HopTileset *)ours)->columns == ((HopTileset *)theirs)->columns &&
               (!base || ((HopTileset *)ours)->columns == ((HopTileset *)base)->columns);
    if (schema == &hop_wang_set_schema) /* whose tiles name its colours by place */
        return hop_equal(((HopWangSet *)ours)->colors, ((HopWangSet *)theirs)->colors);
    if (schema == &hop_object_schema)
        return ((HopObject *)ours)->shape == ((HopObject *)theirs)->shape &&
               g_str_equal(((HopObject *)ours)->template_path,
                           ((HopObject *)theirs)->template_path);
    return schema != &hop_map_schema && schema != &hop_image_schema &&
           schema != &hop_wang_tile_schema && schema != &hop_shared_export_schema;
}

static gboolean is_keyed_list(gconstpointer ours, gconstpointer theirs)
{
    if (!hop_node_is_list(ours ? ours : theirs))
        return FALSE;
    gconstpointer item = hop_list_get(hop_list_length(ours) ? ours : theirs, 0);
    return hop_schema_of(item) != &hop_frame_schema;
}

gpointer hop_merge(gconstpointer base, gconstpointer ours, gconstpointer theirs,
                   gboolean *has_conflict)
{
    if (hop_equal(base, theirs) || hop_equal(ours, theirs))
        return hop_ref(ours);
    if (hop_equal(base, ours))
        return hop_ref(theirs);
    if (is_keyed_list(ours, theirs))
        return merge_list(base, ours, theirs, has_conflict);
    if (!ours || !theirs || !can_mix(base, ours, theirs)) {
        *has_conflict = TRUE;
        return hop_ref(ours);
    }
    HopRecord *record = hop_merge_head(base, ours, theirs, has_conflict);
    for (const gsize *at = hop_schema_of(ours)->children; at && *at; at++)
        hop_replace(&CHILD(record, *at), hop_merge(base ? CHILD(base, *at) : NULL, CHILD(ours, *at),
                                                   CHILD(theirs, *at), has_conflict));
    return record;
}
