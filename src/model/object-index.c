#include "model/object-index.h"

#include "model/prefetch.h"

/* A page is cut into upright strips, and each of those into groups. */
#define STRIP_SIZE 64
#define GROUP_SIZE 16

typedef struct {
    HopArea bounds;
    HopIndexed object;
} Entry;

typedef struct {
    guint64 serial;
    int length;
    HopArea groups[HOP_PAGE_SIZE / GROUP_SIZE];
    Entry entries[HOP_PAGE_SIZE];
} PageTree;

/* All that an object's bounds depend on, beside the object. */
typedef struct {
    gint64 tilesets, orientation, height, tile_width, tile_height, skew_x, skew_y;
} Surroundings;

typedef struct {
    Surroundings surroundings;
    guint64 serial;
    GPtrArray *pages;
} LayerTree;

struct HopObjectIndex {
    GHashTable *layers; /* by id */
};

static void free_layer_tree(gpointer data)
{
    LayerTree *tree = data;
    g_ptr_array_unref(tree->pages);
    g_free(tree);
}

HopObjectIndex *hop_object_index_new(void)
{
    HopObjectIndex *index = g_new0(HopObjectIndex, 1);
    index->layers = g_hash_table_new_full(NULL, NULL, NULL, free_layer_tree);
    return index;
}

void hop_object_index_free(HopObjectIndex *index)
{
    g_hash_table_unref(index->layers);
    g_free(index);
}

static int compare_reals(double a, double b)
{
    return (a > b) - (a < b);
}

/* Sorts by one member of the bounds, to within a few pixels. Counting the keys below each has no
 * branch to mispredict, which for so few makes it several times as fast as qsort(). */
static void sort_entries(Entry *entries, int length, gsize member)
{
    gint32 keys[HOP_PAGE_SIZE];
    Entry unsorted[HOP_PAGE_SIZE];
    for (int i = 0; i < length; i++) {
        double coarse = G_STRUCT_MEMBER(double, &entries[i].bounds, member) / 4;
        keys[i] = (gint32)CLAMP(coarse, -8e6, 8e6) * HOP_PAGE_SIZE + i;
        unsorted[i] = entries[i];
    }
    for (int i = 0; i < length; i++) {
        int below = 0;
        for (int j = 0; j < length; j++)
            below += keys[j] < keys[i];
        entries[below] = unsorted[i];
    }
}

static void build_page(PageTree *page, const HopMap *map, const HopList *objects, guint first)
{
    for (int i = 0; i < page->length; i++) {
        hop_prefetch_object(objects, first + i);
        const HopObject *object = hop_list_get(objects, first + i);
        page->entries[i] = (Entry){hop_object_bounds(map, object),
                                   {first + i, object->id, hop_serial(object), object->y}};
    }
    sort_entries(page->entries, page->length, offsetof(HopArea, x));
    for (int i = 0; i < page->length; i += STRIP_SIZE)
        sort_entries(page->entries + i, MIN(STRIP_SIZE, page->length - i), offsetof(HopArea, y));
    for (int i = 0; i < page->length; i++) {
        HopArea *group = &page->groups[i / GROUP_SIZE], bounds = page->entries[i].bounds;
        *group = i % GROUP_SIZE ? hop_area_union(*group, bounds) : bounds;
    }
}

static const LayerTree *get_tree(HopObjectIndex *index, const HopMap *map, const HopLayer *layer)
{
    LayerTree *tree = g_hash_table_lookup(index->layers, GINT_TO_POINTER(layer->id));
    if (!tree) {
        tree = g_new0(LayerTree, 1);
        tree->pages = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(index->layers, GINT_TO_POINTER(layer->id), tree);
    }
    Surroundings now = {(gint64)hop_serial(map->tilesets),
                        map->orientation,
                        map->height,
                        map->tile_width,
                        map->tile_height,
                        map->skew_x,
                        map->skew_y};
    if (memcmp(&now, &tree->surroundings, sizeof now) != 0)
        g_ptr_array_set_size(tree->pages, 0);
    else if (tree->serial == hop_serial(layer->objects))
        return tree;
    tree->surroundings = now;
    tree->serial = hop_serial(layer->objects);

    guint length = hop_list_length(layer->objects);
    g_ptr_array_set_size(tree->pages, (int)((length + HOP_PAGE_SIZE - 1) / HOP_PAGE_SIZE));
    for (guint i = 0; i < tree->pages->len; i++) {
        if (!tree->pages->pdata[i])
            tree->pages->pdata[i] = g_new0(PageTree, 1);
        PageTree *page = tree->pages->pdata[i];
        int count = (int)MIN(HOP_PAGE_SIZE, length - i * HOP_PAGE_SIZE);
        if (page->serial == hop_serial(layer->objects->pages[i]) && page->length == count)
            continue;
        page->serial = hop_serial(layer->objects->pages[i]);
        page->length = count;
        build_page(page, map, layer->objects, i * HOP_PAGE_SIZE);
    }
    return tree;
}

void hop_object_index_update(HopObjectIndex *index, const HopMap *map, const HopLayer *layer)
{
    get_tree(index, map, layer);
}

static int by_place(const void *a, const void *b)
{
    return compare_reals(((const HopIndexed *)a)->place, ((const HopIndexed *)b)->place);
}

static int top_down(const void *a, const void *b)
{
    int order = compare_reals(((const HopIndexed *)a)->y, ((const HopIndexed *)b)->y);
    return order ? order : by_place(a, b);
}

GArray *hop_object_index_collect(HopObjectIndex *index, const HopMap *map, const HopLayer *layer,
                                 HopArea area)
{
    const LayerTree *tree = get_tree(index, map, layer);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(HopIndexed));
    for (guint n = 0; n < tree->pages->len; n++) {
        const PageTree *page = tree->pages->pdata[n];
        for (int first = 0; first < page->length; first += GROUP_SIZE) {
            if (!hop_area_touches(page->groups[first / GROUP_SIZE], area))
                continue;
            for (int i = first; i < MIN(first + GROUP_SIZE, page->length); i++)
                if (hop_area_touches(page->entries[i].bounds, area))
                    g_array_append_val(found, page->entries[i].object);
        }
    }
    return found;
}

GArray *hop_object_index_search(HopObjectIndex *index, const HopMap *map, const HopLayer *layer,
                                HopArea area)
{
    g_autoptr(GArray) found = hop_object_index_collect(index, map, layer, area);
    g_array_sort(found, layer->draw_order == HOP_DRAW_TOP_DOWN ? top_down : by_place);
    GArray *places = g_array_sized_new(FALSE, FALSE, sizeof(guint), found->len);
    for (guint i = 0; i < found->len; i++)
        g_array_append_val(places, g_array_index(found, HopIndexed, i).place);
    return places;
}

const HopObject *hop_object_index_pick(HopObjectIndex *index, const HopMap *map,
                                       const HopLayer *layer, HopPoint pixel, double slack)
{
    HopArea near = hop_area_grow((HopArea){pixel.x, pixel.y}, slack);
    g_autoptr(GArray) found = hop_object_index_search(index, map, layer, near);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopVec));
    for (guint i = found->len; i-- > 0;) {
        const HopObject *object = hop_list_get(layer->objects, g_array_index(found, guint, i));
        if (object->visible &&
            hop_outline_overlaps(hop_object_outline(map, object, points), hop_area_to_box(near)))
            return object;
    }
    return NULL;
}
