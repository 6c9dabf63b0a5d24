#include "render/png-writer.h"

#include "model/error.h"
#include "render/parallel.h"
#include "render/raster.h"

#include <math.h>
#include <png.h>

#define MAX_SIDE 1000000
#define MAX_MEGAPIXELS 2000
#define BAND_PIXELS (1 << 20)
#define PART_WIDTH 512
#define COMPRESSION_LEVEL 3

/* Rows of the picture, drawn side by side in parts. */
typedef struct {
    const HopPngOptions *options;
    HopRenderer *renderer;
    double scale;
    guint32 ground;
    gint64 x, y; /* of its top left in the scaled map */
    int width, height;
    guint32 *pixels;
} Band;

/* From cairo's pixels to PNG's bytes. */
static void unpremultiply(guint32 *pixels, int count)
{
    guint32 all = G_MAXUINT32;
    for (int i = 0; i < count; i++)
        all &= pixels[i];
    for (int i = 0; all >> 24 != 255 && i < count; i++) {
        guint32 pixel = pixels[i], alpha = pixel >> 24;
        if (alpha == 0 || alpha == 255)
            continue;
        pixels[i] = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8)
            pixels[i] |= MIN(((pixel >> shift & 0xff) * 255 + alpha / 2) / alpha, 255) << shift;
    }
    for (int i = 0; i < count; i++)
        pixels[i] = GUINT32_TO_LE((pixels[i] & 0xff00ff00) | (pixels[i] >> 16 & 0xff) |
                                  (pixels[i] & 0xff) << 16);
}

static void draw_overlay(const Band *band, cairo_surface_t *surface, gint64 x)
{
    G_LOCK_DEFINE_STATIC(overlay);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    cairo_translate(cr, (double)-x, (double)-band->y);
    cairo_scale(cr, band->scale, band->scale);
    G_LOCK(overlay);
    band->options->overlay(cr, band->scale, band->options->overlay_data);
    G_UNLOCK(overlay);
    cairo_surface_flush(surface);
}

static void draw_part(int part, gpointer data)
{
    const Band *band = data;
    int left = part * PART_WIDTH, width = MIN(band->width - left, PART_WIDTH);
    guint32 *pixels = band->pixels + left;
    hop_raster_fill(&(HopRaster){pixels, band->width, width, band->height, .ink = HOP_PLAIN_INK}, 0,
                    0, width, band->height, band->ground);
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
        (guint8 *)pixels, CAIRO_FORMAT_ARGB32, width, band->height, band->width * 4);
    hop_renderer_draw(band->renderer, surface, band->x + left, band->y);
    if (band->options->overlay)
        draw_overlay(band, surface, band->x + left);
    for (int y = 0; y < band->height; y++)
        unpremultiply(pixels + (gsize)y * band->width, width);
}

static void on_bytes(png_structp png, png_bytep bytes, size_t length)
{
    HopOutput *output = png_get_io_ptr(png);
    g_string_append_len(output->text, (const char *)bytes, (gssize)length);
    hop_output_pump(output);
}

static void on_flush(png_structp png)
{
}

static void write_rows(png_structp png, png_infop info, Band *band, int height, HopOutput *output)
{
    png_set_write_fn(png, output, on_bytes, on_flush);
    png_set_IHDR(png, info, band->width, height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Tiles repeat exactly, which a filter would only hide from the compressor. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, info);
    for (int left = height; left > 0 && !output->failure; left -= band->height) {
        band->height = MIN(band->height, left);
        memset(band->pixels, 0, sizeof(guint32) * band->width * band->height);
        hop_run_in_parallel((band->width + PART_WIDTH - 1) / PART_WIDTH, draw_part, band);
        for (int y = 0; y < band->height; y++)
            png_write_row(png, (png_const_bytep)(band->pixels + (gsize)y * band->width));
        band->y += band->height;
    }
    if (!output->failure)
        png_write_end(png, info);
}

static gboolean encode(Band *band, int height, HopOutput *output)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    volatile gboolean written = FALSE;
    if (info) {
        if (!setjmp(png_jmpbuf(png))) {
            write_rows(png, info, band, height, output);
            written = TRUE;
        }
    }
    png_destroy_write_struct(&png, &info);
    return written;
}

gboolean hop_png_write(const HopMap *map, const HopPngOptions *options, HopOutput *output,
                       GError **error)
{
    static const HopPngOptions plain;
    options = options ? options : &plain;
    HopArea bounds = hop_render_get_bounds(map);
    double scale = options->scale > 0 ? options->scale : 1;
    if (options->size > 0)
        scale = MIN(1, options->size / MAX(bounds.width, bounds.height));
    double width = MAX(floor(bounds.width * scale + 1e-6), 1);
    double height = MAX(floor(bounds.height * scale + 1e-6), 1);
    if (MAX(width, height) > MAX_SIDE || width * height > MAX_MEGAPIXELS * 1e6)
        return hop_fail(error, HOP_ERROR_LIMIT,
                        _("a picture of %.0fx%.0f pixels is past the limit of %d pixels a side and "
                          "%d million in all; choose a smaller scale or size"),
                        width, height, MAX_SIDE, MAX_MEGAPIXELS);

    g_autoptr(HopRenderer) renderer = hop_renderer_new();
    hop_renderer_prepare(renderer, map, scale, &options->render);
    int rows = (int)MIN(height, CLAMP(BAND_PIXELS / width, 4, PART_WIDTH));
    g_autofree guint32 *pixels = g_new(guint32, (gsize)width * rows);
    Band band = {options,
                 renderer,
                 scale,
                 options->transparent ? 0 : hop_premultiply(map->background),
                 llround(bounds.x * scale),
                 llround(bounds.y * scale),
                 (int)width,
                 rows,
                 pixels};
    return encode(&band, (int)height, output) ||
           hop_fail(error, HOP_ERROR_FILE, _("there is not enough memory to write the picture"));
}

gboolean hop_png_save(const HopMap *map, const HopPngOptions *options, const char *path,
                      GError **error)
{
    g_autoptr(HopOutput) output = hop_output_open(path, error);
    return output && hop_png_write(map, options, output, error) && hop_output_commit(output, error);
}
