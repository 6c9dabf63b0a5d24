#include "edit/order.h"

#include "edit/align.h"

#define MAX_PAIRED 4096 /* items; when both sides reorder more, it is always a conflict */

static int id_of(gconstpointer item)
{
    return hop_schema_of(item) == &hop_object_schema ? ((const HopObject *)item)->id
                                                     : ((const HopLayer *)item)->id;
}

/* An item that all three versions have. */
typedef struct {
    guint at[HOP_N_VERSIONS];
} Places;

static GHashTable *index_places(const HopList *list) /* by id, from 1 */
{
    GHashTable *places = g_hash_table_new(NULL, NULL);
    HOP_FOREACH (HopRecord, item, list)
        g_hash_table_insert(places, GINT_TO_POINTER(id_of(item)), GUINT_TO_POINTER(item_index + 1));
    return places;
}

/* In our order. */
static GArray *list_common(const HopList *base, const HopList *ours, const HopList *theirs)
{
    g_autoptr(GHashTable) old = index_places(base), other = index_places(theirs);
    GArray *common = g_array_new(FALSE, FALSE, sizeof(Places));
    HOP_FOREACH (HopRecord, item, ours) {
        Places places = {{GPOINTER_TO_UINT(hop_by_id(old, id_of(item))), item_index,
                          GPOINTER_TO_UINT(hop_by_id(other, id_of(item)))}};
        if (places.at[HOP_BASE] && places.at[HOP_THEIRS])
            g_array_append_val(common, places);
    }
    return common;
}

static gboolean precedes(const Places *one, const Places *other, HopVersion version)
{
    return one->at[version] < other->at[version];
}

static gboolean is_in_order(const GArray *common, HopVersion version)
{
    const Places *places = (Places *)common->data;
    for (guint i = 1; i < common->len; i++)
        if (!precedes(&places[i - 1], &places[i], version))
            return FALSE;
    return TRUE;
}

static int compare_in_base(gconstpointer a, gconstpointer b)
{
    return precedes(b, a, HOP_BASE) - precedes(a, b, HOP_BASE);
}

static gboolean do_both_reorder(GArray *common)
{
    if (is_in_order(common, HOP_BASE) || is_in_order(common, HOP_THEIRS))
        return FALSE;
    g_autoptr(GArray) old = g_array_copy(common);
    g_array_sort(old, compare_in_base);
    return !is_in_order(old, HOP_THEIRS);
}

static guint count_before(const GArray *common, const Places *item)
{
    guint count = 0;
    for (guint i = 0; i < common->len; i++) {
        const Places *other = &g_array_index(common, Places, i);
        gboolean ours = precedes(other, item, HOP_OURS);
        count += ours == precedes(other, item, HOP_BASE) ? precedes(other, item, HOP_THEIRS) : ours;
    }
    return count;
}

HopList *hop_order_merge(const HopList *base, const HopList *ours, const HopList *theirs,
                         gboolean *has_conflict)
{
    g_autoptr(GArray) common = list_common(base, ours, theirs);
    if (!do_both_reorder(common))
        return hop_ref(ours);
    const Places *places = (Places *)common->data;
    g_autoptr(HopList) merged = hop_ref(ours);
    gboolean is_taken[MAX_PAIRED] = {0};
    for (guint i = 0; i < common->len; i++) {
        /* The pairs go round in a circle just when two items have as many before them. */
        guint rank = common->len > MAX_PAIRED ? 0 : count_before(common, &places[i]);
        if (is_taken[rank]) {
            *has_conflict = TRUE;
            return hop_ref(ours);
        }
        is_taken[rank] = TRUE;
        hop_list_set(&merged, places[rank].at[HOP_OURS],
                     hop_ref(hop_list_get(ours, places[i].at[HOP_OURS])));
    }
    return g_steal_pointer(&merged);
}

const HopList *hop_order_get_items(const HopMap *map, int home)
{
    const HopLayer *layer = hop_map_find_layer(map, home);
    return !home ? map->layers : !layer ? NULL : layer->objects ? layer->objects : layer->layers;
}

char *hop_order_dup_ids(const HopList *items)
{
    GString *ids = g_string_new(NULL);
    HOP_FOREACH (HopRecord, item, items)
        g_string_append_printf(ids, item_index ? " %d" : "%d", id_of(item));
    return g_string_free(ids, FALSE);
}

static HopList **edit_items(HopMap *map, int home, gboolean of_objects)
{
    return of_objects ? &hop_map_edit_layer(map, home)->objects : hop_map_edit_layers(map, home);
}

static gboolean holds(const HopMap *map, int group, int id)
{
    guint index;
    while (id > 0 && id != group)
        id = hop_map_find_parent(map, id, &index);
    return id == group;
}

static void move_item(HopMap *map, int id, int from, int to, gboolean is_object)
{
    HopList **items = edit_items(map, from, is_object);
    guint index = 0;
    while (id_of(hop_list_get(*items, index)) != id)
        index++;
    gpointer item = hop_ref(hop_list_get(*items, index));
    hop_list_remove(items, index);
    hop_list_append(edit_items(map, to, is_object), item);
}

void hop_order_impose(HopMap *map, int home, const char *ids)
{
    const HopLayer *layer = hop_map_find_layer(map, home);
    gboolean of_objects = layer && layer->kind == HOP_LAYER_OBJECTS;
    if (home && !of_objects && !(layer && layer->kind == HOP_LAYER_GROUP))
        return;
    g_autoptr(HopMap) before = hop_node_copy(map);
    g_auto(HopMapIndex) index = hop_map_index_new(before);
    GHashTable *homes = of_objects ? index.object_homes : index.layer_homes;
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int id; (id = (int)g_ascii_strtoll(ids, (char **)&ids, 10)) > 0;) {
        if (!g_hash_table_contains(homes, GINT_TO_POINTER(id)) ||
            (!of_objects && holds(map, id, home)) || !g_hash_table_add(wanted, GINT_TO_POINTER(id)))
            continue;
        if (hop_home_of(homes, id) != home)
            move_item(map, id, hop_home_of(homes, id), home, of_objects);
        g_array_append_val(order, id);
    }
    HopList **items = edit_items(map, home, of_objects);
    g_autoptr(HopList) old = hop_ref(*items);
    g_autoptr(GHashTable) places = index_places(old);
    const int *next = (int *)order->data;
    HOP_FOREACH (HopRecord, item, old) {
        if (g_hash_table_contains(wanted, GINT_TO_POINTER(id_of(item)))) {
            guint place = GPOINTER_TO_UINT(hop_by_id(places, *next++));
            hop_list_set(items, item_index, hop_ref(hop_list_get(old, place - 1)));
        }
    }
}
