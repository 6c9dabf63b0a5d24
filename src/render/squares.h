/* The picture in a view, kept as squares, so that a pan or a stroke draws only what is new.
 *
 * A square is known by a digest of all that shows in it, which is mostly serials. Nothing has to
 * tell the cache of a change. Layers that move together are drawn into the same squares. */
#pragma once

#include "engine/camera.h"
#include "render/patch.h"
#include "render/renderer.h"

#define HOP_SQUARE_SIDE 256 /* in the view's pixels */

typedef struct {
    HopRenderOptions render; /* time, grid, dimming and symbols */
    gboolean parallax;
    HopColor desk;      /* opaque, under all as a patch with no `kept`; 0 for nothing */
    HopColor paper;     /* behind a map that has no background colour; 0 for nothing */
    gboolean fill_view; /* the background and repeating images go on past the map, as in play */
} HopPaintOptions;

typedef struct HopSquares HopSquares;

HopSquares *hop_squares_new(GDestroyNotify free_kept);
void hop_squares_free(HopSquares *squares);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopSquares, hop_squares_free)

/* Draws what is missing of a camera's view, and returns its HopPatch from the bottom up; they last
 * until the next call. `until` is set to when an animated tile in them changes, or HOP_NEVER. */
const GArray *hop_squares_update(HopSquares *squares, const HopMap *map, const HopCamera *camera,
                                 const HopPaintOptions *options, gint64 *until);
