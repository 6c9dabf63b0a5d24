/* Which tile shows the hero. A tileset names its animations by the types of its tiles: idle, walk,
 * jump, fall, climb or swim, perhaps followed by -left, -right, -up or -down. A sheet that names
 * none is read by rows, a frame every tenth of a second: walking right, then left, down and up. */
#pragma once

#include "engine/game.h"
#include "model/map.h"

/* The map's tileset that the `hero` setting names, or NULL for the built-in hero. */
const HopTileset *hop_hero_find_tileset(const HopMap *map);

/* Gives the id of the frame, and whether to mirror it. Turn it by the pose's angle afterwards. */
int hop_hero_frame(const HopTileset *tileset, HopHeroPose pose, gboolean *mirrored);
