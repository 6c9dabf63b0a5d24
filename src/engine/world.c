#include "world.h"

#include "actor.h"
#include "cannon.h"
#include "earlier.h"
#include "place.h"

#include <stdlib.h>

static HopFixed per_tick(HopFixed per_second)
{
    return (per_second + HOP_TICKS_PER_SECOND / 2) / HOP_TICKS_PER_SECOND;
}

static HopFixed per_tick_squared(HopFixed per_second_squared)
{
    const int ticks = HOP_TICKS_PER_SECOND * HOP_TICKS_PER_SECOND;
    return (per_second_squared + ticks / 2) / ticks;
}

/* In px/s²: as given, or from the take-off speed and the height, or from the height and the time.
 */
static HopFixed find_gravity(const HopSettings *settings, HopVec cell)
{
    /* A body that cannot jump still falls. */
    HopFixed height = settings->jump_height ? settings->jump_height : 3 * cell.y;
    if (settings->gravity)
        return settings->gravity;
    if (settings->jump_speed)
        return hop_mul_div(settings->jump_speed, settings->jump_speed,
                           2 * hop_max(height, HOP_ONE));
    return hop_mul_div(2 * height, HOP_ONE * HOP_ONE, settings->jump_time * settings->jump_time);
}

HopFixed hop_world_launch_speed(const HopWorld *world, HopFixed height)
{
    return hop_sqrt((HopWide)2 * world->tuning.gravity * height);
}

static void tune(HopWorld *world)
{
    const HopSettings *settings = &world->level.settings;
    HopVec slope = hop_rotate((HopVec){HOP_ONE, 0}, settings->max_slope);
    world->tuning = (HopTuning){
        .run = per_tick(settings->run_speed),
        .acceleration = per_tick_squared(settings->acceleration),
        .friction = per_tick_squared(settings->friction),
        .air_acceleration = per_tick_squared(settings->air_acceleration),
        .air_friction = per_tick_squared(settings->air_friction),
        .gravity = hop_max(per_tick_squared(find_gravity(settings, world->cell)), 2),
        .max_fall = per_tick(settings->max_fall),
        .climb = per_tick(settings->climb_speed),
        .swim = per_tick(settings->swim_speed),
        .wall_slide = per_tick(settings->wall_slide),
        .wall_push = per_tick(settings->wall_push),
        .scroll = per_tick(settings->scroll_speed),
        .slope = hop_mul_div(slope.y, HOP_ONE, slope.x),
    };
    world->tuning.jump = settings->jump_speed
                             ? per_tick(settings->jump_speed)
                             : hop_world_launch_speed(world, settings->jump_height);
}

static void set_limits(HopWorld *world)
{
    const HopSettings *settings = &world->level.settings;
    HopBox bounds = world->level.bounds;
    world->limits = HOP_EVERYWHERE;
    if (settings->walls && settings->mode == HOP_MODE_PLATFORMER)
        world->limits = (HopBox){bounds.x, -HOP_FAR, bounds.w, 2 * HOP_FAR};
    else if (settings->walls)
        world->limits = bounds;

    world->view = (HopVec){settings->view_width, settings->view_height};
    if (settings->camera_clamp)
        world->view = (HopVec){hop_min(world->view.x, bounds.w), hop_min(world->view.y, bounds.h)};
}

