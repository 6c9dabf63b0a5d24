#include "cannon.h"

#include "sweep.h"

#define SECOND HOP_TICKS_PER_SECOND

static HopFixed level_gravity(const HopWorld *world)
{
    const HopSettings *settings = &world->level.settings;
    if (settings->mode == HOP_MODE_TOP_DOWN || settings->mode == HOP_MODE_FLYER)
        return 0;
    return settings->gravity ? settings->gravity : world->tuning.gravity * SECOND * SECOND;
}

HopShot hop_cannon_shot(const HopWorld *world, const HopThing *cannon, HopFixed angle,
                        HopFixed speed)
{
    HopFixed turn = cannon->mirrored ? HOP_INT(180) + angle : -angle;
    HopVec muzzle = {cannon->box.w / 2, 0};
    hop_points_place(&muzzle, 1, turn, hop_box_centre(cannon->box));
    return (HopShot){muzzle, hop_rotate((HopVec){speed, 0}, turn),
                     cannon->gravity < 0 ? level_gravity(world) : cannon->gravity,
                     hop_min(cannon->box.w, cannon->box.h) * 3 / 8};
}

HopBox hop_shot_box(const HopShot *shot, uint32_t age)
{
    HopFixed fall = hop_mul_div(shot->gravity, (int64_t)age * age, 2 * SECOND * SECOND);
    return (HopBox){shot->muzzle.x + shot->velocity.x * age / SECOND - shot->size / 2,
                    shot->muzzle.y + shot->velocity.y * age / SECOND + fall - shot->size / 2,
                    shot->size, shot->size};
}

HopShotStatus hop_shot_fly(const HopScene *scene, const HopShot *shot, uint32_t age, HopBox *box)
{
    const HopWorld *world = scene->world;
    HopBox from = hop_shot_box(shot, age - 1), to = hop_shot_box(shot, age);
    HopNear near;
    hop_near_find(&near, scene, hop_box_grow(hop_box_union(from, to), 1), HOP_ROLES_WALL);
    near.limits = HOP_EVERYWHERE;
    *box = from;
    HopHit across = hop_sweep_x(&near, box, to.x - from.x), down = {0};
    if (!across.stopped)
        down = hop_sweep_y(&near, box, to.y - from.y, HOP_FLOORS_NONE);
    if (down.stopped) {
        /* Back to where the arc itself meets the ground. */
        HopFixed beyond = hop_abs(to.y - box->y);
        hop_sweep_x(&near, box, hop_mul_div(from.x - to.x, beyond, hop_abs(to.y - from.y)));
    }
    hop_near_clear(&near);
    if (across.stopped || down.stopped)
        return HOP_SHOT_LANDED;

    HopBox sky = world->level.bounds;
    if (shot->gravity)
        sky = hop_box_union(sky, (HopBox){sky.x, -HOP_FAR});
    return age < HOP_SHOT_MAX_TICKS && hop_box_overlaps(to, sky) ? HOP_SHOT_FLYING : HOP_SHOT_NONE;
}

void hop_cannon_measure(const HopWorld *world, HopActor *cannon)
{
    const HopThing *thing = cannon->thing;
    HopShot shot = hop_cannon_shot(world, thing, thing->angle, thing->speed);
    HopBox box = hop_shot_box(&shot, 0);
    cannon->period = hop_max(hop_round(thing->interval * SECOND), 1);
    for (cannon->flight = 0;; cannon->flight++) {
        cannon->area = hop_box_union(cannon->area, box);
        if (hop_shot_fly(&(HopScene){world}, &shot, cannon->flight + 1, &box) != HOP_SHOT_FLYING)
            break;
    }
}
