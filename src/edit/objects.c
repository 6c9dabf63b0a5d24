#include "edit/arrange.h"
#include "edit/gesture.h"
#include "edit/links.h"
#include "model/prefetch.h"

#define PICK_SLACK 4 /* on the screen */

void hop_editor_change_objects(HopEditor *editor, HopObjectChange change, gpointer data)
{
    hop_map_change_objects(hop_edit(&editor->map), editor->objects, change, data);
}

GPtrArray *hop_editor_list_objects(const HopEditor *editor)
{
    GPtrArray *objects = g_ptr_array_new();
    HOP_FOREACH_LAYER (placed, editor->map)
        HOP_FOREACH (HopObject, object, editor->objects ? placed->layer->objects : NULL)
            if (hop_ids_contain(editor->objects, object->id))
                g_ptr_array_add(objects, (gpointer)object);
    return objects;
}

gboolean hop_editor_check_objects(HopEditor *editor)
{
    HOP_FOREACH_LAYER (placed, editor->map)
        HOP_FOREACH (HopObject, object, placed->locked ? placed->layer->objects : NULL)
            if (hop_ids_contain(editor->objects, object->id))
                return hop_editor_refuse_locked(editor, placed->layer);
    return editor->objects != NULL;
}

void hop_editor_copy_objects_in_place(HopEditor *editor)
{
    g_autoptr(HopMap) before = hop_ref(editor->map);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    HopMap *map = hop_edit(&editor->map);
    HopRenumbering renumbering = hop_map_reserve_ids(map, editor->objects);
    HOP_FOREACH_LAYER (placed, before) {
        HopLayer *layer = NULL;
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            hop_prefetch_whole_object(placed->layer->objects, object_index);
            if (!hop_ids_contain(editor->objects, object->id))
                continue;
            layer = layer ? layer : hop_map_edit_layer(map, placed->layer->id);
            HopObject *copy =
                hop_list_append(&layer->objects, hop_object_copy_as_new(object, &renumbering));
            g_array_append_val(ids, copy->id);
        }
    }
    hop_replace(&editor->objects, hop_ids_of_array(ids));
}

void hop_editor_duplicate_objects(HopEditor *editor)
{
    hop_editor_settle(editor);
    if (!hop_editor_check_objects(editor))
        return;
    hop_editor_begin(editor);
    hop_editor_copy_objects_in_place(editor);
    HopPoint beside = {hop_map_get_cell_step(editor->map).x, 0};
    hop_map_move_objects(hop_edit(&editor->map), editor->objects, beside);
    hop_editor_commit(editor, _("Duplicate Objects"), NULL);
}

void hop_editor_move_objects_to_layer(HopEditor *editor, int layer)
{
    hop_editor_settle(editor);
    HopPlacedLayer to = hop_map_get_placed(editor->map, layer);
    if (!to.layer || to.layer->kind != HOP_LAYER_OBJECTS || !hop_editor_check_objects(editor))
        return;
    HopMap *map = hop_editor_begin(editor);
    hop_map_remove_objects(map, editor->objects);
    HopLayer *target = hop_map_edit_layer(map, layer);
    HOP_FOREACH_LAYER (placed, hop_editor_get_before(editor)) {
        HopPoint by = hop_point_subtract(hop_grid_unproject(map, placed->offset),
                                         hop_grid_unproject(map, to.offset));
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            if (hop_ids_contain(editor->objects, object->id))
                hop_object_move(hop_list_append(&target->objects, hop_node_copy(object)), by);
    }
    editor->layer = layer;
    hop_editor_commit(editor, _("Move Objects to Layer"), NULL);
}

static int compare_heights(gconstpointer a, gconstpointer b)
{
    double one = (*(HopObject *const *)a)->y, other = (*(HopObject *const *)b)->y;
    return (one > other) - (one < other);
}

static int compare_chosen(gconstpointer a, gconstpointer b, gpointer ids)
{
    return hop_ids_contain(ids, (*(HopObject *const *)a)->id) -
           hop_ids_contain(ids, (*(HopObject *const *)b)->id);
}

static void reverse(GPtrArray *all)
{
    for (guint i = 0; i < all->len / 2; i++) {
        gpointer first = all->pdata[i];
        all->pdata[i] = all->pdata[all->len - 1 - i];
        all->pdata[all->len - 1 - i] = first;
    }
}

/* Lowering is raising in the list reversed. */
static void restack(GPtrArray *all, const HopIds *ids, HopRestack how)
{
    if (how <= HOP_LOWER)
        reverse(all);
    if (how == HOP_TO_BOTTOM || how == HOP_TO_TOP)
        g_ptr_array_sort_with_data(all, compare_chosen, (gpointer)ids);
    for (guint i = all->len - 1; i > 0 && (how == HOP_LOWER || how == HOP_RAISE); i--) {
        gpointer below = all->pdata[i - 1];
        if (compare_chosen(&below, &all->pdata[i], (gpointer)ids) > 0) {
            all->pdata[i - 1] = all->pdata[i];
            all->pdata[i] = below;
        }
    }
    if (how <= HOP_LOWER)
        reverse(all);
}

void hop_editor_restack_objects(HopEditor *editor, HopRestack how)
{
    hop_editor_settle(editor);
    if (!hop_editor_check_objects(editor))
        return;
    HopMap *map = hop_editor_begin(editor);
    HOP_FOREACH_LAYER (placed, hop_editor_get_before(editor)) {
        g_autoptr(GPtrArray) all = g_ptr_array_new();
        gboolean has_any = FALSE;
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            g_ptr_array_add(all, (gpointer)object);
            has_any |= hop_ids_contain(editor->objects, object->id);
        }
        if (!has_any)
            continue;
        if (placed->layer->draw_order == HOP_DRAW_TOP_DOWN)
            g_ptr_array_sort(all, compare_heights);
        restack(all, editor->objects, how);
        HopLayer *layer = hop_map_edit_layer(map, placed->layer->id);
        HOP_SET(layer, draw_order, HOP_DRAW_BY_INDEX);
        for (guint i = 0; i < all->len; i++)
            if (hop_list_get(layer->objects, i) != all->pdata[i])
                hop_list_set(&layer->objects, i, hop_ref(all->pdata[i]));
    }
    hop_editor_commit(editor, how <= HOP_LOWER ? _("Lower Objects") : _("Raise Objects"), NULL);
}

int hop_editor_object_at(HopEditor *editor, HopPoint at)
{
    int found = 0;
    HOP_FOREACH_LAYER (placed, editor->map) {
        if (!placed->layer->objects || !hop_layer_is_open(placed))
            continue;
        const HopObject *object =
            hop_object_index_pick(editor->gesture->index, editor->map, placed->layer,
                                  hop_point_subtract(at, hop_editor_place_layer(editor, placed)),
                                  hop_editor_from_screen(editor, PICK_SLACK));
        if (object && placed->layer->id == editor->layer)
            return object->id;
        found = object ? object->id : found;
    }
    return found;
}
