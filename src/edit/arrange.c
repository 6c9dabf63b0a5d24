#include "edit/arrange.h"

#include "edit/gesture.h"
#include "model/prefetch.h"

#include <math.h>

#define FINE_STEPS 4 /* to a cell */

static double tidy(double value)
{
    return round(CLAMP(value, -HOP_MAX_REAL, HOP_MAX_REAL) * 1000) / 1000 + 0.0;
}

void hop_map_change_objects(HopMap *map, const HopIds *ids, HopObjectChange change, gpointer data)
{
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH_LAYER (placed, before) {
        HopLayer *layer = NULL;
        HOP_FOREACH (HopObject, object, ids ? placed->layer->objects : NULL) {
            hop_prefetch_whole_object(placed->layer->objects, object_index);
            if (!hop_ids_contain(ids, object->id))
                continue;
            layer = layer ? layer : hop_map_edit_layer(map, placed->layer->id);
            change(hop_list_edit(&layer->objects, object_index), data);
        }
    }
}

void hop_map_remove_objects(HopMap *map, const HopIds *ids)
{
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH_LAYER (placed, before) {
        g_autoptr(HopList) kept = NULL;
        const HopList *objects = ids ? placed->layer->objects : NULL;
        HOP_FOREACH (HopObject, object, objects)
            if (!hop_ids_contain(ids, object->id))
                hop_list_append(&kept, hop_ref(object));
        if (hop_list_length(kept) != hop_list_length(objects))
            hop_replace(&hop_map_edit_layer(map, placed->layer->id)->objects, hop_ref(kept));
    }
}

HopPoint hop_object_get_centre(const HopMap *map, const HopObject *object)
{
    HopPose pose = hop_object_pose(map, object);
    HopPoint middle = {pose.box.x + pose.box.width / 2, pose.box.y + pose.box.height / 2};
    return hop_grid_unproject(map, hop_pose_to_pixel(&pose, middle));
}

HopCoord hop_object_get_cell(const HopMap *map, const HopObject *object)
{
    return hop_grid_cell_at(map, hop_grid_project(map, hop_object_get_centre(map, object)));
}

void hop_object_move(HopObject *object, HopPoint by)
{
    if (tidy(by.x))
        HOP_SET(object, x, tidy(object->x + by.x));
    if (tidy(by.y))
        HOP_SET(object, y, tidy(object->y + by.y));
}

void hop_object_centre_on(const HopMap *map, HopObject *object, HopPoint centre)
{
    hop_object_move(object, hop_point_subtract(centre, hop_object_get_centre(map, object)));
}

static void move_one(HopObject *object, gpointer by)
{
    hop_object_move(object, *(HopPoint *)by);
}

void hop_map_move_objects(HopMap *map, const HopIds *ids, HopPoint by)
{
    hop_map_change_objects(map, ids, move_one, &by);
}

void hop_object_set_points(HopObject *object, const HopPoint *points, gsize length)
{
    g_autoptr(HopPoints) new = hop_points_new(points, length);
    for (gsize i = 0; i < length; i++)
        new->at[i] = (HopPoint){tidy(points[i].x), tidy(points[i].y)};
    if (hop_equal(new, object->points))
        return;
    hop_replace(&object->points, hop_ref(new));
    HOP_SET(object, shape, object->shape);
}

static void scale_points(HopObject *object, HopPoint factor)
{
    g_autoptr(HopPoints) points = hop_node_copy(object->points);
    for (gsize i = 0; i < points->length; i++)
        points->at[i] = (HopPoint){points->at[i].x * factor.x, points->at[i].y * factor.y};
    hop_object_set_points(object, points->at, points->length);
}

void hop_object_scale(const HopMap *map, HopObject *object, HopPoint factor)
{
    if (factor.x == 1 && factor.y == 1)
        return;
    HopArea box = hop_object_pose(map, object).box;
    if (object->points) {
        scale_points(object, factor);
    } else if (box.width || box.height) {
        HOP_SET(object, width, tidy(box.width * factor.x));
        HOP_SET(object, height, tidy(box.height * factor.y));
    }
}

void hop_object_rotate(HopObject *object, double degrees)
{
    double rotation = tidy(remainder(object->rotation + degrees, 360));
    if (tidy(remainder(degrees, 360)) && (object->cell || object->shape != HOP_SHAPE_POINT))
        HOP_SET(object, rotation, rotation == -180 ? 180 : rotation);
}

