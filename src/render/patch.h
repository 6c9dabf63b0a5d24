/* A piece of a view's picture. All of them are put on the screen anew whenever the view moves, and
 * that is most of what a frame costs. So a patch is cut down to what is neither clear nor hidden.
 */
#pragma once

#include "render/raster.h"

#include <cairo.h>

/* What the pixels of a square are like, in its own coordinates. */
typedef struct {
    HopRect used;   /* it is clear outside this */
    HopRect solid;  /* and opaque inside this */
    HopColor color; /* of all that is used, if that is one opaque colour; else 0 */
} HopCoverage;

HopCoverage hop_coverage_find(const HopRaster *raster, int density);

/* What has to be kept of a square's surface: the part that is used, in the same coordinates, or
 * NULL if the coverage says all. Fresh memory costs more than the copy does. */
cairo_surface_t *hop_coverage_crop(const HopCoverage *coverage, cairo_surface_t *surface);

/* One square where a view shows it. */
typedef struct {
    cairo_surface_t *surface; /* as hop_coverage_crop() gave it; it never changes */
    int x, y;
    HopBlend blend; /* with all the patches before it */
    HopRect clip;   /* the part of the view, within the square, that shows it */
    HopCoverage coverage;
    gpointer *kept; /* a place for what its user made of the surface; emptied with it */
} HopPatch;

/* Narrows the clips of patches, which go from the bottom up, and drops those of which nothing
 * shows. */
void hop_patches_trim(GArray *patches);

void hop_patch_paint(const HopPatch *patch, cairo_t *cr);
