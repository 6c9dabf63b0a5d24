/* The keys held during one tick. A run is nothing but a list of these. */
#pragma once

#include <stdint.h>

#define HOP_TICKS_PER_SECOND 60

enum {
    HOP_INPUT_LEFT = 1 << 0,
    HOP_INPUT_RIGHT = 1 << 1,
    HOP_INPUT_UP = 1 << 2,
    HOP_INPUT_DOWN = 1 << 3,
    HOP_INPUT_JUMP = 1 << 4,
    HOP_INPUT_FIRE = 1 << 5,
    /* Not a key: see hop_world_generous(). */
    HOP_INPUT_HELP = 1 << 6,
};
typedef uint8_t HopButtons;

/* -1, 0 or 1. */
static inline int hop_input_x(HopButtons input)
{
    return !!(input & HOP_INPUT_RIGHT) - !!(input & HOP_INPUT_LEFT);
}

static inline int hop_input_y(HopButtons input)
{
    return !!(input & HOP_INPUT_DOWN) - !!(input & HOP_INPUT_UP);
}
