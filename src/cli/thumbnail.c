#include "cli/cli.h"

#include "model/path.h"
#include "render/renderer.h"
#include "render/sketch.h"

#include <glib/gstdio.h>
#include <math.h>

#define MAX_SIZE 4096
#define MAX_ASPECT 2 /* all of a long level would be a thin line */

static int size = 256;

static cairo_surface_t *draw_middle(const HopMap *map)
{
    HopArea bounds = hop_render_get_bounds(map);
    double width = CLAMP(bounds.width, 1, MAX_ASPECT * MAX(bounds.height, 1));
    double height = CLAMP(bounds.height, 1, MAX_ASPECT * width);
    double scale = size / MAX(width, height);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)MAX(lround(width * scale), 1),
                                   (int)MAX(lround(height * scale), 1));
    g_autoptr(cairo_t) cr = cairo_create(surface);
    hop_set_source_color(cr, map->background);
    cairo_paint(cr);
    g_autoptr(HopRenderer) renderer = hop_renderer_new();
    hop_renderer_prepare(renderer, map, scale, &(HopRenderOptions){.hide_shapes = TRUE});
    hop_renderer_draw(renderer, surface, llround((bounds.x + (bounds.width - width) / 2) * scale),
                      llround((bounds.y + (bounds.height - height) / 2) * scale));
    return surface;
}

static cairo_status_t append(void *png, const unsigned char *bytes, unsigned length)
{
    g_byte_array_append(png, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

/* File managers choose any name, but never that of a file with something in it. */
static gboolean check_name(const char *path, GError **error)
{
    GStatBuf status;
    return g_stat(path, &status) != 0 || !status.st_size || hop_cli_check_png_name(path, error);
}

static HopExit run(const HopArguments *arguments, GError **error)
{
    if (size < 1 || size > MAX_SIZE) {
        hop_fail(error, HOP_ERROR_INVALID, _("--size takes a number of pixels from 1 to %d"),
                 MAX_SIZE);
        return HOP_EXIT_ERROR;
    }
    if (!check_name(arguments->files[1], error))
        return HOP_EXIT_ERROR;
    HopArguments first = *arguments;
    first.rules.part = arguments->rules.part ? arguments->rules.part : 1;
    g_autoptr(HopMap) map = hop_cli_load(&first, arguments->files[0], NULL, error);
    if (!map)
        return HOP_EXIT_ERROR;
    hop_map_sketch_missing_art(&map);

    g_autoptr(cairo_surface_t) surface = draw_middle(map);
    g_autoptr(GByteArray) png = g_byte_array_new();
    g_autofree char *path = hop_path_absolute(arguments->files[1]);
    if (cairo_surface_write_to_png_stream(surface, append, png) != CAIRO_STATUS_SUCCESS) {
        hop_fail(error, HOP_ERROR_FILE, _("there is not enough memory to write the picture"));
        return HOP_EXIT_ERROR;
    }
    return hop_file_write(path, png->data, png->len, error) ? HOP_EXIT_FINE : HOP_EXIT_ERROR;
}

static const GOptionEntry entries[] = {
    {"size", 0, 0, G_OPTION_ARG_INT, &size, N_("The longer side, in pixels (default: 256)"), "N"},
    {0},
};

const HopCommand hop_thumbnail_command = {
    "thumbnail", N_("IN OUT"), N_("Draw a small picture for a file manager"), 2, 2, entries, run};
