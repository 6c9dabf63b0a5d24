/* One tile at a time on a cairo context, for palettes, lists and what moves in a game. */
#pragma once

#include "model/geometry.h"
#include "render/art.h"

/* As large as fits the box, centred and in proportion, at `time` milliseconds of its animation.
 * A tile that is only a colour shows its symbol, if it has one. */
void hop_draw_tile(cairo_t *cr, const HopTileset *tileset, int id, HopArea box, gint64 time);

/* The same for a map's cell, with its flips. */
void hop_draw_cell(cairo_t *cr, const HopMap *map, HopCell cell, HopArea box, gint64 time);

/* What a cell would cover if it were painted at (x, y), in the map's pixels. */
HopArea hop_cell_get_art_area(const HopMap *map, HopCell cell, int x, int y);
