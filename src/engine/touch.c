/* What the body finds where it has arrived, and what that does to it. */
#include "actor.h"
#include "hash.h"
#include "step.h"

/* A stomp rebounds with this share of a jump's speed, or all of it while jump is held. */
#define STOMP_REBOUND HOP_FIXED(0.6)

static void sense_ladder(HopStep *step)
{
    HopBody *body = step->body;
    HopBox hands = hop_step_hands(step);
    if (hop_near_first(step->near, hands, HOP_ROLES(LADDER)))
        body->senses |= HOP_SENSE_LADDER;
    if (body->footing == HOP_FOOTING_LADDER && !(body->senses & HOP_SENSE_LADDER)) {
        /* Off its end. At the top, that is onto it. */
        HopBox lowered = step->box;
        body->footing = HOP_FOOTING_AIR;
        body->velocity.y = hop_max(body->velocity.y, 0);
        if (hop_sweep_y(step->near, &lowered, step->tuning->climb, HOP_FLOORS_ALL).stopped) {
            step->box = lowered;
            body->footing = HOP_FOOTING_GROUND;
        }
    }
    if (hop_near_first(step->near, (HopBox){hands.x, step->box.y + step->box.h, hands.w, 1},
                       HOP_ROLES(LADDER)))
        body->senses |= HOP_SENSE_LADDER_BELOW;
}

void hop_step_sense(HopStep *step)
{
    HopBody *body = step->body;
    HopBox box = step->box;
    if (step->near->roles & HOP_ROLES(LADDER) || body->footing == HOP_FOOTING_LADDER)
        sense_ladder(step);
    if (step->near->roles & HOP_ROLES(WATER)) {
        HopVec centre = hop_box_centre(box);
        if (hop_near_first(step->near, (HopBox){centre.x, centre.y, 1, 1}, HOP_ROLES(WATER)))
            body->senses |= HOP_SENSE_WATER;
        if (body->senses & HOP_SENSE_WATER &&
            hop_near_first(step->near, (HopBox){centre.x, box.y, 1, 1}, HOP_ROLES(WATER)))
            body->senses |= HOP_SENSE_DEEP;
    }
    if (step->settings->wall_jumps && body->footing == HOP_FOOTING_AIR) {
        /* At the waist, where a slope underfoot is not taken for a wall. */
        HopBox waist = {box.x, box.y + box.h / 4, box.w, box.h / 2};
        if (hop_near_first(step->near, hop_box_move(waist, -1, 0), HOP_ROLES_WALL))
            body->senses |= HOP_SENSE_WALL_LEFT;
        if (hop_near_first(step->near, hop_box_move(waist, 1, 0), HOP_ROLES_WALL))
            body->senses |= HOP_SENSE_WALL_RIGHT;
    }
}

/* The body, and any gap between it and where it was: at speed it would skip what lies there. */
static HopBox covered(const HopStep *step)
{
    HopBox box = step->box;
    HopFixed back_x = step->from.x - box.x, back_y = step->from.y - box.y;
    back_x -= hop_clamp(back_x, -box.w, box.w);
    back_y -= hop_clamp(back_y, -box.h, box.h);
    return back_x || back_y ? hop_box_union(box, hop_box_move(box, back_x, back_y)) : box;
}

static bool take(HopStep *step, const HopPiece *piece)
{
    HopBody *body = step->body;
    /* An item of several shapes comes more than once. */
    if (hop_history_taken_at(step->history, body->taken, piece->item))
        return false;
    body->taken = hop_history_take(step->history, body->taken, piece->item, body->tick);
    return true;
}

static void launch(HopStep *step, HopFixed speed, HopEvents event)
{
    HopBody *body = step->body;
    body->velocity.y = -speed;
    body->footing = HOP_FOOTING_AIR;
    body->senses &= ~HOP_SENSE_THIN_FLOOR;
    body->rising = false;
    body->grace = 0;
    body->air_jumps = step->settings->air_jumps;
    step->events |= event;
}

