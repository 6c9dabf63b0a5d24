/* The commands that save an object as a template, place one, and cut an instance loose. */
#pragma once

#include "app/window.h"

void hop_template_actions_install(HopWindow *window);
