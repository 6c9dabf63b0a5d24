/* Smaller copies of art, in which each pixel is the mean of all that it covers. */
#pragma once

#include "render/raster.h"

/* Averages an image down to width * height pixels. With `keep_cover`, each is as dense as the
 * densest that it stands for, so that diamonds and hexagons still meet. */
void hop_pixels_reduce(const HopPixels *image, guint32 *to, int width, int height,
                       gboolean keep_cover);
