/* The lines between cells, on any grid. They fade out before they would hide the map. */
#include "render/scene.h"

#include <math.h>

/* Sizes of a cell on the screen: no lines up to the first, and full lines from the second. */
#define FADED_SIZE 5.0
#define CLEAR_SIZE 14.0

static double get_strength(const HopRenderer *renderer)
{
    const HopMap *map = renderer->map;
    double size =
        MIN(map->tile_width, map->tile_height) * renderer->scale / renderer->options.density;
    return renderer->options.grid ? CLAMP((size - FADED_SIZE) / (CLEAR_SIZE - FADED_SIZE), 0, 1)
                                  : 0;
}

/* From a corner up to the next, which is to its right or straight above. */
static void draw_edge(HopDrawing *drawing, HopPoint from, HopPoint to)
{
    HopRaster *raster = &drawing->raster;
    const guint32 white = 0xffffffff; /* the colour is in the ink */
    int width = drawing->renderer->options.density;
    gint64 x0 = hop_raster_edge(raster, from.x), y0 = hop_raster_edge(raster, from.y);
    gint64 x1 = hop_raster_edge(raster, to.x), y1 = hop_raster_edge(raster, to.y);
    if (x0 == x1) {
        hop_raster_fill(raster, x0, MIN(y0, y1) + width, x0 + width, MAX(y0, y1), white);
    } else if (y0 == y1) {
        hop_raster_fill(raster, x0, y0, x1, y0 + width, white);
    } else if (x1 - x0 >= ABS(y1 - y0)) {
        for (gint64 x = MAX(x0, raster->x); x < MIN(x1, raster->x + raster->width); x++) {
            gint64 y = y0 + hop_floor_div((2 * (x - x0) + 1) * (y1 - y0), 2 * (x1 - x0));
            hop_raster_fill(raster, x, y, x + 1, y + width, white);
        }
    } else {
        gint64 bottom = MIN(MAX(y0, y1), raster->y + raster->height);
        for (gint64 y = MAX(MIN(y0, y1), raster->y); y < bottom; y++) {
            gint64 x = x0 + hop_floor_div(ABS(2 * (y - y0) + 1) * (x1 - x0), 2 * ABS(y1 - y0));
            hop_raster_fill(raster, x, y, x + width, y + 1, white);
        }
    }
}

/* A cell draws its upper and left edges, and leaves the others to its neighbours. */
static void draw_run(HopCoord at, HopCoord step, int count, gpointer data)
{
    HopDrawing *drawing = data;
    HopPoint offset = drawing->renderer->current.offset, corners[HOP_MAX_CORNERS];
    for (int i = 0; i < count; i++, at.x += step.x, at.y += step.y) {
        int n_corners = hop_grid_outline(drawing->renderer->map, at.x, at.y, corners);
        for (int corner = 0; corner < n_corners; corner++) {
            HopPoint from = corners[corner], to = corners[(corner + 1) % n_corners];
            if (to.x > from.x || (to.x == from.x && to.y < from.y))
                draw_edge(drawing, (HopPoint){from.x + offset.x, from.y + offset.y},
                          (HopPoint){to.x + offset.x, to.y + offset.y});
        }
    }
}

static HopArea widen(const HopRenderer *renderer, HopArea area)
{
    HopPoint offset = renderer->current.offset;
    return hop_area_grow(hop_area_move(area, -offset.x, -offset.y),
                         (renderer->options.density + 1) / renderer->scale);
}

void hop_draw_grid(HopDrawing *drawing)
{
    const HopRenderer *renderer = drawing->renderer;
    double strength = get_strength(renderer);
    if (strength == 0)
        return;
    hop_drawing_set_ink(drawing, renderer->options.grid, strength, HOP_BLEND_NORMAL);
    hop_grid_walk(renderer->map, widen(renderer, hop_raster_get_area(&drawing->raster)),
                  hop_map_paintable_area(renderer->map), draw_run, drawing);
}

guint64 hop_digest_grid(const HopRenderer *renderer, HopArea area)
{
    HopRect cells = hop_rect_intersect(hop_map_paintable_area(renderer->map),
                                       hop_grid_cells_in(renderer->map, widen(renderer, area)));
    if (get_strength(renderer) == 0 || hop_rect_is_empty(cells))
        return 0;
    return HOP_DIGEST(renderer->options.grid, renderer->current.offset.x,
                      renderer->current.offset.y, cells.x, cells.y, cells.width, cells.height);
}
