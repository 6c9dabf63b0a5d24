#include "render/png-writer.h"

#include "model/error.h"
#include "model/parallel.h"
#include "render/raster.h"

#include <math.h>
#include <png.h>

#define MAX_SIDE 1000000
#define MAX_MEGAPIXELS 2000
#define BAND_PIXELS (1 << 19)
#define PART_WIDTH 256
#define COMPRESSION_LEVEL 2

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

static void draw_part(const Band *band, int part)
{
    int left = part * PART_WIDTH, width = MIN(band->width - left, PART_WIDTH);
    guint32 *pixels = band->pixels + left;
    for (int y = 0; y < band->height; y++)
        for (int x = 0; x < width; x++)
            pixels[(gsize)y * band->width + x] = band->ground;
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
        (guint8 *)pixels, CAIRO_FORMAT_ARGB32, width, band->height, band->width * 4);
    hop_renderer_draw(band->renderer, surface, band->x + left, band->y);
    if (band->options->overlay)
        draw_overlay(band, surface, band->x + left);
    for (int y = 0; y < band->height; y++)
        unpremultiply(pixels + (gsize)y * band->width, width);
}

typedef struct {
    png_structp png;
    png_infop info;
    HopOutput *output;
    int height;
    Band drawn, next;
    gboolean has_failed;
} Encoder;

static void on_bytes(png_structp png, png_bytep bytes, size_t length)
{
    HopOutput *output = png_get_io_ptr(png);
    g_string_append_len(output->text, (const char *)bytes, (gssize)length);
    hop_output_pump(output);
}

static void on_flush(png_structp png)
{
}

static void write_header(Encoder *encoder)
{
    png_structp png = encoder->png;
    const Band *first = &encoder->next;
    HopRaster whole = {.width = first->width,
                       .height = encoder->height,
                       .x = first->x,
                       .y = first->y,
                       .scale = first->scale};
    /* A quarter less to compress. Only the centres of the pixels count. */
    gboolean is_opaque =
        first->ground >> 24 == 255 ||
        hop_renderer_covers(first->renderer,
                            hop_area_grow(hop_raster_get_area(&whole), -0.25 / first->scale));
    png_set_write_fn(png, encoder->output, on_bytes, on_flush);
    png_set_IHDR(png, encoder->info, first->width, encoder->height, 8,
                 is_opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Tiles repeat exactly, which a filter would only hide from the compressor. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, encoder->info);
    if (is_opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
}

/* The header before the first band has been drawn, and the end with the last. */
static void write_drawn(Encoder *encoder)
{
    if (setjmp(png_jmpbuf(encoder->png))) {
        encoder->has_failed = TRUE;
        return;
    }
    const Band *band = &encoder->drawn;
    if (!band->height)
        write_header(encoder);
    for (int y = 0; y < band->height; y++)
        png_write_row(encoder->png, (png_const_bytep)(band->pixels + (gsize)y * band->width));
    if (!encoder->next.height)
        png_write_end(encoder->png, encoder->info);
}

/* One band is compressed while the next is drawn. */
static void do_piece(int piece, gpointer data)
{
    Encoder *encoder = data;
    if (piece == 0)
        write_drawn(encoder);
    else if (encoder->next.height)
        draw_part(&encoder->next, piece - 1);
}

static gboolean encode(Band band, int height, HopOutput *output)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    Encoder encoder = {png, png_create_info_struct(png), output, height, .next = band};
    encoder.has_failed = !encoder.info;
    gsize size = (gsize)band.width * band.height;
    guint32 *pixels = g_new(guint32, 2 * size);
    for (int done = 0, turn = 0; !encoder.has_failed && !output->failure; turn = !turn) {
        encoder.next.y = band.y + done;
        encoder.next.height = MIN(band.height, height - done);
        encoder.next.pixels = pixels + turn * size;
        hop_run_in_parallel(1 + (band.width + PART_WIDTH - 1) / PART_WIDTH, do_piece, &encoder);
        if (!encoder.next.height || g_cancellable_is_cancelled(band.options->cancellable))
            break;
        done += encoder.next.height;
        encoder.drawn = encoder.next;
    }
    png_destroy_write_struct(&encoder.png, &encoder.info);
    g_free(pixels);
    return !encoder.has_failed;
}

static gboolean write_png(const HopMap *map, const HopPngOptions *options, HopOutput *output,
                          GError **error)
{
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
    int rows = (int)MIN(height, CLAMP(BAND_PIXELS / width, 4, 512));
    Band band = {options,
                 renderer,
                 scale,
                 options->transparent ? 0 : hop_premultiply(map->background),
                 llround(bounds.x * scale),
                 llround(bounds.y * scale),
                 (int)width,
                 rows};
    if (!encode(band, (int)height, output))
        return hop_fail(error, HOP_ERROR_FILE,
                        _("there is not enough memory to write the picture"));
    return !g_cancellable_set_error_if_cancelled(options->cancellable, error);
}

gboolean hop_png_save(const HopMap *map, const HopPngOptions *options, const char *path,
                      GError **error)
{
    g_autoptr(HopOutput) output = hop_output_open(path, error);
    return output && write_png(map, options, output, error) && hop_output_commit(output, error);
}
