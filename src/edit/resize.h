/* The extent of a map. Every way of resizing is hop_editor_resize(), so all give the same map. */
#pragma once

#include "edit/editor.h"
#include "model/geometry.h"

/* Makes `area`, in today's cells, the whole of a finite map. Cells outside it go; objects and image
 * layers move along. */
void hop_editor_resize(HopEditor *editor, HopRect area);
/* The same on a bare map. An infinite one stays so: all in it moves, and nothing goes. */
void hop_map_reframe(HopMap *map, HopRect area);

/* Grows an orthogonal map to this size by repeating the column and the row of `seam`. What lies
 * past them moves out, so a floor or a border still reaches the edges. */
void hop_map_stretch(HopMap *map, HopCoord seam, int width, int height);

/* The area for a new size. Each anchor is 0 (left, top), 1 (middle) or 2 (right, bottom). */
HopRect hop_map_anchored_area(const HopMap *map, int width, int height, int anchor_x, int anchor_y);

void hop_editor_crop(HopEditor *editor); /* to the selection, or else to the content */
void hop_editor_set_infinite(HopEditor *editor, gboolean infinite); /* no tile is lost */

/* With one tile layer and one object layer, and no tileset. */
HopMap *hop_map_new_empty(HopOrientation grid, int width, int height, int tile_width,
                          int tile_height);
/* The same grid, settings, tilesets and layers, without tiles or objects. */
HopMap *hop_map_new_like(const HopMap *map);
