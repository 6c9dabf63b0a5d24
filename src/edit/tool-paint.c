/* Brush, terrain, eraser, fill, shape, line and pick. */
#include "edit/brush.h"
#include "edit/gesture.h"
#include "edit/paint.h"
#include "edit/region.h"
#include "edit/terrain.h"

#include <math.h>

/* A shape of more cells than this is only outlined until the drag ends, and so is a stamp. */
#define MAX_LIVE_CELLS (256 * 256)

static void add_step(GArray *cells, HopCoord cell)
{
    if (!cells->len ||
        memcmp(&cell, &g_array_index(cells, HopCoord, cells->len - 1), sizeof cell) != 0)
        g_array_append_val(cells, cell);
}

/* The cells of a line. A `joined` one has no diagonal steps, which would break a terrain. */
static GArray *trace(const HopMap *map, HopCoord from, HopCoord to, gboolean joined)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(HopCoord));
    gboolean is_staggered = hop_map_is_staggered(map);
    int steps = MAX(ABS(to.x - from.x), ABS(to.y - from.y)) * (is_staggered ? 3 : 1);
    HopPoint a = hop_grid_centre(map, from.x, from.y), b = hop_grid_centre(map, to.x, to.y);
    add_step(cells, from);
    for (int i = 1; i <= steps; i++) {
        double part = (double)i / steps;
        /* A little off the centres, so that a line along an edge keeps to one side of it. */
        HopCoord cell = hop_grid_cell_at(
            map, (HopPoint){a.x + (b.x - a.x) * part + 0.011, a.y + (b.y - a.y) * part + 0.017});
        if (joined && !is_staggered)
            add_step(cells, (HopCoord){cell.x, g_array_index(cells, HopCoord, cells->len - 1).y});
        add_step(cells, cell);
    }
    return cells;
}

static HopRect dab_at(const HopEditor *editor, HopCoord cell)
{
    int size = hop_tools[editor->tool].options & HOP_OPTION_SIZE ? editor->options.size : 1;
    return (HopRect){cell.x - (size - 1) / 2, cell.y - (size - 1) / 2, size, size};
}

static HopCells *mask_of_line(const HopEditor *editor, HopCoord from, HopCoord to)
{
    g_autoptr(GArray) cells = trace(editor->map, from, to, editor->uses_terrain);
    HopRect area = hop_paint_widen(editor, hop_map_paintable_area(editor->map));
    HopCells *mask = NULL;
    for (guint i = 0; i < cells->len; i++)
        hop_cells_fill(
            &mask, hop_rect_intersect(dab_at(editor, g_array_index(cells, HopCoord, i)), area), 1);
    return mask;
}

static HopCoord stamp_corner(const HopEditor *editor, HopCoord cell)
{
    return (HopCoord){cell.x - editor->stamp->width / 2, cell.y - editor->stamp->height / 2};
}

/* Stamps go side by side from the stroke's first, rather than smearing over each other. */
static void stamp_line(HopEditor *editor, HopCoord from, HopCoord to, gboolean starts)
{
    HopGesture *gesture = editor->gesture;
    int width = MAX(editor->stamp->width, 1), height = MAX(editor->stamp->height, 1);
    if (starts) {
        gesture->placed = from;
        hop_paint_stamp(editor, stamp_corner(editor, from), TRUE);
    }
    g_autoptr(GArray) cells = trace(editor->map, from, to, FALSE);
    for (guint i = 0; i < cells->len; i++) {
        HopCoord cell = g_array_index(cells, HopCoord, i), *placed = &gesture->placed;
        double across = (double)(cell.x - placed->x) / width,
               down = (double)(cell.y - placed->y) / height;
        if (fabs(across) < 1 && fabs(down) < 1)
            continue;
        placed->x += (int)lround(across) * width;
        placed->y += (int)lround(down) * height;
        hop_paint_stamp(editor, stamp_corner(editor, *placed), FALSE);
    }
}

static void paint_line(HopEditor *editor, HopCoord from, HopCoord to, gboolean starts)
{
    if (!hop_paint_is_by_cell(editor)) {
        stamp_line(editor, from, to, starts);
        return;
    }
    g_autoptr(HopCells) mask = mask_of_line(editor, from, to);
    hop_paint_mask(editor, mask, from, editor->gesture->seed);
}

static void move_stroke(HopEditor *editor)
{
    HopGesture *gesture = editor->gesture;
    HopCoord to = hop_paint_aim(editor, gesture->at);
    paint_line(editor, gesture->last, to, !gesture->has_stroke);
    gesture->last = to;
    gesture->has_stroke = TRUE;
}

