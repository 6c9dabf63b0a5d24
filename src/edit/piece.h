/* Pieces of level: what stamps and the clipboard hold. A piece is a small finite map with tilesets
 * of its own and no groups, so it can be drawn, saved and used in any other map. */
#pragma once

#include "edit/ids.h"
#include "model/gids.h"

typedef enum { HOP_FLIP_ACROSS, HOP_FLIP_DOWN, HOP_TURN_RIGHT, HOP_TURN_LEFT } HopTurn;

/* A block of the map's cells, row by row, as the palette offers them. */
HopMap *hop_piece_of_cells(const HopMap *map, const HopCell *cells, int width, int height);
/* One object, such as a template's instance, whose cell counts from the tilesets of `map`. */
HopMap *hop_piece_of_object(const HopMap *map, const HopObject *object);

/* The cells under `mask` on these layers, and these objects. */
HopMap *hop_piece_extract(const HopMap *map, const HopIds *layers, const HopCells *mask,
                          const HopIds *objects);

int hop_piece_count_layers(const HopMap *piece, HopLayerKind kind);
HopMap *hop_piece_turned(const HopMap *piece, HopTurn turn);
HopCell hop_cell_turned(const HopMap *map, HopCell cell, HopTurn turn);

/* The piece with its cells counted from the tilesets of `map`, which gains those that it lacks. A
 * tile that has a symbol becomes the map's tile with that symbol. */
HopMap *hop_piece_adopt(const HopMap *piece, HopMap *map);
