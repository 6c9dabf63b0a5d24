#include "model/object-geometry.h"

#include "model/gids.h"

#include <math.h>

HopPoint hop_map_tile_size(const HopMap *map, HopCell cell)
{
    HopTileRef ref;
    HopTileArt art;
    if (hop_map_resolve(map, cell, &ref) && hop_tileset_get_art(ref.tileset, ref.id, &art) &&
        !hop_rect_is_empty(art.area))
        return (HopPoint){art.area.width, art.area.height};
    return (HopPoint){MAX(map->tile_width, 1), MAX(map->tile_height, 1)};
}

static HopArea get_tile_box(const HopMap *map, const HopObject *object)
{
    HopPoint own = hop_map_tile_size(map, object->cell), offset = {0};
    double width = object->width ? object->width : own.x;
    double height = object->height ? object->height : own.y;
    HopAlignment alignment =
        map->orientation == HOP_ISOMETRIC ? HOP_ALIGN_BOTTOM : HOP_ALIGN_BOTTOM_LEFT;
    HopTileRef ref;
    if (hop_map_resolve(map, object->cell, &ref)) {
        HopPoint scale = {width / own.x, height / own.y};
        if (ref.tileset->fill_mode == HOP_FILL_KEEP_ASPECT)
            scale.x = scale.y = MIN(scale.x, scale.y);
        offset = (HopPoint){ref.tileset->offset_x * scale.x, ref.tileset->offset_y * scale.y};
        if (ref.tileset->object_alignment != HOP_ALIGN_UNSPECIFIED)
            alignment = ref.tileset->object_alignment;
    }
    int column = (int)(alignment - HOP_ALIGN_TOP_LEFT) % 3;
    int row = (int)(alignment - HOP_ALIGN_TOP_LEFT) / 3;
    return (HopArea){offset.x - width * column / 2, offset.y - height * row / 2, width, height};
}

static gboolean has_points(const HopObject *object)
{
    return !object->cell && object->points && object->points->length &&
           (object->shape == HOP_SHAPE_POLYGON || object->shape == HOP_SHAPE_POLYLINE);
}

static HopPoint turn(HopPoint point, HopPoint unit)
{
    return (HopPoint){point.x * unit.x - point.y * unit.y, point.x * unit.y + point.y * unit.x};
}

HopPose hop_object_pose(const HopMap *map, const HopObject *object)
{
    HopPose pose = {hop_grid_project(map, (HopPoint){object->x, object->y}),
                    {1, 0},
                    {0, 1},
                    {0, 0, object->width, object->height}};
    if (object->cell) {
        pose.box = get_tile_box(map, object);
    } else if (object->shape == HOP_SHAPE_POINT) {
        pose.box = (HopArea){0};
    } else if (object->shape != HOP_SHAPE_TEXT) {
        HopPoint zero = hop_grid_project(map, (HopPoint){0, 0});
        HopPoint across = hop_grid_project(map, pose.across);
        HopPoint down = hop_grid_project(map, pose.down);
        pose.across = (HopPoint){across.x - zero.x, across.y - zero.y};
        pose.down = (HopPoint){down.x - zero.x, down.y - zero.y};
        if (has_points(object))
            pose.box = hop_area_around(object->points->at, object->points->length);
    }
    if (object->rotation) {
        double angle = fmod(object->rotation, 360) * G_PI / 180;
        HopPoint unit = {cos(angle), sin(angle)};
        if (fmod(object->rotation, 90) == 0)
            unit = (HopPoint){round(unit.x), round(unit.y)};
        pose.across = turn(pose.across, unit);
        pose.down = turn(pose.down, unit);
    }
    return pose;
}

HopPoint hop_pose_to_pixel(const HopPose *pose, HopPoint own)
{
    return (HopPoint){pose->origin.x + own.x * pose->across.x + own.y * pose->down.x,
                      pose->origin.y + own.x * pose->across.y + own.y * pose->down.y};
}

HopPoint hop_pose_from_pixel(const HopPose *pose, HopPoint pixel)
{
    double x = pixel.x - pose->origin.x, y = pixel.y - pose->origin.y;
    double area = pose->across.x * pose->down.y - pose->across.y * pose->down.x;
    if (area == 0)
        return (HopPoint){x, y};
    return (HopPoint){(x * pose->down.y - y * pose->down.x) / area,
                      (y * pose->across.x - x * pose->across.y) / area};
}

static void add_point(GArray *points, const HopPose *pose, double x, double y)
{
    HopVec point = hop_point_to_vec(hop_pose_to_pixel(pose, (HopPoint){x, y}));
    g_array_append_val(points, point);
}

/* A box whose corners are quarters of an ellipse: with the largest radii, the ellipse itself. */
static void add_rounded(GArray *points, const HopPose *pose, HopPoint radius)
{
    HopArea box = pose->box;
    int steps = radius.x || radius.y ? HOP_ELLIPSE_POINTS / 4 : 0;
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 1 || corner == 2 ? box.width - radius.x : radius.x;
        double y = corner >= 2 ? box.height - radius.y : radius.y;
        for (int i = 0; i <= steps; i++) {
            double angle = (corner + 2 + (double)i / MAX(steps, 1)) * G_PI_2;
            add_point(points, pose, box.x + x + radius.x * cos(angle),
                      box.y + y + radius.y * sin(angle));
        }
    }
}

HopOutline hop_object_outline(const HopMap *map, const HopObject *object, GArray *points)
{
    HopPose pose = hop_object_pose(map, object);
    HopShapeKind shape = object->cell ? HOP_SHAPE_RECTANGLE : object->shape;
    HopPoint radius = {0};
    if (shape == HOP_SHAPE_ELLIPSE)
        radius = (HopPoint){pose.box.width / 2, pose.box.height / 2};
    if (shape == HOP_SHAPE_CAPSULE)
        radius.x = radius.y = MIN(pose.box.width, pose.box.height) / 2;
    g_array_set_size(points, 0);
    if (has_points(object))
        for (gsize i = 0; i < object->points->length; i++)
            add_point(points, &pose, object->points->at[i].x, object->points->at[i].y);
    else if (shape == HOP_SHAPE_POINT)
        add_point(points, &pose, 0, 0);
    else
        add_rounded(points, &pose, radius);
    return (HopOutline){(const HopVec *)(void *)points->data, (int)points->len,
                        shape != HOP_SHAPE_POLYLINE};
}

/* The least and the greatest that one coordinate gets in a box, from its steps across and down. */
static HopPoint find_extent(double origin, double across, double down, const HopArea *box)
{
    double left = box->x * across, right = (box->x + box->width) * across;
    double top = box->y * down, bottom = (box->y + box->height) * down;
    return (HopPoint){origin + MIN(left, right) + MIN(top, bottom),
                      origin + MAX(left, right) + MAX(top, bottom)};
}

HopArea hop_pose_bounds(const HopPose *pose)
{
    HopPoint xs = find_extent(pose->origin.x, pose->across.x, pose->down.x, &pose->box);
    HopPoint ys = find_extent(pose->origin.y, pose->across.y, pose->down.y, &pose->box);
    return (HopArea){xs.x, ys.x, xs.y - xs.x, ys.y - ys.x};
}

HopArea hop_object_bounds(const HopMap *map, const HopObject *object)
{
    HopPose pose = hop_object_pose(map, object);
    return hop_pose_bounds(&pose);
}
