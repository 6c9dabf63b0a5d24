/* Decoded images, shared by all maps, windows and threads, and read when first drawn. */
#pragma once

#include "model/map.h"

#include <cairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

/* A reference to the image as an ARGB32 surface that nobody may draw on; NULL if it cannot be
 * read. Failures are remembered too. */
cairo_surface_t *hop_art_dup(const HopImage *image);

/* What stands for art that is missing, to be stretched to its size. Borrowed. */
cairo_surface_t *hop_art_get_placeholder(void);

/* Call when a file has changed. All that was drawn from it is drawn again when next asked for. */
void hop_art_forget(const char *path);
guint hop_art_get_generation(void); /* rises with each of those calls */

/* The image files that a map draws from, each once, whether they exist or not. */
GStrv hop_art_list_files(const HopMap *map);

void hop_set_source_color(cairo_t *cr, HopColor color);