static bool is_box(HopOutline outline)
{
    const HopVec *p = outline.points;
    if (outline.n_points != 4 || !outline.closed)
        return false;
    return (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
           (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x);
}

/* Flips an outline as a picture of this size would be (the diagonal first), and moves it. */
static HopShape make_shape(HopWorld *world, HopOutline given, int flip, HopVec size, HopVec shift)
{
    HopOutline *outline =
        hop_pool_take(&world->pool, 1, sizeof *outline + given.n_points * sizeof(HopVec));
    HopVec *points = (HopVec *)(outline + 1);
    for (int i = 0; i < given.n_points; i++) {
        HopVec p = flip & 1 ? (HopVec){given.points[i].y, given.points[i].x} : given.points[i];
        points[i] = (HopVec){flip & 4 ? size.x - p.x : p.x, flip & 2 ? size.y - p.y : p.y};
    }
    *outline = (HopOutline){points, given.n_points, given.closed};
    HopBox box = hop_outline_bounds(*outline);
    hop_points_place(points, given.n_points, 0, (HopVec){-box.x, -box.y});
    return (HopShape){hop_box_move(box, shift.x, shift.y), is_box(*outline) ? NULL : outline};
}

static void shape_tile(HopWorld *world, uint32_t number)
{
    const HopLevelTile *tile = &world->level.tiles[number];
    int n = tile->traits.n_outlines;
    HopShape *shapes = hop_pool_take(&world->pool, 8 * n, sizeof *shapes);
    HopBox cell = {0, 0, world->cell.x, world->cell.y};
    for (int i = 0; i < 8 * n; i++) {
        int flip = i / n;
        HopVec size = flip & 1 ? (HopVec){tile->size.y, tile->size.x} : tile->size;
        HopVec shift = {tile->offset.x, tile->offset.y + cell.h - size.y};
        shapes[i] = make_shape(world, tile->traits.outlines[i % n], flip, size, shift);
        HopBox reach = hop_box_union(cell, shapes[i].box);
        world->overhang = hop_max(world->overhang, hop_max(reach.w - cell.w, reach.h - cell.h));
    }
    world->tile_shapes[number] = shapes;
}

static void add_tiles(HopWorld *world)
{
    const HopLevel *level = &world->level;
    world->tile_shapes = hop_pool_take(&world->pool, level->n_tiles, sizeof *world->tile_shapes);
    for (const HopLevelGrid *grid = level->grids; grid != level->grids + level->n_grids; grid++) {
        world->uneven |= grid->offset.y != 0;
        for (uint32_t tile = 1; tile < level->n_tiles; tile++) {
            HopRoles role = 1u << grid->roles[tile] & HOP_ROLES_ALL & ~HOP_ROLES_THING;
            world->roles |= role;
            if (!role || !level->tiles[tile].traits.n_outlines)
                continue;
            world->uneven |= (role & HOP_ROLES_FLOOR) != 0;
            if (!world->tile_shapes[tile])
                shape_tile(world, tile);
        }
    }
}

static void add_actor(HopWorld *world, HopActor *actor, const HopThing *thing)
{
    *actor = (HopActor){thing, thing->box, .n_shapes = thing->traits.n_outlines};
    HopShape *shapes =
        actor->n_shapes ? hop_pool_take(&world->pool, actor->n_shapes, sizeof *shapes) : NULL;
    for (int i = 0; i < actor->n_shapes; i++) {
        shapes[i] = make_shape(world, thing->traits.outlines[i], 0, (HopVec){0}, (HopVec){0});
        actor->area =
            hop_box_union(actor->area, hop_box_move(shapes[i].box, thing->box.x, thing->box.y));
    }
    actor->shapes = shapes;
    if (thing->path.n_points)
        hop_actor_set_path(world, actor, thing->path);
    if (thing->role == HOP_ROLE_BALL) {
        actor->area = hop_box_grow(world->level.bounds, hop_max(thing->box.w, thing->box.h));
        actor->track = thing->wraps ? 0 : world->n_tracks++;
    }
    if (thing->role == HOP_ROLE_PLATFORM)
        world->fastest_platform =
            hop_max(world->fastest_platform, per_tick(hop_abs(thing->speed)) + 2);
    world->roles |= 1u << thing->role;
    world->thing_roles |= 1u << thing->role | (thing->interval ? HOP_ROLES(HAZARD) : 0);
    world->uneven |= (1u << thing->role & HOP_ROLES_FLOOR) != 0;
}

static void file_actors(HopWorld *world)
{
    HopIndexEntry *entries = hop_resize(NULL, world->level.n_things + 1, sizeof *entries);
    for (int i = 0; i < world->level.n_things; i++)
        entries[i] = (HopIndexEntry){world->actors[i].area, .number = i};
    world->index = hop_index_make(&world->pool, entries, world->level.n_things);
    free(entries);
}

/* Patrols and shots are measured against all that stands still, so that has to be filed first. */
static void add_things(HopWorld *world, const HopWorld *before)
{
    int n = world->level.n_things;
    world->actors = hop_pool_take(&world->pool, n, sizeof *world->actors);
    world->cannons = hop_pool_take(&world->pool, n, sizeof *world->cannons);
    for (int i = 0; i < n; i++)
        add_actor(world, &world->actors[i], &world->level.things[i]);
    file_actors(world);

    HopEarlier earlier = hop_earlier_make(world, before);
    for (HopActor *actor = world->actors; actor < world->actors + n; actor++) {
        const HopThing *thing = actor->thing;
        if (thing->role == HOP_ROLE_ENEMY && !actor->path.n_points)
            hop_actor_find_patrol(world, actor,
                                  hop_earlier_get_patrol(&earlier, (int)(actor - world->actors)));
        if (thing->role == HOP_ROLE_CANNON && thing->interval)
            hop_cannon_measure(world, actor);
        else if (thing->role == HOP_ROLE_CANNON)
            world->cannons[world->n_cannons++] = thing;
        if (actor->path.n_points || actor->period ||
            (thing->role == HOP_ROLE_BALL && thing->deadly))
            world->moving |= 1u << thing->role;
    }
    hop_earlier_clear(&earlier);
    if (world->moving & (HOP_ROLES(ENEMY) | HOP_ROLES(CANNON)))
        file_actors(world);
}

static void find_felt(HopWorld *world)
{
    const HopSettings *settings = &world->level.settings;
    HopRoles idle = HOP_ROLES(NONE) | HOP_ROLES(START) | HOP_ROLES(CANNON) | HOP_ROLES(TARGET) |
                    (HOP_ROLES(BALL) & ~world->moving);
    if (settings->mode != HOP_MODE_PLATFORMER)
        idle |= HOP_ROLES(ONE_WAY) | HOP_ROLES(LADDER) | HOP_ROLES(SPRING);
    world->felt = world->roles & ~idle;
    if (world->moving & HOP_ROLES(CANNON))
        world->felt |= HOP_ROLES(HAZARD);
    world->timed = world->moving || settings->camera == HOP_VIEW_SCROLL;
}

HopWorld *hop_world_new(const HopLevel *level, const HopWorld *before)
{
    HopPool *pool = NULL;
    HopWorld *world = hop_pool_take(&pool, 1, sizeof *world);
    *world = (HopWorld){
        .level = *level,
        .cell = {HOP_INT(level->cell_width), HOP_INT(level->cell_height)},
        .pool = pool,
    };
    tune(world);
    set_limits(world);
    add_tiles(world);
    add_things(world, before);
    find_felt(world);
    world->start = hop_place_start(world);
    return world;
}

void hop_world_free(HopWorld *world)
{
    if (world)
        hop_pool_free(world->pool);
}

HopWorld hop_world_generous(const HopWorld *world)
{
    HopWorld view = *world;
    view.generous = true;
    view.timed = false;
    view.felt &= ~(HOP_ROLES(ENEMY) | HOP_ROLES(BALL));
    if (view.level.settings.camera == HOP_VIEW_SCROLL)
        view.level.settings.camera = HOP_VIEW_FOLLOW;
    return view;
}