static void move_eraser(HopEditor *editor)
{
    HopGesture *gesture = editor->gesture;
    HopCoord to = hop_editor_cell_at(editor, gesture->at);
    g_autoptr(HopCells) mask = mask_of_line(editor, gesture->last, to);
    g_autoptr(HopIds) layers = hop_editor_dup_targets(editor);
    hop_paint_erase(editor, layers, mask);
    gesture->last = to;
    gesture->has_stroke = TRUE;
}

/* The far end of a line or a shape. */
static HopCoord find_end(const HopEditor *editor)
{
    const HopGesture *gesture = editor->gesture;
    HopCoord from = gesture->first, to = hop_paint_aim(editor, gesture->at);
    if (!(gesture->modifiers & HOP_SHIFT))
        return to;
    int dx = to.x - from.x, dy = to.y - from.y, length = MAX(ABS(dx), ABS(dy));
    if (editor->tool == HOP_TOOL_LINE && 2 * MIN(ABS(dx), ABS(dy)) < length)
        return ABS(dx) > ABS(dy) ? (HopCoord){to.x, from.y} : (HopCoord){from.x, to.y};
    return (HopCoord){from.x + (dx < 0 ? -length : length), from.y + (dy < 0 ? -length : length)};
}

static void move_line(HopEditor *editor)
{
    hop_editor_rewind(editor);
    paint_line(editor, editor->gesture->first, find_end(editor), TRUE);
}

static HopRect get_shape_box(const HopEditor *editor)
{
    return hop_rect_of_cells(editor->gesture->first, find_end(editor));
}

static gboolean is_live(HopRect box)
{
    return (gint64)box.width * box.height <= MAX_LIVE_CELLS;
}

static void paint_shape(HopEditor *editor, HopRect box)
{
    HopRect area = hop_paint_widen(editor, hop_map_paintable_area(editor->map));
    area = hop_rect_intersect(area, box);
    if (!hop_editor_check_room(editor, (gint64)area.width * area.height))
        return;
    g_autoptr(HopCells) mask =
        hop_mask_of_shape(box, editor->options.ellipse, editor->options.outline, area);
    hop_paint_mask(editor, mask, (HopCoord){box.x, box.y}, editor->gesture->seed);
}

static void move_shape(HopEditor *editor)
{
    hop_editor_rewind(editor);
    if (is_live(get_shape_box(editor)))
        paint_shape(editor, get_shape_box(editor));
}

static void finish_shape(HopEditor *editor)
{
    if (!is_live(get_shape_box(editor)))
        paint_shape(editor, get_shape_box(editor));
}

static void fill(HopEditor *editor)
{
    HopCoord start = hop_paint_aim(editor, editor->gesture->at);
    gboolean everywhere =
        !!editor->options.everywhere != !!(editor->gesture->modifiers & HOP_SHIFT);
    g_autoptr(HopCells) within =
        hop_paint_dup_within(editor, hop_editor_get_flood_area(editor, start));
    const HopCells *cells = hop_editor_get_layer(editor)->cells;
    g_autoptr(HopCells) mask =
        editor->uses_terrain
            ? hop_terrain_flood(editor->map, cells, editor->terrain, within, start, everywhere)
        : everywhere ? hop_mask_of_same(within, start, hop_source_of_cells, cells)
                     : hop_mask_flood(editor->map, within, start, hop_source_of_cells, cells);
    hop_editor_begin(editor);
    hop_paint_mask(editor, mask, start, editor->gesture->seed);
    hop_editor_commit(editor, everywhere ? _("Replace Tile") : _("Fill"), NULL);
}

/* The current layer's tile, or else the topmost that shows there. */
static HopCell find_shown_tile(const HopEditor *editor)
{
    HopCell shown = 0;
    HOP_FOREACH_LAYER (placed, editor->map) {
        HopPoint at =
            hop_point_subtract(editor->gesture->start, hop_editor_place_layer(editor, placed));
        HopCoord cell = hop_grid_cell_at(editor->map, at);
        HopCell tile = hop_cells_get(placed->layer->cells, cell.x, cell.y);
        if (tile && placed->layer->id == editor->layer)
            return tile;
        shown = tile && placed->visible ? tile : shown;
    }
    return shown;
}

