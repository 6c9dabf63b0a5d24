/* Balls. One that wraps is placed by a formula. One that bounces has to be followed tick by tick,
 * so the history keeps keyframes of it: any tick can then be asked for, in any order. */
#pragma once

#include "history.h"
#include "world.h"

HopBall hop_ball_at(const HopWorld *world, HopHistory *history, const HopActor *ball,
                    uint32_t tick);

/* Moves a history from one world to its edited successor, in which the balls go on from where they
 * are at this tick. */
void hop_balls_carry_over(HopHistory *history, const HopWorld *from, const HopWorld *to,
                          uint32_t tick);
