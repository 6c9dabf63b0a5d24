#include "cli/cli.h"

#include "formats/grid/grid.h"
#include "model/field.h"
#include "model/path.h"
#include "model/roles.h"

#include <jansson.h>
#include <stdio.h>

#define MAX_LISTED 40

static gboolean as_json;

static json_int_t count_tiles(const HopLayer *layer)
{
    json_int_t count = 0;
    for (HopChunkIter at = {layer->cells}; hop_chunk_iter_next(&at);)
        for (int i = 0; i < HOP_CHUNK_CELLS; i++)
            count += at.chunk->cells[i] != 0;
    return count;
}

static json_t *role_to_json(HopRole role)
{
    return role == HOP_ROLE_UNSET ? NULL : json_string(hop_role_names[role]);
}

static json_t *describe_layers(const HopMap *map, json_int_t *objects)
{
    static const char *const kinds[] = {"tiles", "objects", "image", "group"};
    json_t *layers = json_array();
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *layer = placed->layer;
        json_int_t count = count_tiles(layer) + hop_list_length(layer->objects) +
                           hop_list_length(layer->layers) + (layer->image != NULL);
        *objects += hop_list_length(layer->objects);
        json_array_append_new(layers, json_pack("{ss ss si sb sI so*}", "name", layer->name, "kind",
                                                kinds[layer->kind], "depth", placed->depth,
                                                "visible", layer->visible, "count", count, "role",
                                                role_to_json(hop_layer_role(map, layer))));
    }
    return layers;
}

static json_t *describe_tilesets(const HopMap *map)
{
    json_t *tilesets = json_array();
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const HopTileset *tileset = use->tileset;
        const char *image = tileset->image ? tileset->image->source : "";
        json_array_append_new(
            tilesets,
            json_pack("{ss si si si so* so* sb}", "name", tileset->name, "tiles",
                      tileset->tile_count, "tile_width", tileset->tile_width, "tile_height",
                      tileset->tile_height, "source",
                      *tileset->source ? hop_cli_json_string(tileset->source) : NULL, "image",
                      *image ? hop_cli_json_string(image) : NULL, "missing", tileset->is_missing));
    }
    return tilesets;
}

static void describe_grid(const HopMap *map, json_t *info)
{
    int first, last;
    hop_grid_get_lines(map, &first, &last);
    json_t *symbols = json_array();
    HOP_FOREACH (HopTile, tile, hop_map_get_tileset(map, 0)->tiles)
        if (*tile->symbol)
            json_array_append_new(symbols, json_pack("{ss so*}", "symbol", tile->symbol, "role",
                                                     role_to_json(hop_tile_role(map, tile))));
    json_object_set_new(info, "first_line", json_integer(first));
    json_object_set_new(info, "last_line", json_integer(last));
    json_object_set_new(info, "symbols", symbols);
}

