/* The things of a stage: objects that have a role, and cells whose role makes them move. */
#include "play/builder.h"

#include "model/error.h"
#include "model/object-geometry.h"
#include "model/roles.h"

/* In tiles a second, where no speed is given. */
#define RIDER_SPEED 3
#define BALL_SPEED 6

typedef struct {
    const HopMap *map;
    const HopSource *source;
} Lookup;

static const char *look_up(const char *name, gconstpointer data)
{
    const Lookup *lookup = data;
    return hop_source_get_property(lookup->map, lookup->source, name);
}

gboolean hop_builder_read_traits(HopBuilder *builder, HopRole role, const HopSource *source,
                                 HopTraits *traits, HopRoleValues *values, GError **error)
{
    const Lookup lookup = {builder->map, source};
    if (!hop_role_read_values(role, look_up, &lookup, builder->cell, values, error))
        return FALSE;
    traits->height = values->height;
    const char *lock =
        role == HOP_ROLE_KEY || role == HOP_ROLE_DOOR ? look_up("lock", &lookup) : NULL;
    guint number = 0;
    if (lock && !g_ptr_array_find_with_equal_func(builder->locks, lock, g_str_equal, &number)) {
        number = builder->locks->len;
        g_ptr_array_add(builder->locks, (char *)lock);
    }
    traits->lock = (int)number;
    return number < HOP_MAX_LOCKS ||
           hop_fail(error, HOP_ERROR_LIMIT, _("a level can have only %d named locks"),
                    HOP_MAX_LOCKS - 1);
}

/* The points are the stage's own, and may be moved. */
static HopOutline keep_outline(HopBuilder *builder, const HopObject *object, HopVec offset)
{
    HopOutline outline = hop_object_outline(builder->map, object, builder->points);
    HopVec *points = hop_pool_take(&builder->stage->pool, outline.n_points, sizeof *points);
    memcpy(points, outline.points, outline.n_points * sizeof *points);
    hop_points_place(points, outline.n_points, 0, offset);
    outline.points = points;
    return outline;
}

void hop_builder_read_shapes(HopBuilder *builder, HopCell cell, const HopPose *pose,
                             HopTraits *traits)
{
    const HopTile *tile = hop_map_find_tile(builder->map, cell);
    const HopList *shapes = tile && tile->collision ? tile->collision->objects : NULL;
    if (!shapes)
        return;
    HopPoint size = hop_map_tile_size(builder->map, cell);
    HopOutline *outlines = hop_pool_take(&builder->stage->pool, shapes->length, sizeof *outlines);
    traits->outlines = outlines;
    HOP_FOREACH (HopObject, shape, shapes) {
        HopOutline outline = keep_outline(builder, shape, (HopVec){0});
        HopBox bounds = hop_outline_bounds(outline);
        for (HopVec *at = (HopVec *)outline.points; at < outline.points + outline.n_points; at++) {
            HopPoint share = {HOP_REAL(at->x) / size.x, HOP_REAL(at->y) / size.y};
            share.x = cell & HOP_CELL_FLIP_H ? 1 - share.x : share.x;
            share.y = cell & HOP_CELL_FLIP_V ? 1 - share.y : share.y;
            *at = hop_point_to_vec(
                hop_pose_to_pixel(pose, (HopPoint){pose->box.x + share.x * pose->box.width,
                                                   pose->box.y + share.y * pose->box.height}));
        }
        if (bounds.w || bounds.h) /* a point marks a place, and stops nothing */
            outlines[traits->n_outlines++] = outline;
    }
}

static void shape_tile_object(HopBuilder *builder, HopThing *thing, HopSource *source, HopPose pose)
{
    HopBox picture = hop_area_to_box(pose.box);
    HopVec centre = hop_box_centre(thing->box);
    source->picture =
        (HopBox){centre.x - picture.w / 2, centre.y - picture.h / 2, picture.w, picture.h};
    source->rotation = HOP_FIXED(source->object->rotation);
    pose.origin.x -= HOP_REAL(thing->box.x);
    pose.origin.y -= HOP_REAL(thing->box.y);
    hop_builder_read_shapes(builder, source->cell, &pose, &thing->traits);
}

