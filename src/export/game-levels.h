/* Which levels make up a game. */
#pragma once

#include <glib.h>

/* One of several in a file is named `as` if it were a file beside that. */
typedef struct {
    char *path, *as;
    int part;
} HopGameLevel;

/* Of HopGameLevel: those in a file, or in a folder and below it. Earlier exports are left out. */
GArray *hop_game_find_levels(const char *from, GError **error);
