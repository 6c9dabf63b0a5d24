#include "edit/merge.h"

#include "edit/conflicts.h"
#include "edit/diff.h"
#include "edit/mask.h"
#include "edit/order.h"
#include "edit/resize.h"
#include "model/gids.h"
#include "model/merge.h"

typedef struct {
    HopMap *maps[HOP_N_VERSIONS];
    HopMapIndex index[HOP_N_VERSIONS];
    HopDisputes disputes;
    GHashTable *placed;    /* the ids of the layers that the result has */
    GHashTable *contested; /* the homes whose items the sides would have in different ways */
    int home;              /* the layer whose list is being merged */
} Merger;

static HopVersion other_side(HopVersion side)
{
    return side == HOP_OURS ? HOP_THEIRS : HOP_OURS;
}

static const HopLayer *layer_in(const Merger *merger, HopVersion version, int id)
{
    return hop_by_id(merger->index[version].layers, id);
}

static int merge_int(int base, int ours, int theirs)
{
    return ours == base ? theirs : ours;
}

static void merge_chunk(HopCells **cells, HopCells *disputed[], const HopChunk *base,
                        const HopChunk *theirs, const HopChunkIter *at)
{
    const HopChunk *ours = hop_cells_get_chunk(*cells, at->column, at->row);
    if (hop_equal(base, theirs))
        return;
    g_autoptr(HopChunk) merged = hop_chunk_new(0), own = hop_chunk_new(0), other = hop_chunk_new(0);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        HopCell old = base ? base->cells[i] : 0, one = ours ? ours->cells[i] : 0;
        HopCell two = theirs ? theirs->cells[i] : 0;
        merged->cells[i] = one == old ? two : one;
        if (one != old && two != old && one != two)
            own->cells[i] = one, other->cells[i] = two;
    }
    hop_cells_put_chunk(cells, at->column, at->row, merged);
    hop_cells_put_chunk(&disputed[0], at->column, at->row, own);
    hop_cells_put_chunk(&disputed[1], at->column, at->row, other);
}

static void merge_cells(Merger *merger, HopLayer *layer, const HopCells *base,
                        const HopCells *theirs)
{
    HopCells *disputed[2] = {0};
    for (HopChunkIter at = {base}; hop_chunk_iter_next(&at);)
        merge_chunk(&layer->cells, disputed, at.chunk,
                    hop_cells_get_chunk(theirs, at.column, at.row), &at);
    for (HopChunkIter at = {theirs}; hop_chunk_iter_next(&at);)
        if (!hop_cells_get_chunk(base, at.column, at.row))
            merge_chunk(&layer->cells, disputed, NULL, at.chunk, &at);
    if (disputed[0] || disputed[1])
        hop_dispute_cells(&merger->disputes, layer, disputed[0], disputed[1]);
    hop_unref(disputed[0]);
    hop_unref(disputed[1]);
}

/* Whether the item belongs in the list that is being merged. Its home merges like a field. */
static gboolean is_at_home(Merger *merger, gboolean is_layer, int id)
{
    int homes[HOP_N_VERSIONS];
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++) {
        const HopMapIndex *index = &merger->index[version];
        GHashTable *table = is_layer ? index->layer_homes : index->object_homes;
        homes[version] = g_hash_table_contains(table, GINT_TO_POINTER(id)) ? hop_home_of(table, id)
                         : version                                         ? homes[HOP_BASE]
                                                                           : -1;
    }
    if (homes[HOP_OURS] != homes[HOP_BASE] && homes[HOP_THEIRS] != homes[HOP_BASE] &&
        homes[HOP_OURS] != homes[HOP_THEIRS])
        g_hash_table_add(merger->contested, GINT_TO_POINTER(homes[HOP_THEIRS]));
    return merge_int(homes[HOP_BASE], homes[HOP_OURS], homes[HOP_THEIRS]) == merger->home;
}

/* Ids can be used again, and then it is another object that must not be mixed with the old one. */
static gboolean is_replaced(const HopObject *old, const HopObject *new)
{
    return (old->x != new->x || old->y != new->y) &&
           (!g_str_equal(old->type, new->type) ||
            HOP_CELL_GID(old->cell) != HOP_CELL_GID(new->cell));
}

