/* Selecting objects, and moving, resizing and rotating them. */
#include "edit/arrange.h"
#include "edit/gesture.h"
#include "edit/selection.h"
#include "model/error.h"

#include <math.h>

/* On the screen. Handles stand clear of the box, so that a small object can still be grabbed. */
#define HANDLE_GAP 7
#define ROTATOR_GAP 26
#define ROOM_FOR_SIDES 24

#define ANGLE_STEP 15

static const HopCoord rotator = {0, -2};

static HopPoint unit_lengths(const HopPose *frame)
{
    return (HopPoint){MAX(hypot(frame->across.x, frame->across.y), 1e-6),
                      MAX(hypot(frame->down.x, frame->down.y), 1e-6)};
}

static HopPoint point_on(HopArea box, HopCoord side)
{
    return (HopPoint){box.x + box.width * (side.x + 1) / 2,
                      box.y + box.height * (MAX(side.y, -1) + 1) / 2};
}

/* FALSE if the frame has no such handle. */
static gboolean place_handle(const HopEditor *editor, const HopPose *frame, HopCoord side,
                             HopPoint *at)
{
    HopPoint unit = unit_lengths(frame), own = point_on(frame->box, side);
    HopPoint size = {frame->box.width * unit.x, frame->box.height * unit.y};
    double room = hop_editor_from_screen(editor, ROOM_FOR_SIDES);
    gboolean rotates = side.y == rotator.y;
    double gap = hop_editor_from_screen(editor, rotates ? ROTATOR_GAP / 2.0 : HANDLE_GAP);
    *at = hop_pose_to_pixel(
        frame, (HopPoint){own.x + side.x * gap / unit.x, own.y + side.y * gap / unit.y});
    if (rotates || (side.x && side.y))
        return (size.x || size.y) && !(rotates && side.x);
    return side.x ? size.y >= room : side.y && size.x >= room;
}

static gboolean find_handle(HopEditor *editor, HopPose *frame, HopCoord *side)
{
    if (editor->tool != HOP_TOOL_OBJECT_SELECT || !hop_editor_get_frame(editor, frame))
        return FALSE;
    HopPoint at;
    for (side->y = 1; side->y >= rotator.y; side->y--)
        for (side->x = 1; side->x >= -1; side->x--)
            if (place_handle(editor, frame, *side, &at) &&
                hop_editor_is_near(editor, at, editor->gesture->at))
                return TRUE;
    return FALSE;
}

static void decorate(HopEditor *editor, HopOverlay *overlay)
{
    HopPose frame;
    if (!hop_editor_get_frame(editor, &frame))
        return;
    hop_overlay_add_box(overlay, HOP_MARK_GUIDE, &frame);
    HopPoint at;
    for (int y = 1; y >= rotator.y; y--)
        for (int x = -1; x <= 1; x++)
            if (place_handle(editor, &frame, (HopCoord){x, y}, &at))
                hop_overlay_add_handle(overlay, at,
                                       y == rotator.y ? HOP_HANDLE_ROUND : HOP_HANDLE_SQUARE);
}

/* The object that was grabbed snaps, and the rest keep their places beside it. */
static HopPoint get_distance(const HopEditor *editor)
{
    const HopGesture *gesture = editor->gesture;
    HopPoint by = hop_point_subtract(hop_editor_position_at(editor, gesture->at),
                                     hop_editor_position_at(editor, gesture->start));
    HopPoint snapped = hop_point_subtract(
        hop_editor_snap(editor, hop_point_add(gesture->grabbed, by)), gesture->grabbed);
    if (gesture->modifiers & HOP_SHIFT)
        *(fabs(by.x) < fabs(by.y) ? &snapped.x : &snapped.y) = 0;
    return snapped;
}

static void move_objects(HopEditor *editor)
{
    if (!editor->gesture->has_moved)
        return;
    hop_editor_rewind(editor);
    if (editor->gesture->pressed_with & HOP_ALT)
        hop_editor_copy_objects_in_place(editor);
    hop_map_move_objects(editor->map, editor->objects, get_distance(editor));
}

/* A click on one of several selects it alone, or with Ctrl takes it out. */
static void finish_move(HopEditor *editor)
{
    const HopGesture *gesture = editor->gesture;
    if (gesture->has_moved || !gesture->was_selected)
        return;
    g_autoptr(HopIds) one = hop_ids_new(&gesture->object, 1);
    hop_editor_select_objects(editor, one,
                              gesture->pressed_with & HOP_CONTROL ? HOP_SUBTRACT : HOP_REPLACE);
}

static void mark_move(HopEditor *editor, HopOverlay *overlay)
{
    HopPoint to = hop_point_add(editor->gesture->grabbed, get_distance(editor));
    if (editor->gesture->has_moved)
        /* Translators: x and y. Where fractions have a comma, put another mark between them. */
        overlay->status = g_strdup_printf(C_("place", "%g, %g"), to.x, to.y);
}

