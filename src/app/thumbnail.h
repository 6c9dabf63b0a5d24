/* Small pictures of levels, drawn on another thread, one at a time. */
#pragma once

#include "model/map.h"

#include <gtk/gtk.h>

/* `picture` is NULL if the file cannot be read. Not called if the widget has gone meanwhile. */
typedef void (*HopThumbnailReady)(GtkWidget *widget, cairo_surface_t *picture);

/* Of `map`, or if that is NULL of the file. It fits the size, in the widget's pixels. */
void hop_draw_thumbnail(gpointer widget, const HopMap *map, const char *path, int width, int height,
                        HopThumbnailReady ready);
