#include "edit/conflicts.h"

#include "edit/conflicts-keep.h"
#include "edit/order.h"
#include "edit/resize.h"
#include "model/error.h"
#include "model/gids.h"

#define MAX_NAMED 8 /* of the items in an order */

static const char *text_of(gconstpointer record, const char *name)
{
    const char *value = hop_properties_get(((const HopRecord *)record)->properties, name);
    return value ? value : "";
}

static gboolean keeps(gconstpointer record, const char *what)
{
    return g_str_equal(text_of(record, HOP_MERGE_KEEPS), what);
}

static int target_of(gconstpointer record)
{
    return (int)g_ascii_strtoll(text_of(record, HOP_MERGE_TARGET), NULL, 10);
}

static HopVersion side_of(gconstpointer record)
{
    return g_str_equal(text_of(record, HOP_MERGE_SIDE), "ours") ? HOP_OURS : HOP_THEIRS;
}

static HopList *dup_own_properties(gconstpointer keeper)
{
    HopList *properties = NULL;
    HOP_FOREACH (HopProperty, property, ((const HopRecord *)keeper)->properties)
        if (!g_str_has_prefix(property->name, HOP_MERGE_PREFIX))
            hop_list_append(&properties, hop_ref(property));
    return properties;
}

/* Their version of `ours`, which is the map or a tileset, a layer or an object of it. */
static gpointer dup_theirs(gconstpointer keeper, gconstpointer ours)
{
    const HopSchema *schema = hop_schema_of(ours);
    HopRecord *theirs = hop_node_copy(schema == &hop_map_schema ? ours : keeper);
    hop_replace(&theirs->properties, dup_own_properties(keeper));
    if (schema == &hop_map_schema) {
        HOP_FOREACH_FIELD (field, schema) {
            g_autofree char *name = hop_merge_dup_field_name(field);
            const char *value = hop_properties_get(((const HopRecord *)keeper)->properties, name);
            if (value)
                hop_field_parse(field, theirs, value, NULL, NULL);
        }
    } else if (schema != &hop_tileset_schema) {
        hop_field_copy(hop_schema_find_field(schema, NULL, "id"), theirs, ours);
    }
    return theirs;
}

static HopRect area_of(const HopMap *map, const HopLayer *keeper)
{
    int margins[4];
    char *at = (char *)text_of(keeper, HOP_MERGE_MARGINS);
    for (int i = 0; i < 4; i++) {
        gint64 margin = g_ascii_strtoll(at, &at, 10);
        margins[i] = CLAMP(margin, 0, HOP_MAX_SIDE);
    }
    return (HopRect){margins[0], margins[1], MAX(map->width - margins[0] - margins[2], 1),
                     MAX(map->height - margins[1] - margins[3], 1)};
}

static int find_tileset(const HopMap *map, const char *name, gboolean kept)
{
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const HopTileset *tileset = use->tileset;
        if (keeps(tileset, HOP_KEEPS_THEIRS) == kept &&
            g_str_equal(kept ? text_of(tileset, HOP_MERGE_TARGET) : tileset->name, name))
            return (int)use_index;
    }
    return -1;
}

/* Clears the patch at `start` from both sides' cells and returns its bounds. If there is a
 * `target`, it gets the cells of side `chosen`. */
static HopRect take_patch(HopCells **sides[2], HopCoord start, HopCells **target, int chosen,
                          int *count)
{
    HopRect bounds = {0};
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(HopCoord));
    g_array_append_val(waiting, start);
    while (waiting->len) {
        HopCoord from = g_array_index(waiting, HopCoord, waiting->len - 1);
        g_array_set_size(waiting, waiting->len - 1);
        for (int i = 0; i < 9; i++) {
            HopCoord at = {from.x + i % 3 - 1, from.y + i / 3 - 1};
            HopCell cells[] = {hop_cells_get(*sides[0], at.x, at.y),
                               hop_cells_get(*sides[1], at.x, at.y)};
            if (!cells[0] && !cells[1])
                continue;
            if (target)
                hop_cells_set(target, at.x, at.y, cells[chosen]);
            hop_cells_set(sides[0], at.x, at.y, 0);
            hop_cells_set(sides[1], at.x, at.y, 0);
            bounds = hop_rect_union(bounds, (HopRect){at.x, at.y, 1, 1});
            ++*count;
            g_array_append_val(waiting, at);
        }
    }
    return bounds;
}

