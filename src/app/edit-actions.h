/* The commands on history, the selection, the clipboard and objects. */
#pragma once

#include "app/window.h"

void hop_edit_actions_install(HopWindow *window);
