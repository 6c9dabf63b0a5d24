/* A picture of a whole map as a PNG file. It is drawn and written in bands, so its size does not
 * show in memory. */
#pragma once

#include "model/file.h"
#include "render/renderer.h"

#include <gio/gio.h>

/* Draws over the map, on a context in the map's pixels that has `scale` picture pixels to each.
 * It is called for each part of the picture, with that part as the clip, one call at a time. */
typedef void (*HopOverlayFunc)(cairo_t *cr, double scale, gpointer data);

typedef struct {
    double scale; /* 0 is 1 */
    int size;     /* if not 0, the scale is what fits a square of this side, and at most 1 */
    gboolean transparent; /* leaves out the map's background colour */
    HopRenderOptions render;
    HopOverlayFunc overlay;
    gpointer overlay_data;
    GCancellable *cancellable; /* may be NULL */
} HopPngOptions;

gboolean hop_png_save(const HopMap *map, const HopPngOptions *options, const char *path,
                      GError **error);
