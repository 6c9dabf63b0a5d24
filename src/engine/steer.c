/* From keys to velocity: running, jumping, climbing and swimming. */
#include "step.h"

/* Letting go of a jump keeps this share of the rise. */
#define JUMP_CUT HOP_FIXED(0.45)
#define DIAGONAL HOP_FIXED(0.70710678)
/* In water, as shares of gravity and of the swimming speed. */
#define WATER_GRAVITY HOP_FIXED(0.25)
#define WATER_SINK HOP_FIXED(0.6)
#define WATER_STROKE HOP_FIXED(1.6)

static HopFixed approach(HopFixed value, HopFixed target, HopFixed by)
{
    return hop_clamp(target, value - by, value + by);
}

static HopFixed damp(const HopStep *step, HopFixed speed)
{
    return step->settings->damping == HOP_ONE ? speed : hop_mul(speed, step->settings->damping);
}

/* One axis. Turning round is never slower than stopping. */
static HopFixed drive(HopFixed speed, int way, HopFixed top, HopFixed push, HopFixed friction)
{
    if (!way)
        return approach(speed, 0, friction);
    bool with_it = speed * way >= 0 && speed * way <= top;
    return approach(speed, way * top, with_it ? push : hop_max(push, friction));
}

static HopFixed top_speed(const HopStep *step)
{
    const HopTuning *tuning = step->tuning;
    return step->body->senses & HOP_SENSE_WATER ? tuning->swim : tuning->run;
}

static HopVec steer_freely(HopStep *step)
{
    const HopTuning *tuning = step->tuning;
    bool flies = step->settings->mode == HOP_MODE_FLYER;
    int x = hop_input_x(step->input), y = hop_input_y(step->input);
    HopFixed top = step->borne ? tuning->run : top_speed(step);
    HopFixed push = flies ? tuning->air_acceleration : tuning->acceleration;
    HopFixed friction = flies ? tuning->air_friction : tuning->friction;
    if (x && y) {
        top = hop_mul(top, DIAGONAL);
        push = hop_mul(push, DIAGONAL);
    }
    HopVec *velocity = &step->body->velocity;
    /* Friction acts against the motion, so that a body coasts to rest in a straight line. */
    HopFixed speed = x || y ? 0 : hop_length(*velocity);
    HopVec brake = {friction, friction};
    if (speed > friction)
        brake = (HopVec){hop_mul_div(friction, hop_abs(velocity->x), speed),
                         hop_mul_div(friction, hop_abs(velocity->y), speed)};
    velocity->x = damp(step, drive(velocity->x, x, top, push, brake.x));
    velocity->y = damp(step, drive(velocity->y, y, top, push, brake.y));
    return *velocity;
}

static void run(HopStep *step)
{
    HopBody *body = step->body;
    const HopTuning *tuning = step->tuning;
    bool ground = body->footing == HOP_FOOTING_GROUND;
    if (body->wall_lock)
        body->wall_lock--;
    else
        body->velocity.x = drive(body->velocity.x, hop_input_x(step->input), top_speed(step),
                                 ground ? tuning->acceleration : tuning->air_acceleration,
                                 ground ? tuning->friction : tuning->air_friction);
    body->velocity.x = damp(step, body->velocity.x);
}

static void take_off(HopStep *step, HopFixed speed)
{
    HopBody *body = step->body;
    body->velocity.y = -speed;
    body->footing = HOP_FOOTING_AIR;
    body->rising = true;
    body->grace = body->buffer = 0;
    step->events |= HOP_EVENT_JUMP;
}

/* Uses a press of jump, if there is anything to jump from. */
static bool try_jump(HopStep *step, bool fresh)
{
    HopBody *body = step->body;
    const HopTuning *tuning = step->tuning;
    if (step->input & HOP_INPUT_DOWN && body->senses & HOP_SENSE_THIN_FLOOR) {
        body->footing = HOP_FOOTING_AIR;
        body->drop = HOP_DROP_TICKS;
        body->grace = body->buffer = 0;
    } else if (body->senses & HOP_SENSE_DEEP && body->footing != HOP_FOOTING_LADDER) {
        take_off(step, hop_mul(tuning->swim, WATER_STROKE));
        body->rising = false;
    } else if (body->footing != HOP_FOOTING_AIR || body->grace || body->senses & HOP_SENSE_WATER) {
        take_off(step, tuning->jump);
    } else if (body->senses & (HOP_SENSE_WALL_LEFT | HOP_SENSE_WALL_RIGHT)) {
        take_off(step, tuning->jump);
        body->velocity.x =
            body->senses & HOP_SENSE_WALL_LEFT ? tuning->wall_push : -tuning->wall_push;
        body->wall_lock = step->settings->wall_lock;
    } else if (fresh && body->air_jumps) {
        take_off(step, tuning->jump);
        body->air_jumps--;
    } else {
        return false;
    }
    return true;
}