static void finish_pick(HopEditor *editor)
{
    HopRect area = hop_gesture_get_band(editor);
    if (hop_rect_is_empty(area) || !hop_editor_check_room(editor, (gint64)area.width * area.height))
        return;
    g_autoptr(HopCells) mask = hop_mask_of_rect(area);
    g_autoptr(HopMap) piece = hop_region_copy(editor, mask);
    HopCell tile = area.width == 1 && area.height == 1 ? find_shown_tile(editor) : 0;
    HopTerrain terrain;
    if (tile && editor->uses_terrain && hop_terrain_of_cell(editor->map, tile, &terrain)) {
        hop_editor_set_terrain(editor, terrain);
        return;
    }
    if (tile && !piece->layers)
        hop_replace(&piece, hop_piece_of_cells(editor->map, &tile, 1, 1));
    if (piece->layers)
        hop_editor_set_stamp(editor, piece);
    else
        hop_editor_set_tool(editor, HOP_TOOL_ERASER);
}

/* On corners, the cells that change are those all round them. */
static void mark_cells(HopEditor *editor, HopOverlay *overlay, HopMark mark, HopRect area)
{
    if (hop_paint_is_on_corners(editor) && !hop_map_is_staggered(editor->map))
        area = (HopRect){area.x - 1, area.y - 1, area.width + 1, area.height + 1};
    hop_overlay_add_cells(overlay, mark, editor, area);
}

static void mark_shape(HopEditor *editor, HopOverlay *overlay)
{
    HopRect box = get_shape_box(editor);
    if (editor->tool == HOP_TOOL_SHAPE)
        mark_cells(editor, overlay, HOP_MARK_BAND, box);
    hop_overlay_say_size(overlay, box.width, box.height);
}

static void mark_brush(HopEditor *editor, HopOverlay *overlay)
{
    HopCoord cell = hop_paint_aim(editor, editor->gesture->at), corner = cell;
    HopRect area = dab_at(editor, cell);
    gboolean stamps = editor->tool == HOP_TOOL_BRUSH || editor->tool == HOP_TOOL_LINE;
    if (stamps && !hop_paint_is_by_cell(editor)) {
        corner = stamp_corner(editor, cell);
        area = (HopRect){corner.x, corner.y, editor->stamp->width, editor->stamp->height};
    }
    mark_cells(editor, overlay, HOP_MARK_HOVER, area);
}

static const HopDrag stroke_drag = {move_stroke, NULL, mark_brush};
static const HopDrag eraser_drag = {move_eraser, NULL, mark_brush};
static const HopDrag line_drag = {move_line, NULL, mark_shape};
static const HopDrag shape_drag = {move_shape, finish_shape, mark_shape};
const HopDrag hop_pick_drag = {NULL, finish_pick, hop_gesture_mark_band, "crosshair"};

static gboolean continues_line(const HopEditor *editor)
{
    return editor->tool <= HOP_TOOL_ERASER && editor->gesture->has_stroke &&
           editor->gesture->modifiers & HOP_SHIFT;
}

static void start_stroke(HopEditor *editor, const HopDrag *drag, const char *label)
{
    HopGesture *gesture = editor->gesture;
    if (!continues_line(editor)) {
        gesture->last = gesture->first;
        gesture->has_stroke = FALSE;
    }
    hop_gesture_start(editor, drag, label);
}

static void press(HopEditor *editor)
{
    HopGesture *gesture = editor->gesture;
    gboolean right = !!(gesture->pressed_with & HOP_RIGHT_BUTTON);
    if (gesture->modifiers & HOP_ALT ||
        (right ? !editor->options.right_erases : editor->tool == HOP_TOOL_PICK)) {
        hop_gesture_start(editor, &hop_pick_drag, NULL);
        return;
    }
    if (right || editor->tool == HOP_TOOL_ERASER) {
        g_autoptr(HopIds) layers = hop_editor_dup_targets(editor);
        if (layers)
            start_stroke(editor, &eraser_drag, N_("Erase"));
        return;
    }
    if (!hop_paint_check(editor))
        return;
    if (editor->selection && editor->tool != HOP_TOOL_SHAPE && editor->tool != HOP_TOOL_LINE &&
        !hop_cells_get(editor->selection, gesture->first.x, gesture->first.y))
        hop_editor_refuse(editor, _("Painting stays inside the selection. Escape drops it."));
    gesture->first = hop_paint_aim(editor, gesture->at);
    gesture->seed++;
    if (editor->tool == HOP_TOOL_FILL)
        fill(editor);
    else if (editor->tool == HOP_TOOL_SHAPE)
        hop_gesture_start(editor, &shape_drag, N_("Paint Shape"));
    else if (editor->tool == HOP_TOOL_LINE)
        hop_gesture_start(editor, &line_drag, N_("Paint Line"));
    else
        start_stroke(editor, &stroke_drag, N_("Paint"));
}

