/* The buttons over a game: restart, rewind, pause, one tick, slow motion and collision boxes. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_PLAY_STRIP hop_play_strip_get_type()
G_DECLARE_FINAL_TYPE(HopPlayStrip, hop_play_strip, HOP, PLAY_STRIP, HopPanel)
