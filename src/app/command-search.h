/* Finds a command, a tool or a recent file by some words of its name. */
#pragma once

#include "app/window.h"

void hop_command_search_install(HopWindow *window);
