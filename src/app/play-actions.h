/* The commands that start and stop play, and what the window does around a game. */
#pragma once

#include "app/window.h"

void hop_play_actions_install(HopWindow *window);

/* Plays the current level with these inputs, a HopButtons for each tick. At their end the user
 * takes over. */
void hop_window_watch(HopWindow *window, GByteArray *inputs);
