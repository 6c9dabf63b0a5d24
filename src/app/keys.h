/* Decides who gets a key. A text field or a menu keeps what it can use; then come the game, the
 * commands and the tools. None of these is an accelerator, so no letter is taken from a field. */
#pragma once

#include "app/window.h"

void hop_keys_install(HopWindow *window);
