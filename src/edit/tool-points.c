/* Editing the points of the selected polygons and paths. Away from their handles it selects and
 * moves objects. */
#include "edit/arrange.h"
#include "edit/gesture.h"

#define MAX_HANDLES 4000

typedef struct {
    HopPoint at; /* on the canvas */
    int object, point;
    gboolean is_new; /* the middle of the edge that ends at that point */
} Handle;

static HopPoint middle_before(const HopPoints *points, gsize index)
{
    HopPoint a = points->at[index - 1], b = points->at[index % points->length];
    return (HopPoint){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static HopPose pose_on_canvas(const HopEditor *editor, const HopPlacedLayer *placed,
                              const HopObject *object)
{
    HopPose pose = hop_object_pose(editor->map, object);
    pose.origin = hop_point_add(pose.origin, hop_editor_place_layer(editor, placed));
    return pose;
}

static void list_handles_of(const HopEditor *editor, const HopObject *object, const HopPose *pose,
                            GArray *handles)
{
    const HopPoints *points = object->points;
    HopBox view = hop_camera_visible(&editor->camera);
    for (gsize i = 0; i < 2 * points->length - (object->shape != HOP_SHAPE_POLYGON); i++) {
        gsize point = (i + 1) / 2;
        Handle handle = {
            hop_pose_to_pixel(pose, i % 2 ? middle_before(points, point) : points->at[point]),
            object->id, (int)point, i % 2};
        gboolean is_crowded =
            handle.is_new &&
            hop_editor_is_near(editor, handle.at, hop_pose_to_pixel(pose, points->at[point - 1]));
        if (!is_crowded && handles->len < MAX_HANDLES &&
            hop_box_contains(view, hop_point_to_vec(handle.at)))
            g_array_append_val(handles, handle);
    }
}

static GArray *list_handles(const HopEditor *editor)
{
    GArray *handles = g_array_new(FALSE, FALSE, sizeof(Handle));
    HOP_FOREACH_LAYER (placed, editor->map) {
        HOP_FOREACH (HopObject, object, hop_layer_is_open(placed) ? placed->layer->objects : NULL) {
            if (object->points && object->points->length &&
                hop_ids_contain(editor->objects, object->id)) {
                HopPose pose = pose_on_canvas(editor, placed, object);
                list_handles_of(editor, object, &pose, handles);
            }
        }
    }
    return handles;
}

/* Points come before the middles of edges. */
static gboolean find_handle(const HopEditor *editor, Handle *found)
{
    g_autoptr(GArray) handles = list_handles(editor);
    *found = (Handle){.is_new = TRUE};
    for (guint i = 0; i < handles->len && found->is_new; i++)
        if (hop_editor_is_near(editor, g_array_index(handles, Handle, i).at, editor->gesture->at))
            *found = g_array_index(handles, Handle, i);
    return found->object != 0;
}

static HopObject *edit_chosen(HopEditor *editor)
{
    const HopLayer *holder;
    hop_map_find_object(editor->map, editor->gesture->object, &holder);
    HopLayer *layer = hop_map_edit_layer(hop_edit(&editor->map), holder->id);
    return hop_list_edit(&layer->objects, hop_layer_find_object(layer, editor->gesture->object));
}

static GArray *copy_points(const HopObject *object)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(HopPoint)), object->points->at,
                               object->points->length);
}

static void place_point(HopEditor *editor, gboolean is_new)
{
    const HopGesture *gesture = editor->gesture;
    hop_editor_rewind(editor);
    HopObject *object = edit_chosen(editor);
    HopPose pose = hop_object_pose(editor->map, object);
    g_autoptr(GArray) points = copy_points(object);
    if (is_new)
        g_array_insert_vals(points, gesture->point,
                            (HopPoint[]){middle_before(object->points, gesture->point)}, 1);
    HopPoint *point = &g_array_index(points, HopPoint, gesture->point);
    if (gesture->has_moved) {
        HopPoint at = hop_point_add(hop_pose_to_pixel(&pose, *point),
                                    hop_point_subtract(gesture->at, gesture->start));
        at = hop_editor_snap(editor, hop_grid_unproject(editor->map, at));
        *point = hop_pose_from_pixel(&pose, hop_grid_project(editor->map, at));
    }
    if (is_new || gesture->has_moved)
        hop_object_set_points(object, (HopPoint *)(gpointer)points->data, points->len);
}

static void move_point(HopEditor *editor)
{
    place_point(editor, FALSE);
}

static void move_new_point(HopEditor *editor)
{
    place_point(editor, TRUE);
}

static const HopDrag point_drag = {move_point, .cursor = "grabbing"};
static const HopDrag new_point_drag = {move_new_point, .cursor = "grabbing"};

gboolean hop_gesture_delete_point(HopEditor *editor)
{
    HopGesture *gesture = editor->gesture;
    if (gesture->draft->len) {
        g_array_set_size(gesture->draft, gesture->draft->len - 1);
        hop_editor_notify(editor, HOP_CHANGED_POINTER);
        return TRUE;
    }
    hop_editor_settle(editor);
    if (editor->tool != HOP_TOOL_OBJECT_POINTS ||
        !hop_ids_contain(editor->objects, gesture->object))
        return FALSE;
    const HopObject *old = hop_map_find_object(editor->map, gesture->object, NULL);
    if (!old->points || (gsize)gesture->point >= old->points->length ||
        !hop_editor_check_objects(editor))
        return FALSE;
    if (old->points->length <= (old->shape == HOP_SHAPE_POLYGON ? 3 : 2)) {
        hop_editor_refuse(editor, _("A polygon needs three points, and a path two"));
        return TRUE;
    }
    g_autoptr(GArray) points = g_array_remove_index(copy_points(old), gesture->point);
    hop_editor_begin(editor);
    hop_object_set_points(edit_chosen(editor), (HopPoint *)(gpointer)points->data, points->len);
    gesture->point = MAX(gesture->point - 1, 0);
    hop_editor_commit(editor, _("Delete Point"), NULL);
    return TRUE;
}

static void press(HopEditor *editor)
{
    Handle handle;
    if (!find_handle(editor, &handle)) {
        hop_object_tool.press(editor);
        return;
    }
    editor->gesture->object = handle.object;
    editor->gesture->point = handle.point;
    if (!(editor->gesture->pressed_with & HOP_RIGHT_BUTTON))
        hop_gesture_start(editor, handle.is_new ? &new_point_drag : &point_drag,
                          handle.is_new ? N_("Add Point") : N_("Move Point"));
    else if (!handle.is_new)
        hop_gesture_delete_point(editor);
    hop_editor_notify(editor, HOP_CHANGED_SELECTION);
}

static void hover(HopEditor *editor, HopOverlay *overlay)
{
    Handle handle;
    if (find_handle(editor, &handle))
        overlay->cursor = handle.is_new ? "copy" : "grab";
    else
        hop_object_tool.hover(editor, overlay);
}

static void decorate(HopEditor *editor, HopOverlay *overlay)
{
    g_autoptr(GArray) handles = list_handles(editor);
    for (guint i = 0; i < handles->len; i++) {
        Handle handle = g_array_index(handles, Handle, i);
        gboolean is_chosen =
            handle.object == editor->gesture->object && handle.point == editor->gesture->point;
        hop_overlay_add_handle(overlay, handle.at,
                               handle.is_new ? HOP_HANDLE_ROUND
                               : is_chosen   ? HOP_HANDLE_CHOSEN
                                             : HOP_HANDLE_SQUARE);
    }
}

const HopToolKind hop_points_tool = {press, hover, decorate};
