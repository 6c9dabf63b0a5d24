/* Starts GTK and the window. Each start is a process of its own. */
#pragma once

#include "model/map.h"

/* Opens the files; if there are none, the last tabs or a new level. With `map`, which was read from
 * the one file, it goes straight into play. Returns the exit status. */
int hop_application_run(char **files, HopMap *map);
