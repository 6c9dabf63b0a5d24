#include "edit/layers.h"

#include "edit/arrange.h"
#include "edit/gesture.h"
#include "edit/links.h"
#include "model/prefetch.h"

static const HopList *get_layers(const HopMap *map, int parent)
{
    return parent ? hop_map_find_layer(map, parent)->layers : map->layers;
}

static gboolean has_layer_named(const HopMap *map, const char *name)
{
    HOP_FOREACH_LAYER (placed, map)
        if (g_str_equal(placed->layer->name, name))
            return TRUE;
    return FALSE;
}

/* Stamps and rules find layers by name, so a new one gets a name of its own. */
static void give_name(const HopMap *map, HopLayer *layer, const char *stem)
{
    g_autoptr(GString) name = g_string_new(stem);
    for (int number = 2; has_layer_named(map, name->str); number++)
        g_string_printf(name, "%s %d", stem, number);
    HOP_SET_STRING(layer, name, name->str);
}

static void insert_above(HopEditor *editor, int id, HopLayer *layer)
{
    guint index = 0;
    int parent = hop_map_find_parent(editor->map, id, &index);
    HopList **layers = hop_map_edit_layers(editor->map, MAX(parent, 0));
    hop_list_insert(layers, parent < 0 ? hop_list_length(*layers) : index + 1, layer);
    editor->layer = layer->id;
}

void hop_editor_add_layer(HopEditor *editor, HopLayerKind kind, const char *name)
{
    static const char *const names[] = {N_("Tiles"), N_("Objects"), N_("Image"), N_("Group")};
    HopMap *map = hop_editor_begin(editor);
    HopLayer *layer = hop_layer_new(kind);
    HOP_SET(layer, id, map->next_layer_id++);
    if (name)
        HOP_SET_STRING(layer, name, name);
    else
        give_name(map, layer, _(names[kind]));
    HOP_FOREACH_LAYER (placed, map) { /* Tiled's files have one way of storing cells */
        if (kind == HOP_LAYER_TILES && placed->layer->kind == kind) {
            layer->encoding = placed->layer->encoding;
            layer->compression = placed->layer->compression;
        }
    }
    insert_above(editor, editor->layer, layer);
    hop_editor_commit(editor, _("Add Layer"), NULL);
}

static HopLayer *copy_layer(HopMap *map, const HopLayer *layer, const HopRenumbering *renumbering)
{
    HopLayer *copy = hop_node_copy(layer);
    HOP_SET(copy, id, map->next_layer_id++);
    hop_properties_relink(&copy->properties, renumbering);
    hop_replace(&copy->objects, NULL);
    HOP_FOREACH (HopObject, object, layer->objects) {
        hop_prefetch_whole_object(layer->objects, object_index);
        hop_list_append(&copy->objects, hop_object_copy_as_new(object, renumbering));
    }
    HOP_FOREACH (HopLayer, child, layer->layers)
        hop_list_set(&copy->layers, child_index, copy_layer(map, child, renumbering));
    return copy;
}

void hop_editor_duplicate_layer(HopEditor *editor, int id)
{
    HopMap *map = hop_editor_begin(editor);
    const HopLayer *layer = hop_map_find_layer(map, id);
    if (layer) {
        g_autoptr(HopList) alone = NULL;
        hop_list_append(&alone, hop_ref(layer));
        g_autoptr(HopIds) objects = hop_layers_list_objects(alone);
        HopRenumbering renumbering = hop_map_reserve_ids(map, objects);
        HopLayer *copy = copy_layer(map, layer, &renumbering);
        give_name(map, copy, layer->name);
        insert_above(editor, id, copy);
    }
    hop_editor_commit(editor, _("Duplicate Layer"), NULL);
}

void hop_editor_remove_layer(HopEditor *editor, int id)
{
    HopMap *map = hop_editor_begin(editor);
    guint index;
    int parent = hop_map_find_parent(map, id, &index);
    if (parent >= 0) {
        HopList **layers = hop_map_edit_layers(map, parent);
        hop_list_remove(layers, index);
        const HopLayer *next = hop_list_get(*layers, index ? index - 1 : 0);
        if (!hop_editor_get_layer(editor))
            editor->layer = next ? next->id : parent;
    }
    hop_editor_commit(editor, _("Remove Layer"), NULL);
}

