/* New levels. */
#pragma once

#include "app/window.h"

#define HOP_STARTER_PLATFORMER "builtin:new-platformer.level"

void hop_new_level_install(HopWindow *window);

/* Opens an untitled copy of a level that comes with Tilehop, at once. */
void hop_window_open_starter(HopWindow *window, const char *path);
