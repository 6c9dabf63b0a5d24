#include "edit/gesture.h"
#include "edit/objects.h"
#include "edit/paint.h"
#include "edit/selection.h"

#include <math.h>

#define SLIP 4 /* on the screen: a press that moves less is a click */
#define MAX_BRUSH_SIZE 64

#define TILES TRUE, FALSE
#define OBJECTS FALSE, TRUE
#define PAINTS (HOP_OPTION_STAMP | HOP_OPTION_MIRROR)

/* clang-format off */
const HopToolInfo hop_tools[HOP_N_TOOLS] = {
    {"brush", N_("Brush"), N_("Shift+click draws a line. Right-click or right-drag picks tiles."),
     "hop-brush-symbolic", 'b', TILES, PAINTS | HOP_OPTION_SIZE},
    {"terrain", N_("Terrain"), N_("Edges and corners follow by themselves."),
     "hop-terrain-symbolic", 't', TILES, HOP_OPTION_MIRROR | HOP_OPTION_SIZE},
    {"eraser", N_("Eraser"), N_("Shift+click erases a line."),
     "hop-eraser-symbolic", 'e', TILES, HOP_OPTION_MIRROR | HOP_OPTION_SIZE | HOP_OPTION_ALL_LAYERS},
    {"fill", N_("Fill"), N_("Shift+click replaces the tile everywhere."),
     "hop-fill-symbolic", 'f', TILES, PAINTS | HOP_OPTION_EVERYWHERE},
    {"shape", N_("Shape"), N_("Drag a rectangle or an ellipse. Shift keeps its sides equal."),
     "hop-shape-symbolic", 'p', TILES, PAINTS | HOP_OPTION_SHAPE},
    {"line", N_("Line"), N_("Shift keeps the line level, upright or diagonal."),
     "hop-line-symbolic", 'l', TILES, PAINTS | HOP_OPTION_SIZE},
    {"pick", N_("Pick"), N_("Click a tile or drag over several to paint with them."),
     "hop-picker-symbolic", 'i', TILES, HOP_OPTION_ALL_LAYERS},
    {"select", N_("Select"), N_("Shift adds and Ctrl subtracts. Drag the selection to move it."),
     "hop-select-symbolic", 'r', TILES, HOP_OPTION_ALL_LAYERS},
    {"wand", N_("Wand"), N_("Selects joined cells with the same tile."),
     "hop-wand-symbolic", 'w', TILES, HOP_OPTION_ALL_LAYERS},
    {"same-tile", N_("Same Tile"), N_("Selects every cell with the same tile."),
     "hop-same-tile-symbolic", 's', TILES, HOP_OPTION_ALL_LAYERS},
    {"object-select", N_("Select Objects"), N_("Shift adds. Alt+drag copies. Ctrl toggles snapping."),
     "hop-object-select-symbolic", 's', OBJECTS, HOP_OPTION_SNAP},
    {"object-points", N_("Edit Points"), N_("Drag a point, or the middle of an edge for a new one."),
     "hop-object-points-symbolic", 'o', OBJECTS, HOP_OPTION_SNAP},
    {"tile-object", N_("Place"), N_("Places the tile or thing chosen in the palette."),
     "hop-tile-object-symbolic", 't', OBJECTS, HOP_OPTION_SNAP},
    {"rectangle", N_("Rectangle"), N_("Drag, or click for one cell. Shift keeps its sides equal."),
     "hop-rectangle-symbolic", 'r', OBJECTS, HOP_OPTION_SNAP},
    {"ellipse", N_("Ellipse"), N_("Drag, or click for one cell. Shift keeps its sides equal."),
     "hop-ellipse-symbolic", 'c', OBJECTS, HOP_OPTION_SNAP},
    {"capsule", N_("Capsule"), N_("Drag, or click for one cell. Shift keeps its sides equal."),
     "hop-capsule-symbolic", 'C', OBJECTS, HOP_OPTION_SNAP},
    {"point", N_("Point"), N_("Click to place a point."),
     "hop-point-symbolic", 'i', OBJECTS, HOP_OPTION_SNAP},
    {"polygon", N_("Polygon"), N_("Click each corner, then the first one or Enter."),
     "hop-polygon-symbolic", 'p', OBJECTS, HOP_OPTION_SNAP},
    {"polyline", N_("Path"), N_("Click each point, then the last one again or Enter."),
     "hop-polyline-symbolic", 'l', OBJECTS, HOP_OPTION_SNAP},
    {"text", N_("Text"), N_("Click or drag a box, then type the text in the inspector."),
     "hop-text-symbolic", 'e', OBJECTS, HOP_OPTION_SNAP},
    {"resize", N_("Resize Map"), N_("Drag an edge or a corner of the map."),
     "hop-resize-symbolic", 'm', TRUE, TRUE},
};
/* clang-format on */

