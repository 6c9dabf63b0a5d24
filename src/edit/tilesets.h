/* Commands on a map's tilesets, each one step. A tileset is named by its index in the map. The
 * editor takes its own reference to what it is given. */
#pragma once

#include "edit/atlas.h"
#include "edit/editor.h"

/* Returns its index, also if the map had it already, or -1 if refused. An empty level takes its
 * tile size. */
int hop_editor_add_tileset(HopEditor *editor, const HopTileset *tileset);
/* Cells keep their column and row in a sheet, or else their id. */
void hop_editor_replace_tileset(HopEditor *editor, int index, const HopTileset *tileset);
void hop_editor_remove_tileset(HopEditor *editor, int index); /* with its cells and tile objects */

/* Names the file that it has just been saved to; or with "", embeds it. */
void hop_editor_set_tileset_source(HopEditor *editor, int index, const char *path);

/* Gives a sheet another image (NULL keeps it) or cut. Cells, terrain, animations and all else that
 * names a tile keep its column and row. */
void hop_editor_recut_tileset(HopEditor *editor, int index, const HopImage *image, HopCut cut);

/* Adds a tile with an image or a colour to the collection at `index`, or for -1 to the map's first
 * embedded collection, made if need be. Returns its cell. */
HopCell hop_editor_add_tile(HopEditor *editor, int index, const HopImage *image, HopColor color);

/* For art that has just come in, and no steps: these make the tile, or the tileset's first, the
 * stamp. They ignore what the functions above return when they refuse. */
void hop_editor_take_up_tile(HopEditor *editor, HopCell cell);
void hop_editor_take_up_tileset(HopEditor *editor, int index); /* and shows it */
