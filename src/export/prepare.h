/* Changes that engines need made to a map before it is written. Make them on a copy. */
#pragma once

#include "model/map.h"

/* A tileset whose file is missing cannot be embedded, and fails. */
gboolean hop_map_embed_tilesets(HopMap *map, GError **error);

/* Gives the tiles, layers and objects that are solid a true property of this name, unless they
 * have one already. Embed the tilesets first. */
void hop_map_mark_solid(HopMap *map, const char *name);

/* Clears the flag that turns a hexagon by 120 degrees, which loaders take for part of the gid. */
void hop_map_drop_hexagon_turns(HopMap *map, GPtrArray *notes);
