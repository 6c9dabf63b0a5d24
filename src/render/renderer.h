/* The one renderer, behind the canvas, the minimap, thumbnails and PNG files.
 *
 * It draws into image surfaces. A pixel depends on its place in the scaled map alone, so a picture
 * may be drawn in parts, on several threads, and shows no seams at any scale. Enlarged art stays
 * sharp; reduced art is averaged, down to a pixel a cell, so cost follows the surface's size. */
#pragma once

#include "model/geometry.h"
#include "render/art.h"

#define HOP_NEVER G_MAXINT64

/* All zero draws what Tiled's rasterizer does. */
typedef struct {
    gint64 time;          /* in milliseconds, for animated tiles */
    int current_layer;    /* an id, or 0. The grid follows its offset */
    gboolean dim_others;  /* than the current layer, and those in it */
    HopColor grid;        /* of the lines between cells; 0 for none. They fade when zoomed out */
    gboolean symbols;     /* on the cells of a plain grid that have no art */
    gboolean hide_shapes; /* objects other than tiles and text */
    int density;          /* surface pixels to one of the screen, for lines and markers; 0 is 1 */
} HopRenderOptions;

/* Keep one for each view: it holds art at that view's scale, and an index of the objects. */
typedef struct HopRenderer HopRenderer;

HopRenderer *hop_renderer_new(void);
void hop_renderer_free(HopRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopRenderer, hop_renderer_free)

/* Says what is drawn from now on, at `scale` surface pixels to one of the map. Cheap when little
 * has changed. It keeps a snapshot of the map; `options` may be NULL. */
void hop_renderer_prepare(HopRenderer *renderer, const HopMap *map, double scale,
                          const HopRenderOptions *options);

/* Draws all layers, without parallax, over what an ARGB32 image surface holds. Its top left is the
 * pixel (x, y) of the scaled map. */
void hop_renderer_draw(HopRenderer *renderer, cairo_surface_t *surface, gint64 x, gint64 y);

/* TRUE if an area of the map is sure to come out opaque; FALSE says nothing. */
gboolean hop_renderer_covers(const HopRenderer *renderer, HopArea area);

/* What a picture of the whole map shows, as Tiled's rasterizer has it. */
HopArea hop_render_get_bounds(const HopMap *map);

/* Prepares, and draws those bounds on the map's background in a new surface that fits the size. */
cairo_surface_t *hop_renderer_draw_thumbnail(HopRenderer *renderer, const HopMap *map, int width,
                                             int height, gboolean with_shapes);
