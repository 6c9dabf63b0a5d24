/* A level made ready for play: settings turned into steps per tick, shapes flipped, patrols
 * measured, things filed by place. It never changes afterwards, so threads can share it. All that
 * moves by itself is worked out from the tick, and so needs no state. */
#pragma once

#include "index.h"
#include "input.h"
#include "level.h"

/* A set of roles. */
typedef uint32_t HopRoles;
#define HOP_ROLES(name) ((HopRoles)1 << HOP_ROLE_##name)
#define HOP_ROLES_WALL (HOP_ROLES(SOLID) | HOP_ROLES(DOOR))
#define HOP_ROLES_FLOOR                                                                            \
    (HOP_ROLES_WALL | HOP_ROLES(ONE_WAY) | HOP_ROLES(PLATFORM) | HOP_ROLES(LADDER))
#define HOP_ROLES_FINISH (HOP_ROLES(GOAL) | HOP_ROLES(EXIT))
/* Those that only a thing can have. */
#define HOP_ROLES_THING                                                                            \
    (HOP_ROLES(START) | HOP_ROLES(ENEMY) | HOP_ROLES(BALL) | HOP_ROLES(CANNON) | HOP_ROLES(TARGET))
#define HOP_ROLES_ALL (((HopRoles)1 << HOP_N_ROLES) - 2)

/* A box, or an outline whose points count from the corner of its box. */
typedef struct {
    HopBox box;
    const HopOutline *outline;
} HopShape;

/* A thing, with what was worked out about it. */
typedef struct {
    const HopThing *thing;
    HopBox area; /* all that it, or its fire, ever covers */
    const HopShape *shapes;
    int n_shapes;
    HopOutline path;           /* no points if it follows none */
    const HopFixed *distances; /* along the path to each point, and to its end */
    HopFixed phase;            /* how far along it is at tick 0 */
    int track;                 /* a bouncing ball's place in a history */
    uint32_t flight, period;   /* of the shots of a cannon that fires by itself, in ticks */
} HopActor;

/* The settings in pixels a tick, and pixels a tick a tick. */
typedef struct {
    HopFixed run, acceleration, friction, air_acceleration, air_friction;
    HopFixed gravity, jump, max_fall, climb, swim, wall_slide, wall_push, scroll;
    HopFixed slope; /* the greatest rise over run that can be walked */
} HopTuning;

typedef struct {
    HopLevel level;
    HopTuning tuning;
    HopVec cell, view;
    HopBox limits;            /* the walls around the map; HOP_FAR out where it is open */
    HopVec start;             /* the body's top left corner */
    HopRoles roles;           /* those that a thing has, or a cell may have */
    HopRoles thing_roles;     /* those that a thing, or its fire, has */
    HopRoles felt;            /* those of them that can make a difference to the body */
    HopRoles moving;          /* those of the things that move or fire by themselves */
    bool timed;               /* the tick can make a difference to the body */
    bool uneven;              /* not all floors lie on the one grid */
    bool generous;            /* see hop_world_generous() */
    HopActor *actors;         /* one for each of the level's things, in their order */
    const HopThing **cannons; /* those that the player fires */
    int n_cannons, n_tracks;

    const HopShape **tile_shapes; /* by tile: its shapes, under each of the eight flips in turn */
    HopFixed overhang;            /* the farthest that one of those reaches out of its cell */
    HopFixed fastest_platform;    /* in pixels a tick */
    HopIndex index;
    HopPool *pool;
} HopWorld;

/* All that the level points to has to outlive the world. `before` may be NULL, or the world of an
 * earlier version of the level, whose chunks have not changed since; that only saves time. */
HopWorld *hop_world_new(const HopLevel *level, const HopWorld *before);
void hop_world_free(HopWorld *world);

/* A view of a world (not to be freed) in which the tick makes no difference, and all can be reached
 * that can in the real one. Nothing that moves does harm, and auto-scroll is off. Moving platforms
 * and enemies are absent, except while HOP_INPUT_HELP is held: then a platform bears the body
 * anywhere on its path (up rises along it), and an enemy can be bounced on anywhere on its own. */
HopWorld hop_world_generous(const HopWorld *world);

/* The speed, in pixels a tick, that rises this far. */
HopFixed hop_world_launch_speed(const HopWorld *world, HopFixed height);

static inline HopFixed hop_world_spring_height(const HopWorld *world, const HopTraits *spring)
{
    return spring->height ? spring->height : world->level.settings.spring_height;
}
