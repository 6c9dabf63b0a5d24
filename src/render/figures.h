/* Draws what moves in a game. The context is in the map's pixels. */
#pragma once

#include "model/figure.h"
#include "render/art.h"

/* One without art gets a plain stand-in whose shape tells its role. */
void hop_draw_figure(cairo_t *cr, const HopMap *map, const HopFigure *figure, gint64 time);

/* A tile that fills a box, mirrored first and then turned clockwise about its centre. */
void hop_draw_hero(cairo_t *cr, const HopTileset *tileset, int id, HopArea box, gboolean mirrored,
                   double degrees);

/* All that either of them may cover. */
HopArea hop_figure_get_reach(HopArea box, gboolean turned);

void hop_trace_outline(cairo_t *cr, HopArea box, const HopOutline *outline); /* NULL: the box */
