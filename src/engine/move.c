/* Moves the body across and then up or down, over slopes and round corners. */
#include "step.h"

static HopFloors floors(const HopStep *step)
{
    const HopBody *body = step->body;
    if (step->settings->mode != HOP_MODE_PLATFORMER || body->footing == HOP_FOOTING_LADDER ||
        body->drop == HOP_DROP_TICKS)
        return HOP_FLOORS_NONE;
    return body->drop ? HOP_FLOORS_FIXED : HOP_FLOORS_ALL;
}

static HopHit sweep(const HopStep *step, HopBox *box, bool vertical, HopFixed distance)
{
    return vertical ? hop_sweep_y(step->near, box, distance, floors(step))
                    : hop_sweep_x(step->near, box, distance);
}

/* Where the body gets to by stepping aside, going on, and stepping back as far as it can. */
static bool go_round(const HopStep *step, bool vertical, HopFixed distance, HopFixed aside,
                     HopBox *box)
{
    *box = step->box;
    aside = sweep(step, box, !vertical, aside).moved;
    bool whole = sweep(step, box, vertical, distance).moved == distance;
    sweep(step, box, !vertical, -aside);
    return whole;
}

/* How far aside the body's trailing edge is from the next line between cells. */
static HopFixed distance_to_line(const HopStep *step, bool vertical, int side)
{
    HopBox box = step->box;
    HopFixed start = vertical ? box.x : box.y, size = vertical ? box.w : box.h;
    return hop_floor_mod(side > 0 ? -start : start + size,
                         vertical ? step->world->cell.x : step->world->cell.y);
}

/* The same to whichever side is nearer, but not against the way that the player steers. */
static bool round_corner(const HopStep *step, bool vertical, HopFixed distance, HopFixed limit,
                         HopBox *box)
{
    int steered = vertical ? hop_input_x(step->input) : hop_input_y(step->input);
    HopFixed best = HOP_FAR;
    for (int side = -1; limit && side <= 1; side += 2) {
        HopBox there;
        if (side == -steered)
            continue;
        if (!go_round(step, vertical, distance, side * limit, &there)) {
            /* A whole step aside passes an opening that the body only just fits. */
            HopFixed exact = distance_to_line(step, vertical, side);
            if (!exact || exact >= limit ||
                !go_round(step, vertical, distance, side * exact, &there))
                continue;
        }
        HopFixed aside = hop_abs(vertical ? there.x - step->box.x : there.y - step->box.y);
        if (aside < best) {
            best = aside;
            *box = there;
        }
    }
    return best != HOP_FAR;
}

/* Seen from above, a body eases round corners and along slanted walls, no faster than it walks. */
static void glide(HopStep *step, bool vertical, HopFixed distance, HopFixed *speed)
{
    HopFixed rest = distance - sweep(step, &step->box, vertical, distance).moved;
    if (!rest)
        return;
    HopFixed limit = step->settings->corner_correction;
    HopBox there;
    if (!round_corner(step, vertical, rest,
                      step->near->outlines ? hop_max(limit, hop_abs(rest)) : limit, &there)) {
        *speed = 0;
        return;
    }
    HopFixed aside = vertical ? there.x - step->box.x : there.y - step->box.y;
    sweep(step, &step->box, !vertical, hop_clamp(aside, -hop_abs(rest), hop_abs(rest)));
    sweep(step, &step->box, vertical, rest);
}

/* On the ground a stride keeps to the floor, up or down. In the air it only rides up a slope. */
static bool stride(HopStep *step, HopFixed distance)
{
    bool ground = step->body->footing == HOP_FOOTING_GROUND && !step->borne;
    HopFixed rise = ground ? step->settings->step_height : 0;
    if (step->near->outlines)
        rise += hop_mul(hop_abs(distance), step->tuning->slope) + 2;
    HopBox over = step->box;
    HopHit plain = hop_sweep_x(step->near, &step->box, distance), floor;
    if (!rise || step->body->footing == HOP_FOOTING_LADDER)
        return plain.moved == distance;
    HopFloors bearing = ground             ? floors(step)
                        : step->body->drop ? HOP_FLOORS_NONE
                                           : HOP_FLOORS_SLOPES;
    HopHit hit =
        hop_sweep_over(step->near, &over, distance, rise, ground ? rise : 0, bearing, &floor);
    if (!floor.stopped || floor.slide || hop_abs(hit.moved) < hop_abs(plain.moved))
        return plain.moved == distance;
    step->box = over;
    return hit.moved == distance;
}

