#include "edit/gesture.h"
#include "edit/links.h"
#include "edit/objects.h"
#include "model/prefetch.h"

#include <math.h>

/* Past these, outlines would only be slow noise. */
#define MAX_OUTLINED_OBJECTS 2000
#define MAX_LINKS 2000
#define MAX_SEGMENTS 20000

#define ARROW_HEAD 10 /* on the screen */

static HopOverlay *new_overlay(void)
{
    HopOverlay *overlay = g_new0(HopOverlay, 1);
    for (HopMark mark = 0; mark < HOP_N_MARKS; mark++)
        overlay->lines[mark] = g_array_new(FALSE, FALSE, sizeof(HopSegment));
    overlay->handles = g_array_new(FALSE, FALSE, sizeof(HopHandle));
    overlay->cursor = "default";
    return overlay;
}

void hop_overlay_free(HopOverlay *overlay)
{
    for (HopMark mark = 0; mark < HOP_N_MARKS; mark++)
        g_array_unref(overlay->lines[mark]);
    g_array_unref(overlay->handles);
    hop_unref(overlay->ghost);
    g_free(overlay->status);
    g_free(overlay);
}

void hop_overlay_add_line(HopOverlay *overlay, HopMark mark, HopPoint from, HopPoint to)
{
    g_array_append_vals(overlay->lines[mark], &(HopSegment){from, to}, 1);
}

void hop_overlay_add_handle(HopOverlay *overlay, HopPoint at, HopHandleLook look)
{
    g_array_append_vals(overlay->handles, &(HopHandle){at, look}, 1);
}

void hop_overlay_add_box(HopOverlay *overlay, HopMark mark, const HopPose *pose)
{
    HopArea box = pose->box;
    HopPoint corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = hop_pose_to_pixel(pose, (HopPoint){box.x + (i == 1 || i == 2) * box.width,
                                                        box.y + (i >= 2) * box.height});
    for (int i = 0; i < 4; i++)
        hop_overlay_add_line(overlay, mark, corners[i], corners[(i + 1) % 4]);
}

void hop_overlay_say_size(HopOverlay *overlay, double width, double height)
{
    overlay->status = g_strdup_printf("%g × %g", width, height);
}

/* Traces `area`, looking at one cell in `stride` each way, and joins edges that are in line. */
static void trace_lattice(GArray *lines, const HopPose *pose, const HopCells *mask, HopRect area,
                          int stride)
{
    int columns = (area.width + stride - 1) / stride, rows = (area.height + stride - 1) / stride;
    g_autofree guint8 *above = g_new0(guint8, columns + 2), *here = g_new0(guint8, columns + 2);
    g_autofree int *since = g_new0(int, columns + 1); /* where each upright edge began, from 1 */
    for (int row = 0; row <= rows && lines->len <= MAX_SEGMENTS; row++) {
        int y = area.y + MIN(row * stride, area.height), start = -1;
        for (int i = 0; i < columns; i++)
            here[i + 1] = row < rows && hop_cells_get(mask, area.x + i * stride, y);
        for (int i = 0; i <= columns; i++) {
            gboolean is_level = here[i + 1] != above[i + 1], is_upright = here[i] != here[i + 1];
            if (is_level == (start >= 0) && is_upright == (since[i] > 0))
                continue;
            HopPoint at = {area.x + MIN(i * stride, area.width), y}, from[2];
            int count = 0;
            if (!is_level && start >= 0)
                from[count++] = (HopPoint){area.x + start * stride, y};
            if (!is_upright && since[i])
                from[count++] = (HopPoint){at.x, area.y + (since[i] - 1) * stride};
            while (count--)
                g_array_append_vals(lines,
                                    &(HopSegment){hop_pose_to_pixel(pose, from[count]),
                                                  hop_pose_to_pixel(pose, at)},
                                    1);
            start = !is_level ? -1 : start < 0 ? i : start;
            since[i] = !is_upright ? 0 : since[i] ? since[i] : row + 1;
        }
        memcpy(above, here, columns + 2);
    }
}

