/* The commands that bring art into a level and manage its tilesets, and files dropped on the
 * window. */
#pragma once

#include "app/window.h"

void hop_art_actions_install(HopWindow *window);

/* Whether its own file, or the image of a sheet, cannot be read. */
gboolean hop_tileset_lacks_art(const HopTileset *tileset);
