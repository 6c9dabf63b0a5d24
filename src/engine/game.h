/* A whole game: the body, and around it the camera, the hero's pose, checkpoints, the score and the
 * cannon in the player's hands. The state is a flat value; a copy of it is a saved game. */
#pragma once

#include "body.h"
#include "cannon.h"
#include "view.h"

typedef enum {
    HOP_ACTION_IDLE,
    HOP_ACTION_WALK,
    HOP_ACTION_JUMP,
    HOP_ACTION_FALL,
    HOP_ACTION_CLIMB,
    HOP_ACTION_SWIM,
    HOP_N_ACTIONS,
} HopHeroAction;

typedef enum { HOP_FACING_RIGHT, HOP_FACING_LEFT, HOP_FACING_UP, HOP_FACING_DOWN } HopFacing;

typedef struct {
    HopHeroAction action;
    HopFacing facing;
    uint32_t ticks; /* in this action, which picks the frame; stands still on a ladder at rest */
    /* How far a flyer's picture is turned, after it is mirrored to face left: -90 to 90 degrees, so
     * that it is never upside down. */
    HopFixed angle;
} HopHeroPose;

/* The last cannon that the player has aimed, and its shot. */
typedef struct {
    bool aimed;
    HopItem cannon;
    HopFixed angle, speed;
    HopShotStatus status;
    HopShot shot;
    uint32_t age;
    HopBox box;
} HopGunnery;

typedef struct {
    HopBody body;
    HopView view;
    HopHeroPose pose;
    HopGunnery gunnery;
    HopVec respawn;     /* where a death returns to */
    HopItem checkpoint; /* the last one reached, or 0 */
    HopItem finish;     /* the goal or exit that won, or 0 */
    uint32_t coins, keys, targets, deaths;
    HopButtons held;
} HopGame;

/* With the body's top left corner here: usually world->start. */
HopGame hop_game_make(const HopWorld *world, HopVec position);
/* One tick. The tick after a death is spent on returning to the last checkpoint. */
HopEvents hop_game_step(const HopWorld *world, HopHistory *history, HopGame *game,
                        HopButtons input);
/* Carries a game over into an edited world. */
void hop_game_adopt(const HopWorld *from, const HopWorld *to, HopHistory *history, HopGame *game);

/* The cannon that the keys aim: the one that the body touches, or without a body the first. */
const HopThing *hop_game_cannon(const HopWorld *world, const HopGame *game);
/* Whether up would do nothing here, so that it may serve as jump. */
bool hop_game_up_is_free(const HopWorld *world, const HopGame *game);

/* The same for equal games, on any machine. */
uint64_t hop_game_hash(const HopGame *game);