typedef struct {
    const HopMap *map;
    HopTurn turn;
    HopPoint pivot, to;
} Turning;

static void turn_one(HopObject *object, gpointer data)
{
    const Turning *turning = data;
    HopTurn turn = turning->turn;
    HopPoint p = hop_point_subtract(hop_object_get_centre(turning->map, object), turning->pivot);
    const HopPoint turned[] = {{-p.x, p.y}, {p.x, -p.y}, {-p.y, p.x}, {p.y, -p.x}};
    if (turn >= HOP_TURN_RIGHT) {
        hop_object_rotate(object, turn == HOP_TURN_RIGHT ? 90 : -90);
    } else {
        hop_object_rotate(object, -2 * object->rotation);
        if (object->cell)
            HOP_SET(object, cell, hop_cell_turned(turning->map, object->cell, turn));
        else if (object->points)
            scale_points(object, turn == HOP_FLIP_ACROSS ? (HopPoint){-1, 1} : (HopPoint){1, -1});
    }
    hop_object_centre_on(turning->map, object, hop_point_add(turning->to, turned[turn]));
}

void hop_map_turn_objects(HopMap *map, const HopIds *ids, HopTurn turn, HopPoint pivot, HopPoint to)
{
    hop_map_change_objects(map, ids, turn_one, &(Turning){map, turn, pivot, to});
}

HopPoint hop_map_get_cell_step(const HopMap *map)
{
    HopPoint two = hop_cell_distance(map, (HopCoord){0, 0}, (HopCoord){2, 2});
    return (HopPoint){MAX(tidy(two.x / 2), 1), MAX(tidy(two.y / 2), 1)};
}

gboolean hop_editor_snaps_to_grid(const HopEditor *editor)
{
    return (editor->options.snap <= HOP_SNAP_FINE) != !!(editor->gesture->modifiers & HOP_CONTROL);
}

HopPoint hop_editor_snap(const HopEditor *editor, HopPoint position)
{
    HopPoint step = {1, 1};
    if (hop_editor_snaps_to_grid(editor)) {
        int parts = editor->options.snap == HOP_SNAP_FINE ? FINE_STEPS : 1;
        step = hop_map_get_cell_step(editor->map);
        if (hop_map_is_staggered(editor->map)) /* the shifted lines have corners too */
            *(editor->map->stagger_axis == HOP_STAGGER_Y ? &step.x : &step.y) /= 2;
        step = (HopPoint){step.x / parts, step.y / parts};
    } else if (editor->options.snap == HOP_SNAP_NONE) {
        return (HopPoint){tidy(position.x), tidy(position.y)};
    }
    return (HopPoint){tidy(floor(position.x / step.x + 0.5) * step.x),
                      tidy(floor(position.y / step.y + 0.5) * step.y)};
}

HopPoint hop_editor_position_at(const HopEditor *editor, HopPoint at)
{
    return hop_grid_unproject(editor->map, hop_editor_to_layer(editor, at));
}

static gboolean find_frame(const HopEditor *editor, HopPose *frame)
{
    guint count = 0;
    HopArea all = {0};
    HOP_FOREACH_LAYER (placed, editor->map) {
        HopPoint offset = hop_editor_place_layer(editor, placed);
        HOP_FOREACH (HopObject, object, editor->objects ? placed->layer->objects : NULL) {
            hop_prefetch_object(placed->layer->objects, object_index);
            if (!hop_ids_contain(editor->objects, object->id))
                continue;
            HopArea bounds =
                hop_area_move(hop_object_bounds(editor->map, object), offset.x, offset.y);
            all = count ? hop_area_union(all, bounds) : bounds;
            *frame = count++ ? hop_pose_of_area(all) : hop_object_pose(editor->map, object);
            if (count == 1)
                frame->origin = hop_point_add(frame->origin, offset);
        }
    }
    return count > 0;
}

gboolean hop_editor_get_frame(HopEditor *editor, HopPose *frame)
{
    HopKnownFrame *known = &editor->gesture->known_frame;
    HopPoint offset = hop_editor_from_layer(editor, (HopPoint){0});
    if (known->map != hop_serial(editor->map) || known->objects != hop_serial(editor->objects) ||
        known->offset.x != offset.x || known->offset.y != offset.y) {
        *known = (HopKnownFrame){hop_serial(editor->map), hop_serial(editor->objects), offset};
        known->exists = find_frame(editor, &known->pose);
    }
    *frame = known->pose;
    return known->exists;
}
