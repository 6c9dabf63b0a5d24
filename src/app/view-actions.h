/* The commands that change how the level is shown. */
#pragma once

#include "app/window.h"

void hop_view_actions_install(HopWindow *window);