static json_t *describe(const HopMap *map, const char *file, const HopFormat *format, int part,
                        GStrv parts)
{
    g_autoptr(GString) grid = g_string_new(NULL);
    hop_field_append(hop_schema_find_field(&hop_map_schema, NULL, "orientation"), map, NULL, grid);
    HopRect area = hop_map_used_area(map);
    json_int_t objects = 0;
    json_t *layers = describe_layers(map, &objects), *levels = json_array();
    for (; *parts; parts++)
        json_array_append_new(levels, json_string(*parts));
    json_t *info = json_pack(
        "{so ss si si si si si si ss sb so so sI si so}", "file", hop_cli_json_string(file),
        "format", format->name, "width", area.width, "height", area.height, "x", area.x, "y",
        area.y, "tile_width", map->tile_width, "tile_height", map->tile_height, "orientation",
        grid->str, "infinite", map->infinite, "layers", layers, "tilesets", describe_tilesets(map),
        "objects", objects, "level", MAX(part, 1), "levels", levels);
    if (hop_map_is_grid(map))
        describe_grid(map, info);
    return info;
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static int number_at(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static void print_layer(const json_t *layer, size_t index)
{
    printf("%*s%s: %s, %d", 2 * number_at(layer, "depth"), "", text_at(layer, "name"),
           text_at(layer, "kind"), number_at(layer, "count"));
    if (json_object_get(layer, "role"))
        printf(", %s", text_at(layer, "role"));
    if (json_is_false(json_object_get(layer, "visible")))
        printf(", %s", _("hidden"));
}

static void print_tileset(const json_t *tileset, size_t index)
{
    int count = number_at(tileset, "tiles");
    if (json_is_true(json_object_get(tileset, "missing")))
        printf(_("%s: missing"), text_at(tileset, "source"));
    else
        printf(ngettext("%s: %d tile of %dx%d", "%s: %d tiles of %dx%d", count),
               text_at(tileset, "name"), count, number_at(tileset, "tile_width"),
               number_at(tileset, "tile_height"));
}

static void print_symbol(const json_t *symbol, size_t index)
{
    printf("%s%s%s", text_at(symbol, "symbol"), json_object_get(symbol, "role") ? "  " : "",
           text_at(symbol, "role"));
}

static void print_level(const json_t *level, size_t index)
{
    printf("%zu: %s", index + 1, json_string_value(level));
}

static void print_list(const char *heading, const json_t *list,
                       void (*print)(const json_t *item, size_t index))
{
    size_t count = json_array_size(list);
    if (count)
        printf("%s\n", heading);
    for (size_t i = 0; i < MIN(count, MAX_LISTED); i++) {
        printf("  ");
        print(json_array_get(list, i), i);
        printf("\n");
    }
    if (count > MAX_LISTED)
        printf(_("  and %zu more, which --json lists\n"), count - MAX_LISTED);
}

static void print_info(const json_t *info, const HopFormat *format)
{
    printf(_("Format: %s\n"), _(format->label));
    printf(_("Size: %dx%d cells of %dx%d pixels, %s\n"), number_at(info, "width"),
           number_at(info, "height"), number_at(info, "tile_width"), number_at(info, "tile_height"),
           text_at(info, "orientation"));
    if (json_is_true(json_object_get(info, "infinite")))
        printf(_("Infinite, with tiles from cell %d,%d\n"), number_at(info, "x"),
               number_at(info, "y"));
    if (json_object_get(info, "symbols"))
        printf(_("Rows: lines %d to %d\n"), number_at(info, "first_line"),
               number_at(info, "last_line"));
    printf(_("Objects: %d\n"), number_at(info, "objects"));
    print_list(_("Layers, from the bottom:"), json_object_get(info, "layers"), print_layer);
    print_list(_("Tilesets:"), json_object_get(info, "tilesets"), print_tileset);
    print_list(_("Symbols:"), json_object_get(info, "symbols"), print_symbol);
    print_list(_("Levels in the file:"), json_object_get(info, "levels"), print_level);
}

static HopExit run(const HopArguments *given, GError **error)
{
    if (as_json)
        hop_cli_stop_translating();
    HopArguments arguments = *given;
    const char *file = arguments.files[0];
    const HopFormat *format;
    g_autoptr(GError) failure = NULL;
    g_autoptr(HopMap) map = hop_cli_load(&arguments, file, &format, &failure);
    g_autofree char *path = hop_path_absolute(file);
    gboolean has_parts =
        arguments.rules.part || g_error_matches(failure, HOP_ERROR, HOP_ERROR_AMBIGUOUS);
    g_auto(GStrv) parts = has_parts ? hop_list_parts(path, NULL) : NULL;
    guint count = parts ? g_strv_length(parts) : 0;
    /* Where it is not even sure that there are several levels, the first would be a guess. */
    if (!map && count && !arguments.rules.part &&
        !g_str_equal(parts[count - 1], _(HOP_GRID_WHOLE))) {
        fprintf(stderr, _("tilehop: %s: this is the first of %u levels; --level chooses another\n"),
                file, count);
        arguments.rules.part = 1;
        g_clear_error(&failure);
        map = hop_cli_load(&arguments, file, &format, &failure);
    }
    if (!map) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return HOP_EXIT_ERROR;
    }
    json_auto_t *info =
        describe(map, file, format, arguments.rules.part, parts ? parts : (char *[]){NULL});
    if (as_json && json_dumpf(info, stdout, 0) == 0)
        putchar('\n');
    else if (!as_json)
        print_info(info, format);
    return HOP_EXIT_FINE;
}

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print one line of JSON")},
    {0},
};

const HopCommand hop_info_command = {"info",  N_("FILE"), N_("Say what a map holds"), 1, 1,
                                     options, run};
