/* Decoded images, shared by all maps, windows and threads, and read when first drawn. */
#pragma once

#include "model/map.h"
#include "render/raster.h"

#include <cairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

/* A reference to the image as an ARGB32 surface that nobody may draw on; NULL if it cannot be
 * read. Failures are remembered too. */
cairo_surface_t *hop_art_dup(const HopImage *image);

/* Does not wait for the pixels: an image that is yet to be read is judged by its header. */
gboolean hop_art_is_unreadable(const HopImage *image);

/* What stands for art that is missing, to be stretched to its size. Borrowed. */
cairo_surface_t *hop_art_get_placeholder(void);

/* A reference to the surface that holds a tile's image, and its area there; the placeholder if
 * `art` is NULL or cannot be read. */
cairo_surface_t *hop_art_dup_tile(const HopTileArt *art, HopRect *area);

static inline HopRect hop_surface_get_rect(cairo_surface_t *image)
{
    return (HopRect){0, 0, cairo_image_surface_get_width(image),
                     cairo_image_surface_get_height(image)};
}

HopPixels hop_surface_get_pixels(cairo_surface_t *image, HopRect area);

/* Call when a file has changed. All that was drawn from it is drawn again when next asked for. */
void hop_art_forget(const char *path);
guint hop_art_get_generation(void); /* rises with each of those calls */

/* The image files that a map draws from, each once, whether they exist or not. */
GStrv hop_art_list_files(const HopMap *map);

void hop_set_source_color(cairo_t *cr, HopColor color);

static inline HopColor hop_color_fade(HopColor color, double opacity)
{
    return ((HopColor)((color >> 24) * opacity * 2) + 1) / 2 << 24 | (color & 0xffffff);
}
