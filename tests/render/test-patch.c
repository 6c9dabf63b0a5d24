#include "fixture.h"

#define SIDE 24
#define VIEW 48

/* A few boxes, opaque or not, of which some span the square as the ground does. */
static cairo_surface_t *new_square(GRand *rand, int density)
{
    int side = SIDE * density;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    for (int i = g_rand_int_range(rand, 0, 3); i--;) {
        int x = g_rand_boolean(rand) ? 0 : g_rand_int_range(rand, 0, side);
        cairo_rectangle(cr, x, g_rand_int_range(rand, -side / 2, side), side,
                        g_rand_int_range(rand, 1, 2 * side));
        cairo_set_source_rgba(cr, g_rand_double(rand), g_rand_double(rand), 1,
                              g_rand_int_range(rand, 0, 4) ? 1 : 0.5);
        cairo_fill(cr);
    }
    cairo_surface_flush(surface);
    cairo_surface_set_device_scale(surface, density, density);
    return surface;
}

static HopPatch patch_of(cairo_surface_t *surface, int x, int y, int density)
{
    int side = SIDE * density;
    HopRaster raster = {(guint32 *)cairo_image_surface_get_data(surface), side, side, side};
    return (HopPatch){
        surface, x, y, HOP_BLEND_NORMAL, {x, y, SIDE, SIDE}, hop_coverage_find(&raster, density)};
}

static cairo_surface_t *paint(const GArray *patches, int density, gboolean cropped)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, VIEW * density, VIEW * density);
    cairo_surface_set_device_scale(surface, density, density);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    for (guint i = 0; i < patches->len; i++) {
        HopPatch patch = g_array_index(patches, HopPatch, i);
        g_autoptr(cairo_surface_t) part = hop_coverage_crop(&patch.coverage, patch.surface);
        patch.surface = cropped ? part : patch.surface;
        hop_patch_paint(&patch, cr);
    }
    cairo_surface_flush(surface);
    return surface;
}

static void test_trimming_changes_no_pixel(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    guint dropped = 0;
    for (int round = 0; round < 300; round++) {
        int density = 1 + round % 2;
        g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(HopPatch));
        g_autoptr(GPtrArray) squares =
            g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
        for (int i = 0; i < 30; i++) {
            g_ptr_array_add(squares, new_square(rand, density));
            int x = g_rand_int_range(rand, -8, VIEW - 16),
                y = g_rand_int_range(rand, -8, VIEW - 16);
            HopPatch patch = patch_of(squares->pdata[i], x, y, density);
            patch.blend = i % 7 == 3 ? HOP_BLEND_MULTIPLY : HOP_BLEND_NORMAL;
            patch.clip.width -= i % 5;
            g_array_append_val(patches, patch);
        }
        g_autoptr(cairo_surface_t) whole = paint(patches, density, FALSE);
        hop_patches_trim(patches);
        g_autoptr(cairo_surface_t) trimmed = paint(patches, density, TRUE);
        g_assert_cmpint(compare(whole, trimmed), ==, 0);
        dropped += 30 - patches->len;
    }
    g_assert_cmpuint(dropped, >, 0);
}

static void test_ground_hides_the_sky(void)
{
    g_autoptr(cairo_surface_t) blue = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    g_autoptr(cairo_t) cr = cairo_create(blue);
    cairo_set_source_rgb(cr, 0, 0, 1);
    cairo_paint(cr);
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(HopPatch));
    g_array_append_vals(
        patches,
        (HopPatch[]){patch_of(blue, 0, 4, 1), patch_of(blue, 0, 0, 1), patch_of(blue, 0, 10, 1)},
        3);
    hop_patches_trim(patches);
    g_assert_cmpuint(patches->len, ==, 2);
    g_assert_cmpint(g_array_index(patches, HopPatch, 0).clip.height, ==, 10);
    g_assert_cmphex(g_array_index(patches, HopPatch, 0).coverage.color, ==, 0xff0000ff);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/patch/trimming-changes-no-pixel", test_trimming_changes_no_pixel);
    g_test_add_func("/patch/ground-hides-the-sky", test_ground_hides_the_sky);
    return g_test_run();
}
