#include "fixture.h"

#include "render/blend.h"
#include "render/raster.h"
#include "render/tile.h"

#include <glib/gstdio.h>
#include <math.h>

#define RED 0xffff0000
#define GREEN 0xff00ff00
#define BLUE 0xff0000ff

typedef HopColor (*Pattern)(int x, int y);

static HopColor checks(int x, int y)
{
    return (x + y) % 2 ? RED : BLUE;
}

static HopColor green(int x, int y)
{
    return GREEN;
}

static HopColor diamond(int x, int y)
{
    return fabs(x - 15.5) / 16 + fabs(y - 7.5) / 8 <= 1 ? GREEN : 0;
}

static HopColor gradient(int x, int y)
{
    return 0xff000000 | x << 19 | y << 11;
}

static char *folder, *art_path;

static HopImage *write_art(int width, int height, Pattern pattern)
{
    g_autoptr(cairo_surface_t) surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    guint32 *pixels = (guint32 *)(void *)cairo_image_surface_get_data(surface);
    for (int i = 0; i < width * height; i++)
        pixels[i] = pattern(i % width, i / width);
    cairo_surface_mark_dirty(surface);
    g_assert_cmpint(cairo_surface_write_to_png(surface, art_path), ==, CAIRO_STATUS_SUCCESS);
    hop_art_forget(art_path);
    return hop_image_open(art_path, NULL);
}

/* A map full of one tile. */
static HopMap *new_floor(int tile_width, int tile_height, Pattern pattern)
{
    HopMap *map = new_map(4000, 4000);
    map->tile_width = tile_width;
    map->tile_height = tile_height;
    add_sheet(map, write_art(tile_width, tile_height, pattern), tile_width, tile_height);
    hop_cells_fill(&hop_map_add_layer(map, HOP_LAYER_TILES, "")->cells, (HopRect){0, 0, 4000, 4000},
                   1);
    return map;
}

static cairo_surface_t *draw(const HopMap *map, double scale, HopPoint at,
                             const HopRenderOptions *options)
{
    g_autoptr(HopRenderer) renderer = hop_renderer_new();
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 96, 96);
    hop_renderer_prepare(renderer, map, scale, options);
    hop_renderer_draw(renderer, surface, llround(at.x * scale), llround(at.y * scale));
    return surface;
}

static int count_pixels(cairo_surface_t *surface, guint32 pixel)
{
    int count = 0;
    for (int i = 0; i < 96 * 96; i++)
        count += pixel_at(surface, i % 96, i / 96) == pixel;
    return count;
}

static void test_sharp_and_seamless(void)
{
    g_autoptr(HopMap) map = new_floor(16, 16, checks);
    const double scales[] = {1, 1.3, 1.5, 2, 2.6, 7.77};
    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(cairo_surface_t) surface = draw(map, scales[i], (HopPoint){50000, 800}, NULL);
        for (int n = 0; n < 96 * 96; n++) {
            int x = n % 96, y = n / 96;
            HopColor under =
                checks((int)((x + 0.49999) / scales[i]), (int)((y + 0.49999) / scales[i]));
            g_assert_cmphex(pixel_at(surface, x, y), ==, under);
        }
    }
}

static void test_reduced_art_is_averaged(void)
{
    g_autoptr(HopMap) map = new_floor(16, 16, checks);
    const double scales[] = {0.5, 0.25, 0.1, 0.0625, 0.002};
    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(cairo_surface_t) surface = draw(map, scales[i], (HopPoint){333, 777}, NULL);
        g_assert_cmpint(count_pixels(surface, 0xff800080), ==, 96 * 96);
    }
}

static void test_diamonds_meet(void)
{
    g_autoptr(HopMap) map = new_floor(32, 16, diamond);
    map->orientation = HOP_ISOMETRIC;
    const double scales[] = {0.03, 0.12, 0.2, 0.33, 0.5, 0.77, 1, 1.3, 1.5, 2.6};
    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(cairo_surface_t) surface =
            draw(map, scales[i], hop_grid_centre(map, 2000, 2000), NULL);
        int faintest = 255;
        for (int n = 0; n < 96 * 96; n++)
            faintest = MIN(faintest, (int)(pixel_at(surface, n % 96, n / 96) >> 24));
        g_assert_cmpint(faintest, ==, 255);
    }
}

