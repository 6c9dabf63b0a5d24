/* Puts a map into a widget's snapshot. Each square of the cached picture keeps its render node, so
 * in a still view GTK repaints only the squares that changed. The squares are drawn on an easel. */
#pragma once

#include "render/squares.h"

#include <gtk/gtk.h>

/* One for each view. It notices by itself what has changed in the map, the art or the options. */
typedef struct HopMapPainter HopMapPainter;

HopMapPainter *hop_map_painter_new(GtkWidget *widget);
void hop_map_painter_free(HopMapPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopMapPainter, hop_map_painter_free)

/* Draws what the camera sees, from (0, 0) to its view's size and a little past it, so the widget
 * has to clip. `scale` is the widget's scale factor. The map's origin falls on the nearest whole
 * pixel of the widget.
 *
 * Returns the options' time at which an animated tile in view next changes, or HOP_NEVER. */
gint64 hop_map_painter_snapshot(HopMapPainter *painter, GtkSnapshot *snapshot, const HopMap *map,
                                const HopCamera *camera, int scale, const HopPaintOptions *options);
