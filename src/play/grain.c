#include "play/grain.h"

#include "engine/actor.h"
#include "engine/hash.h"

#include <math.h>

/* Differences of merit below these are not worth another state. */
#define MERITS_PER_UNIT 128
#define MERITS_PER_RUN 16

static gboolean is_side_on(const HopWorld *world)
{
    return world->level.settings.mode == HOP_MODE_PLATFORMER;
}

/* Damping may hold the body well below the speed that is set. */
static HopFixed find_top_speed(const HopWorld *world)
{
    const HopTuning *tuning = &world->tuning;
    HopFixed damping = world->level.settings.damping, top = tuning->run;
    HopFixed push = hop_max(tuning->acceleration, tuning->air_acceleration);
    if (damping < HOP_ONE)
        top = hop_mul(hop_min(top, hop_mul_div(push, HOP_ONE, HOP_ONE - damping)), damping);
    return hop_max(top, world->cell.x / 256);
}

HopGrain hop_grain_make(const HopWorld *world, const HopChart *chart, HopFineness fineness)
{
    const HopSettings *settings = &world->level.settings;
    const HopTuning *tuning = &world->tuning;
    HopFixed cell = hop_min(world->cell.x, world->cell.y), top = find_top_speed(world);
    HopFixed body = hop_min(settings->body_width, settings->body_height);
    HopFixed unit = hop_clamp(body * 4 / 3, cell / 2, 4 * cell);
    double fine = 1 << fineness, ticks = MIN(1.2 * (double)unit / (double)top, 16);
    HopPoint per_speed = {fine / (double)top, fine / (double)top};
    if (is_side_on(world)) {
        double jump = (double)hop_max(tuning->jump, hop_world_launch_speed(world, unit));
        ticks = MIN(ticks, jump / (double)tuning->gravity / 2);
        per_speed.y = 1.5 * fine / jump;
    } else {
        /* A body that turns on the spot can go the same ways at any speed. */
        HopFixed push =
            settings->mode == HOP_MODE_FLYER ? tuning->air_acceleration : tuning->acceleration;
        gboolean nimble = hop_mul(top, top) < 2 * hop_mul(push, unit);
        per_speed.x = per_speed.y = nimble && fineness < HOP_GRAIN_FINE ? 0 : per_speed.x / 2;
    }
    return (HopGrain){world,
                      chart,
                      fineness,
                      MAX((int)lround(ticks / fine), 1),
                      unit,
                      top,
                      fine / (double)unit,
                      per_speed};
}

static HopSquare square_at(const HopGrain *grain, const HopBody *body)
{
    return grain->chart->squares[hop_chart_find_body(grain->chart, body)];
}

typedef struct {
    const HopWorld *world;
    HopBox body;
    guint32 tick;
    HopFixed gap;
    HopVec place;
} Nearest;

static void consider_platform(int number, void *data)
{
    Nearest *nearest = data;
    const HopActor *actor = &nearest->world->actors[number];
    if (actor->thing->role != HOP_ROLE_PLATFORM || !actor->path.n_points)
        return;
    HopBox box = hop_actor_box(nearest->world, NULL, actor, nearest->tick);
    HopVec place = hop_box_centre(box);
    HopFixed gap = hop_abs(place.x - nearest->body.x) + hop_abs(place.y - nearest->body.y);
    if (gap < nearest->gap && !hop_box_overlaps(hop_box_grow(box, 2), nearest->body)) {
        nearest->gap = gap;
        nearest->place = place;
    }
}

/* Where the next platform is. Waiting for it then counts as getting somewhere. */
static guint64 find_ferry(const HopGrain *grain, const HopBody *body)
{
    Nearest nearest = {grain->world, hop_body_box(grain->world, body), body->tick, HOP_FAR};
    hop_index_find(&grain->world->index, hop_box_grow(nearest.body, 4 * grain->unit),
                   consider_platform, &nearest);
    return hop_hash(nearest.place.x / grain->unit, nearest.place.y / grain->unit);
}

