/* The inside of the renderer, for the files that draw each kind of layer and for the cache.
 *
 * Beside each function that draws a layer stands one that digests what that would read. The cache
 * trusts the digest, so the two change together. */
#pragma once

#include "model/object-index.h"
#include "render/renderer.h"
#include "render/sprites.h"

/* A layer that shows. */
typedef struct {
    const HopLayer *layer;
    HopPoint offset, parallax;
    double opacity;
    HopColor tint;
    HopArea reach; /* of its tiles */
} HopSheet;

struct HopRenderer {
    HopMap *map;
    double scale;
    HopRenderOptions options;
    GArray *sheets;   /* of HopSheet, bottom first */
    HopSheet current; /* where the grid lies; it has no layer */
    HopSprites *sprites;
    HopObjectIndex *objects;
};

/* One surface being drawn. */
typedef struct {
    const HopRenderer *renderer;
    cairo_surface_t *surface;
    HopRaster raster;
    gint64 until;    /* when the first of the animated tiles on it changes */
    HopCoord *cells; /* under its pixels, once a layer far away has needed them */
    HopPoint cells_offset;
    gboolean is_tinted;
} HopDrawing;

static inline guint64 hop_digest(guint64 digest, guint64 value)
{
    digest = (digest ^ value) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    digest = (digest ^ digest >> 32) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
    return (digest ^ digest >> 32) + 1;
}

guint64 hop_digest_reals(guint64 digest, const double *values, gsize count);
#define HOP_DIGEST(digest, ...)                                                                    \
    hop_digest_reals(digest, (const double[]){__VA_ARGS__},                                        \
                     sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

HopDrawing hop_drawing_begin(const HopRenderer *renderer, cairo_surface_t *surface, gint64 x,
                             gint64 y);
void hop_drawing_end(HopDrawing *drawing);
void hop_drawing_set_ink(HopDrawing *drawing, HopColor tint, double opacity, HopBlend blend);
void hop_drawing_put_sprite(HopDrawing *drawing, HopSprite *sprite, const HopPose *place,
                            HopCell flips);

/* A digest is of an area of the map, and 0 if the layer has nothing there. */
void hop_draw_sheet(HopDrawing *drawing, const HopSheet *sheet);
guint64 hop_digest_sheet(const HopRenderer *renderer, const HopSheet *sheet, HopArea area);

void hop_draw_tile_layer(HopDrawing *drawing, const HopSheet *sheet);
guint64 hop_digest_tile_layer(const HopRenderer *renderer, const HopSheet *sheet, HopArea area);
/* Whether it is sure to leave nothing of an area showing through. */
gboolean hop_tile_layer_covers(const HopRenderer *renderer, const HopSheet *sheet, HopArea area);

void hop_draw_object_layer(HopDrawing *drawing, const HopSheet *sheet);
guint64 hop_digest_object_layer(const HopRenderer *renderer, const HopSheet *sheet, HopArea area);

void hop_draw_image_layer(HopDrawing *drawing, const HopSheet *sheet);
guint64 hop_digest_image_layer(const HopRenderer *renderer, const HopSheet *sheet, HopArea area);

void hop_draw_grid(HopDrawing *drawing);
guint64 hop_digest_grid(const HopRenderer *renderer, HopArea area);