static void trace_cell(GArray *lines, const HopMap *map, const HopCells *mask, HopCoord cell,
                       HopPoint offset)
{
    HopCoord next[HOP_MAX_CORNERS];
    int count = hop_grid_neighbours(map, cell.x, cell.y, next), inside = 0;
    for (int i = 0; i < count; i++)
        inside += hop_cells_get(mask, next[i].x, next[i].y) != 0;
    if (inside == count)
        return;
    HopPoint corners[HOP_MAX_CORNERS], centre = hop_grid_centre(map, cell.x, cell.y);
    count = hop_grid_outline(map, cell.x, cell.y, corners);
    for (int i = 0; i < count; i++) {
        HopPoint a = corners[i], b = corners[(i + 1) % count];
        HopCoord beyond = hop_grid_cell_at(map, hop_point_subtract(hop_point_add(a, b), centre));
        if (!hop_cells_get(mask, beyond.x, beyond.y))
            g_array_append_vals(
                lines, &(HopSegment){hop_point_add(a, offset), hop_point_add(b, offset)}, 1);
    }
}

static void add_mask(HopOverlay *overlay, HopMark mark, const HopEditor *editor,
                     const HopCells *mask)
{
    const HopMap *map = editor->map;
    HopRect view = hop_rect_grow(hop_grid_cells_in(map, hop_editor_get_view(editor)), 2);
    HopRect area = hop_rect_intersect(view, hop_cells_bounds(mask));
    HopPose pose = hop_editor_pose_cells(editor, area);
    HopPoint offset = hop_editor_from_layer(editor, (HopPoint){0});
    GArray *lines = overlay->lines[mark];
    guint before = lines->len;
    /* Cells too small to see, or too many edges, are traced more coarsely. */
    int stride = (int)ceil(sqrt((double)area.width * area.height / (512 * 512)));
    for (; stride; stride *= 2) {
        g_array_set_size(lines, before);
        if (stride > 1 || !hop_map_is_staggered(map))
            trace_lattice(lines, &pose, mask, area, stride);
        else
            for (int y = area.y; y < area.y + area.height; y++)
                for (int x = area.x; x < area.x + area.width; x++)
                    if (hop_cells_get(mask, x, y))
                        trace_cell(lines, map, mask, (HopCoord){x, y}, offset);
        if (lines->len <= MAX_SEGMENTS)
            return;
    }
}

void hop_overlay_add_cells(HopOverlay *overlay, HopMark mark, const HopEditor *editor, HopRect area)
{
    if (hop_rect_is_empty(area))
        return;
    if (hop_map_is_staggered(editor->map) && (gint64)area.width * area.height <= MAX_SEGMENTS) {
        g_autoptr(HopCells) mask = hop_mask_of_rect(area);
        add_mask(overlay, mark, editor, mask);
    } else {
        HopPose pose = hop_editor_pose_cells(editor, area);
        hop_overlay_add_box(overlay, mark, &pose);
    }
}

void hop_overlay_add_object(HopOverlay *overlay, HopMark mark, const HopEditor *editor,
                            const HopObject *object, HopPoint offset)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopVec));
    HopOutline outline = hop_object_outline(editor->map, object, points);
    HopArea bounds =
        hop_area_move(hop_area_from_box(hop_outline_bounds(outline)), offset.x, offset.y);
    if (!bounds.width && !bounds.height) {
        HopPose pose = hop_pose_of_area(
            hop_area_grow(bounds, hop_editor_from_screen(editor, HOP_HANDLE_SIZE)));
        hop_overlay_add_box(overlay, mark, &pose);
        return;
    }
    for (int i = 0; i < hop_outline_n_edges(outline); i++)
        hop_overlay_add_line(
            overlay, mark, hop_point_add(hop_point_from_vec(outline.points[i]), offset),
            hop_point_add(hop_point_from_vec(hop_outline_edge_end(outline, i)), offset));
}

static gboolean is_in_view(const HopEditor *editor, HopArea area)
{
    return hop_box_overlaps(hop_area_to_box(hop_area_grow(area, 1)),
                            hop_camera_visible(&editor->camera));
}

