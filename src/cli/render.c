#include "cli/cli.h"

#include "model/path.h"
#include "model/value.h"
#include "render/png-writer.h"

#define MIN_SCALE 1e-6
#define MAX_SCALE 1024

static char *scale_text, *size_text;
static GStrv hidden_names;
static gboolean transparent;

/* Names match in any case, as they do for Tiled's rasterizer. */
static gboolean hide_layers(HopMap **map, const char *name, GError **error)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    g_autoptr(HopMap) before = hop_ref(*map);
    gboolean found = FALSE;
    HOP_FOREACH_LAYER (placed, before) {
        g_autofree char *folded = g_utf8_casefold(placed->layer->name, -1);
        if (g_str_equal(folded, wanted)) {
            hop_map_edit_layer(hop_edit(map), placed->layer->id)->visible = FALSE;
            found = TRUE;
        }
    }
    return found || hop_fail(error, HOP_ERROR_INVALID, _("the map has no layer named “%s”"), name);
}

static gboolean read_options(HopPngOptions *options, GError **error)
{
    if (scale_text && !(hop_parse_real(scale_text, &options->scale, NULL) &&
                        options->scale >= MIN_SCALE && options->scale <= MAX_SCALE))
        return hop_fail(
            error, HOP_ERROR_INVALID,
            _("--scale takes a number above 0 and up to %d, such as 2 or 0.5, not “%s”"), MAX_SCALE,
            scale_text);
    gint64 size = 0;
    if (size_text && !g_ascii_string_to_signed(size_text, 10, 1, G_MAXINT, &size, NULL))
        return hop_fail(error, HOP_ERROR_INVALID,
                        _("--size takes a whole number of pixels above 0, not “%s”"), size_text);
    options->size = (int)size;
    options->transparent = transparent;
    return TRUE;
}

static HopExit run(const HopArguments *arguments, GError **error)
{
    HopPngOptions options = {0};
    if (!read_options(&options, error) || !hop_cli_check_png_name(arguments->files[1], error))
        return HOP_EXIT_ERROR;
    g_autoptr(HopMap) map = hop_cli_load(arguments, arguments->files[0], NULL, error);
    for (char **name = hidden_names; map && name && *name; name++)
        if (!hide_layers(&map, *name, error))
            return HOP_EXIT_ERROR;
    g_autofree char *path = hop_path_absolute(arguments->files[1]);
    return map && hop_png_save(map, &options, path, error) ? HOP_EXIT_FINE : HOP_EXIT_ERROR;
}

static const GOptionEntry entries[] = {
    {"scale", 0, 0, G_OPTION_ARG_STRING, &scale_text, N_("Enlarge or reduce by this factor"), "S"},
    {"size", 0, 0, G_OPTION_ARG_STRING, &size_text,
     N_("Reduce to fit a square of this many pixels, whatever the scale"), "N"},
    {"hide-layer", 0, 0, G_OPTION_ARG_STRING_ARRAY, &hidden_names,
     N_("Leave out the layers or groups with this name"), N_("NAME")},
    {"transparent", 0, 0, G_OPTION_ARG_NONE, &transparent, N_("Leave out the background colour")},
    {0},
};

const HopCommand hop_render_command = {
    "render", N_("IN OUT.png"), N_("Draw a map as a picture"), 2, 2, entries, run};