static const HopLayer *find_below(const HopMap *map, int id)
{
    guint index;
    int parent = hop_map_find_parent(map, id, &index);
    return parent < 0 ? NULL : hop_list_get(get_layers(map, parent), index - 1);
}

gboolean hop_map_can_merge_down(const HopMap *map, int id)
{
    const HopLayer *below = find_below(map, id);
    return below && below->kind <= HOP_LAYER_OBJECTS &&
           below->kind == hop_map_find_layer(map, id)->kind;
}

/* What was on the upper layer stays where it was seen, as nearly as cells allow. */
static void merge(HopMap *map, const HopLayer *upper, HopLayer *lower)
{
    HopPoint by = {upper->offset_x - lower->offset_x, upper->offset_y - lower->offset_y};
    HopCoord to = hop_grid_cell_at(map, hop_point_add(hop_grid_centre(map, 0, 0), by));
    g_autoptr(HopCells) cells = hop_cells_moved(map, upper->cells, (HopCoord){0, 0}, to);
    hop_replace(&cells, hop_mask_crop(cells, hop_map_paintable_area(map)));
    hop_cells_overlay(&lower->cells, cells);
    by = hop_point_subtract(hop_grid_unproject(map, by), hop_grid_unproject(map, (HopPoint){0}));
    HOP_FOREACH (HopObject, object, upper->objects) {
        hop_prefetch_whole_object(upper->objects, object_index);
        hop_object_move(hop_list_append(&lower->objects, hop_node_copy(object)), by);
    }
}

void hop_editor_merge_down(HopEditor *editor, int id)
{
    hop_editor_settle(editor);
    if (!hop_map_can_merge_down(editor->map, id))
        return;
    const HopLayer *upper = hop_map_find_layer(editor->map, id),
                   *lower = find_below(editor->map, id);
    if (upper->locked || lower->locked) {
        hop_editor_refuse_locked(editor, upper->locked ? upper : lower);
        return;
    }
    HopMap *map = hop_editor_begin(editor);
    merge(map, upper, hop_map_edit_layer(map, lower->id));
    guint index = 0;
    HopList **layers = hop_map_edit_layers(map, hop_map_find_parent(map, id, &index));
    hop_list_remove(layers, index);
    editor->layer = lower->id;
    hop_editor_commit(editor, _("Merge Down"), NULL);
}

static gboolean can_hold(const HopMap *map, int parent, int id)
{
    const HopLayer *group = hop_map_find_layer(map, parent);
    if (parent && (!group || group->kind != HOP_LAYER_GROUP))
        return FALSE;
    guint index;
    while (parent && parent != id)
        parent = hop_map_find_parent(map, parent, &index);
    return !parent;
}

void hop_editor_move_layer(HopEditor *editor, int id, int parent, guint index)
{
    HopMap *map = hop_editor_begin(editor);
    guint old_index;
    int old_parent = hop_map_find_parent(map, id, &old_index);
    if (old_parent >= 0 && can_hold(map, parent, id)) {
        const HopLayer *layer = hop_ref(hop_map_find_layer(map, id));
        hop_list_remove(hop_map_edit_layers(map, old_parent), old_index);
        index -= parent == old_parent && index > old_index;
        HopList **layers = hop_map_edit_layers(map, parent);
        hop_list_insert(layers, MIN(index, hop_list_length(*layers)), layer);
    }
    hop_editor_commit(editor, _("Move Layer"), NULL);
}

void hop_editor_raise_layer(HopEditor *editor, int id, int by)
{
    hop_editor_settle(editor);
    guint index;
    int parent = hop_map_find_parent(editor->map, id, &index);
    if (parent < 0)
        return;
    const HopLayer *next = hop_list_get(get_layers(editor->map, parent), index + by);
    if (next && next->kind == HOP_LAYER_GROUP) {
        hop_editor_move_layer(editor, id, next->id, by > 0 ? 0 : G_MAXUINT);
    } else if (next) {
        hop_editor_move_layer(editor, id, parent, by > 0 ? index + 2 : index - 1);
    } else if (parent) {
        parent = hop_map_find_parent(editor->map, parent, &index);
        hop_editor_move_layer(editor, id, parent, index + (by > 0));
    }
}
