/* Has each open level look at its file and its project when they may have changed: when the system
 * says so, after any tab's save, and when the window gets the focus, for disks that say nothing. */
#pragma once

#include "app/window.h"

void hop_file_watch_install(HopWindow *window);
