/* The tools that make objects. A new object is selected, and the tool stays in hand. */
#include "edit/arrange.h"
#include "edit/brush.h"
#include "edit/gesture.h"
#include "edit/links.h"

#include <math.h>

static HopPoint snapped_at(const HopEditor *editor, HopPoint at)
{
    return hop_editor_snap(editor, hop_editor_position_at(editor, at));
}

static HopPoint on_canvas(const HopEditor *editor, HopPoint position)
{
    return hop_editor_from_layer(editor, hop_grid_project(editor->map, position));
}

static HopObject *add_object(HopEditor *editor, HopShapeKind shape, HopPoint position)
{
    HopMap *map = hop_edit(&editor->map);
    HopObject *object =
        hop_list_append(&hop_map_edit_layer(map, editor->layer)->objects, hop_object_new());
    HOP_SET(object, id, map->next_object_id++);
    HOP_SET(object, shape, shape);
    hop_object_move(object, position);
    hop_replace(&editor->objects, hop_ids_new(&object->id, 1));
    return object;
}

/* A click makes a box of one cell, or for text a line's worth. */
static HopArea get_box(const HopEditor *editor)
{
    const HopGesture *gesture = editor->gesture;
    HopPoint step = hop_map_get_cell_step(editor->map);
    if (!gesture->has_moved) {
        HopPoint at = hop_editor_position_at(editor, gesture->start);
        at = hop_editor_snap(editor, (HopPoint){at.x - step.x / 2, at.y - step.y / 2});
        return editor->tool == HOP_TOOL_TEXT ? (HopArea){at.x, at.y, 96, 24}
                                             : (HopArea){at.x, at.y, step.x, step.y};
    }
    HopPoint from = snapped_at(editor, gesture->start);
    HopPoint size = hop_point_subtract(snapped_at(editor, gesture->at), from);
    if (!hop_editor_snaps_to_grid(editor) || editor->options.snap == HOP_SNAP_FINE)
        step = (HopPoint){1, 1};
    size = (HopPoint){size.x ? size.x : step.x, size.y ? size.y : step.y};
    double side = MAX(fabs(size.x), fabs(size.y));
    if (gesture->modifiers & HOP_SHIFT)
        size = (HopPoint){copysign(side, size.x), copysign(side, size.y)};
    return hop_area_around((HopPoint[]){from, hop_point_add(from, size)}, 2);
}

static void move_box(HopEditor *editor)
{
    hop_editor_rewind(editor);
    HopArea box = get_box(editor);
    HopShapeKind shape = (HopShapeKind)(editor->tool - HOP_TOOL_RECTANGLE);
    HopObject *object = add_object(editor, shape, (HopPoint){box.x, box.y});
    HOP_SET(object, width, 1);
    HOP_SET(object, height, 1);
    hop_object_scale(editor->map, object, (HopPoint){box.width, box.height});
    if (shape == HOP_SHAPE_TEXT) {
        object->text = hop_text_new();
        HOP_SET_STRING(object->text, text, _("Text"));
        HOP_SET(object->text, wrap, TRUE);
    }
}

G_STATIC_ASSERT(HOP_TOOL_TEXT - HOP_TOOL_RECTANGLE == HOP_SHAPE_TEXT);

static void mark_box(HopEditor *editor, HopOverlay *overlay)
{
    HopArea box = get_box(editor);
    hop_overlay_say_size(overlay, box.width, box.height);
}

static void move_point(HopEditor *editor)
{
    hop_editor_rewind(editor);
    add_object(editor, HOP_SHAPE_POINT, snapped_at(editor, editor->gesture->at));
}

/* The stamp's objects, or else its first tile as an object. NULL if it has neither. */
static HopMap *dup_things(const HopEditor *editor)
{
    const HopMap *stamp = editor->stamp;
    if (!stamp || !hop_piece_count_layers(stamp, HOP_LAYER_TILES))
        return hop_ref(stamp);
    HOP_FOREACH (HopLayer, layer, stamp->layers) {
        HopRect bounds = hop_cells_bounds(layer->cells);
        for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
            HopCell cell = hop_cells_get(layer->cells, x, bounds.y);
            if (!cell)
                continue;
            /* An object turns by its rotation, and has only the two flips. */
            gboolean is_turned = cell & HOP_CELL_FLIP_D && stamp->orientation != HOP_HEXAGONAL;
            cell = is_turned ? hop_cell_turned(stamp, cell, HOP_TURN_LEFT) : cell;
            g_autoptr(HopObject) object = hop_object_new();
            HopPoint size = hop_map_tile_size(stamp, cell);
            HOP_SET(object, cell, cell & ~(HOP_CELL_FLIP_D | HOP_CELL_TURN_120));
            HOP_SET(object, width, size.x);
            HOP_SET(object, height, size.y);
            hop_object_rotate(object, is_turned ? 90 : 0);
            return hop_piece_of_object(stamp, object);
        }
    }
    return NULL;
}

/* The first of them goes under the pointer, with its position snapped. */
static HopIds *put_things(HopEditor *editor, const HopMap *things)
{
    HopMap *map = hop_edit(&editor->map);
    g_autoptr(HopMap) adopted = hop_piece_adopt(things, map);
    const HopLayer *layer = hop_list_get(adopted->layers, 0);
    const HopObject *first = layer ? hop_list_get(layer->objects, 0) : NULL;
    if (!first)
        return NULL;
    HopPoint position = {first->x, first->y};
    HopPoint by = hop_point_subtract(hop_editor_position_at(editor, editor->gesture->at),
                                     hop_object_get_centre(map, first));
    by = hop_point_subtract(hop_editor_snap(editor, hop_point_add(position, by)), position);
    return hop_piece_put_objects(adopted, map, editor->layer, by);
}