static void jump(HopStep *step)
{
    HopBody *body = step->body;
    const HopSettings *settings = step->settings;
    bool held = step->input & HOP_INPUT_JUMP, fresh = held && !body->jump_held;
    bool shallow = (body->senses & (HOP_SENSE_WATER | HOP_SENSE_DEEP)) == HOP_SENSE_WATER;
    bool supported = body->footing != HOP_FOOTING_AIR || (shallow && !body->rising);
    if (supported || body->senses & HOP_SENSE_WATER)
        body->air_jumps = settings->air_jumps;
    /* A stroke that breaks the surface becomes a leap, or the bank would be hard to reach. */
    fresh |= shallow && held && body->velocity.y < 0 && body->velocity.y > -step->tuning->jump &&
             !body->rising;
    if (body->rising && (body->velocity.y >= 0 || (!held && settings->variable_jump))) {
        body->velocity.y = hop_max(body->velocity.y, hop_mul(body->velocity.y, JUMP_CUT));
        body->rising = false;
    }
    if ((fresh || body->buffer) && try_jump(step, fresh))
        return;
    body->buffer = fresh ? settings->jump_buffer : body->buffer - (body->buffer > 0);
    body->grace = supported ? settings->grace : body->grace - (body->grace > 0);
}

static void grab_ladder(HopStep *step)
{
    HopBody *body = step->body;
    int way = hop_input_y(step->input);
    if (way < 0 ? body->senses & HOP_SENSE_LADDER && !body->rising
                : way > 0 && body->senses & HOP_SENSE_LADDER_BELOW) {
        body->footing = HOP_FOOTING_LADDER;
        body->rising = false;
        body->wall_lock = 0;
    }
}

/* Moves by the mean of the old and the new speed, which follows the exact parabola. */
static HopFixed fall(HopStep *step)
{
    HopBody *body = step->body;
    const HopTuning *tuning = step->tuning;
    HopFixed gravity = tuning->gravity, limit = tuning->max_fall;
    int way = hop_input_x(step->input);
    if (body->senses & HOP_SENSE_WATER) {
        bool leaping = !(body->senses & HOP_SENSE_DEEP) && body->velocity.y < -tuning->swim;
        gravity = leaping ? gravity : hop_max(hop_mul(gravity, WATER_GRAVITY), 2);
        limit = step->input & HOP_INPUT_DOWN ? tuning->swim : hop_mul(tuning->swim, WATER_SINK);
        if (step->input & HOP_INPUT_UP && body->velocity.y > -tuning->swim)
            gravity = hop_max(-2 * gravity, -tuning->swim - body->velocity.y);
    } else if (way && body->senses & (way < 0 ? HOP_SENSE_WALL_LEFT : HOP_SENSE_WALL_RIGHT)) {
        limit = hop_min(limit, tuning->wall_slide);
    }
    HopFixed before = hop_min(body->velocity.y, limit);
    body->velocity.y = hop_min(damp(step, before + gravity), limit);
    HopFixed distance = (before + body->velocity.y) / 2;
    return body->footing == HOP_FOOTING_GROUND && !distance ? 1 : distance;
}

HopVec hop_step_steer(HopStep *step)
{
    if (step->settings->mode != HOP_MODE_PLATFORMER)
        return steer_freely(step);
    HopBody *body = step->body;
    body->drop -= body->drop > 0;
    if (body->senses & (HOP_SENSE_LADDER | HOP_SENSE_LADDER_BELOW))
        grab_ladder(step);
    jump(step);
    if (body->footing == HOP_FOOTING_LADDER) {
        body->velocity = (HopVec){hop_input_x(step->input) * step->tuning->climb * 2 / 3,
                                  hop_input_y(step->input) * step->tuning->climb};
        return body->velocity;
    }
    run(step);
    if (step->borne && body->footing == HOP_FOOTING_GROUND)
        return (HopVec){body->velocity.x,
                        step->input & HOP_INPUT_UP ? -step->world->cell.y / 8 : 0};
    return (HopVec){body->velocity.x, fall(step)};
}