static void move_across(HopStep *step, HopFixed distance)
{
    if (!step->world->uneven) {
        if (hop_sweep_x(step->near, &step->box, distance).moved != distance)
            step->body->velocity.x = 0;
        return;
    }
    const HopFixed longest = hop_step_stride(step);
    for (HopFixed part; distance; distance -= part) {
        part = hop_clamp(distance, -longest, longest);
        if (!stride(step, part)) {
            step->body->velocity.x = 0;
            return;
        }
    }
}

static void move_up(HopStep *step, HopFixed distance)
{
    HopBody *body = step->body;
    HopFixed rest = distance - sweep(step, &step->box, true, distance).moved;
    HopBox there;
    if (rest && round_corner(step, true, rest, step->settings->corner_correction, &there))
        step->box = there;
    else if (rest)
        body->velocity.y = hop_mul(hop_abs(body->velocity.y), step->settings->ceiling_bounce);
    if (body->footing == HOP_FOOTING_GROUND && !step->borne)
        body->footing = HOP_FOOTING_AIR;
}

static void move_down(HopStep *step, HopFixed distance)
{
    HopBody *body = step->body;
    HopHit hit = sweep(step, &step->box, true, distance);
    if (hit.slide) {
        /* Too steep to stand on, unless the body is wedged. */
        HopFixed rest = hop_max(distance - hit.moved, 1);
        HopBox there;
        go_round(step, true, rest, hit.slide * rest, &there);
        hit.stopped = there.y == step->box.y;
        step->box = there;
    }
    if (hit.stopped) {
        if (body->footing == HOP_FOOTING_AIR)
            step->events |= HOP_EVENT_LAND;
        body->footing = HOP_FOOTING_GROUND;
        body->velocity.y = 0;
        body->wall_lock = 0;
        if (!(1u << hit.role & HOP_ROLES_WALL))
            body->senses |= HOP_SENSE_THIN_FLOOR;
    } else if (body->footing == HOP_FOOTING_GROUND) {
        body->footing = HOP_FOOTING_AIR;
    }
}

/* Draws a climber into line with the ladder, or a shaft of its own width would be hard to enter. */
static HopFixed pull_to_ladder(const HopStep *step)
{
    HopBox box = step->box, hands = hop_step_hands(step);
    hands.h++;
    const HopPiece *ladder = hop_near_first(step->near, hands, HOP_ROLES(LADDER));
    if (!ladder)
        return 0;
    HopFixed left = ladder->shape.box.x, right = left + ladder->shape.box.w - box.w;
    HopFixed wanted = left <= right ? hop_clamp(box.x, left, right) : (left + right) / 2;
    return hop_clamp(wanted - box.x, -step->tuning->climb, step->tuning->climb);
}

void hop_step_move(HopStep *step, HopVec distance)
{
    HopBody *body = step->body;
    body->senses = 0;
    if (step->settings->mode != HOP_MODE_PLATFORMER) {
        glide(step, false, distance.x, &body->velocity.x);
        glide(step, true, distance.y, &body->velocity.y);
        body->footing =
            step->settings->mode == HOP_MODE_FLYER ? HOP_FOOTING_AIR : HOP_FOOTING_GROUND;
        return;
    }
    if (body->footing == HOP_FOOTING_LADDER && distance.y && !distance.x)
        distance.x = pull_to_ladder(step);
    move_across(step, distance.x);
    if (distance.y < 0)
        move_up(step, distance.y);
    else if (distance.y > 0)
        move_down(step, distance.y);
}