static gpointer merge_object(gconstpointer in_base, gconstpointer in_ours, gconstpointer in_theirs,
                             gpointer data)
{
    Merger *merger = data;
    int id = ((const HopObject *)(in_ours ? in_ours : in_theirs))->id;
    if (!is_at_home(merger, FALSE, id))
        return NULL;
    const HopObject *base = hop_by_id(merger->index[HOP_BASE].objects, id);
    const HopObject *ours = hop_by_id(merger->index[HOP_OURS].objects, id);
    const HopObject *theirs = hop_by_id(merger->index[HOP_THEIRS].objects, id);
    gboolean has_conflict = FALSE;
    g_autoptr(HopObject) merged = hop_merge(base, ours, theirs, &has_conflict);
    if (has_conflict && !(ours && theirs)) {
        hop_dispute_removal(&merger->disputes, ours ? ours : theirs, ours ? HOP_THEIRS : HOP_OURS);
        return hop_ref(ours ? ours : theirs);
    }
    if (merged && merged != ours && merged != theirs && base &&
        (is_replaced(base, ours) || is_replaced(base, theirs))) {
        hop_dispute(&merger->disputes, theirs);
        return hop_ref(ours);
    }
    if (has_conflict) {
        g_autoptr(HopObject) other = hop_merge(base, theirs, ours, &has_conflict);
        hop_dispute(&merger->disputes, other);
    }
    return g_steal_pointer(&merged);
}

static HopLayer *merge_layer_head(const HopLayer *base, const HopLayer *first,
                                  const HopLayer *second, gboolean *has_conflict)
{
    HopLayer *layer = hop_merge_head(base, first, second, has_conflict);
    hop_replace(&layer->image,
                hop_merge(base ? base->image : NULL, first->image, second->image, has_conflict));
    return layer;
}

static gpointer merge_listed_layer(gconstpointer in_base, gconstpointer in_ours,
                                   gconstpointer in_theirs, gpointer data);

static HopList *merge_items(Merger *merger, const HopList *base, const HopList *ours,
                            const HopList *theirs, HopMergeItem merge_item)
{
    gboolean has_conflict = FALSE;
    g_autoptr(HopList) ordered = hop_order_merge(base, ours, theirs, &has_conflict);
    if (has_conflict)
        g_hash_table_add(merger->contested, GINT_TO_POINTER(merger->home));
    return hop_merge_lists(base, ordered, theirs, merge_item, merger);
}

static HopLayer *merge_layer(Merger *merger, int id)
{
    const HopLayer *base = layer_in(merger, HOP_BASE, id);
    const HopLayer *ours = layer_in(merger, HOP_OURS, id),
                   *theirs = layer_in(merger, HOP_THEIRS, id);
    if ((base && !(ours && theirs)) || !g_hash_table_add(merger->placed, GINT_TO_POINTER(id)))
        return NULL;
    ours = ours ? ours : theirs, theirs = theirs ? theirs : ours;
    g_assert(ours && theirs);
    gboolean has_conflict = FALSE;
    HopLayer *layer = merge_layer_head(base, ours, theirs, &has_conflict);
    if (has_conflict) {
        g_autoptr(HopLayer) other = merge_layer_head(base, theirs, ours, &has_conflict);
        hop_dispute(&merger->disputes, other);
    }
    merge_cells(merger, layer, base ? base->cells : NULL, theirs->cells);

    int home = merger->home;
    merger->home = id;
    hop_replace(&layer->objects, merge_items(merger, base ? base->objects : NULL, ours->objects,
                                             theirs->objects, merge_object));
    hop_replace(&layer->layers, merge_items(merger, base ? base->layers : NULL, ours->layers,
                                            theirs->layers, merge_listed_layer));
    merger->home = home;
    return layer;
}

static gpointer merge_listed_layer(gconstpointer in_base, gconstpointer in_ours,
                                   gconstpointer in_theirs, gpointer data)
{
    int id = ((const HopLayer *)(in_ours ? in_ours : in_theirs))->id;
    return is_at_home(data, TRUE, id) ? merge_layer(data, id) : NULL;
}