/* Scales along the frame's sides about `fixed`, in its space, then rotates about that. */
typedef struct {
    HopEditor *editor;
    HopPoint fixed, factor;
    double degrees;
    HopPoint offset; /* of the current layer */
} Change;

static void change_object(HopObject *object, gpointer data)
{
    const Change *change = data;
    const HopMap *map = change->editor->map;
    const HopPose *frame = &change->editor->gesture->frame;
    HopPoint centre =
        hop_point_add(hop_grid_project(map, hop_object_get_centre(map, object)), change->offset);
    HopPoint own = hop_point_subtract(hop_pose_from_pixel(frame, centre), change->fixed),
             factor = change->factor;
    own = hop_point_add(change->fixed, (HopPoint){own.x * factor.x, own.y * factor.y});
    HopPoint pivot = hop_pose_to_pixel(frame, change->fixed);
    HopPoint arm = hop_point_subtract(hop_pose_to_pixel(frame, own), pivot);
    double angle = change->degrees * G_PI / 180;
    arm = (HopPoint){arm.x * cos(angle) - arm.y * sin(angle),
                     arm.x * sin(angle) + arm.y * cos(angle)};

    gboolean lies_across =
        change->editor->objects->length > 1 && fabs(remainder(object->rotation, 180)) > 45;
    hop_object_scale(map, object, lies_across ? (HopPoint){factor.y, factor.x} : factor);
    hop_object_rotate(object, change->degrees);
    centre = hop_point_subtract(hop_point_add(pivot, arm), change->offset);
    hop_object_centre_on(map, object, hop_grid_unproject(map, centre));
}

static void apply(HopEditor *editor, HopPoint fixed, HopPoint factor, double degrees)
{
    if (!editor->gesture->has_moved)
        return;
    hop_editor_rewind(editor);
    Change change = {editor, fixed, factor, degrees, hop_editor_from_layer(editor, (HopPoint){0})};
    hop_editor_change_objects(editor, change_object, &change);
}

static double stretch(int side, double fixed, double to, double size, double least)
{
    return side && size ? MAX(side * (to - fixed), MIN(least, fabs(size))) / fabs(size) : 1;
}

static HopPoint get_factor(const HopEditor *editor)
{
    const HopGesture *gesture = editor->gesture;
    const HopPose *frame = &gesture->frame;
    HopCoord side = gesture->side;
    HopPoint fixed = point_on(frame->box, (HopCoord){-side.x, -side.y});
    HopPoint at = hop_point_add(hop_pose_to_pixel(frame, point_on(frame->box, side)),
                                hop_point_subtract(gesture->at, gesture->start));
    at = hop_grid_project(editor->map, hop_editor_snap(editor, hop_editor_position_at(editor, at)));
    at = hop_pose_from_pixel(frame, hop_editor_from_layer(editor, at));
    gboolean by_cells = hop_editor_snaps_to_grid(editor) && editor->options.snap != HOP_SNAP_FINE;
    HopPoint least = by_cells ? hop_map_get_cell_step(editor->map) : (HopPoint){1, 1};
    HopPoint factor = {stretch(side.x, fixed.x, at.x, frame->box.width, least.x),
                       stretch(side.y, fixed.y, at.y, frame->box.height, least.y)};
    if (gesture->modifiers & HOP_SHIFT)
        factor.x = factor.y = !side.y ? factor.x : !side.x ? factor.y : MAX(factor.x, factor.y);
    return factor;
}

static void resize_objects(HopEditor *editor)
{
    HopCoord opposite = {-editor->gesture->side.x, -editor->gesture->side.y};
    apply(editor, point_on(editor->gesture->frame.box, opposite), get_factor(editor), 0);
}

static void mark_resize(HopEditor *editor, HopOverlay *overlay)
{
    const HopGesture *gesture = editor->gesture;
    HopPoint factor = get_factor(editor);
    hop_overlay_say_size(overlay, gesture->frame.box.width * factor.x,
                         gesture->frame.box.height * factor.y);
    overlay->cursor = hop_resize_cursor(&gesture->frame, gesture->side);
}

static double get_angle(const HopEditor *editor)
{
    const HopGesture *gesture = editor->gesture;
    HopPoint pivot =
        hop_pose_to_pixel(&gesture->frame, point_on(gesture->frame.box, (HopCoord){0}));
    HopPoint from = hop_point_subtract(gesture->start, pivot),
             to = hop_point_subtract(gesture->at, pivot);
    double degrees = remainder((atan2(to.y, to.x) - atan2(from.y, from.x)) * 180 / G_PI, 360);
    double step = hop_editor_snaps_to_grid(editor) ? ANGLE_STEP : 1;
    return round(degrees / step) * step + 0.0;
}

static void rotate_objects(HopEditor *editor)
{
    apply(editor, point_on(editor->gesture->frame.box, (HopCoord){0}), (HopPoint){1, 1},
          get_angle(editor));
}

static void mark_rotation(HopEditor *editor, HopOverlay *overlay)
{
    overlay->status = g_strdup_printf("%+g°", get_angle(editor));
}

