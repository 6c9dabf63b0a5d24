/* "Run in My Game". The command is kept in the user's settings, one for each project, so no file
 * that came from elsewhere can start a program. */
#pragma once

#include "app/window.h"

void hop_play_game_install(HopWindow *window);