static HopConflict *add(GArray *conflicts, HopConflictKind kind, int keeper, gconstpointer subject)
{
    HopConflict conflict = {kind, hop_describe(subject), hop_details_new(), .keeper = keeper};
    g_array_append_val(conflicts, conflict);
    return &g_array_index(conflicts, HopConflict, conflicts->len - 1);
}

static void list_patch(GArray *conflicts, const HopLayer *keeper, const HopLayer *target,
                       HopCells **sides[2], HopCoord start)
{
    int count = 0;
    HopConflict *conflict = add(conflicts, HOP_CONFLICT_CELLS, keeper->id, target);
    HopRect area = conflict->cells = take_patch(sides, start, NULL, 0, &count);
    conflict->layer = target->id;
    conflict->start = start;
    g_autofree char *what = g_strdup_printf(
        ngettext("%d cell at %d,%d", "%d cells from %d,%d", count), count, area.x, area.y);
    hop_details_add(conflict->details, what, NULL, NULL);
}

static void list_cells(GArray *conflicts, const HopLayer *keeper, const HopLayer *target)
{
    const HopLayer *layers[] = {hop_list_get(keeper->layers, 0), hop_list_get(keeper->layers, 1)};
    g_autoptr(HopCells) ours = hop_ref(layers[0]->cells), theirs = hop_ref(layers[1]->cells);
    for (int side = 0; side < 2; side++) {
        for (HopChunkIter at = {layers[side]->cells}; hop_chunk_iter_next(&at);) {
            for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
                HopCoord cell = {at.column * HOP_CHUNK_SIDE + i % HOP_CHUNK_SIDE,
                                 at.row * HOP_CHUNK_SIDE + i / HOP_CHUNK_SIDE};
                if (at.chunk->cells[i] && hop_cells_get(side ? theirs : ours, cell.x, cell.y))
                    list_patch(conflicts, keeper, target, (HopCells * *[]){&ours, &theirs}, cell);
            }
        }
    }
}

/* `ours` is NULL if it has been deleted since the merge; then the keeper can only be dropped. */
static HopConflict *list_record(GArray *conflicts, const HopMap *map, HopConflictKind kind,
                                int keeper_id, gconstpointer keeper, gconstpointer ours)
{
    HopConflict *conflict = add(conflicts, kind, keeper_id, ours ? ours : keeper);
    if (!ours) {
        hop_details_add(conflict->details, _("deleted since the merge"), NULL, NULL);
    } else if (keeps(keeper, HOP_KEEPS_REMOVAL)) {
        gboolean by_us = side_of(keeper) == HOP_OURS;
        hop_details_add(conflict->details, _("the whole of it"),
                        by_us ? _("removed") : _("changed"), by_us ? _("changed") : _("removed"));
    } else {
        g_autoptr(HopRecord) theirs = dup_theirs(keeper, ours);
        g_array_unref(conflict->details);
        conflict->details = hop_describe_differences(map, ours, theirs);
    }
    return conflict;
}

static const HopLayer *find_target_layer(const HopMap *map, const HopLayer *keeper)
{
    const HopLayer *layer = hop_map_find_layer(map, target_of(keeper));
    HopLayerKind kind = keeps(keeper, HOP_KEEPS_CELLS) ? HOP_LAYER_TILES : keeper->kind;
    return layer && layer->kind == kind && keeps(layer, "") ? layer : NULL;
}

static gboolean has_both_sides(const HopLayer *keeper)
{
    const HopLayer *ours = hop_list_get(keeper->layers, 0),
                   *theirs = hop_list_get(keeper->layers, 1);
    return theirs && ours->kind == HOP_LAYER_TILES && theirs->kind == HOP_LAYER_TILES &&
           !(hop_equal(ours->cells, NULL) && hop_equal(theirs->cells, NULL));
}

