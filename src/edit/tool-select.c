/* The tools that select cells, and dragging what they have selected. */
#include "edit/gesture.h"
#include "edit/region.h"
#include "edit/selection.h"

HopRect hop_gesture_get_band(const HopEditor *editor)
{
    HopCoord to = hop_editor_cell_at(editor, editor->gesture->at);
    return hop_rect_intersect(hop_rect_of_cells(editor->gesture->first, to),
                              hop_map_paintable_area(editor->map));
}

void hop_gesture_mark_band(HopEditor *editor, HopOverlay *overlay)
{
    HopRect band = hop_gesture_get_band(editor);
    hop_overlay_add_cells(overlay, HOP_MARK_BAND, editor, band);
    hop_overlay_say_size(overlay, band.width, band.height);
}

static void finish_band(HopEditor *editor)
{
    HopRect band = hop_gesture_get_band(editor);
    HopCombine how = hop_gesture_get_combine(editor->gesture);
    if (how == HOP_REPLACE && editor->selection && !editor->gesture->has_moved)
        band = (HopRect){0}; /* a click drops the selection */
    if (!hop_editor_check_room(editor, (gint64)band.width * band.height))
        return;
    g_autoptr(HopCells) mask = hop_mask_of_rect(band);
    hop_editor_select_cells(editor, mask, how);
}

static void select_alike(HopEditor *editor)
{
    const HopLayer *layer = hop_editor_get_layer(editor);
    const HopCells *cells = layer ? layer->cells : NULL;
    HopCoord start = editor->gesture->first;
    HopRect area = hop_editor_get_flood_area(editor, start);
    g_autoptr(HopCells) within = hop_mask_of_rect(area);
    g_autoptr(HopCells) mask =
        editor->tool == HOP_TOOL_WAND
            ? hop_mask_flood(editor->map, within, start, hop_source_of_cells, cells)
            : hop_mask_of_same(within, start, hop_source_of_cells, cells);
    if (hop_editor_check_room(editor, hop_cells_count_room(mask)))
        hop_editor_select_cells(editor, mask, hop_gesture_get_combine(editor->gesture));
}

static void move_cells(HopEditor *editor)
{
    HopGesture *gesture = editor->gesture;
    HopCoord to = hop_editor_cell_at(editor, gesture->at);
    hop_editor_rewind(editor);
    g_autoptr(HopIds) layers = hop_editor_dup_targets(editor);
    hop_region_move(editor, layers, gesture->first, to, !!(gesture->pressed_with & HOP_ALT));
}

static void mark_move(HopEditor *editor, HopOverlay *overlay)
{
    HopCoord from = editor->gesture->first, to = hop_editor_cell_at(editor, editor->gesture->at);
    overlay->status = g_strdup_printf("%+d, %+d", to.x - from.x, to.y - from.y);
}

static const HopDrag band_drag = {NULL, finish_band, hop_gesture_mark_band, "crosshair"};
static const HopDrag move_drag = {move_cells, NULL, mark_move, "grabbing"};

static gboolean would_move(const HopEditor *editor)
{
    HopCoord cell = hop_editor_cell_at(editor, editor->gesture->at);
    return hop_cells_get(editor->selection, cell.x, cell.y) &&
           !(editor->gesture->modifiers & (HOP_SHIFT | HOP_CONTROL));
}

static void press(HopEditor *editor)
{
    HopModifiers modifiers = editor->gesture->pressed_with;
    if (modifiers & HOP_RIGHT_BUTTON) {
        hop_editor_select_none(editor);
    } else if (would_move(editor)) {
        g_autoptr(HopIds) layers = hop_editor_dup_targets(editor);
        if (layers)
            hop_gesture_start(editor, &move_drag, modifiers & HOP_ALT ? N_("Copy") : N_("Move"));
    } else if (modifiers & HOP_ALT) {
        hop_gesture_start(editor, &hop_pick_drag, NULL);
    } else if (editor->tool == HOP_TOOL_SELECT) {
        hop_gesture_start(editor, &band_drag, NULL);
    } else {
        select_alike(editor);
    }
}

static void hover(HopEditor *editor, HopOverlay *overlay)
{
    HopCoord cell = hop_editor_cell_at(editor, editor->gesture->at);
    hop_overlay_add_cells(overlay, HOP_MARK_HOVER, editor, hop_rect_of_cells(cell, cell));
    overlay->cursor = would_move(editor) ? "grab" : "crosshair";
}

const HopToolKind hop_select_tool = {press, hover};
