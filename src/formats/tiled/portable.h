/* What Tilehop has and Tiled lacks, put in Tiled's terms and got back again.
 *
 * Tilesets in Tilehop's format are embedded, and templates that name one detached. Built-in art and
 * colour tiles become image files beside the output, where they never take the place of a different
 * file. Tilehop's own fields become custom properties, which outlast a save in Tiled. */
#pragma once

#include "model/file.h"
#include "model/map.h"

/* Each gives a changed copy. Unless `may_embed_images`, those become files too. An output
 * that stays in memory gets no files. */
HopMap *hop_map_dup_portable(const HopMap *map, const HopOutput *output, gboolean may_embed_images,
                             GError **error);
HopTileset *hop_tileset_dup_portable(const HopTileset *tileset, const HopOutput *output,
                                     gboolean may_embed_images, GError **error);

/* For the reader. An image that stands for colours is dropped, unless somebody has changed it. */
void hop_tile_restore(HopTile *tile);
void hop_tileset_restore(HopTileset *tileset);
