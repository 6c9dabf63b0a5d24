/* Puts what a click would paint into a canvas's snapshot, half clear. It is drawn on an easel, as
 * a brush may be as large as the map, and its art yet to be read. */
#pragma once

#include "app/easel.h"
#include "model/map.h"

HopEasel *hop_ghost_painter_new(GtkWidget *widget);

/* Draws an area of the widget, in whole pixels. FALSE if it is still busy with an earlier ghost. */
gboolean hop_ghost_painter_draw(HopEasel *painter, const HopMap *ghost, HopFraming framing,
                                HopArea area, int scale);
