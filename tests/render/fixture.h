/* What the renderer's tests share. */
#pragma once

#include "model/gids.h"
#include "render/squares.h"

static inline HopMap *new_map(int width, int height)
{
    HopMap *map = hop_map_new();
    map->width = width;
    map->height = height;
    map->tile_width = map->tile_height = 16;
    return map;
}

/* Takes the image, and returns the first gid. */
static inline HopCell add_sheet(HopMap *map, HopImage *image, int tile_width, int tile_height)
{
    HopTileset *tileset = hop_tileset_new();
    tileset->tile_width = tile_width;
    tileset->tile_height = tile_height;
    tileset->image = image;
    hop_tileset_measure(tileset);
    return hop_map_cell_of(map, hop_map_add_tileset(map, tileset), 0);
}

static inline guint32 pixel_at(cairo_surface_t *surface, int x, int y)
{
    const guint8 *row =
        cairo_image_surface_get_data(surface) + y * cairo_image_surface_get_stride(surface);
    return ((const guint32 *)(const void *)row)[x];
}

/* The largest difference in one channel of one pixel. */
static inline int compare(cairo_surface_t *a, cairo_surface_t *b)
{
    HopRect size = hop_surface_get_rect(a);
    const guint8 *one = cairo_image_surface_get_data(a), *other = cairo_image_surface_get_data(b);
    int length = size.width * size.height * 4, largest = 0;
    for (int i = memcmp(one, other, length) != 0 ? 0 : length; i < length; i++)
        largest = MAX(largest, ABS(one[i] - other[i]));
    return largest;
}

/* What a camera sees, put together from its squares. */
static inline cairo_surface_t *paint_view(HopSquares *squares, const HopMap *map,
                                          const HopCamera *camera, const HopPaintOptions *options,
                                          gint64 *until)
{
    int density = MAX(options->render.density, 1);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)hop_floor(camera->view.x) * density,
                                   (int)hop_floor(camera->view.y) * density);
    cairo_surface_set_device_scale(surface, density, density);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    const GArray *patches = hop_squares_update(squares, map, camera, options, until);
    for (guint i = 0; i < patches->len; i++)
        hop_patch_paint(&g_array_index(patches, HopPatch, i), cr);
    cairo_surface_flush(surface);
    return surface;
}
