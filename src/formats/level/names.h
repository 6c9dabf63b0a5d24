/* How a level names a tile: a sheet's by column and row, any other by its id. A place that the
 * sheet lacks becomes a stray (see model/tileset.h). */
#pragma once

#include "formats/level/syntax.h"
#include "model/tileset.h"

typedef struct {
    int column, row; /* column is -1 for a tile named by id */
    int id;
} HopTileName;

gboolean hop_tile_name_parse(const HopScanner *scanner, const HopWord *word, HopTileName *name);
void hop_append_tile_name(GString *text, const HopTileset *tileset, int id);

/* -1 if there is no such tile yet. */
int hop_tile_name_find(HopTileName name, const HopTileset *tileset, GHashTable **strays);
int hop_tileset_add_stray(HopTileset *tileset, HopTileName name, GHashTable *strays);

gboolean hop_flips_parse(const HopScanner *scanner, const HopWord *word, HopCell *flags);
void hop_append_flips(GString *text, HopCell cell);
