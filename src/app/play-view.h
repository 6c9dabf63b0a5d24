/* Makes a canvas show its player's game: the scenery through the canvas's own painter, and over it
 * all that moves. */
#pragma once

#include "app/player.h"

void hop_play_view_connect(HopPlayer *player);

/* A node just large enough for an area of the map and `margin` pixels of the screen around it, with
 * a context in the map's pixels; NULL if that is out of sight. */
cairo_t *hop_canvas_begin_drawing(HopCanvas *canvas, GtkSnapshot *snapshot, HopArea area,
                                  double margin);
void hop_canvas_add_figure(HopCanvas *canvas, GtkSnapshot *snapshot, const HopMap *map,
                           HopFigure figure, gint64 time);
