/* The words over a game: the score, a hint at the keys, and why it stands still. They are drawn
 * with the canvas, since a label that changes ten times a second would lay the window out anew. */
#pragma once

#include "app/player.h"

void hop_play_display_snapshot(HopPlayer *player, GtkSnapshot *snapshot);
