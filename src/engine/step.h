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
    HopVec from; /* where it was before its own move */
    HopBox box;
    bool borne; /* by a platform: over hazards from above, or by a generous world's help */
    HopNear *near;
} HopStep;

/* Uneven ground is walked in short strides, or at speed a wall would pass for a slope. */
static inline HopFixed hop_step_stride(const HopStep *step)
{
    return step->world->cell.x / 6;
}

/* The part of the body that has to be on a ladder. */
static inline HopBox hop_step_hands(const HopStep *step)
{
    return (HopBox){step->box.x + step->box.w / 4, step->box.y, step->box.w / 2, step->box.h};
}

/* Lets a moving platform take the body along. */
void hop_step_ride(HopStep *step);
/* Turns keys into velocity, and gives the distance to move. */
HopVec hop_step_steer(HopStep *step);
void hop_step_move(HopStep *step, HopVec distance);
/* Notes ladders, water and walls for the next step. */
void hop_step_sense(HopStep *step);
/* Collects, bounces, wins or dies. */
void hop_step_touch(HopStep *step);