const HopToolKind *hop_editor_get_tool_kind(const HopEditor *editor)
{
    HopTool tool = editor->tool;
    return tool <= HOP_TOOL_PICK            ? &hop_paint_tool
           : tool <= HOP_TOOL_SAME_TILE     ? &hop_select_tool
           : tool == HOP_TOOL_OBJECT_SELECT ? &hop_object_tool
           : tool == HOP_TOOL_OBJECT_POINTS ? &hop_points_tool
           : tool == HOP_TOOL_RESIZE        ? &hop_resize_tool
                                            : &hop_create_tool;
}

gboolean hop_editor_offers_tool(const HopEditor *editor, HopTool tool)
{
    return hop_editor_is_on_objects(editor) ? hop_tools[tool].for_objects
                                            : hop_tools[tool].for_tiles;
}

/* The last one used of this kind, else the topmost, open ones first; or 0. */
static int find_layer_for(const HopEditor *editor, HopLayerKind kind)
{
    int best = 0, best_score = 0;
    HOP_FOREACH_LAYER (placed, editor->map) {
        int score = 2 * hop_layer_is_open(placed) +
                    (placed->layer->id == editor->gesture->last_layers[kind]);
        if (placed->layer->kind == kind && score >= best_score)
            best = placed->layer->id, best_score = score;
    }
    return best;
}

void hop_editor_set_tool(HopEditor *editor, HopTool tool)
{
    hop_editor_settle(editor);
    const HopLayer *layer = hop_editor_get_layer(editor);
    HopLayerKind kind = hop_tools[tool].for_tiles ? HOP_LAYER_TILES : HOP_LAYER_OBJECTS;
    int id = tool == HOP_TOOL_RESIZE || (layer && layer->kind == kind)
                 ? 0
                 : find_layer_for(editor, kind);
    if (tool == HOP_TOOL_TERRAIN && !editor->terrain.color) {
        hop_editor_refuse(editor, _("No tileset has a terrain yet: make one in the palette"));
    } else if (!id && !hop_editor_offers_tool(editor, tool)) {
        hop_editor_check_layer(editor, kind);
    } else {
        editor->layer = id ? id : editor->layer;
        editor->tool = tool;
        if (tool == HOP_TOOL_BRUSH || tool == HOP_TOOL_TERRAIN)
            editor->uses_terrain = tool == HOP_TOOL_TERRAIN;
        hop_editor_repair(editor);
    }
    hop_editor_notify(editor, HOP_CHANGED_TOOL);
}

void hop_editor_set_options(HopEditor *editor, HopToolOptions options)
{
    options.size = CLAMP(options.size, 1, MAX_BRUSH_SIZE);
    if (memcmp(&options, &editor->options, sizeof options) == 0)
        return;
    editor->options = options;
    hop_editor_notify(editor, HOP_CHANGED_TOOL);
}

HopCombine hop_gesture_get_combine(const HopGesture *gesture)
{
    gboolean adds = !!(gesture->pressed_with & HOP_SHIFT);
    if (gesture->pressed_with & HOP_CONTROL)
        return adds ? HOP_INTERSECT : HOP_SUBTRACT;
    return adds ? HOP_ADD : HOP_REPLACE;
}

void hop_gesture_start(HopEditor *editor, const HopDrag *drag, const char *label)
{
    if (label)
        hop_editor_begin(editor);
    editor->gesture->label = label;
    editor->gesture->drag = drag;
    if (drag->move)
        drag->move(editor);
}

