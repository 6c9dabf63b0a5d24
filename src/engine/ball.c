#include "ball.h"

#include "place.h"
#include "sweep.h"

#define KEYFRAME_TICKS 16

static HopBall launch(const HopThing *thing)
{
    HopVec velocity = hop_rotate((HopVec){thing->speed / HOP_TICKS_PER_SECOND, 0}, -thing->angle);
    return (HopBall){{thing->box.x, thing->box.y}, velocity};
}

/* It leaves wholly before it comes back. */
static HopFixed wrap(HopFixed position, HopFixed size, HopFixed start, HopFixed length)
{
    return start - size + hop_floor_mod(position - start + size, length + size);
}

static HopBall drift(const HopWorld *world, const HopThing *thing, uint32_t tick)
{
    HopBall ball = launch(thing);
    HopBox bounds = world->level.bounds, box = thing->box;
    ball.position = (HopVec){wrap(box.x + ball.velocity.x * tick, box.w, bounds.x, bounds.w),
                             wrap(box.y + ball.velocity.y * tick, box.h, bounds.y, bounds.h)};
    return ball;
}

/* What is left of a move after a bounce is spent going back, so no speed is lost. */
static void bounce(const HopWorld *world, const HopThing *thing, HopBall *ball)
{
    HopVec *velocity = &ball->velocity;
    HopBox box = {ball->position.x, ball->position.y, thing->box.w, thing->box.h};
    HopFixed reach = hop_max(hop_abs(velocity->x), hop_abs(velocity->y)) + 1;
    HopNear near;
    hop_near_find(&near, &(HopScene){world}, hop_box_grow(box, reach), HOP_ROLES_WALL);
    near.limits = world->level.bounds;
    HopHit hit = hop_sweep_x(&near, &box, velocity->x);
    if (hit.stopped) {
        hop_sweep_x(&near, &box, hit.moved - velocity->x);
        velocity->x = -velocity->x;
    }
    hit = hop_sweep_y(&near, &box, velocity->y, HOP_FLOORS_NONE);
    if (hit.stopped) {
        hop_sweep_y(&near, &box, hit.moved - velocity->y, HOP_FLOORS_NONE);
        velocity->y = -velocity->y;
    }
    hop_near_clear(&near);
    ball->position = (HopVec){box.x, box.y};
}

static void add_keyframe(HopBallTrack *track)
{
    track->keyframes = hop_extend(track->keyframes, track->n_keyframes, sizeof(HopBall));
    track->keyframes[track->n_keyframes++] = track->last;
}

static void start_track(const HopWorld *world, HopBallTrack *track, const HopThing *thing,
                        HopBall ball, uint32_t tick)
{
    HopBox box = {ball.position.x, ball.position.y, thing->box.w, thing->box.h};
    box = hop_place_free(&(HopScene){world}, box, 4);
    *track = (HopBallTrack){.last = {{box.x, box.y}, ball.velocity}, 0, tick, tick};
    add_keyframe(track);
}

HopBall hop_ball_at(const HopWorld *world, HopHistory *history, const HopActor *ball, uint32_t tick)
{
    if (ball->thing->wraps)
        return drift(world, ball->thing, tick);
    if (history->n_tracks != world->n_tracks)
        hop_history_reset_tracks(history, world->n_tracks);
    HopBallTrack *track = &history->tracks[ball->track];
    if (!track->n_keyframes)
        start_track(world, track, ball->thing, launch(ball->thing), 0);

    tick = hop_max(tick, track->first_tick);
    uint32_t keyframe =
        hop_min((tick - track->first_tick) / KEYFRAME_TICKS, track->n_keyframes - 1);
    uint32_t keyframe_tick = track->first_tick + keyframe * KEYFRAME_TICKS;
    if (track->last_tick > tick || track->last_tick < keyframe_tick) {
        track->last = track->keyframes[keyframe];
        track->last_tick = keyframe_tick;
    }
    while (track->last_tick < tick) {
        bounce(world, ball->thing, &track->last);
        if (++track->last_tick == track->first_tick + track->n_keyframes * KEYFRAME_TICKS)
            add_keyframe(track);
    }
    return track->last;
}

static const HopActor *next_bouncing(const HopWorld *world, const HopActor *actor)
{
    for (; actor < world->actors + world->level.n_things; actor++)
        if (actor->thing->role == HOP_ROLE_BALL && !actor->thing->wraps)
            return actor;
    return NULL;
}

/* Looks from `hint` onwards first, since an edit seldom changes the order. */
static const HopActor *find_ball(const HopWorld *world, const HopActor *hint, HopItem item)
{
    for (const HopActor *ball = hint; (ball = next_bouncing(world, ball)); ball++)
        if (ball->thing->item == item)
            return ball;
    return hint == world->actors ? NULL : find_ball(world, world->actors, item);
}

void hop_balls_carry_over(HopHistory *history, const HopWorld *from, const HopWorld *to,
                          uint32_t tick)
{
    HopHistory before = {.tracks = history->tracks, history->n_tracks};
    history->tracks = NULL;
    history->n_tracks = 0;
    hop_history_reset_tracks(history, to->n_tracks);
    const HopActor *hint = from->actors;
    for (const HopActor *ball = to->actors; (ball = next_bouncing(to, ball)); ball++) {
        const HopActor *old = find_ball(from, hint, ball->thing->item);
        HopBall now = launch(ball->thing);
        if (old && old->thing->speed == ball->thing->speed &&
            old->thing->angle == ball->thing->angle)
            now = hop_ball_at(from, &before, hint = old, tick);
        start_track(to, &history->tracks[ball->track], ball->thing, now, tick);
    }
    hop_history_clear(&before);
}