static void shape_object(HopBuilder *builder, HopThing *thing, HopSource *source, HopVec offset)
{
    const HopObject *object = source->object;
    HopOutline outline = hop_object_outline(builder->map, object, builder->points);
    HopBox box = hop_box_move(hop_outline_bounds(outline), offset.x, offset.y);
    if (!box.w && !box.h && thing->role != HOP_ROLE_START) {
        source->picture = thing->box = hop_box_of_cell((HopVec){box.x, box.y}, builder->cell);
        return;
    }
    source->picture = thing->box = box;
    if (object->cell) {
        HopPose pose = hop_object_pose(builder->map, object);
        pose.origin.x += HOP_REAL(offset.x);
        pose.origin.y += HOP_REAL(offset.y);
        shape_tile_object(builder, thing, source, pose);
    }
    if (!thing->traits.n_outlines && (object->rotation || object->shape != HOP_SHAPE_RECTANGLE)) {
        HopOutline *own = hop_pool_take(&builder->stage->pool, 1, sizeof *own);
        *own = keep_outline(builder, object, (HopVec){offset.x - box.x, offset.y - box.y});
        thing->traits.outlines = own;
        thing->traits.n_outlines = 1;
    }
}

/* The id of the object that this one rides, or 0. */
static int path_of(const HopMap *map, const HopObject *object)
{
    const HopProperty *path = hop_object_find_property(map, object, "path");
    gboolean is_id = path && (path->type == HOP_PROPERTY_OBJECT || path->type == HOP_PROPERTY_INT);
    return is_id ? (int)g_ascii_strtoll(path->value, NULL, 10) : 0;
}

/* A rectangle stands for its long axis, less `inset` at each end. */
static HopOutline keep_path(HopBuilder *builder, const HopObject *object, HopVec offset,
                            HopFixed inset)
{
    HopOutline path = keep_outline(builder, object, offset);
    if (object->shape != HOP_SHAPE_RECTANGLE)
        return path;
    HopPose pose = hop_object_pose(builder->map, object);
    HopPoint middle = {pose.box.x + pose.box.width / 2, pose.box.y + pose.box.height / 2};
    HopPoint half = {0};
    *(pose.box.width >= pose.box.height ? &half.x : &half.y) =
        MAX(MAX(pose.box.width, pose.box.height) / 2 - HOP_REAL(inset), 0);
    HopVec *ends = (HopVec *)path.points;
    for (int i = 0, way = -1; i < 2; i++, way = 1)
        ends[i] = hop_point_to_vec(
            hop_pose_to_pixel(&pose, (HopPoint){middle.x + way * half.x, middle.y + way * half.y}));
    hop_points_place(ends, 2, 0, offset);
    return (HopOutline){ends, 2};
}

/* An object that draws a way rather than a thing: what rides it gets a size of its own. */
static void ride_itself(HopBuilder *builder, HopThing *thing, HopSource *source, HopVec offset)
{
    const HopObject *object = source->object;
    double thickness = MIN(object->width, object->height),
           length = MAX(object->width, object->height);
    HopVec size = builder->cell;
    gboolean is_enemy = thing->role == HOP_ROLE_ENEMY,
             is_rectangle = object->shape == HOP_SHAPE_RECTANGLE;
    gboolean is_thin = is_rectangle && length > 4 * thickness && thickness <= HOP_REAL(size.y) / 4;
    gboolean is_beat =
        is_enemy && is_rectangle && length >= 2 * thickness && length > 2 * HOP_REAL(size.x);
    gboolean is_line = object->shape == HOP_SHAPE_POLYLINE || object->shape == HOP_SHAPE_POLYGON;
    if (object->cell || !(is_beat || ((is_thin || is_line) && (thing->speed || is_enemy))))
        return;
    if (thing->role == HOP_ROLE_PLATFORM)
        size = (HopVec){3 * size.x, size.y / 2};
    else if (is_beat && !is_thin)
        size.x = size.y = HOP_FIXED(thickness);
    thing->path = keep_path(builder, object, offset, is_beat && !is_thin ? size.x / 2 : 0);
    thing->traits.n_outlines = 0;
    HopVec first = thing->path.points[0];
    source->picture = thing->box =
        (HopBox){first.x - size.x / 2, first.y - size.y / 2, size.x, size.y};
}

static gboolean find_path(HopBuilder *builder, HopThing *thing, HopSource *source, HopVec offset,
                          GError **error)
{
    int id = path_of(builder->map, source->object);
    const HopOutline *path = g_hash_table_lookup(builder->paths, GINT_TO_POINTER(id));
    if (id && !path)
        return hop_fail(error, HOP_ERROR_INVALID, _("its path, object %d, does not exist"), id);
    if (id && id != source->object->id)
        thing->path = *path;
    else
        ride_itself(builder, thing, source, offset);
    return TRUE;
}