static HopArea get_band(const HopGesture *gesture)
{
    return hop_area_around((HopPoint[]){gesture->start, gesture->at}, 2);
}

static HopIds *find_in_band(HopEditor *editor)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopVec));
    HOP_FOREACH_LAYER (placed, editor->map) {
        if (!placed->layer->objects || !hop_layer_is_open(placed))
            continue;
        HopPoint offset = hop_editor_place_layer(editor, placed);
        HopArea band = hop_area_move(get_band(editor->gesture), -offset.x, -offset.y);
        g_autoptr(GArray) found =
            hop_object_index_search(editor->gesture->index, editor->map, placed->layer, band);
        for (guint i = 0; i < found->len; i++) {
            const HopObject *object =
                hop_list_get(placed->layer->objects, g_array_index(found, guint, i));
            if (object->visible &&
                hop_outline_overlaps(hop_object_outline(editor->map, object, points),
                                     hop_area_to_box(band)))
                g_array_append_val(ids, object->id);
        }
    }
    return hop_ids_of_array(ids);
}

static void finish_band(HopEditor *editor)
{
    const HopGesture *gesture = editor->gesture;
    g_autoptr(HopIds) ids = gesture->has_moved
                                ? find_in_band(editor)
                                : hop_ids_new(&gesture->object, gesture->object != 0);
    gboolean toggles = !gesture->has_moved && gesture->was_selected;
    hop_editor_select_objects(editor, ids,
                              toggles ? HOP_SUBTRACT : hop_gesture_get_combine(gesture));
}

static void mark_band(HopEditor *editor, HopOverlay *overlay)
{
    HopPose band = hop_pose_of_area(get_band(editor->gesture));
    hop_overlay_add_box(overlay, HOP_MARK_BAND, &band);
}

static const HopDrag move_drag = {move_objects, finish_move, mark_move, "grabbing"};
static const HopDrag resize_drag = {resize_objects, NULL, mark_resize};
static const HopDrag rotate_drag = {rotate_objects, NULL, mark_rotation, "grabbing"};
static const HopDrag band_drag = {NULL, finish_band, mark_band, "crosshair"};

static void grab(HopEditor *editor, int id)
{
    HopGesture *gesture = editor->gesture;
    HopModifiers modifiers = gesture->pressed_with;
    g_autoptr(HopIds) one = hop_ids_new(&id, 1);
    if (!gesture->was_selected)
        hop_editor_select_objects(editor, one, modifiers & HOP_CONTROL ? HOP_ADD : HOP_REPLACE);
    const HopObject *object = hop_map_find_object(editor->map, id, NULL);
    gesture->object = id;
    gesture->grabbed = (HopPoint){object->x, object->y};
    if (modifiers & HOP_RIGHT_BUTTON)
        return;
    if (modifiers & HOP_DOUBLE_CLICK && object->points)
        hop_editor_set_tool(editor, HOP_TOOL_OBJECT_POINTS);
    else if (hop_editor_check_objects(editor))
        hop_gesture_start(editor, &move_drag,
                          modifiers & HOP_ALT ? N_("Duplicate Objects") : N_("Move"));
}

static void press(HopEditor *editor)
{
    HopGesture *gesture = editor->gesture;
    gesture->point = -1;
    if (!(gesture->pressed_with & HOP_RIGHT_BUTTON) &&
        find_handle(editor, &gesture->frame, &gesture->side)) {
        gboolean rotates = gesture->side.y == rotator.y;
        if (hop_editor_check_objects(editor))
            hop_gesture_start(editor, rotates ? &rotate_drag : &resize_drag,
                              rotates ? N_("Rotate") : N_("Resize Objects"));
        return;
    }
    int id = gesture->object = hop_editor_object_at(editor, gesture->at);
    gesture->was_selected = hop_ids_contain(editor->objects, id);
    if (id && !(gesture->pressed_with & HOP_SHIFT))
        grab(editor, id);
    else if (!(gesture->pressed_with & HOP_RIGHT_BUTTON))
        hop_gesture_start(editor, &band_drag, NULL);
}

static void hover(HopEditor *editor, HopOverlay *overlay)
{
    HopPose frame;
    HopCoord side;
    if (find_handle(editor, &frame, &side)) {
        overlay->cursor = side.y == rotator.y ? "grab" : hop_resize_cursor(&frame, side);
        return;
    }
    int id = hop_editor_object_at(editor, editor->gesture->at);
    const HopLayer *layer;
    const HopObject *object = id ? hop_map_find_object(editor->map, id, &layer) : NULL;
    if (!object)
        return;
    HopPlacedLayer placed = hop_map_get_placed(editor->map, layer->id);
    hop_overlay_add_object(overlay, HOP_MARK_HOVER, editor, object,
                           hop_editor_place_layer(editor, &placed));
    overlay->cursor = "grab";
    const char *name = *object->name ? object->name : hop_object_get_type(editor->map, object);
    overlay->status = *name ? g_strdup(name) : NULL;
}

const HopToolKind hop_object_tool = {press, hover, decorate};
