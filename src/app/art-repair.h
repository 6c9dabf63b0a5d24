/* What is offered when a level's art is missing, or a sheet has changed its width: a message that
 * stays until it is dealt with, and the commands behind its button. */
#pragma once

#include "app/window.h"

void hop_art_repair_install(HopWindow *window);
