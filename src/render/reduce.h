/* Smaller copies of art, in which each pixel is the mean of all that it covers. */
#pragma once

#include "render/raster.h"

/* Averages an image down to width * height pixels. With `keep_cover`, an edge that covers a third
 * of a pixel covers it all, so that diamonds and hexagons still meet. */
void hop_pixels_reduce(const HopPixels *image, guint32 *to, int width, int height,
                       gboolean keep_cover);