static void end_drag(HopEditor *editor)
{
    const HopDrag *drag = g_steal_pointer(&editor->gesture->drag);
    const char *label = editor->gesture->label;
    if (drag && drag->finish)
        drag->finish(editor);
    if (drag && label)
        hop_editor_commit(editor, _(label), NULL);
}

void hop_gesture_finish(HopEditor *editor)
{
    end_drag(editor);
    hop_gesture_finish_draft(editor);
}

static void track(HopGesture *gesture, HopPoint at, HopModifiers modifiers)
{
    gesture->is_over_canvas = TRUE;
    gesture->at = (HopPoint){CLAMP(at.x, -HOP_MAX_REAL, HOP_MAX_REAL),
                             CLAMP(at.y, -HOP_MAX_REAL, HOP_MAX_REAL)};
    gesture->modifiers = modifiers & (HOP_SHIFT | HOP_CONTROL | HOP_ALT);
}

void hop_tool_press(HopEditor *editor, HopPoint at, HopModifiers modifiers)
{
    HopGesture *gesture = editor->gesture;
    if (!gesture->draft->len)
        hop_editor_settle(editor);
    track(gesture, at, modifiers);
    gesture->start = gesture->at;
    gesture->first = hop_editor_cell_at(editor, gesture->at);
    gesture->pressed_with = modifiers;
    gesture->has_moved = FALSE;
    hop_editor_get_tool_kind(editor)->press(editor);
    hop_editor_notify(editor, HOP_CHANGED_POINTER);
}

/* A tool that works on cells has nothing to do until the pointer reaches another. */
static gboolean is_as_before(const HopEditor *editor, const HopGesture *before)
{
    const HopGesture *now = editor->gesture;
    if (!before->is_over_canvas || now->modifiers != before->modifiers ||
        now->has_moved != before->has_moved)
        return FALSE;
    if (editor->tool > HOP_TOOL_SAME_TILE)
        return now->at.x == before->at.x && now->at.y == before->at.y;
    HopCoord old[] = {hop_editor_cell_at(editor, before->at), hop_paint_aim(editor, before->at)};
    HopCoord new[] = {hop_editor_cell_at(editor, now->at), hop_paint_aim(editor, now->at)};
    return memcmp(old, new, sizeof old) == 0;
}

void hop_tool_move(HopEditor *editor, HopPoint at, HopModifiers modifiers)
{
    HopGesture *gesture = editor->gesture, before = *gesture;
    track(gesture, at, modifiers);
    gesture->has_moved |= hypot(at.x - gesture->start.x, at.y - gesture->start.y) >=
                          hop_editor_from_screen(editor, SLIP);
    if (is_as_before(editor, &before))
        return;
    if (gesture->drag && gesture->drag->move)
        gesture->drag->move(editor);
    hop_editor_notify(editor, HOP_CHANGED_POINTER);
}

void hop_tool_release(HopEditor *editor, HopPoint at, HopModifiers modifiers)
{
    hop_tool_move(editor, at, modifiers);
    end_drag(editor);
    hop_editor_notify(editor, HOP_CHANGED_POINTER);
}

void hop_tool_leave(HopEditor *editor)
{
    editor->gesture->is_over_canvas = FALSE;
    hop_editor_notify(editor, HOP_CHANGED_POINTER);
}

gboolean hop_tool_cancel(HopEditor *editor)
{
    if (editor->gesture->drag || editor->gesture->draft->len) {
        g_array_set_size(editor->gesture->draft, 0);
        hop_editor_cancel(editor);
        return TRUE;
    }
    gboolean had_selection = hop_editor_has_selection(editor);
    hop_editor_select_none(editor);
    return had_selection;
}

gboolean hop_tool_confirm(HopEditor *editor)
{
    return hop_gesture_finish_draft(editor);
}

gboolean hop_tool_is_dragging(const HopEditor *editor)
{
    return editor->gesture->drag != NULL;
}

int hop_tool_get_object(HopEditor *editor)
{
    return hop_editor_object_at(editor, editor->gesture->at);
}

gboolean hop_tool_get_cell(const HopEditor *editor, int *x, int *y)
{
    HopCoord cell = hop_editor_cell_at(editor, editor->gesture->at);
    *x = cell.x;
    *y = cell.y;
    return editor->gesture->is_over_canvas;
}
