/* Where a thing is at a tick. Platforms, moving hazards and enemies all ride a path; a patrol's
 * path is found by walking it once when the world is built. */
#pragma once

#include "history.h"
#include "world.h"

static inline bool hop_actor_moves(const HopActor *actor)
{
    return actor->path.n_points || actor->thing->role == HOP_ROLE_BALL;
}

/* Only a bouncing ball needs the history. */
HopBox hop_actor_box(const HopWorld *world, HopHistory *history, const HopActor *actor,
                     uint32_t tick);

/* Whether a thing of this role that rides a path ever overlaps the box. Of a platform in a
 * platformer, only the top counts. */
bool hop_actors_pass(const HopWorld *world, HopRole role, HopBox box);

/* For building a world. */
void hop_actor_set_path(HopWorld *world, HopActor *actor, HopOutline path);
/* `known` is the patrol if it is known already, or has no points. */
void hop_actor_find_patrol(HopWorld *world, HopActor *actor, HopOutline known);
HopBox hop_patrol_get_reach(const HopWorld *world,
                            const HopActor *actor); /* all that was looked at */
