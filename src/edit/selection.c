#include "edit/selection.h"

#include "edit/arrange.h"
#include "edit/brush.h"
#include "edit/gesture.h"
#include "edit/links.h"
#include "edit/region.h"

#include <math.h>

void hop_editor_select_cells(HopEditor *editor, const HopCells *mask, HopCombine how)
{
    hop_editor_settle(editor);
    hop_editor_end_run(editor);
    g_autoptr(HopCells) inside = hop_mask_crop(mask, hop_map_paintable_area(editor->map));
    hop_replace(&editor->selection, hop_mask_combine(editor->selection, inside, how));
    hop_editor_notify(editor, 0);
}

static int find_layer_of_selected(const HopEditor *editor)
{
    int found = editor->layer;
    HOP_FOREACH_LAYER (placed, editor->map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            if (hop_ids_contain(editor->objects, object->id)) {
                found = placed->layer->id;
                if (found == editor->layer)
                    return found;
                break;
            }
        }
    }
    return found;
}

void hop_editor_select_objects(HopEditor *editor, const HopIds *ids, HopCombine how)
{
    hop_editor_settle(editor);
    g_autoptr(HopIds) objects = hop_ids_combine(editor->objects, ids, how);
    if (hop_equal(objects, editor->objects))
        return;
    hop_editor_end_run(editor);
    hop_replace(&editor->objects, hop_ref(objects));
    editor->gesture->object = 0;
    editor->layer = find_layer_of_selected(editor);
    hop_editor_repair(editor);
    hop_editor_notify(editor, 0);
}

static void select_whole(HopEditor *editor, gboolean inverts)
{
    hop_editor_settle(editor);
    if (hop_editor_is_on_objects(editor)) {
        g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
        HOP_FOREACH (HopObject, object, hop_editor_get_layer(editor)->objects)
            if (!inverts || !hop_ids_contain(editor->objects, object->id))
                g_array_append_val(ids, object->id);
        g_autoptr(HopIds) objects = hop_ids_of_array(ids);
        hop_editor_select_objects(editor, objects, HOP_REPLACE);
        return;
    }
    HopRect whole = hop_editor_get_whole(editor);
    if (!hop_editor_check_room(editor, (gint64)whole.width * whole.height))
        return;
    g_autoptr(HopCells) mask = hop_mask_of_rect(whole);
    if (inverts)
        hop_cells_paint_one(&mask, editor->selection, 0);
    hop_editor_select_cells(editor, mask, HOP_REPLACE);
}

void hop_editor_select_all(HopEditor *editor)
{
    select_whole(editor, FALSE);
}

void hop_editor_invert_selection(HopEditor *editor)
{
    select_whole(editor, TRUE);
}

void hop_editor_select_none(HopEditor *editor)
{
    hop_editor_select_objects(editor, NULL, HOP_REPLACE);
    hop_editor_select_cells(editor, NULL, HOP_REPLACE);
}

gboolean hop_editor_has_selection(const HopEditor *editor)
{
    return hop_editor_is_on_objects(editor) ? editor->objects != NULL : editor->selection != NULL;
}

HopMap *hop_editor_copy(HopEditor *editor)
{
    hop_editor_settle(editor);
    if (!hop_editor_has_selection(editor))
        return NULL;
    g_autoptr(HopMap) piece = editor->objects
                                  ? hop_piece_extract(editor->map, NULL, NULL, editor->objects)
                                  : hop_region_copy(editor, editor->selection);
    if (!piece->layers)
        hop_editor_refuse(editor,
                          _("The selection is empty on this layer: choose another, or All Layers"));
    return piece->layers ? g_steal_pointer(&piece) : NULL;
}

/* Begins a change to what is selected, if that can be changed. `layers` is for selected cells. */
static gboolean begin_on_selection(HopEditor *editor, HopIds **layers)
{
    hop_editor_settle(editor);
    if (!hop_editor_has_selection(editor))
        return FALSE;
    if (editor->objects ? !hop_editor_check_objects(editor)
                        : !(*layers = hop_editor_dup_targets(editor)))
        return FALSE;
    hop_editor_begin(editor);
    return TRUE;
}

static gboolean remove_selected(HopEditor *editor, const char *label)
{
    g_autoptr(HopIds) layers = NULL;
    if (!begin_on_selection(editor, &layers))
        return FALSE;
    if (layers)
        hop_region_clear(editor, layers);
    else
        hop_map_remove_objects(editor->map, editor->objects);
    hop_replace(&editor->selection, NULL);
    hop_editor_commit(editor, label, NULL);
    return TRUE;
}

HopMap *hop_editor_cut(HopEditor *editor)
{
    HopMap *piece = hop_editor_copy(editor);
    if (piece && remove_selected(editor, _("Cut")) &&
        hop_piece_count_layers(piece, HOP_LAYER_OBJECTS))
        hop_properties_set(&piece->properties, HOP_CUT_PROPERTY, HOP_PROPERTY_BOOL, "true");
    return piece;
}

void hop_editor_delete(HopEditor *editor)
{
    if (!hop_gesture_delete_point(editor))
        remove_selected(editor, _("Delete"));
}