/* A layer that one side removed and the other worked on is put back, to be merged as any other. */
static void restore_layers(Merger *merger, HopVersion side)
{
    HOP_FOREACH_LAYER (placed, merger->maps[HOP_BASE]) {
        const HopLayer *old = placed->layer, *kept = layer_in(merger, other_side(side), old->id);
        if (kept && !layer_in(merger, side, old->id) && !hop_equal(old, kept)) {
            hop_map_index_add(&merger->index[side], old,
                              hop_home_of(merger->index[HOP_BASE].layer_homes, old->id));
            hop_dispute_removal(&merger->disputes, kept, side);
        }
    }
}

static void contest_moved_layers(Merger *merger)
{
    HOP_FOREACH_LAYER (placed, merger->maps[HOP_THEIRS]) {
        int id = placed->layer->id, home = hop_home_of(merger->index[HOP_THEIRS].layer_homes, id);
        if (layer_in(merger, HOP_OURS, id) &&
            home != hop_home_of(merger->index[HOP_OURS].layer_homes, id))
            g_hash_table_add(merger->contested, GINT_TO_POINTER(home));
    }
}

static HopList *merge_layers(Merger *merger)
{
    HopMap **maps = merger->maps;
    restore_layers(merger, HOP_OURS);
    restore_layers(merger, HOP_THEIRS);
    HopList *layers = merge_items(merger, maps[HOP_BASE]->layers, maps[HOP_OURS]->layers,
                                  maps[HOP_THEIRS]->layers, merge_listed_layer);
    /* When each side put one group into the other, neither has a way to the top. */
    for (HopVersion side = HOP_OURS; side <= HOP_THEIRS; side++) {
        HOP_FOREACH_LAYER (placed, maps[side]) {
            HopLayer *homeless = merge_layer(merger, placed->layer->id);
            if (homeless) {
                hop_list_append(&layers, homeless);
                contest_moved_layers(merger);
            }
        }
    }
    return layers;
}

static void dispute_home(Merger *merger, const HopMap *ours, const HopMap *theirs, int home)
{
    if (!g_hash_table_contains(merger->contested, GINT_TO_POINTER(home)))
        return;
    g_autofree char *own = hop_order_dup_ids(hop_order_get_items(ours, home));
    g_autofree char *other = hop_order_dup_ids(hop_order_get_items(theirs, home));
    if (!g_str_equal(own, other))
        hop_dispute_order(&merger->disputes, home, other);
}

/* Their way is what the same merge gives with the sides swapped. */
static void dispute_homes(Merger *merger, const HopMap *map)
{
    if (!g_hash_table_size(merger->contested))
        return;
    g_autoptr(GHashTable) laid = g_hash_table_new(NULL, NULL),
                          contested = g_hash_table_new(NULL, NULL);
    Merger swapped = {.placed = laid, .contested = contested};
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++) {
        swapped.maps[version] = merger->maps[version ? other_side(version) : HOP_BASE];
        swapped.index[version] = merger->index[version ? other_side(version) : HOP_BASE];
    }
    g_autoptr(HopMap) theirs = hop_node_copy(map);
    hop_replace(&theirs->layers, merge_layers(&swapped));
    hop_unref(swapped.disputes.layers);
    hop_unref(swapped.disputes.objects);
    dispute_home(merger, map, theirs, 0);
    HOP_FOREACH_LAYER (placed, theirs)
        dispute_home(merger, map, theirs, placed->layer->id);
}

/* Each edge goes where a side moved it. Where both did, `outer` or else inner counts. */
static HopRect merge_areas(const HopRect areas[], gboolean outer)
{
    int edges[4];
    for (int i = 0; i < 4; i++) {
        int at[HOP_N_VERSIONS];
        for (HopVersion version = 0; version < HOP_N_VERSIONS; version++) {
            HopRect area = areas[version];
            at[version] = (int[]){-area.x, -area.y, area.x + area.width, area.y + area.height}[i];
        }
        gboolean both_moved = at[HOP_OURS] != at[HOP_BASE] && at[HOP_THEIRS] != at[HOP_BASE];
        edges[i] = both_moved && outer ? MAX(at[HOP_OURS], at[HOP_THEIRS])
                   : both_moved        ? MIN(at[HOP_OURS], at[HOP_THEIRS])
                                       : merge_int(at[HOP_BASE], at[HOP_OURS], at[HOP_THEIRS]);
    }
    return (HopRect){-edges[0], -edges[1], edges[2] + edges[0], edges[3] + edges[1]};
}

