#include "cli/rules.h"

#include "formats/grid/grid.h"
#include "model/error.h"
#include "model/roles.h"
#include "play/settings.h"

void hop_rule_options_clear(HopRuleOptions *options)
{
    g_strfreev(options->symbols);
    g_strfreev(options->layers);
    g_strfreev(options->objects);
    g_strfreev(options->settings);
}

void hop_rule_options_add_to(HopRuleOptions *options, GOptionContext *context)
{
    /* As file names, because those are taken as they come: UTF-8 in any locale. */
    const GOptionArg words = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry entries[] = {
        {"role", 0, 0, words, &options->symbols,
         N_("Give a role to symbols of a grid, such as solid=X# or solid=0-8,12"),
         N_("ROLE=SYMBOLS")},
        {"layer-role", 0, 0, words, &options->layers, N_("Give a role to a layer"),
         N_("ROLE=NAME")},
        {"object-role", 0, 0, words, &options->objects,
         N_("Give a role to the objects of a name or type"), N_("ROLE=NAME")},
        {"set", 0, 0, words, &options->settings, N_("Set a play setting"), N_("NAME=VALUE")},
        {"level", 0, 0, G_OPTION_ARG_INT, &options->part,
         N_("Choose a level, counted from 1, in a file that has several"), N_("NUMBER")},
        {0},
    };
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

/* `ranges` has passed names_ranges(), so each turn of the loop reads a number. */
static gboolean is_in_ranges(const char *ranges, const char *symbol)
{
    gint64 number;
    if (!g_ascii_string_to_signed(symbol, 10, G_MININT64, G_MAXINT64, &number, NULL))
        return FALSE;
    for (char *at = (char *)ranges; *at; at += *at == ',') {
        gint64 low = g_ascii_strtoll(at, &at, 10);
        gint64 high = *at == '-' ? g_ascii_strtoll(at + 1, &at, 10) : low;
        if (number >= low && number <= high)
            return TRUE;
    }
    return FALSE;
}

/* Among numbers, "12" is one symbol. Among characters it is two, but "1-3" is still a range
 * unless the grid has dashes. */
static gboolean names_ranges(const HopTileset *tileset, const char *symbols)
{
    const char *numbers = "^-?[0-9]+(--?[0-9]+)?(, ?-?[0-9]+(--?[0-9]+)?)*\\z";
    const char *digits = "^([0-9],)*[0-9]-[0-9](,[0-9](-[0-9])?)*\\z";
    if (hop_symbols_are_numbers(tileset))
        return g_regex_match_simple(numbers, symbols, 0, 0);
    return g_regex_match_simple(digits, symbols, 0, 0) && !hop_symbols_find(tileset, "-");
}

/* A space is an empty cell, until it has something to say. */
static void make_spaces_tiles(HopMap *map)
{
    HopCell space = hop_map_add_symbol(map, " ", NULL);
    HopLayer *layer = hop_list_edit(&map->layers, 0);
    for (int y = 0; space && y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (!hop_cells_get(layer->cells, x, y))
                hop_cells_set(&layer->cells, x, y, space);
}

static gboolean match_symbols(HopMap *map, HopRole role, const char *symbols)
{
    if (hop_map_is_grid(map) && strchr(symbols, ' ') && !hop_grid_get_eraser(map))
        make_spaces_tiles(map);
    /* A script with Windows line ends leaves a return after its last argument. */
    g_autofree char *trimmed = g_strchomp(g_strdup(symbols));
    gboolean found = FALSE;
    for (int i = 0; hop_map_get_tileset(map, i); i++) {
        gboolean are_ranges = names_ranges(hop_map_get_tileset(map, i), trimmed);
        gboolean are_characters = !hop_symbols_are_numbers(hop_map_get_tileset(map, i));
        HOP_FOREACH (HopTile, tile, hop_map_get_tileset(map, i)->tiles) {
            if (*tile->symbol && (are_ranges ? is_in_ranges(trimmed, tile->symbol)
                                             : are_characters && strstr(symbols, tile->symbol))) {
                int id = tile->id;
                hop_properties_set_role(
                    &hop_tileset_edit_tile(hop_map_edit_tileset(map, i), id)->properties, role);
                found = TRUE;
            }
        }
    }
    return found;
}

static gboolean match_layers(HopMap *map, HopRole role, const char *name)
{
    gboolean found = FALSE;
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH_LAYER (placed, before) {
        if (g_str_equal(placed->layer->name, name)) {
            hop_properties_set_role(&hop_map_edit_layer(map, placed->layer->id)->properties, role);
            found = TRUE;
        }
    }
    return found;
}

static gboolean match_objects(HopMap *map, HopRole role, const char *name)
{
    gboolean found = FALSE;
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH_LAYER (placed, before) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            if (g_str_equal(object->name, name) ||
                g_str_equal(hop_object_get_type(before, object), name)) {
                HopObject *edited = hop_list_edit(
                    &hop_map_edit_layer(map, placed->layer->id)->objects, object_index);
                hop_properties_set_role(&edited->properties, role);
                found = TRUE;
            }
        }
    }
    return found;
}

/* Returns what follows the first "=", and gives what precedes it in `name`. */
static const char *split(const char *option, const char *word, char **name, GError **error)
{
    const char *equals = strchr(word, '=');
    if (!equals || equals == word || !equals[1] || !g_utf8_validate(word, -1, NULL)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("%s needs a name, “=” and a value"), option);
        return NULL;
    }
    *name = g_strndup(word, equals - word);
    return equals + 1;
}

static gboolean apply_roles(HopMap *map, const char *option, GStrv words,
                            gboolean (*match)(HopMap *, HopRole, const char *), GPtrArray *notes,
                            GError **error)
{
    for (; words && *words; words++) {
        g_autofree char *name = NULL;
        const char *value = split(option, *words, &name, error);
        if (!value)
            return FALSE;
        HopRole role = hop_role_from_name(name);
        if (role == HOP_ROLE_UNSET) {
            g_autofree char *roles = g_strjoinv(", ", (char **)hop_role_names);
            return hop_fail(error, HOP_ERROR_INVALID, _("%s: “%s” is not a role; the roles are %s"),
                            option, name, roles);
        }
        if (!match(map, role, value))
            hop_note(notes, _("%s %s matches nothing in the map"), option, *words);
    }
    return TRUE;
}

static gboolean apply_settings(HopMap *map, GStrv words, GError **error)
{
    for (; words && *words; words++) {
        g_autofree char *name = NULL;
        const char *value = split("--set", *words, &name, error);
        if (!value)
            return FALSE;
        const HopSetting *setting = hop_setting_lookup(name, error);
        if (!setting ||
            !hop_setting_store(setting, value, hop_map_cell_size(map), &map->properties, error)) {
            g_prefix_error(error, "--set: ");
            return FALSE;
        }
    }
    return TRUE;
}

gboolean hop_rule_options_apply(const HopRuleOptions *options, HopMap *map, GPtrArray *notes,
                                GError **error)
{
    return apply_roles(map, "--role", options->symbols, match_symbols, notes, error) &&
           apply_roles(map, "--layer-role", options->layers, match_layers, notes, error) &&
           apply_roles(map, "--object-role", options->objects, match_objects, notes, error) &&
           apply_settings(map, options->settings, error);
}
