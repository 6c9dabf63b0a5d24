/* The game's keys. Letters and signs go by their place on the keyboard, so that WASD is the same
 * four keys on every layout. */
#pragma once

#include "app/player.h"

/* The codes that X11 and Wayland give the places of these keys of a US keyboard. */
enum {
    HOP_PLACE_W = 25,
    HOP_PLACE_R = 27,
    HOP_PLACE_P = 33,
    HOP_PLACE_A = 38,
    HOP_PLACE_S = 39,
    HOP_PLACE_D = 40,
    HOP_PLACE_F = 41,
    HOP_PLACE_C = 54,
    HOP_PLACE_COMMA = 59,
    HOP_PLACE_PERIOD = 60,
};

void hop_play_keys_connect(HopPlayer *player);

guint hop_place_get_keyval(guint place); /* what the user's layout has there */
