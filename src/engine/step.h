/* The parts of a body's step, in their order. Not for use outside the engine. */
#pragma once

#include "body.h"
#include "sweep.h"

/* Dropping through a floor misses all thin ones for a tick, and platforms for this many. */
#define HOP_DROP_TICKS 14

typedef struct {
    const HopWorld *world;
    const HopSettings *settings;
    const HopTuning *tuning;
    HopHistory *history;
    HopBody *body;
    HopButtons input;
    HopEvents events;
    HopBox from, box; /* before its own move, and now */
    bool borne;       /* by a platform: over hazards from above, or by a generous world's help */
    HopNear *near;
} HopStep;

/* Lets a moving platform take the body along. */
void hop_step_ride(HopStep *step);
/* Turns keys into velocity, and gives the distance to move. */
HopVec hop_step_steer(HopStep *step);
/* All that a move of this distance can come to touch. */
HopBox hop_step_reach(const HopStep *step, HopVec distance);
void hop_step_move(HopStep *step, HopVec distance);
/* Notes ladders, water and walls for the next step. */
void hop_step_sense(HopStep *step);
/* Collects, bounces, wins or dies. */
void hop_step_touch(HopStep *step);
