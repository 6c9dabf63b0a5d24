/* Resizing a level by numbers, about an anchor. */
#pragma once

#include "app/window.h"

void hop_resize_dialog_install(HopWindow *window);