/* Rounds down, for values down to far beyond the map. */
static guint64 class_of(HopFixed value, double density, double shift)
{
    return (guint64)(gint64)((double)value * density + shift + 0x1p32);
}

/* A body that has been stopped by a wall lines up with an opening that others miss. */
static gboolean is_flush(HopFixed place, HopFixed size, HopFixed cell)
{
    return !(place & (HOP_ONE - 1))
               ? place % cell == 0
               : !((place + size) & (HOP_ONE - 1)) && (place + size) % cell == 0;
}

gboolean hop_grain_lines_up(const HopGrain *grain, HopVec before, const HopBody *body)
{
    const HopWorld *world = grain->world;
    const HopSettings *settings = &world->level.settings;
    HopVec now = body->position;
    return !is_side_on(world) &&
           ((now.x != before.x && is_flush(now.x, settings->body_width, world->cell.x)) ||
            (now.y != before.y && is_flush(now.y, settings->body_height, world->cell.y)));
}

static guint64 pack_flags(const HopWorld *world, const HopBody *body)
{
    const HopSettings *settings = &world->level.settings;
    if (!is_side_on(world))
        return is_flush(body->position.x, settings->body_width, world->cell.x) |
               is_flush(body->position.y, settings->body_height, world->cell.y) << 1 |
               !((body->position.x | body->position.y) & (HOP_ONE - 1)) << 2;
    gboolean airborne = body->footing == HOP_FOOTING_AIR;
    gboolean may_jump = !airborne || body->grace || body->air_jumps ||
                        body->senses & ~(HOP_SENSE_LADDER | HOP_SENSE_LADDER_BELOW);
    return body->footing | (may_jump && body->jump_held) << 2 | (airborne && body->grace) << 3 |
           body->rising << 4 | (body->wall_lock > 0) << 5 | (body->drop > 0) << 6 |
           body->senses << 8 | body->air_jumps << 16;
}

static gint32 find_merit(const HopGrain *grain, const HopBody *body)
{
    if (!is_side_on(grain->world))
        return 0;
    if (body->footing == HOP_FOOTING_GROUND)
        return (gint32)(hop_abs(body->velocity.x) * MERITS_PER_RUN / grain->top);
    if (body->velocity.y >= 0)
        return 0;
    double speed = (double)body->velocity.y;
    double peak =
        speed * speed / (2.0 * (double)grain->world->tuning.gravity) - (double)body->position.y;
    return (gint32)CLAMP(peak * MERITS_PER_UNIT / (double)grain->unit, -1e9, 1e9);
}

HopLikeness hop_grain_classify(const HopGrain *grain, const HopBody *body)
{
    const HopWorld *world = grain->world;
    gboolean stands = is_side_on(world) && body->footing == HOP_FOOTING_GROUND;
    double per_place = stands ? 2 * grain->per_place : grain->per_place;
    HopVec centre = hop_body_centre(world, body);
    HopSquare square = world->timed ? square_at(grain, body) : 0;
    guint64 common = body->keys & grain->chart->locks;
    gboolean waits = square & HOP_SQUARE_FERRY && !body->velocity.x && !body->velocity.y;
    if (waits)
        common ^= find_ferry(grain, body);

    guint64 place = class_of(centre.x, per_place, 0) << 32 ^ class_of(centre.y, per_place, 0);
    guint64 motion = class_of(body->velocity.x, grain->per_speed.x, 0.5) << 48 ^
                     (guint16)class_of(body->velocity.y, grain->per_speed.y, 0.5) * 0x100000000 ^
                     pack_flags(world, body);
    HopLikeness likeness = {.state = hop_hash(hop_hash(common, place) + 1, motion),
                            .merit = find_merit(grain, body),
                            .waits = waits};
    likeness.moment = likeness.state;
    if (square & HOP_SQUARE_BUSY)
        likeness.moment =
            hop_hash(likeness.state, (guint64)body->defeated << 32 | body->tick / grain->ticks);

    double per_unit = 1 / (double)grain->unit;
    place = class_of(centre.x, per_unit, 0) << 32 ^ class_of(centre.y, per_unit, 0);
    motion = (hop_sign(body->velocity.x) + 1) | (hop_sign(body->velocity.y) + 1) << 2 |
             body->footing << 4 | body->rising << 6 | body->air_jumps << 8;
    likeness.crowd = hop_hash(hop_hash(common, place) + 2, motion);
    return likeness;
}

