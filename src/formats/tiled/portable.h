/* What Tilehop has and Tiled lacks, put in Tiled's terms and got back again.
 *
 * Built-in art and colour tiles become image files beside the map. Tilehop's own fields become
 * custom properties, which outlast a save in Tiled. */
#pragma once

#include "model/tileset.h"

#define HOP_OWN_PREFIX "tilehop:"

/* Turns the properties that stand for a record's own fields back into those. */
void hop_restore_own_fields(gpointer record);

/* Drops the image of a tile or a tileset if it only stands for colours, and nobody has changed it.
 */
void hop_restore_colors(gpointer record, HopImage **image);