static void test_missing_art_returns(void)
{
    g_autoptr(HopMap) map = new_floor(16, 16, checks);
    g_autoptr(HopSquares) squares = hop_squares_new(g_free);
    HopCamera camera = hop_camera_make((HopVec){HOP_INT(16), HOP_INT(16)});
    gint64 until;
    g_auto(GStrv) files = hop_art_list_files(map);
    g_assert_cmpstrv(files, ((const char *[]){art_path, NULL}));

    g_unlink(art_path);
    hop_art_forget(art_path);
    g_autoptr(cairo_surface_t) missing =
        paint_view(squares, map, &camera, &(HopPaintOptions){0}, &until);
    g_assert_cmpint(compare(missing, hop_art_get_placeholder()), ==, 0);
    hop_unref(write_art(16, 16, green));
    g_autoptr(cairo_surface_t) back =
        paint_view(squares, map, &camera, &(HopPaintOptions){0}, &until);
    g_assert_cmphex(pixel_at(back, 3, 4), ==, GREEN);
}

static void test_one_tile_as_two_objects(void)
{
    g_autoptr(HopMap) map = new_map(6, 6);
    add_sheet(map, write_art(16, 16, gradient), 16, 16);
    HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_OBJECTS, "");
    for (int i = 0; i < 2; i++) {
        HopObject *object = hop_list_append(&layer->objects, hop_object_new());
        object->id = i + 1;
        object->cell = 1 | (i ? HOP_CELL_FLIP_H : 0);
        object->x = 32 * i;
        object->y = 16;
    }
    g_autoptr(cairo_surface_t) both = draw(map, 1, (HopPoint){0}, NULL);
    g_assert_cmphex(pixel_at(both, 2, 3), ==, gradient(2, 3));
    g_assert_cmphex(pixel_at(both, 34, 3), ==, gradient(13, 3));
}

static void test_options(void)
{
    g_autoptr(HopMap) map = new_floor(16, 16, green);
    g_autoptr(cairo_surface_t) ruled =
        draw(map, 1, (HopPoint){0}, &(HopRenderOptions){.grid = RED});
    g_assert_cmpint(count_pixels(ruled, RED), ==, 36 * 31);
    g_autoptr(cairo_surface_t) far =
        draw(map, 0.25, (HopPoint){0}, &(HopRenderOptions){.grid = RED});
    g_assert_cmpint(count_pixels(far, GREEN), ==, 96 * 96);

    for (int current = 1; current <= 2; current++) {
        HopRenderOptions dim = {.current_layer = current, .dim_others = TRUE};
        g_autoptr(cairo_surface_t) dimmed = draw(map, 1, (HopPoint){0}, &dim);
        g_assert_cmphex(pixel_at(dimmed, 5, 5), ==, current == 1 ? GREEN : 0x59005900);
    }
}

static void test_symbols(void)
{
    g_autoptr(HopMap) map = new_map(1, 1);
    HopTileset *tileset = hop_tileset_new();
    tileset->tile_width = tileset->tile_height = 16;
    HopTile *tile = hop_tileset_edit_tile(tileset, 0);
    tile->color = BLUE;
    HOP_SET_STRING(tile, symbol, "#");
    hop_map_add_tileset(map, tileset);
    hop_cells_set(&hop_map_add_layer(map, HOP_LAYER_TILES, "")->cells, 0, 0, 1);
    g_autoptr(cairo_surface_t) plain = draw(map, 6, (HopPoint){0}, NULL);
    g_autoptr(cairo_surface_t) lettered =
        draw(map, 6, (HopPoint){0}, &(HopRenderOptions){.symbols = TRUE});
    g_assert_cmpint(count_pixels(plain, BLUE), ==, 96 * 96);
    g_assert_cmpint(count_pixels(lettered, BLUE), <, 96 * 92);
    g_assert_cmphex(pixel_at(lettered, 1, 1), ==, BLUE);
}