/* Leaves of a terrain's ghost only the cells that would change. */
static const HopCell *source_of_change(int column, int row, HopCell *buffer, gconstpointer data)
{
    const HopCells *const *stores = data;
    const HopCell *old = hop_source_of_cells(column, row, buffer, stores[0]);
    const HopCell *new = hop_source_of_cells(column, row, buffer, stores[1]);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++)
        buffer[i] = new[i] == old[i] ? 0 : new[i];
    return buffer;
}

static void keep_changes(HopCells **cells, const HopCells *old)
{
    g_autoptr(HopCells) new = g_steal_pointer(cells), cover = NULL;
    for (HopChunkIter at = {new}; hop_chunk_iter_next(&at);)
        if (at.chunk != hop_cells_get_chunk(old, at.column, at.row))
            hop_mask_cover(&cover, hop_chunk_area(at.column, at.row));
    hop_cells_paint(cells, cover, source_of_change, (const HopCells *[]){old, new});
}

static void add_ghost(HopEditor *editor, HopOverlay *overlay)
{
    const HopCells *cells = hop_editor_get_layer(editor)->cells;
    HopEditor ghost = hop_ghost_begin(editor);
    HopGesture gesture = *editor->gesture;
    ghost.gesture = &gesture;
    gesture.seed++;
    if (editor->uses_terrain)
        hop_map_edit_layer(ghost.map, editor->layer)->cells = hop_ref(cells);
    HopCoord cell = hop_paint_aim(editor, gesture.at);
    if (editor->tool == HOP_TOOL_FILL || editor->tool == HOP_TOOL_SHAPE) {
        g_autoptr(HopCells) mask = hop_mask_of_rect(dab_at(editor, cell));
        hop_paint_mask(&ghost, mask, cell, gesture.seed);
    } else {
        gboolean goes_on = continues_line(editor);
        paint_line(&ghost, goes_on ? gesture.last : cell, cell, !goes_on);
    }
    if (editor->uses_terrain)
        keep_changes(&hop_map_edit_layer(ghost.map, editor->layer)->cells, cells);
    hop_ghost_finish(&ghost, overlay);
}

static void hover(HopEditor *editor, HopOverlay *overlay)
{
    HopCoord cell = hop_editor_cell_at(editor, editor->gesture->at);
    if (editor->tool == HOP_TOOL_PICK || editor->gesture->modifiers & HOP_ALT) {
        hop_overlay_add_cells(overlay, HOP_MARK_HOVER, editor, hop_rect_of_cells(cell, cell));
        overlay->cursor = "crosshair";
        return;
    }
    mark_brush(editor, overlay);
    HopPlacedLayer placed = hop_map_get_placed(editor->map, editor->layer);
    if (!placed.layer || placed.layer->kind != HOP_LAYER_TILES || !hop_layer_is_open(&placed))
        overlay->cursor = "not-allowed";
    else if (editor->tool != HOP_TOOL_ERASER &&
             (editor->uses_terrain || (editor->stamp && is_live(hop_map_used_area(editor->stamp)))))
        add_ghost(editor, overlay);
}

static void decorate(HopEditor *editor, HopOverlay *overlay)
{
    if (!editor->options.mirror_x && !editor->options.mirror_y)
        return;
    HopRect box = hop_paint_get_mirror(editor);
    HopPose pose = hop_editor_pose_cells(editor, box);
    HopArea area = pose.box;
    HopPoint middle = {area.x + area.width / 2, area.y + area.height / 2};
    if (editor->options.mirror_x)
        hop_overlay_add_line(overlay, HOP_MARK_GUIDE,
                             hop_pose_to_pixel(&pose, (HopPoint){middle.x, area.y}),
                             hop_pose_to_pixel(&pose, (HopPoint){middle.x, area.y + area.height}));
    if (editor->options.mirror_y)
        hop_overlay_add_line(overlay, HOP_MARK_GUIDE,
                             hop_pose_to_pixel(&pose, (HopPoint){area.x, middle.y}),
                             hop_pose_to_pixel(&pose, (HopPoint){area.x + area.width, middle.y}));
}

const HopToolKind hop_paint_tool = {press, hover, decorate};
