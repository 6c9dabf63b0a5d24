/* An image that a map names or embeds, and the one place where its pixels are read. */
#pragma once

#include "model/record.h"
#include "model/rect.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
    HOP_RECORD;
    const char *format; /* of `data` */
    const char *source;
    HopColor color_key; /* pixels of this colour are clear */
    int width, height;
    HopBlob *data;       /* an image file, when there is no source */
    gboolean is_unsized; /* the file that names it did not give its size */
} HopImage;
HOP_DECLARE_RECORD(HopImage, image)

/* An image record for a file, measured. */
HopImage *hop_image_open(const char *path, GError **error);

/* The size of the real image, from its header. */
gboolean hop_image_measure(const HopImage *image, int *width, int *height, GError **error);

/* RGBA, with the colour key applied. */
GdkPixbuf *hop_image_load(const HopImage *image, GError **error);

/* For images that are made rather than read. The pixels are RGBA, and start clear. */
GdkPixbuf *hop_pixels_new(int width, int height);
void hop_pixels_fill(GdkPixbuf *pixels, HopRect area, HopColor color);
GBytes *hop_pixels_to_png(GdkPixbuf *pixels, GError **error);