static HopMap *piece_of_map(const HopMap *map)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    gboolean has_tiles = FALSE;
    HOP_FOREACH_LAYER (placed, map) {
        g_array_append_val(ids, placed->layer->id);
        has_tiles |= placed->layer->cells != NULL;
    }
    g_autoptr(HopIds) layers = hop_ids_of_array(ids),
                      objects = hop_layers_list_objects(map->layers);
    g_autoptr(HopCells) mask = has_tiles ? hop_mask_of_rect(hop_map_used_area(map)) : NULL;
    HopMap *piece = hop_piece_extract(map, layers, mask, objects);
    const HopProperty *cut = hop_properties_find(map->properties, HOP_CUT_PROPERTY);
    if (cut)
        hop_properties_put(&piece->properties, hop_ref(cut));
    return piece;
}

static void paste_objects(HopEditor *editor, const HopMap *piece)
{
    if (hop_editor_is_on_objects(editor) && !hop_editor_check_layer(editor, HOP_LAYER_OBJECTS))
        return;
    HopPoint at =
        editor->gesture->is_over_canvas ? editor->gesture->at : hop_editor_get_view_centre(editor);
    HopCoord cell = hop_editor_cell_at(editor, at);
    HopMap *map = hop_editor_begin(editor);
    g_autoptr(HopMap) adopted = hop_piece_adopt(piece, map);
    HopPoint by = hop_cell_distance(map, (HopCoord){piece->width / 2, piece->height / 2}, cell);
    hop_replace(&editor->objects, hop_piece_put_objects(adopted, map, editor->layer, by));
    editor->layer = find_layer_of_selected(editor);
    editor->tool = HOP_TOOL_OBJECT_SELECT;
    if (editor->objects) {
        hop_editor_commit(editor, _("Paste"), NULL);
    } else {
        hop_editor_cancel(editor);
        hop_editor_refuse(editor, _("Unlock and show the layer for these objects first"));
    }
}

void hop_editor_paste(HopEditor *editor, const HopMap *piece)
{
    hop_editor_settle(editor);
    g_autoptr(HopMap) flat = piece_of_map(piece);
    if (!flat->layers) {
        hop_editor_refuse(editor, _("There is nothing to paste: copy some cells or objects first"));
    } else if (!hop_piece_count_layers(flat, HOP_LAYER_TILES)) {
        paste_objects(editor, flat);
    } else {
        hop_editor_select_none(editor);
        hop_editor_set_tool(editor, HOP_TOOL_BRUSH);
        HopToolOptions options = editor->options;
        options.random = FALSE;
        hop_editor_set_options(editor, options);
        hop_editor_set_stamp(editor, flat);
    }
}

static void turn_objects(HopEditor *editor, HopTurn turn)
{
    HopPose frame;
    hop_editor_get_frame(editor, &frame);
    HopPoint middle = {frame.box.x + frame.box.width / 2, frame.box.y + frame.box.height / 2};
    HopPoint pivot = hop_editor_position_at(editor, hop_pose_to_pixel(&frame, middle));
    hop_map_turn_objects(hop_edit(&editor->map), editor->objects, turn, pivot, pivot);
}

void hop_editor_turn(HopEditor *editor, HopTurn turn)
{
    gboolean holds_stamp = editor->tool <= HOP_TOOL_PICK || editor->tool == HOP_TOOL_TILE_OBJECT;
    g_autoptr(HopIds) layers = NULL;
    if (holds_stamp || !hop_editor_has_selection(editor)) {
        if (editor->stamp)
            hop_replace(&editor->stamp, hop_piece_turned(editor->stamp, turn));
        hop_editor_notify(editor, 0);
    } else if (begin_on_selection(editor, &layers)) {
        if (layers)
            hop_region_turn(editor, layers, turn);
        else
            turn_objects(editor, turn);
        hop_editor_commit(editor, turn < HOP_TURN_RIGHT ? _("Flip") : _("Turn"), NULL);
    }
}

gboolean hop_tool_nudge(HopEditor *editor, int dx, int dy, HopModifiers modifiers)
{
    g_autoptr(HopIds) layers = NULL;
    if (editor->tool <= HOP_TOOL_PICK || !begin_on_selection(editor, &layers))
        return FALSE;
    if (layers) { /* a key that repeats must not push cells off the map */
        HopRect box = hop_cells_bounds(editor->selection),
                area = hop_map_paintable_area(editor->map);
        if (hop_rect_contains(area, box.x + dx, box.y + dy) &&
            hop_rect_contains(area, box.x + box.width - 1 + dx, box.y + box.height - 1 + dy))
            hop_region_move(editor, layers, (HopCoord){box.x, box.y},
                            (HopCoord){box.x + dx, box.y + dy}, FALSE);
    } else {
        HopPoint step =
            modifiers & HOP_SHIFT ? hop_map_get_cell_step(editor->map) : (HopPoint){1, 1};
        hop_map_move_objects(editor->map, editor->objects, (HopPoint){dx * step.x, dy * step.y});
    }
    hop_editor_commit(editor, _("Move"), "nudge");
    return TRUE;
}
