/* Finds an enemy's beat by walking it: to a wall or a ledge on either side, over slopes. */
#include "actor.h"
#include "place.h"
#include "sweep.h"

#include <stdlib.h>

/* How far an enemy that was placed in the air drops to find a floor, in cells. */
#define MAX_DROP 64

typedef struct {
    HopVec *points;
    int n_points;
} Beat;

static void add_point(Beat *beat, HopVec point)
{
    if (beat->n_points >= 2) {
        HopVec a = beat->points[beat->n_points - 2], b = beat->points[beat->n_points - 1];
        if ((HopWide)(b.x - a.x) * (point.y - a.y) == (HopWide)(b.y - a.y) * (point.x - a.x))
            beat->n_points--;
    }
    beat->points = hop_extend(beat->points, beat->n_points, sizeof point);
    beat->points[beat->n_points++] = point;
}

static bool stride_on_floor(const HopNear *near, HopBox *box, HopFixed distance, HopFixed rise)
{
    HopBox next = *box;
    HopHit floor;
    HopHit hit = hop_sweep_over(near, &next, distance, rise, rise, HOP_FLOORS_ALL, &floor);
    /* On the way down a slope, the leading foot is well above it. */
    HopBox toe = {distance > 0 ? next.x + next.w - 1 : next.x, next.y, 1, next.h};
    HopFixed reach = near->outlines ? hop_mul(next.w, near->slope) + rise : rise;
    if (!floor.stopped || floor.slide || !hop_sweep_y(near, &toe, reach, HOP_FLOORS_ALL).stopped)
        return false;
    *box = next;
    return hit.moved == distance;
}

/* Takes one stride. False if it fell short, or could not be taken. */
static bool stride(const HopWorld *world, HopBox *box, HopVec by)
{
    bool walks = world->level.settings.mode == HOP_MODE_PLATFORMER;
    HopFixed rise = hop_mul(hop_abs(by.x), world->tuning.slope) + world->cell.y / 16;
    HopBox reach = hop_box_grow(hop_box_union(*box, hop_box_move(*box, by.x, by.y)), 1);
    if (walks && world->uneven)
        reach = hop_box_grow(reach, 2 * rise + hop_mul(box->w, world->tuning.slope));
    HopNear near;
    hop_near_find(&near, &(HopScene){world}, reach, HOP_ROLES_FLOOR);
    near.limits = world->level.bounds;
    bool whole;
    if (walks) {
        near.limits = (HopBox){near.limits.x, -HOP_FAR, near.limits.w, 2 * HOP_FAR};
        whole = stride_on_floor(&near, box, by.x, world->uneven ? rise : 1);
    } else {
        whole = hop_sweep_x(&near, box, by.x).moved == by.x &&
                hop_sweep_y(&near, box, by.y, HOP_FLOORS_NONE).moved == by.y;
    }
    hop_near_clear(&near);
    return whole;
}

static void walk(const HopWorld *world, const HopThing *thing, HopBox box, int way, Beat *beat)
{
    HopFixed angle = world->level.settings.mode == HOP_MODE_PLATFORMER ? 0 : -thing->angle;
    HopFixed left = thing->range ? thing->range : HOP_GRID_MAX_SIDE * world->cell.x;
    /* Strides shorten towards the end, to find the very edge. */
    for (HopFixed length = world->cell.x / (world->uneven ? 4 : 2);
         length >= HOP_ONE / 4 && left;) {
        length = hop_min(length, left);
        HopBox from = box;
        if (!stride(world, &box, hop_rotate((HopVec){way * length, 0}, angle)))
            length /= 2;
        left = hop_max(left - hop_length((HopVec){box.x - from.x, box.y - from.y}), 0);
        add_point(beat, hop_box_centre(box));
    }
}

static Beat find_beat(const HopWorld *world, const HopThing *thing)
{
    const HopScene scene = {world};
    HopBox box = hop_place_free(&scene, thing->box, 1);
    /* With no floor below it hangs where it is. The short drop is only quicker to look for. */
    bool stands = world->level.settings.mode != HOP_MODE_PLATFORMER ||
                  hop_place_drop(&scene, &box, world->cell.y) ||
                  hop_place_drop(&scene, &box, MAX_DROP * world->cell.y);

    /* The path runs the way that it sets off: back first, turned round, and then onwards. */
    int way = thing->mirrored ? -1 : 1;
    Beat beat = {0};
    add_point(&beat, hop_box_centre(box));
    if (stands && thing->speed) {
        walk(world, thing, box, -way, &beat);
        for (int i = 0, j = beat.n_points - 1; i < j; i++, j--) {
            HopVec point = beat.points[i];
            beat.points[i] = beat.points[j];
            beat.points[j] = point;
        }
        walk(world, thing, box, way, &beat);
    }
    return beat;
}

void hop_actor_find_patrol(HopWorld *world, HopActor *actor, HopOutline known)
{
    Beat beat = known.n_points ? (Beat){0} : find_beat(world, actor->thing);
    HopOutline found = known.n_points ? known : (HopOutline){beat.points, beat.n_points};
    HopVec *points = hop_pool_take(&world->pool, found.n_points, sizeof *points);
    for (int i = 0; i < found.n_points; i++)
        points[i] = found.points[i];
    free(beat.points);
    hop_actor_set_path(world, actor, (HopOutline){points, found.n_points});
}

HopBox hop_patrol_get_reach(const HopWorld *world, const HopActor *actor)
{
    HopBox box = actor->thing->box, drop = box;
    drop.h += MAX_DROP * world->cell.y;
    HopFixed margin = 3 * hop_max(world->cell.x, world->cell.y) + hop_max(box.w, box.h);
    return hop_box_grow(hop_box_union(actor->area, drop),
                        margin + hop_mul(margin, world->tuning.slope));
}
