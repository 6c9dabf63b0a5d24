/* The body and its step: all of a run that decides where the player can get to, and nothing that is
 * only for show. It is small and flat, so that a search can copy millions of them. */
#pragma once

#include "near.h"

typedef enum { HOP_STATUS_PLAYING, HOP_STATUS_WON, HOP_STATUS_DEAD } HopStatus;
typedef enum { HOP_FOOTING_AIR, HOP_FOOTING_GROUND, HOP_FOOTING_LADDER } HopFooting;

/* What the body found around it at the end of its last step. */
enum {
    HOP_SENSE_THIN_FLOOR = 1 << 0, /* one that can be dropped through */
    HOP_SENSE_LADDER = 1 << 1,
    HOP_SENSE_LADDER_BELOW = 1 << 2,
    HOP_SENSE_WATER = 1 << 3,
    HOP_SENSE_DEEP = 1 << 4, /* the head is under too */
    HOP_SENSE_WALL_LEFT = 1 << 5,
    HOP_SENSE_WALL_RIGHT = 1 << 6,
};

typedef struct {
    HopVec position; /* of the top left corner */
    HopVec velocity; /* pixels a tick */
    uint32_t tick;
    uint32_t scrolled; /* how far an auto-scroll has come, in ticks */
    uint32_t keys;     /* a bit for each lock */
    HopTaken taken;    /* coins, keys, enemies and targets */
    uint32_t defeated; /* a hash of the set of enemies among those, to tell states apart by */
    uint8_t status, footing, senses;
    bool jump_held;    /* in the last tick: a jump needs a fresh press */
    bool rising;       /* in a jump that letting go cuts short */
    uint8_t air_jumps; /* left */
    /* Ticks left in which to: jump off thin air, use an early press, not steer, miss platforms. */
    uint8_t grace, buffer, wall_lock, drop;
    uint16_t coins; /* collected in the last step */
} HopBody;

/* What happened in a step. */
enum {
    HOP_EVENT_JUMP = 1 << 0,
    HOP_EVENT_LAND = 1 << 1,
    HOP_EVENT_SPRING = 1 << 2,
    HOP_EVENT_STOMP = 1 << 3,
    HOP_EVENT_COIN = 1 << 4,
    HOP_EVENT_KEY = 1 << 5,
    HOP_EVENT_CHECKPOINT = 1 << 6, /* from a body: it touches one; from a game: a new one */
    HOP_EVENT_WIN = 1 << 7,
    HOP_EVENT_DEATH = 1 << 8,
    HOP_EVENT_RESPAWN = 1 << 9,
    HOP_EVENT_FIRE = 1 << 10,
    HOP_EVENT_HIT = 1 << 11,
};
typedef unsigned HopEvents;

/* At rest at tick 0, with its top left corner here: usually world->start. */
HopBody hop_body_make(const HopWorld *world, HopVec position);
/* Puts a body down at rest, outside any wall. It keeps its tick and what it has taken. */
void hop_body_put(const HopWorld *world, HopBody *body, HopVec position);

/* One tick. A body that has won or died stays as it is. */
HopEvents hop_body_step(const HopWorld *world, HopHistory *history, HopBody *body,
                        HopButtons input);

static inline HopBox hop_body_box(const HopWorld *world, const HopBody *body)
{
    return (HopBox){body->position.x, body->position.y, world->level.settings.body_width,
                    world->level.settings.body_height};
}

static inline HopVec hop_body_centre(const HopWorld *world, const HopBody *body)
{
    return hop_box_centre(hop_body_box(world, body));
}

static inline HopScene hop_body_scene(const HopWorld *world, HopHistory *history,
                                      const HopBody *body)
{
    return (HopScene){world, history, body->tick, body->keys, body->taken};
}

/* The left edge of an auto-scrolling view. */
HopFixed hop_body_scroll(const HopWorld *world, const HopBody *body);