static bool can_stomp(const HopStep *step)
{
    return step->settings->stomp && step->settings->mode == HOP_MODE_PLATFORMER &&
           step->box.y > step->from.y;
}

static void rebound(HopStep *step)
{
    bool held = step->input & HOP_INPUT_JUMP;
    launch(step, hop_mul(step->tuning->jump, held ? HOP_ONE : STOMP_REBOUND), HOP_EVENT_STOMP);
    step->body->rising = held;
}

static void hurt(HopStep *step, const HopPiece *piece, HopBox box)
{
    HopFixed margin = hop_min(step->settings->hazard_margin, hop_min(box.w, box.h) / 3);
    if (step->settings->hazards_kill && hop_piece_overlaps(piece, hop_box_grow(box, -margin)))
        step->events |= HOP_EVENT_DEATH;
}

static void meet_enemy(HopStep *step, const HopPiece *piece, HopBox box)
{
    HopBox enemy = piece->shape.box;
    if (!can_stomp(step) || step->from.y + step->box.h > enemy.y + enemy.h / 2) {
        hurt(step, piece, box);
    } else if (take(step, piece)) {
        step->body->defeated ^= (uint32_t)hop_hash(1, piece->item);
        rebound(step);
    }
}

static void meet(HopStep *step, const HopPiece *piece, HopBox box)
{
    HopBody *body = step->body;
    const HopActor *actor = piece->actor < 0 ? NULL : &step->world->actors[piece->actor];
    switch (piece->role) {
    case HOP_ROLE_COIN:
        body->coins += take(step, piece);
        step->events |= HOP_EVENT_COIN;
        break;
    case HOP_ROLE_KEY:
        take(step, piece);
        body->keys |= 1u << piece->traits->lock;
        step->events |= HOP_EVENT_KEY;
        break;
    case HOP_ROLE_CHECKPOINT:
        step->events |= HOP_EVENT_CHECKPOINT;
        break;
    case HOP_ROLE_GOAL:
    case HOP_ROLE_EXIT:
        step->events |= HOP_EVENT_WIN;
        break;
    case HOP_ROLE_SPRING:
        if (body->velocity.y >= 0) {
            HopFixed height = hop_world_spring_height(step->world, piece->traits);
            launch(step, hop_world_launch_speed(step->world, height), HOP_EVENT_SPRING);
        }
        break;
    case HOP_ROLE_ENEMY:
        meet_enemy(step, piece, box);
        break;
    case HOP_ROLE_BALL:
        if (actor && actor->thing->deadly)
            hurt(step, piece, box);
        break;
    case HOP_ROLE_HAZARD: {
        bool ferried = step->borne && step->settings->mode != HOP_MODE_PLATFORMER;
        if (!ferried || (actor && (hop_actor_moves(actor) || actor->period)))
            hurt(step, piece, box);
        break;
    }
    default:
        break;
    }
}

void hop_step_touch(HopStep *step)
{
    const HopWorld *world = step->world;
    const HopNear *near = step->near;
    const HopRoles active = ~(HOP_ROLES_FLOOR | HOP_ROLES(WATER));
    if (near->roles & active) {
        HopBox box = covered(step);
        for (const HopPiece *piece = near->pieces; piece < near->pieces + near->n_pieces; piece++)
            if (active >> piece->role & 1 && hop_piece_overlaps(piece, box))
                meet(step, piece, box);
    }
    if (world->generous && step->input & HOP_INPUT_HELP && can_stomp(step) &&
        hop_actors_pass(world, HOP_ROLE_ENEMY, covered(step)))
        rebound(step);

    HopBox bounds = world->level.bounds;
    if (step->settings->mode == HOP_MODE_PLATFORMER && step->box.y >= bounds.y + bounds.h)
        step->events |= HOP_EVENT_DEATH;
    if (step->events & HOP_EVENT_WIN) {
        step->events &= ~HOP_EVENT_DEATH;
        step->body->status = HOP_STATUS_WON;
    } else if (step->events & HOP_EVENT_DEATH) {
        step->body->status = HOP_STATUS_DEAD;
    }
}
