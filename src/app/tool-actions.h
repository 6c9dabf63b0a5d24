/* The commands that choose a tool, change its options, and bring up the cell cursor. */
#pragma once

#include "app/window.h"

void hop_tool_actions_install(HopWindow *window);
