/* The extent of a map. Every way of resizing is hop_editor_resize(), so all give the same map. */
#pragma once

#include "edit/editor.h"
#include "model/geometry.h"

/* Makes `area`, in today's cells, the whole of a finite map. Cells outside it go; objects and image
 * layers move along. */
void hop_editor_resize(HopEditor *editor, HopRect area);
/* The same on a bare map. An infinite one stays so: all in it moves, and nothing goes. */
void hop_map_reframe(HopMap *map, HopRect area);

/* The area for a new size. Each anchor is 0 (left, top), 1 (middle) or 2 (right, bottom). */
HopRect hop_map_anchored_area(const HopMap *map, int width, int height, int anchor_x, int anchor_y);

void hop_editor_crop(HopEditor *editor); /* to the selection, or else to the content */
void hop_editor_set_infinite(HopEditor *editor, gboolean infinite); /* no tile is lost */
