/* The preferences, and the list of keys in which they can be changed. */
#pragma once

#include "app/window.h"

void hop_preferences_install(HopWindow *window);