static gboolean covers(HopRect outer, HopRect inner)
{
    HopRect both = hop_rect_union(outer, inner);
    return both.width == outer.width && both.height == outer.height;
}

/* Around what a side painted outside `frame`, in the cells of the base. */
static HopRect find_work_outside(const HopMap *base, const HopMap *side, HopRect area,
                                 HopRect frame)
{
    HopRect bounds = {0};
    g_autoptr(HopMap) moved = hop_node_copy(side);
    moved->infinite = TRUE;
    if (!side->infinite)
        hop_map_reframe(moved, (HopRect){-area.x, -area.y, side->width, side->height});
    HOP_FOREACH_LAYER (placed, moved) {
        const HopLayer *old = hop_map_find_layer(base, placed->layer->id);
        HopCells *masks[HOP_N_CHANGE_KINDS] = {0};
        hop_cells_compare(old ? old->cells : NULL, placed->layer->cells, masks,
                          (int[HOP_N_CHANGE_KINDS]){0});
        for (HopChangeKind kind = 0; kind < HOP_N_CHANGE_KINDS; kind++) {
            hop_cells_fill(&masks[kind], frame, 0);
            if (kind != HOP_REMOVED)
                bounds = hop_rect_union(bounds, hop_cells_bounds(masks[kind]));
            hop_unref(masks[kind]);
        }
    }
    return bounds;
}

/* A side says nothing of the cells that it cropped, so there it gets those of the base. */
static void fill_in_cropped(const HopMap *base, HopMap *side, HopRect kept)
{
    HOP_FOREACH_LAYER (placed, base) {
        g_autoptr(HopCells) cropped = hop_ref(placed->layer->cells);
        HopLayer *layer = cropped ? hop_map_edit_layer(side, placed->layer->id) : NULL;
        if (layer) {
            hop_cells_fill(&cropped, kept, 0);
            hop_cells_overlay(&layer->cells, cropped);
        }
    }
}

static HopRect moved_by(HopRect area, HopRect origin)
{
    return (HopRect){area.x - origin.x, area.y - origin.y, area.width, area.height};
}

/* The merged map's area, in the cells of the base. It keeps all that either side painted. */
static HopRect choose_frame(Merger *merger, const HopRect areas[])
{
    HopRect frame = merge_areas(areas, TRUE), wanted = merge_areas(areas, FALSE);
    if (hop_rect_is_empty(wanted)) /* they kept parts that do not meet */
        frame = hop_rect_union(areas[HOP_OURS], areas[HOP_THEIRS]), wanted = areas[HOP_OURS];
    HopRect agreed = frame;
    for (HopVersion side = HOP_OURS; side <= HOP_THEIRS; side++)
        if (!covers(agreed, areas[side]))
            frame =
                hop_rect_union(frame, find_work_outside(merger->maps[HOP_BASE], merger->maps[side],
                                                        areas[side], agreed));
    if (!covers(wanted, frame))
        hop_dispute_size(&merger->disputes, frame, wanted,
                         covers(areas[HOP_OURS], frame) ? HOP_THEIRS : HOP_OURS);
    return frame;
}

