/* Resizing the map by its edges. The map changes only when the drag ends, since moving its left or
 * top edge moves everything under the pointer. */
#include "edit/gesture.h"
#include "edit/resize.h"

#include <math.h>

static HopPose get_frame(const HopEditor *editor)
{
    return hop_map_pose_cells(editor->map, hop_map_used_area(editor->map));
}

static int side_along(double at, double length, double slack)
{
    if (fabs(at - length) <= slack && fabs(at - length) <= fabs(at))
        return 1;
    return fabs(at) <= slack ? -1 : 0;
}

/* All of an edge can be grabbed, since its handle may be out of view. */
static HopCoord find_side(const HopEditor *editor)
{
    HopPose frame = get_frame(editor);
    HopPoint at = hop_pose_from_pixel(&frame, editor->gesture->at);
    double slack = hop_editor_from_screen(editor, HOP_HANDLE_SIZE);
    HopPoint near = {slack / hypot(frame.across.x, frame.across.y),
                     slack / hypot(frame.down.x, frame.down.y)};
    if (at.x < -near.x || at.y < -near.y || at.x > frame.box.width + near.x ||
        at.y > frame.box.height + near.y)
        return (HopCoord){0};
    return (HopCoord){side_along(at.x, frame.box.width, near.x),
                      side_along(at.y, frame.box.height, near.y)};
}

static void drag_along(int side, double by, int *start, int *length)
{
    int size = (int)CLAMP(*length + side * round(by), 1, HOP_MAX_SIDE);
    *start = side < 0 ? *length - size : 0;
    *length = size;
}

static HopRect get_area(const HopEditor *editor)
{
    const HopGesture *gesture = editor->gesture;
    HopPose frame = get_frame(editor);
    HopPoint by = hop_point_subtract(hop_pose_from_pixel(&frame, gesture->at),
                                     hop_pose_from_pixel(&frame, gesture->start));
    HopRect area = hop_map_used_area(editor->map);
    drag_along(gesture->side.x, by.x, &area.x, &area.width);
    drag_along(gesture->side.y, by.y, &area.y, &area.height);
    return area;
}

static void finish(HopEditor *editor)
{
    hop_editor_resize(editor, get_area(editor));
}

const char *hop_resize_cursor(const HopPose *frame, HopCoord side)
{
    static const char *const names[] = {"ew-resize", "nwse-resize", "ns-resize", "nesw-resize"};
    HopPoint way =
        hop_point_subtract(hop_pose_to_pixel(frame, (HopPoint){side.x, side.y}), frame->origin);
    return names[lround(atan2(way.y, way.x) / G_PI_4) & 3];
}

static void mark(HopEditor *editor, HopOverlay *overlay)
{
    HopRect area = get_area(editor);
    HopPose frame = hop_map_pose_cells(editor->map, area);
    hop_overlay_add_box(overlay, HOP_MARK_BAND, &frame);
    hop_overlay_say_size(overlay, area.width, area.height);
    overlay->cursor = hop_resize_cursor(&frame, editor->gesture->side);
}

static const HopDrag edge_drag = {NULL, finish, mark};

static void press(HopEditor *editor)
{
    if (editor->map->infinite) {
        hop_editor_refuse(editor,
                          _("An infinite map has no edges: turn off Infinite in the Level menu"));
        return;
    }
    HopCoord side = editor->gesture->side = find_side(editor);
    if ((side.x || side.y) && !(editor->gesture->pressed_with & HOP_RIGHT_BUTTON))
        hop_gesture_start(editor, &edge_drag, NULL);
}

static void hover(HopEditor *editor, HopOverlay *overlay)
{
    if (editor->map->infinite)
        return;
    HopCoord side = find_side(editor);
    HopPose frame = get_frame(editor);
    if (side.x || side.y)
        overlay->cursor = hop_resize_cursor(&frame, side);
}

static void decorate(HopEditor *editor, HopOverlay *overlay)
{
    if (editor->map->infinite)
        return;
    HopPose frame = get_frame(editor);
    hop_overlay_add_box(overlay, HOP_MARK_GUIDE, &frame);
    for (int y = 0; y <= 2; y++)
        for (int x = 0; x <= 2; x += y == 1 ? 2 : 1)
            hop_overlay_add_handle(overlay,
                                   hop_pose_to_pixel(&frame, (HopPoint){frame.box.width * x / 2,
                                                                        frame.box.height * y / 2}),
                                   HOP_HANDLE_SQUARE);
}

const HopToolKind hop_resize_tool = {press, hover, decorate};
