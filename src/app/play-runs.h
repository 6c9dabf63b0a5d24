/* The commands that keep a run as an inputs file, and that show one again. */
#pragma once

#include "app/window.h"

void hop_play_runs_install(HopWindow *window);