static void list_objects(GArray *conflicts, const HopMap *map, const HopLayer *holder)
{
    g_auto(HopMapIndex) index = hop_map_index_new(map);
    HOP_FOREACH (HopObject, keeper, holder->objects) {
        const HopObject *ours = hop_by_id(index.objects, target_of(keeper));
        HopConflict *conflict =
            list_record(conflicts, map, HOP_CONFLICT_OBJECT, keeper->id, keeper, ours);
        conflict->object = ours ? ours->id : 0;
        conflict->layer = hop_home_of(index.object_homes, conflict->object);
    }
}

/* Top first, as the window lists them. */
static char *dup_item_names(const HopMap *map, int home)
{
    const HopList *items = hop_order_get_items(map, home);
    GString *names = g_string_new(NULL);
    for (guint i = hop_list_length(items), count = 0; i-- && count <= MAX_NAMED;) {
        gconstpointer item = hop_list_get(items, i);
        if (!keeps(item, ""))
            continue;
        g_string_append(names, count ? " / " : "");
        if (count++ == MAX_NAMED)
            g_string_append(names, "…");
        else if (hop_schema_of(item) == &hop_object_schema)
            g_string_append_printf(names, "%d", ((const HopObject *)item)->id);
        else
            g_string_append(names, ((const HopLayer *)item)->name);
    }
    return g_string_free(names, !names->len);
}

static void list_order(GArray *conflicts, const HopMap *map, const HopLayer *keeper)
{
    int home = target_of(keeper);
    const HopLayer *layer = hop_map_find_layer(map, home);
    HopConflict *conflict =
        add(conflicts, HOP_CONFLICT_ORDER, keeper->id, layer ? (gconstpointer)layer : map);
    conflict->layer = layer ? home : 0;
    g_autoptr(HopMap) other = hop_node_copy(map);
    hop_order_impose(other, home, text_of(keeper, HOP_MERGE_ORDER));
    g_autofree char *ours = dup_item_names(map, home), *theirs = dup_item_names(other, home);
    hop_details_add(conflict->details, _("order from the top"), ours, theirs);
}

static void list_layer(GArray *conflicts, const HopMap *map, const HopLayer *keeper)
{
    const HopLayer *target = find_target_layer(map, keeper);
    gboolean is_cells = keeps(keeper, HOP_KEEPS_CELLS);
    if (keeps(keeper, HOP_KEEPS_CONFLICTS) && keeper->objects) {
        list_objects(conflicts, map, keeper);
    } else if (keeps(keeper, HOP_KEEPS_MAP)) {
        list_record(conflicts, map, HOP_CONFLICT_MAP, keeper->id, keeper, map);
    } else if (keeps(keeper, HOP_KEEPS_ORDER)) {
        list_order(conflicts, map, keeper);
    } else if (is_cells && target && has_both_sides(keeper)) {
        list_cells(conflicts, keeper, target);
    } else if (is_cells || keeps(keeper, HOP_KEEPS_THEIRS) || keeps(keeper, HOP_KEEPS_REMOVAL)) {
        target = is_cells ? NULL : target;
        list_record(conflicts, map, HOP_CONFLICT_LAYER, keeper->id, keeper, target)->layer =
            target ? target->id : 0;
    }
}

static void list_size(GArray *conflicts, const HopMap *map, const HopLayer *keeper)
{
    HopConflict *conflict = add(conflicts, HOP_CONFLICT_SIZE, keeper->id, map);
    conflict->cells = area_of(map, keeper);
    g_autofree char *small =
        g_strdup_printf("%dx%d", conflict->cells.width, conflict->cells.height);
    g_autofree char *large = g_strdup_printf("%dx%d", map->width, map->height);
    gboolean by_us = side_of(keeper) == HOP_OURS;
    hop_details_add(conflict->details, _("size"), by_us ? small : large, by_us ? large : small);
}

static void clear_conflict(gpointer data)
{
    g_free(((HopConflict *)data)->title);
    g_free(((HopConflict *)data)->tileset);
    g_array_unref(((HopConflict *)data)->details);
}