static void share_frame(Merger *merger)
{
    HopMap **maps = merger->maps;
    HopRect areas[] = {hop_map_paintable_area(maps[HOP_BASE]),
                       hop_align_find_area(maps[HOP_BASE], maps[HOP_OURS]),
                       hop_align_find_area(maps[HOP_BASE], maps[HOP_THEIRS])};
    gboolean infinite =
        merge_int(maps[HOP_BASE]->infinite, maps[HOP_OURS]->infinite, maps[HOP_THEIRS]->infinite);
    HopRect frame = infinite ? (HopRect){0} : choose_frame(merger, areas);
    infinite |= MAX(frame.width, frame.height) > HOP_MAX_SIDE;
    if (infinite)
        frame = (HopRect){
            0, 0, merge_int(maps[HOP_BASE]->width, maps[HOP_OURS]->width, maps[HOP_THEIRS]->width),
            merge_int(maps[HOP_BASE]->height, maps[HOP_OURS]->height, maps[HOP_THEIRS]->height)};
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++) {
        HopMap *map = maps[version];
        HopRect own = moved_by(frame, map->infinite ? (HopRect){0} : areas[version]);
        gboolean is_same = map->infinite == infinite && !own.x && !own.y &&
                           own.width == map->width && own.height == map->height;
        map->infinite = infinite;
        if (!is_same)
            hop_map_reframe(map, own);
        map->width = frame.width, map->height = frame.height;
        if (version != HOP_BASE && !covers(areas[version], infinite ? areas[HOP_BASE] : frame))
            fill_in_cropped(maps[HOP_BASE], map, moved_by(areas[version], frame));
    }
}

static HopCell note_highest(HopCell cell, gpointer highest)
{
    *(HopCell *)highest = MAX(*(HopCell *)highest, HOP_CELL_GID(cell));
    return cell;
}

/* A tileset that one side removed goes, unless the other went on using it or changed it. */
static void settle_tilesets(HopMap *map, const GArray *matches)
{
    HopCell highest = 0;
    for (guint i = matches->len; i--;) {
        const HopTilesetMatch *match = &g_array_index(matches, HopTilesetMatch, i);
        HopTileset *const *versions = match->versions;
        if (!versions[HOP_BASE] || (versions[HOP_OURS] && versions[HOP_THEIRS]))
            break;
        if (i + 1 == matches->len)
            hop_map_remap(map, note_highest, &highest);
        if (highest < hop_map_cell_of(map, (int)i, 0) &&
            hop_equal(versions[HOP_BASE], match->merged))
            hop_list_remove(&map->tilesets, i);
    }
    for (guint i = 0; i < matches->len; i++) {
        const HopTilesetMatch *match = &g_array_index(matches, HopTilesetMatch, i);
        if (match->disputed)
            hop_dispute_tileset(map, match->merged, match->disputed);
    }
}

static HopMap *merge_head(Merger *merger)
{
    HopMap **maps = merger->maps;
    for (HopVersion version = HOP_BASE; version < HOP_THEIRS; version++) {
        maps[version]->next_layer_id = maps[HOP_THEIRS]->next_layer_id;
        maps[version]->next_object_id = maps[HOP_THEIRS]->next_object_id;
    }
    gboolean has_conflict = FALSE;
    HopMap *map = hop_merge_head(maps[HOP_BASE], maps[HOP_OURS], maps[HOP_THEIRS], &has_conflict);
    if (has_conflict) {
        g_autoptr(HopMap) other =
            hop_merge_head(maps[HOP_BASE], maps[HOP_THEIRS], maps[HOP_OURS], &has_conflict);
        hop_dispute_map(&merger->disputes, map, other);
    }
    return map;
}

HopMap *hop_merge_maps(const HopMap *base, const HopMap *ours, const HopMap *theirs)
{
    g_autoptr(HopMap) old = hop_node_copy(base), own = hop_node_copy(ours),
                      other = hop_node_copy(theirs);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL),
                          contested = g_hash_table_new(NULL, NULL);
    Merger merger = {{old, own, other}, .placed = placed, .contested = contested};
    g_autoptr(GArray) matches = hop_align_tilesets(merger.maps);
    hop_align_layers(old, own);
    hop_align_layers(old, other);
    share_frame(&merger);
    hop_align_new_ids(old, own, other);
    HopMap *map = merge_head(&merger);

    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++)
        merger.index[version] = hop_map_index_new(merger.maps[version]);
    hop_replace(&map->layers, merge_layers(&merger));
    dispute_homes(&merger, map);
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++)
        hop_map_index_clear(&merger.index[version]);
    hop_disputes_finish(&merger.disputes, map);
    settle_tilesets(map, matches);
    return map;
}
