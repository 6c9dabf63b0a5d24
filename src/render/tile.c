#include "render/tile.h"

#include "render/look.h"
#include "render/reduce.h"
#include "render/text.h"

#include <math.h>

#define FINEST_SCREEN 2 /* its pixels to one of a widget, which a context does not tell */

static double get_scale(cairo_t *cr)
{
    double dx = 1, dy = 0;
    cairo_user_to_device_distance(cr, &dx, &dy);
    return hypot(dx, dy);
}

/* A copy of a tile's image of at most this size. Cairo is slow to reduce by much, and
 * cannot read one surface on two threads. */
static cairo_surface_t *copy_image(const HopTileArt *art, HopPoint most)
{
    HopRect area;
    g_autoptr(cairo_surface_t) whole = hop_art_dup_tile(art, &area);
    int width = (int)CLAMP(most.x, 1, area.width), height = (int)CLAMP(most.y, 1, area.height);
    cairo_surface_t *copy = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    HopPixels pixels = hop_surface_get_pixels(whole, area);
    hop_pixels_reduce(&pixels, (guint32 *)(void *)cairo_image_surface_get_data(copy), width, height,
                      FALSE);
    cairo_surface_mark_dirty(copy);
    return copy;
}

static void draw_image(cairo_t *cr, const HopTileArt *art, HopArea box, HopCell flips)
{
    double scale = FINEST_SCREEN * get_scale(cr);
    HopPoint most = {ceil(box.width * scale), ceil(box.height * scale)};
    g_autoptr(cairo_surface_t) part =
        copy_image(art, flips & HOP_CELL_FLIP_D ? (HopPoint){most.y, most.x} : most);
    HopRect area = hop_surface_get_rect(part);
    cairo_translate(cr, box.x + box.width / 2, box.y + box.height / 2);
    cairo_scale(cr, flips & HOP_CELL_FLIP_H ? -box.width : box.width,
                flips & HOP_CELL_FLIP_V ? -box.height : box.height);
    if (flips & HOP_CELL_FLIP_D)
        cairo_transform(cr, &(cairo_matrix_t){.xy = 1, .yx = 1});
    cairo_scale(cr, 1.0 / area.width, 1.0 / area.height);
    cairo_set_source_surface(cr, part, -area.width / 2.0, -area.height / 2.0);

    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             get_scale(cr) < 0.999 ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_fill(cr);
}

static void draw_placed(cairo_t *cr, const HopTileset *tileset, int id, gint64 time,
                        const HopPose *place, HopCell flips)
{
    HopArea box = place->box;
    if (!(box.width > 0 && box.height > 0))
        return;
    const HopTile *tile = tileset ? hop_tileset_find_tile(tileset, id) : NULL;
    HopTileArt art;
    gboolean exists =
        tileset &&
        hop_tileset_get_art(tileset, tile ? hop_tile_frame_at(tile, time, NULL) : id, &art);
    gboolean has_symbol = tile && *tile->symbol;

    cairo_save(cr);
    cairo_transform(cr, &(cairo_matrix_t){place->across.x, place->across.y, place->down.x,
                                          place->down.y, place->origin.x, place->origin.y});
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_new_path(cr);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    if (exists ? art.image != NULL : !has_symbol) {
        draw_image(cr, exists ? &art : NULL, box, flips);
    } else {
        hop_set_source_color(cr, exists ? art.color : 0);
        cairo_fill(cr);
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_DEFAULT);
        if (has_symbol)
            hop_draw_symbol(cr, tile->symbol, box, exists ? art.color : 0);
    }
    cairo_restore(cr);
}

void hop_draw_tile(cairo_t *cr, const HopTileset *tileset, int id, HopArea box, gint64 time)
{
    HopTileArt art;
    if (hop_tileset_get_art(tileset, id, &art) && !hop_rect_is_empty(art.area))
        box = hop_area_fit(box, (HopPoint){art.area.width, art.area.height});
    draw_placed(cr, tileset, id, time, &(HopPose){{0, 0}, {1, 0}, {0, 1}, box}, 0);
}

void hop_draw_cell(cairo_t *cr, const HopMap *map, HopCell cell, HopArea box, gint64 time)
{
    if (!HOP_CELL_GID(cell))
        return;
    HopTileRef ref = {0};
    hop_map_resolve(map, cell, &ref);
    HopTileShape shape = hop_tile_shape(map, NULL, hop_map_tile_size(map, cell));
    HopPose place = hop_tile_place(map, &shape, (HopPoint){0}, &cell);
    place.origin = (HopPoint){box.x + box.width / 2, box.y + box.height / 2};
    place.box = hop_area_fit((HopArea){-box.width / 2, -box.height / 2, box.width, box.height},
                             (HopPoint){place.box.width, place.box.height});
    draw_placed(cr, ref.tileset, ref.id, time, &place, cell);
}

HopArea hop_cell_get_art_area(const HopMap *map, HopCell cell, int x, int y)
{
    HopTileRef ref = {0};
    hop_map_resolve(map, cell, &ref);
    HopTileShape shape = hop_tile_shape(map, ref.tileset, hop_map_tile_size(map, cell));
    HopPose place = hop_tile_place(map, &shape, hop_grid_anchor(map, x, y), &cell);
    return hop_pose_bounds(&place);
}