gboolean hop_conflicts_are_kept(const HopMap *map)
{
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        if (keeps(use->tileset, HOP_KEEPS_THEIRS))
            return TRUE;
    HOP_FOREACH_LAYER (placed, map)
        if (!keeps(placed->layer, ""))
            return TRUE;
    return FALSE;
}

GArray *hop_conflicts_list(const HopMap *map)
{
    GArray *conflicts = g_array_new(FALSE, FALSE, sizeof(HopConflict));
    g_array_set_clear_func(conflicts, clear_conflict);
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const char *name = text_of(use->tileset, HOP_MERGE_TARGET);
        if (keeps(use->tileset, HOP_KEEPS_THEIRS))
            list_record(conflicts, map, HOP_CONFLICT_TILESET, 0, use->tileset,
                        hop_map_get_tileset(map, find_tileset(map, name, FALSE)))
                ->tileset = g_strdup(name);
    }
    HOP_FOREACH_LAYER (placed, map)
        if (!keeps(placed->layer, ""))
            list_layer(conflicts, map, placed->layer);
    HOP_FOREACH_LAYER (placed, map)
        if (keeps(placed->layer, HOP_KEEPS_SIZE))
            list_size(conflicts, map, placed->layer);
    return conflicts;
}

/* Also the groups that were there only to hold it. */
static void remove_layer(HopMap *map, int id)
{
    guint index;
    int parent = hop_map_find_parent(map, id, &index);
    if (parent >= 0)
        hop_list_remove(hop_map_edit_layers(map, parent), index);
    const HopLayer *group = parent > 0 ? hop_map_find_layer(map, parent) : NULL;
    if (group && keeps(group, HOP_KEEPS_CONFLICTS) && !hop_list_length(group->layers))
        remove_layer(map, parent);
}

/* Takes `replacement`; NULL removes the object. */
static void replace_object(HopMap *map, int id, HopObject *replacement)
{
    const HopLayer *found = NULL;
    hop_map_find_object(map, id, &found);
    HopLayer *layer = hop_map_edit_layer(map, found->id);
    if (replacement)
        hop_list_set(&layer->objects, hop_layer_find_object(layer, id), replacement);
    else
        hop_list_remove(&layer->objects, hop_layer_find_object(layer, id));
    if (keeps(layer, HOP_KEEPS_CONFLICTS) && !hop_list_length(layer->objects))
        remove_layer(map, layer->id);
}

static void choose_object(HopMap *map, const HopConflict *conflict, HopVersion side)
{
    g_autoptr(HopObject) keeper = hop_ref(hop_map_find_object(map, conflict->keeper, NULL));
    if (!keeper || keeps(keeper, ""))
        return;
    replace_object(map, keeper->id, NULL);
    const HopObject *ours = hop_map_find_object(map, conflict->object, NULL);
    if (ours && keeps(keeper, HOP_KEEPS_REMOVAL) && side == side_of(keeper))
        replace_object(map, ours->id, NULL);
    else if (ours && keeps(keeper, HOP_KEEPS_THEIRS) && side == HOP_THEIRS)
        replace_object(map, ours->id, dup_theirs(keeper, ours));
}

static void choose_cells(HopMap *map, const HopConflict *conflict, HopVersion side)
{
    if (!has_both_sides(hop_map_find_layer(map, conflict->keeper)))
        return;
    HopLayer *target = hop_map_edit_layer(map, conflict->layer);
    HopLayer *keeper = hop_map_edit_layer(map, conflict->keeper);
    HopLayer *ours = hop_list_edit(&keeper->layers, 0), *theirs = hop_list_edit(&keeper->layers, 1);
    take_patch((HopCells **[]){&ours->cells, &theirs->cells}, conflict->start,
               target ? &target->cells : NULL, side == HOP_THEIRS, &(int){0});
    if (!has_both_sides(keeper))
        remove_layer(map, keeper->id);
}

