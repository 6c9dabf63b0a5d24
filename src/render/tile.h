/* One tile at a time on a cairo context, for palettes, lists and the brush's preview. */
#pragma once

#include "model/geometry.h"
#include "render/art.h"

/* As large as fits the box, centred and in proportion, at `time` milliseconds of its animation.
 * A tile that is only a colour shows its symbol, if it has one. */
void hop_draw_tile(cairo_t *cr, const HopTileset *tileset, int id, HopArea box, gint64 time);

/* The same for a map's cell, with its flips. */
void hop_draw_cell(cairo_t *cr, const HopMap *map, HopCell cell, HopArea box, gint64 time);

/* As it would look if painted at (x, y); the context is in the map's pixels. Returns the area that
 * it covers, and only that if `cr` is NULL. */
HopArea hop_draw_cell_in_place(cairo_t *cr, const HopMap *map, HopCell cell, int x, int y);
