/* Moving platforms. They bear from above only, so they can never push a body into a wall. Seen from
 * above, they ferry it over hazards and water. */
#include "actor.h"
#include "step.h"

static void take_help(HopStep *step)
{
    HopBody *body = step->body;
    HopBox box = step->box;
    if (step->settings->mode != HOP_MODE_PLATFORMER) {
        step->borne |= hop_actors_pass(step->world, HOP_ROLE_PLATFORM, box);
        return;
    }
    /* As deep as the coming fall, so that a level path cannot be missed. */
    HopFixed fall = hop_max(body->velocity.y, 0) + step->tuning->gravity;
    HopBox feet = {box.x, box.y + box.h - HOP_ONE, box.w, fall + 2 * HOP_ONE};
    if (hop_actors_pass(step->world, HOP_ROLE_PLATFORM, feet)) {
        step->borne = true;
        body->footing = HOP_FOOTING_GROUND;
        body->velocity.y = 0;
    }
}

/* How far a platform, given where it was a tick ago, takes the body. */
static bool find_lift(const HopStep *step, const HopPiece *piece, HopVec *lift)
{
    HopVec moved = {0};
    if (piece->actor >= 0) {
        const HopActor *actor = &step->world->actors[piece->actor];
        HopBox before = hop_actor_box(step->world, NULL, actor, step->body->tick - 1);
        HopBox now = hop_actor_box(step->world, NULL, actor, step->body->tick);
        moved = (HopVec){now.x - before.x, now.y - before.y};
    }
    *lift = moved;
    if (step->settings->mode != HOP_MODE_PLATFORMER) {
        HopVec centre = hop_box_centre(step->box);
        return hop_piece_overlaps(piece, (HopBox){centre.x, centre.y, 1, 1});
    }
    HopNear only = {(HopPiece *)piece, 1, .limits = step->world->limits, step->tuning->slope};
    HopBox box = step->box;
    HopHit gap = hop_sweep_y(&only, &box, hop_max(-moved.y, 1), HOP_FLOORS_ALL);
    if (!gap.stopped || step->body->drop || step->body->footing == HOP_FOOTING_LADDER)
        return false;
    if (!gap.moved && step->body->footing == HOP_FOOTING_GROUND)
        return moved.x || moved.y;
    *lift = (HopVec){0, gap.moved + moved.y};
    return lift->y < 0;
}

static void carry(HopStep *step, HopVec lift)
{
    HopScene still = {step->world, .keys = step->body->keys};
    HopBox way = hop_box_union(step->box, hop_box_move(step->box, lift.x, lift.y));
    HopNear near;
    hop_near_find(&near, &still, hop_box_grow(way, 1), HOP_ROLES_FLOOR);
    hop_sweep_x(&near, &step->box, lift.x);
    hop_sweep_y(&near, &step->box, lift.y,
                step->settings->mode == HOP_MODE_PLATFORMER ? HOP_FLOORS_ALL : HOP_FLOORS_NONE);
    hop_near_clear(&near);
}

void hop_step_ride(HopStep *step)
{
    const HopWorld *world = step->world;
    bool side_on = step->settings->mode == HOP_MODE_PLATFORMER;
    if (world->generous && step->input & HOP_INPUT_HELP)
        take_help(step);
    if (side_on && (world->generous || !(world->moving & HOP_ROLES(PLATFORM))))
        return;

    HopScene before = hop_body_scene(world, step->history, step->body);
    before.tick--;
    HopBox around = step->box;
    around.h += world->fastest_platform + 1;
    HopNear near;
    hop_near_find(&near, &before, around, HOP_ROLES(PLATFORM));
    HopVec best = {0, HOP_FAR}, lift;
    for (int i = 0; i < near.n_pieces; i++)
        if (find_lift(step, &near.pieces[i], &lift) && lift.y < best.y)
            best = lift;
    hop_near_clear(&near);
    if (best.y != HOP_FAR) {
        carry(step, best);
        step->borne |= !side_on;
    }
}