static void take_head(gpointer record, gconstpointer keeper)
{
    g_autoptr(HopRecord) theirs = dup_theirs(keeper, record);
    HOP_FOREACH_FIELD (field, hop_schema_of(record))
        hop_field_copy(field, record, theirs);
    hop_replace(&((HopRecord *)record)->properties, hop_ref(theirs->properties));
}

static void choose_layer(HopMap *map, const HopConflict *conflict, const HopLayer *keeper,
                         HopVersion side)
{
    HopLayer *layer = conflict->layer ? hop_map_edit_layer(map, conflict->layer) : NULL;
    if (layer && keeps(keeper, HOP_KEEPS_REMOVAL) && side == side_of(keeper)) {
        remove_layer(map, layer->id);
    } else if (layer && keeps(keeper, HOP_KEEPS_THEIRS) && side == HOP_THEIRS) {
        take_head(layer, keeper);
        hop_replace(&layer->image, hop_ref(keeper->image));
    }
}

typedef struct {
    const HopMap *map; /* as it was */
    int kept, target;
    const HopTileset *chosen;
} Swap;

static HopCell swap_cell(HopCell cell, gpointer data)
{
    const Swap *swap = data;
    HopTileRef ref;
    if (!hop_map_resolve(swap->map, cell, &ref) ||
        (ref.index != swap->kept && ref.index != swap->target))
        return cell;
    return hop_map_cell_of(swap->map, swap->target,
                           hop_align_tile(ref.tileset, swap->chosen, ref.id)) |
           (cell & HOP_CELL_FLAGS);
}

static void choose_tileset(HopMap *map, const HopConflict *conflict, HopVersion side)
{
    int kept = find_tileset(map, conflict->tileset, TRUE),
        target = find_tileset(map, conflict->tileset, FALSE);
    if (kept < 0)
        return;
    if (target < 0) { /* ours has been removed since, so theirs becomes a tileset like any other */
        HopTileset *tileset = hop_map_edit_tileset(map, kept);
        hop_replace(&tileset->properties, dup_own_properties(tileset));
        return;
    }
    const HopTileset *ours = hop_map_get_tileset(map, target);
    g_autoptr(HopTileset) chosen =
        side == HOP_THEIRS ? dup_theirs(hop_map_get_tileset(map, kept), ours) : hop_ref(ours);
    hop_map_make_room(map, target,
                      hop_tileset_span(chosen) +
                          (chosen->columns < ours->columns ? ours->tile_count : 0));
    g_autoptr(HopMap) before = hop_node_copy(map);
    hop_map_remap(map, swap_cell, &(Swap){before, kept, target, chosen});
    hop_replace(&((HopTilesetUse *)hop_list_edit(&map->tilesets, target))->tileset,
                hop_ref(chosen));
    hop_list_remove(&map->tilesets, kept);
}

void hop_conflict_choose(HopMap *map, const HopConflict *conflict, HopVersion side)
{
    const HopLayer *found = hop_map_find_layer(map, conflict->keeper);
    gboolean is_kept = found && !keeps(found, "");
    if (conflict->kind == HOP_CONFLICT_TILESET) {
        choose_tileset(map, conflict, side);
    } else if (conflict->kind == HOP_CONFLICT_OBJECT) {
        choose_object(map, conflict, side);
    } else if (conflict->kind == HOP_CONFLICT_CELLS && is_kept) {
        choose_cells(map, conflict, side);
    } else if (is_kept) {
        g_autoptr(HopLayer) keeper = hop_ref(found);
        remove_layer(map, keeper->id);
        if (conflict->kind == HOP_CONFLICT_LAYER)
            choose_layer(map, conflict, keeper, side);
        else if (conflict->kind == HOP_CONFLICT_MAP && side == HOP_THEIRS)
            take_head(map, keeper);
        else if (conflict->kind == HOP_CONFLICT_ORDER && side == HOP_THEIRS)
            hop_order_impose(map, target_of(keeper), text_of(keeper, HOP_MERGE_ORDER));
        else if (conflict->kind == HOP_CONFLICT_SIZE && side == side_of(keeper))
            hop_map_reframe(map, area_of(map, keeper));
    }
}
