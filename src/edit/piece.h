/* Pieces of level: what stamps and the clipboard hold. A piece is a small finite map with tilesets
 * of its own and no groups, so it can be drawn, saved and used in any other map. */
#pragma once

#include "edit/ids.h"
#include "edit/transform.h"

/* A block of the map's cells, row by row, as the palette offers them. */
HopMap *hop_piece_of_cells(const HopMap *map, const HopCell *cells, int width, int height);
/* One object, such as a template's instance, whose cell counts from the tilesets of `map`. */
HopMap *hop_piece_of_object(const HopMap *map, const HopObject *object);

/* The cells under `mask` on these layers, and these objects. */
HopMap *hop_piece_extract(const HopMap *map, const HopIds *layers, const HopCells *mask,
                          const HopIds *objects);

int hop_piece_count_layers(const HopMap *piece, HopLayerKind kind);
HopMap *hop_piece_turned(const HopMap *piece, HopTurn turn);

/* The piece with its cells counted from the tilesets of `map`, which gains those that it lacks. A
 * tile that has a symbol becomes the map's tile with that symbol. */
HopMap *hop_piece_adopt(const HopMap *piece, HopMap *map);

/* Writes an adopted piece's tiles with its first cell at `at`, only where `clip` allows. A single
 * tile layer goes to `layer`; several go to their namesakes, which are made if need be. */
void hop_piece_put_tiles(const HopMap *piece, HopMap *map, int layer, HopCoord at,
                         const HopCells *clip);
/* The id of the layer that takes one of a piece's layers, or 0 if that is locked or hidden. */
int hop_piece_find_target(const HopMap *piece, const HopLayer *source, HopMap *map, int layer);
/* Adds an adopted piece's objects, moved by a distance in object coordinates. Returns their ids. */
HopIds *hop_piece_put_objects(const HopMap *piece, HopMap *map, int layer, HopPoint by);

/* A piece has this property if its objects were cut, so that pasting mends the links to them. */
#define HOP_CUT_PROPERTY "cut"

GHashTable *hop_map_list_tiles(const HopMap *map); /* a set of the gids in use, without flags */
