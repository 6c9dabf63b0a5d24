/* The settings of the generators, over a preview in the level itself. */
#pragma once

#include "app/window.h"

void hop_generator_install(HopWindow *window);
