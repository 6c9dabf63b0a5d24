/* The commands on layers, and on the level's extent. */
#pragma once

#include "app/window.h"

void hop_layer_actions_install(HopWindow *window);
