/* Ballistics. A shot's place is a formula of its age, so it follows the exact parabola, and the arc
 * drawn in the editor is the one that it flies. */
#pragma once

#include "near.h"

/* A cannon's speed is given in pixels per tenth of a second; these are px/s and degrees. */
#define HOP_CANNON_MAX_SPEED HOP_INT(1000)
#define HOP_CANNON_MAX_ANGLE HOP_INT(80)
/* A shot that has met nothing by then is gone. */
#define HOP_SHOT_MAX_TICKS (60 * HOP_TICKS_PER_SECOND)

typedef struct {
    HopVec muzzle, velocity; /* px/s */
    HopFixed gravity, size;
} HopShot;

typedef enum { HOP_SHOT_NONE, HOP_SHOT_FLYING, HOP_SHOT_LANDED } HopShotStatus;

/* The barrel turns about the cannon's centre, and reaches to its side. */
HopShot hop_cannon_shot(const HopWorld *world, const HopThing *cannon, HopFixed angle,
                        HopFixed speed);
/* Where it is after so many ticks, if nothing is in the way. */
HopBox hop_shot_box(const HopShot *shot, uint32_t age);
/* Flies the tick that brings it to this age, from 1, and stops at a wall or a floor. */
HopShotStatus hop_shot_fly(const HopScene *scene, const HopShot *shot, uint32_t age, HopBox *box);

/* For building a world: how long and how far a cannon's own shots fly. */
void hop_cannon_measure(const HopWorld *world, HopActor *cannon);