static void test_preview_equals_painted_cell(void)
{
    for (HopCell flags = 0; flags < 16; flags++) {
        g_autoptr(HopMap) map = new_map(6, 6);
        add_sheet(map, write_art(20, 30, gradient), 20, 30);
        hop_map_edit_tileset(map, 0)->offset_x = -3;
        hop_cells_set(&hop_map_add_layer(map, HOP_LAYER_TILES, "")->cells, 2, 3, 1 | flags << 28);
        g_autoptr(cairo_surface_t) painted = draw(map, 1, (HopPoint){0}, NULL);
        g_autoptr(cairo_surface_t) preview =
            cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 96, 96);
        g_autoptr(cairo_t) cr = cairo_create(preview);
        HopArea area = hop_cell_get_art_area(map, 1 | flags << 28, 2, 3);
        hop_draw_cell(cr, map, 1 | flags << 28, area, 0);
        cairo_surface_flush(preview);
        g_assert_cmpfloat(area.x, ==, 29);
        g_assert_cmpint(count_pixels(painted, 0), ==, 96 * 96 - 600);
        g_assert_cmpint(compare(painted, preview), ==, 0);
    }
}

static guint32 roll_pixel(GRand *random)
{
    return hop_premultiply(g_rand_int(random) | (g_rand_boolean(random) ? 0xff000000 : 0));
}

/* The canvas leaves some blending to cairo, so the two have to agree. */
static void test_blends_as_cairo_does(void)
{
    enum { COUNT = 255 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (HopBlend blend = HOP_BLEND_NORMAL; blend <= HOP_BLEND_EXCLUSION; blend++) {
        guint32 rows[3][COUNT];
        cairo_surface_t *surfaces[3];
        for (int i = 0; i < COUNT; i++) {
            rows[0][i] = roll_pixel(random);
            rows[1][i] = rows[2][i] = roll_pixel(random);
        }
        for (int i = 0; i < 3; i++)
            surfaces[i] = cairo_image_surface_create_for_data(
                (guint8 *)rows[i], CAIRO_FORMAT_ARGB32, COUNT, 1, 4 * COUNT);
        hop_blend_row(rows[1], rows[0], COUNT, HOP_PLAIN_INK, blend);
        g_autoptr(cairo_t) cr = cairo_create(surfaces[2]);
        hop_patch_paint(&(HopPatch){surfaces[0], .blend = blend, .clip = {0, 0, COUNT, 1}}, cr);
        cairo_surface_flush(surfaces[2]);
        g_assert_cmpint(compare(surfaces[1], surfaces[2]), <=, 2);
        for (int i = 0; i < 3; i++)
            cairo_surface_destroy(surfaces[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = g_dir_make_tmp("tilehop-XXXXXX", NULL);
    art_path = g_build_filename(folder, "art.png", NULL);
    g_test_add_func("/renderer/sharp-and-seamless", test_sharp_and_seamless);
    g_test_add_func("/renderer/reduced-art-is-averaged", test_reduced_art_is_averaged);
    g_test_add_func("/renderer/missing-art-returns", test_missing_art_returns);
    g_test_add_func("/renderer/one-tile-as-two-objects", test_one_tile_as_two_objects);
    g_test_add_func("/renderer/options", test_options);
    g_test_add_func("/renderer/symbols", test_symbols);
    g_test_add_func("/renderer/preview-equals-painted-cell", test_preview_equals_painted_cell);
    g_test_add_func("/renderer/blends-as-cairo-does", test_blends_as_cairo_does);
    g_test_add_func("/renderer/diamonds-meet", test_diamonds_meet);
    int status = g_test_run();
    g_unlink(art_path);
    g_rmdir(folder);
    return status;
}