/* What the feet can come to while an input is held. A ceiling may turn a rise into a fall. */
static HopBox find_footroom(const HopGrain *grain, const HopBody *body)
{
    HopBox box = hop_body_box(grain->world, body);
    HopFixed up = hop_max(-body->velocity.y, 0) * grain->ticks;
    HopFixed down = hop_abs(body->velocity.y) * grain->ticks;
    return hop_box_grow((HopBox){box.x, box.y + box.h - up, box.w, up + down},
                        hop_max(grain->top, hop_abs(body->velocity.x)) * grain->ticks + HOP_ONE);
}

/* What may be held beside left or right, seen from the side. */
static int list_extras(const HopGrain *grain, const HopBody *body, HopButtons *extras)
{
    const HopWorld *world = grain->world;
    const HopSettings *settings = &world->level.settings;
    HopSquare square = world->moving ? square_at(grain, body) : 0;
    gboolean wet = body->senses & HOP_SENSE_WATER;
    gboolean may_jump = body->footing != HOP_FOOTING_AIR || body->grace || body->air_jumps ||
                        body->senses & (HOP_SENSE_WALL_LEFT | HOP_SENSE_WALL_RIGHT);
    gboolean may_stomp = square & HOP_SQUARE_ENEMY && settings->stomp &&
                         body->footing == HOP_FOOTING_AIR && !body->rising;
    HopBox ahead = hop_box_grow(hop_body_box(world, body),
                                (hop_abs(body->velocity.y) + grain->top) * grain->ticks);
    may_stomp = may_stomp && hop_actors_pass(world, HOP_ROLE_ENEMY, ahead);
    int n = 0;
    extras[n++] = 0;
    if ((may_jump && !body->jump_held) || wet || (body->rising && settings->variable_jump) ||
        (may_stomp && !world->generous))
        extras[n++] = HOP_INPUT_JUMP;
    if (wet || body->senses & HOP_SENSE_LADDER)
        extras[n++] = HOP_INPUT_UP;
    if (wet || body->senses & HOP_SENSE_LADDER_BELOW || body->footing == HOP_FOOTING_LADDER)
        extras[n++] = HOP_INPUT_DOWN;
    if (wet)
        extras[n++] = HOP_INPUT_UP | HOP_INPUT_JUMP;
    if (body->senses & HOP_SENSE_THIN_FLOOR && !body->jump_held)
        extras[n++] = HOP_INPUT_DOWN | HOP_INPUT_JUMP;
    if (!world->generous)
        return n;
    if (may_stomp)
        extras[n++] = HOP_INPUT_HELP | HOP_INPUT_JUMP;
    if (square & HOP_SQUARE_FERRY &&
        hop_actors_pass(world, HOP_ROLE_PLATFORM, find_footroom(grain, body))) {
        extras[n++] = HOP_INPUT_HELP;
        extras[n++] = HOP_INPUT_HELP | HOP_INPUT_UP;
    }
    return n;
}

int hop_grain_list_choices(const HopGrain *grain, const HopBody *body,
                           HopButtons choices[HOP_MAX_CHOICES])
{
    /* Seen from above, help never does harm. */
    HopButtons help = grain->world->generous ? HOP_INPUT_HELP : 0;
    HopButtons extras[HOP_MAX_CHOICES / 3] = {help, help | HOP_INPUT_UP, help | HOP_INPUT_DOWN};
    int n_extras = is_side_on(grain->world) ? list_extras(grain, body, extras) : 3, n = 0;
    for (int i = 0; i < n_extras; i++) {
        choices[n++] = extras[i] | HOP_INPUT_RIGHT;
        choices[n++] = extras[i] | HOP_INPUT_LEFT;
        choices[n++] = extras[i];
    }
    return n;
}
