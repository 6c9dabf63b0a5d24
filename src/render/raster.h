/* Puts art on pixels. Cairo takes microseconds to set up each fill, which a screen of tiles cannot
 * afford, and its surfaces may not be sources on two threads at once.
 *
 * A pixel shows what lies under its centre. So neighbours meet exactly at any scale, and the result
 * does not depend on where the raster's edges are. All pixels are premultiplied ARGB. */
#pragma once

#include "model/object-geometry.h"

/* An image, or a part of one. */
typedef struct {
    const guint32 *data;
    int stride, width, height; /* in pixels */
    gboolean is_opaque;
} HopPixels;

#define HOP_PLAIN_INK 0xffffffff

typedef struct {
    guint32 *data;
    int stride, width, height;
    gint64 x, y; /* its top left in the scaled map */
    double scale;
    guint32 ink; /* multiplies all that is drawn: tint and opacity */
    HopBlend blend;
} HopRaster;

static inline guint32 hop_premultiply(HopColor color)
{
    guint32 alpha = color >> 24;
    guint32 outer = (color & 0xff00ff) * alpha + 0x800080,
            green = (color & 0xff00) * alpha + 0x8000;
    return alpha << 24 | ((outer + (outer >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((green + (green >> 8)) >> 8 & 0xff00);
}

/* The first pixel of the scaled map whose centre is past a place in the map. */
static inline gint64 hop_raster_edge(const HopRaster *raster, double place)
{
    double exact = place * raster->scale + 0.5;
    gint64 whole = (gint64)CLAMP(exact, -1e15, 1e15);
    return whole - ((double)whole > exact);
}

HopArea hop_raster_get_area(const HopRaster *raster); /* what it shows of the map */
HopRect hop_raster_get_covered(const HopRaster *raster, HopArea area); /* its own pixels there */

/* Draws `count` pixels from (x, y) of the raster itself; they have to fit. */
void hop_raster_draw_row(HopRaster *raster, int x, int y, const guint32 *pixels, int count);

/* Fills the scaled map's pixels from (x0, y0) up to (x1, y1). */
void hop_raster_fill(HopRaster *raster, gint64 x0, gint64 y0, gint64 x1, gint64 y1, guint32 pixel);

/* Stretches an image over a box at any angle, mirrored as the H, V and D flags of a cell say. */
void hop_raster_draw_placed(HopRaster *raster, const HopPixels *image, const HopPose *pose,
                            HopCell flips);