static gboolean describe_thing(HopBuilder *builder, HopThing *thing, HopSource *source,
                               HopVec offset, GError **error)
{
    HopRole role = thing->role;
    HopRoleValues values;
    if (!hop_builder_read_traits(builder, role, source, &thing->traits, &values, error))
        return FALSE;
    thing->speed = role == HOP_ROLE_CANNON ? 10 * values.speed : values.speed;
    thing->angle = values.angle;
    thing->range = values.range;
    thing->interval = values.interval;
    thing->gravity = values.gravity;
    thing->wraps = values.wrap;
    thing->deadly = values.deadly;
    thing->mirrored = source->cell & HOP_CELL_FLIP_H;
    if (source->object) {
        shape_object(builder, thing, source, offset);
        if (1u << role & HOP_ROLES_RIDER && !find_path(builder, thing, source, offset, error))
            return FALSE;
    }
    gboolean moves = thing->path.n_points || role == HOP_ROLE_ENEMY || role == HOP_ROLE_BALL;
    if (moves && !hop_source_get_property(builder->map, source, "speed"))
        thing->speed = builder->cell.x * (role == HOP_ROLE_BALL ? BALL_SPEED : RIDER_SPEED);
    return TRUE;
}

gboolean hop_builder_add_thing(HopBuilder *builder, HopRole role, HopItem item, HopSource source,
                               HopVec offset, GError **error)
{
    HopStage *stage = builder->stage;
    HopThing thing = {item, role, source.picture};
    if (stage->things->len == HOP_MAX_OBJECTS)
        return hop_fail(error, HOP_ERROR_LIMIT, _("a level with over %d things cannot be played"),
                        HOP_MAX_OBJECTS);
    if (!describe_thing(builder, &thing, &source, offset, error)) {
        if (source.object)
            g_prefix_error(error, _("object %d (%s): "), source.object->id, hop_role_names[role]);
        else
            g_prefix_error(error, _("layer “%s” (%s): "), source.layer->name, hop_role_names[role]);
        return FALSE;
    }
    g_array_append_val(stage->things, thing);
    g_array_append_val(stage->source_array, source);
    stage->n_coins += role == HOP_ROLE_COIN;
    stage->n_targets += role == HOP_ROLE_TARGET;
    return TRUE;
}

/* On what cannot ride, a property of that name is the game's own and may mean anything. */
static gboolean is_rider(const HopMap *map, const HopPlacedLayer *placed, const HopObject *object)
{
    HopRole role =
        hop_role_on_layer(hop_placed_layer_role(map, placed), hop_object_role(map, object));
    return HOP_ROLES_RIDER >> role & 1;
}

/* Fills the table of paths: first with the ids that are asked for, then with their outlines. */
static void find_paths(HopBuilder *builder)
{
    const HopMap *map = builder->map;
    HOP_FOREACH_LAYER (placed, map)
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            if (path_of(map, object) && is_rider(map, placed, object))
                g_hash_table_insert(builder->paths, GINT_TO_POINTER(path_of(map, object)), NULL);
    if (!g_hash_table_size(builder->paths))
        return;
    HOP_FOREACH_LAYER (placed, map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            if (!g_hash_table_contains(builder->paths, GINT_TO_POINTER(object->id)))
                continue;
            HopOutline *path = hop_pool_take(&builder->stage->pool, 1, sizeof *path);
            *path = keep_path(builder, object, hop_point_to_vec(placed->offset), 0);
            g_hash_table_insert(builder->paths, GINT_TO_POINTER(object->id), path);
        }
    }
}

gboolean hop_builder_add_objects(HopBuilder *builder, GError **error)
{
    const HopMap *map = builder->map;
    find_paths(builder);
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *layer = placed->layer;
        HopRole layer_role = layer->objects ? hop_placed_layer_role(map, placed) : HOP_ROLE_NONE;
        HOP_FOREACH (HopObject, object, layer->objects) {
            if (g_hash_table_contains(builder->paths, GINT_TO_POINTER(object->id)) &&
                path_of(map, object) != object->id)
                continue;
            HopRole own = hop_object_role(map, object), role = hop_role_on_layer(layer_role, own);
            builder->stage->n_unassigned += own == HOP_ROLE_UNSET && layer_role == HOP_ROLE_UNSET;
            HopSource source = {layer, object, object_index, object->cell,
                                .visible = placed->visible && object->visible};
            if (role != HOP_ROLE_NONE &&
                !hop_builder_add_thing(builder, role, hop_object_item(object->id), source,
                                       hop_point_to_vec(placed->offset), error))
                return FALSE;
        }
    }
    return TRUE;
}