static void move_things(HopEditor *editor)
{
    hop_editor_rewind(editor);
    g_autoptr(HopMap) things = dup_things(editor);
    if (things)
        hop_replace(&editor->objects, put_things(editor, things));
}

static const HopDrag box_drag = {move_box, NULL, mark_box, "crosshair"};
static const HopDrag point_drag = {move_point, .cursor = "crosshair"};
static const HopDrag things_drag = {move_things};

gboolean hop_gesture_finish_draft(HopEditor *editor)
{
    GArray *draft = editor->gesture->draft;
    guint length = draft->len;
    if (!length)
        return FALSE;
    g_autofree HopPoint *points = g_array_steal(draft, NULL);
    if (length >= 2) {
        HopPoint position = points[0];
        for (guint i = 0; i < length; i++)
            points[i] = hop_point_subtract(points[i], position);
        gboolean is_closed = editor->tool == HOP_TOOL_POLYGON && length >= 3;
        hop_editor_begin(editor);
        hop_object_set_points(
            add_object(editor, is_closed ? HOP_SHAPE_POLYGON : HOP_SHAPE_POLYLINE, position),
            points, length);
        hop_editor_commit(editor, _("Add Object"), NULL);
    }
    hop_editor_notify(editor, HOP_CHANGED_POINTER);
    return TRUE;
}

static gboolean is_at_draft_point(const HopEditor *editor, guint index)
{
    HopPoint point = g_array_index(editor->gesture->draft, HopPoint, index),
             at = editor->gesture->at;
    HopPoint snapped = snapped_at(editor, at);
    return hop_editor_is_near(editor, on_canvas(editor, point), at) ||
           (snapped.x == point.x && snapped.y == point.y);
}

static void press_draft(HopEditor *editor)
{
    GArray *draft = editor->gesture->draft;
    gboolean closes =
        editor->tool == HOP_TOOL_POLYGON && draft->len >= 3 && is_at_draft_point(editor, 0);
    gboolean repeats = draft->len && is_at_draft_point(editor, draft->len - 1);
    if (closes || (repeats && draft->len > 1))
        hop_gesture_finish_draft(editor);
    else if (!repeats)
        g_array_append_vals(draft, (HopPoint[]){snapped_at(editor, editor->gesture->at)}, 1);
}

/* As with tiles, the right button picks or erases. */
static void press_to_pick(HopEditor *editor)
{
    int id = hop_editor_object_at(editor, editor->gesture->at);
    g_autoptr(HopIds) ids = hop_ids_new(&id, id != 0);
    if (ids && editor->options.right_erases && !(editor->gesture->modifiers & HOP_ALT)) {
        hop_map_remove_objects(hop_editor_begin(editor), ids);
        hop_editor_commit(editor, _("Delete"), NULL);
    } else if (ids) {
        g_autoptr(HopMap) piece = hop_piece_extract(editor->map, NULL, NULL, ids);
        hop_editor_set_stamp(editor, piece);
    }
}

static void press(HopEditor *editor)
{
    if (editor->gesture->pressed_with & (HOP_RIGHT_BUTTON | HOP_ALT)) {
        if (!hop_gesture_finish_draft(editor))
            press_to_pick(editor);
    } else if (!hop_editor_check_layer(editor, HOP_LAYER_OBJECTS)) {
        return;
    } else if (editor->tool == HOP_TOOL_POLYGON || editor->tool == HOP_TOOL_POLYLINE) {
        press_draft(editor);
    } else if (editor->tool == HOP_TOOL_TILE_OBJECT && !editor->stamp) {
        hop_editor_refuse(editor, _("Choose a tile in the palette first"));
    } else {
        hop_gesture_start(editor,
                          editor->tool == HOP_TOOL_TILE_OBJECT ? &things_drag
                          : editor->tool == HOP_TOOL_POINT     ? &point_drag
                                                               : &box_drag,
                          N_("Add Object"));
    }
}

static void mark_draft(HopEditor *editor, HopOverlay *overlay)
{
    const GArray *draft = editor->gesture->draft;
    HopPoint next = on_canvas(editor, snapped_at(editor, editor->gesture->at)), last = next;
    for (guint i = draft->len; i-- > 0;) {
        HopPoint point = on_canvas(editor, g_array_index(draft, HopPoint, i));
        hop_overlay_add_line(overlay, HOP_MARK_BAND, point, last);
        hop_overlay_add_handle(overlay, point, HOP_HANDLE_SQUARE);
        last = point;
    }
    if (editor->tool == HOP_TOOL_POLYGON && draft->len > 1)
        hop_overlay_add_line(overlay, HOP_MARK_GUIDE, next, last);
    hop_overlay_add_handle(overlay, next, HOP_HANDLE_ROUND);
}

static void hover(HopEditor *editor, HopOverlay *overlay)
{
    HopPlacedLayer placed = hop_map_get_placed(editor->map, editor->layer);
    if (!hop_layer_is_open(&placed)) {
        overlay->cursor = "not-allowed";
    } else if (editor->tool == HOP_TOOL_TILE_OBJECT) {
        g_autoptr(HopMap) things = dup_things(editor);
        HopEditor ghost = hop_ghost_begin(editor);
        if (things)
            hop_unref(put_things(&ghost, things));
        hop_ghost_finish(&ghost, overlay);
    } else {
        overlay->cursor = "crosshair";
        mark_draft(editor, overlay);
    }
}

const HopToolKind hop_create_tool = {press, hover};