static void add_selected_objects(HopEditor *editor, HopOverlay *overlay)
{
    int count = 0;
    HOP_FOREACH_LAYER (placed, editor->map) {
        HopPoint offset = hop_editor_place_layer(editor, placed);
        HOP_FOREACH (HopObject, object, editor->objects ? placed->layer->objects : NULL) {
            if (!hop_ids_contain(editor->objects, object->id) ||
                !is_in_view(editor, hop_area_move(hop_object_bounds(editor->map, object), offset.x,
                                                  offset.y)))
                continue;
            if (++count > MAX_OUTLINED_OBJECTS) {
                g_array_set_size(overlay->lines[HOP_MARK_SELECTION], 0);
                return;
            }
            hop_overlay_add_object(overlay, HOP_MARK_SELECTION, editor, object, offset);
        }
    }
}

static HopPoint find_link_end(const HopEditor *editor, const HopPlacedLayer *placed,
                              const HopObject *object)
{
    HopPose pose = hop_object_pose(editor->map, object);
    HopPoint own = {pose.box.x + pose.box.width / 2, pose.box.y + pose.box.height / 2};
    if (object->shape == HOP_SHAPE_POLYLINE && object->points && object->points->length)
        own = object->points->at[0];
    return hop_point_add(hop_pose_to_pixel(&pose, own), hop_editor_place_layer(editor, placed));
}

static void add_arrow(const HopEditor *editor, HopOverlay *overlay, HopPoint from, HopPoint to)
{
    double angle = atan2(from.y - to.y, from.x - to.x),
           head = hop_editor_from_screen(editor, ARROW_HEAD);
    hop_overlay_add_line(overlay, HOP_MARK_LINK, from, to);
    for (int side = -1; side <= 1; side += 2)
        hop_overlay_add_line(overlay, HOP_MARK_LINK, to,
                             (HopPoint){to.x + head * cos(angle + side * 0.45),
                                        to.y + head * sin(angle + side * 0.45)});
}

static void add_links(HopEditor *editor, HopOverlay *overlay)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(HopPoint));
    HOP_FOREACH_LAYER (placed, editor->map) {
        HOP_FOREACH (HopObject, object, placed->visible ? placed->layer->objects : NULL) {
            hop_prefetch_whole_object(placed->layer->objects, object_index);
            hop_properties_list_links(object->visible ? object->properties : NULL, targets);
            while (starts->len < targets->len)
                g_array_append_vals(starts, (HopPoint[]){find_link_end(editor, placed, object)}, 1);
        }
    }
    g_autoptr(HopIds) wanted = hop_ids_of_array(targets);
    if (!wanted)
        return;
    g_autofree HopPoint *ends = g_new(HopPoint, wanted->length);
    g_autofree gboolean *found = g_new0(gboolean, wanted->length);
    HOP_FOREACH_LAYER (placed, editor->map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            int place = hop_ids_find(wanted, object->id);
            if (place >= 0)
                ends[place] = find_link_end(editor, placed, object), found[place] = TRUE;
        }
    }
    for (guint i = 0, shown = 0; i < targets->len && shown < MAX_LINKS; i++) {
        int place = hop_ids_find(wanted, g_array_index(targets, int, i));
        if (!found[place])
            continue;
        HopPoint link[] = {g_array_index(starts, HopPoint, i), ends[place]};
        if (is_in_view(editor, hop_area_around(link, 2)))
            add_arrow(editor, overlay, link[0], link[1]), shown++;
    }
}

HopOverlay *hop_overlay_of_selection(HopEditor *editor)
{
    HopOverlay *overlay = new_overlay();
    if (hop_editor_is_on_objects(editor)) {
        add_links(editor, overlay);
        add_selected_objects(editor, overlay);
    } else if (editor->selection) {
        add_mask(overlay, HOP_MARK_SELECTION, editor, editor->selection);
    }
    const HopToolKind *kind = hop_editor_get_tool_kind(editor);
    if (kind->decorate)
        kind->decorate(editor, overlay);
    return overlay;
}

HopOverlay *hop_overlay_of_pointer(HopEditor *editor)
{
    HopOverlay *overlay = new_overlay();
    const HopGesture *gesture = editor->gesture;
    if (gesture->drag && gesture->drag->cursor)
        overlay->cursor = gesture->drag->cursor;
    if (gesture->drag && gesture->drag->mark)
        gesture->drag->mark(editor, overlay);
    if (!gesture->drag && (gesture->is_over_canvas || gesture->draft->len))
        hop_editor_get_tool_kind(editor)->hover(editor, overlay);
    return overlay;
}
