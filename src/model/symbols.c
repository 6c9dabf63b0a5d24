#include "model/symbols.h"

#include "model/error.h"

#include <math.h>

#define DEFAULT_SIDE 16
#define ASCII_IDS 128
#define JOINER 0x200d

static const struct {
    char symbol;
    HopColor color;
} usual_colors[] = {
    {'#', 0xff5b6478}, {'.', 0xffe4ddcb}, {'-', 0xffcfe6f5}, {'_', 0xffcbbf9f}, {'=', 0xffb07d4f},
    {'~', 0xff4f9fe0}, {'^', 0xffdd5145}, {'@', 0xff7a5cc9}, {'$', 0xfff0b93a}, {'*', 0xfff08a3c},
    {'?', 0xfff5d565}, {'0', 0xffd5dbe3}, {'1', 0xff4d5b73}, {'A', 0xff58b7e8}, {'B', 0xffd19a52},
    {'E', 0xffd9527e}, {'G', 0xff69b84f}, {'M', 0xffb8403f}, {'P', 0xff3674d1}, {'S', 0xff35b99b},
    {'T', 0xff87603f}, {'W', 0xff6f7f96}, {'X', 0xffa9c3d6},
};

/* Steps of the golden angle keep near ids far apart in hue, and three shades part the rest. */
static HopColor color_of(const char *symbol, int id)
{
    for (gsize i = 0; i < G_N_ELEMENTS(usual_colors); i++)
        if (symbol[0] == usual_colors[i].symbol && !symbol[1])
            return usual_colors[i].color;
    guint seed = id < ASCII_IDS ? (guint)id : g_str_hash(symbol) % HOP_NUMBER_IDS;
    double hue = fmod(seed * 137.508, 360) * G_PI / 180, shade = 125 + 27 * (seed % 3);
    HopColor color = 0xff;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (guint)(shade + 68 * cos(hue - i * 2 * G_PI / 3));
    return color;
}

HopTile *hop_symbol_new_tile(const char *symbol, int id)
{
    HopTile *tile = hop_tile_new();
    HOP_SET(tile, id, id);
    HOP_SET_STRING(tile, symbol, symbol);
    HOP_SET(tile, color, color_of(symbol, id));
    return tile;
}

HopTileset *hop_symbols_new(gboolean numbers)
{
    HopTileset *tileset = hop_tileset_new();
    HOP_SET_STRING(tileset, name, "symbols");
    HOP_SET_STRING(tileset, class_name, numbers ? HOP_NUMBERS_CLASS : HOP_CHARACTERS_CLASS);
    HOP_SET(tileset, tile_width, DEFAULT_SIDE);
    HOP_SET(tileset, tile_height, DEFAULT_SIDE);
    return tileset;
}

gboolean hop_symbols_are_numbers(const HopTileset *tileset)
{
    return g_str_equal(tileset->class_name, HOP_NUMBERS_CLASS);
}

gboolean hop_symbols_are_characters(const HopTileset *tileset)
{
    return g_str_equal(tileset->class_name, HOP_CHARACTERS_CLASS);
}

/* The id that a symbol has in every grid, or -1. */
static int fixed_id(const HopTileset *tileset, const char *symbol)
{
    guint64 number;
    if (g_ascii_string_to_unsigned(symbol, 10, 0, HOP_NUMBER_IDS - 1, &number, NULL))
        return (int)number;
    gboolean is_ascii = symbol[0] && !symbol[1];
    return is_ascii && !hop_symbols_are_numbers(tileset) ? symbol[0] : -1;
}

const HopTile *hop_symbols_find(const HopTileset *tileset, const char *symbol)
{
    const HopTile *usual = hop_tileset_find_tile(tileset, fixed_id(tileset, symbol));
    if (usual && g_str_equal(usual->symbol, symbol))
        return usual;
    if (hop_symbols_are_numbers(tileset) && fixed_id(tileset, symbol) >= 0)
        return NULL;
    HOP_FOREACH (HopTile, tile, tileset->tiles)
        if (g_str_equal(tile->symbol, symbol))
            return tile;
    return NULL;
}

int hop_symbols_add(HopTileset *tileset, const char *symbol)
{
    const HopTile *known = hop_symbols_find(tileset, symbol);
    if (known)
        return known->id;
    gboolean numbers = hop_symbols_are_numbers(tileset);
    int id = fixed_id(tileset, symbol);
    if (id < 0 || (!numbers && hop_tileset_find_tile(tileset, id)))
        id = MAX(hop_tileset_span(tileset), numbers ? HOP_NUMBER_IDS : ASCII_IDS);
    HopTile *tile = hop_tileset_edit_tile(tileset, id);
    HOP_SET_STRING(tile, symbol, symbol);
    if (!tile->color)
        HOP_SET(tile, color, color_of(symbol, id));
    if (!tileset->image)
        tileset->tile_count = (int)hop_list_length(tileset->tiles);
    return id;
}

const char *hop_symbol_end(const char *text, const char *end)
{
    gunichar last = g_utf8_get_char(text);
    for (text = g_utf8_next_char(text); text < end && *text & 0x80; text = g_utf8_next_char(text)) {
        gunichar next = g_utf8_get_char(text);
        gboolean is_skin_tone = next >= 0x1f3fb && next <= 0x1f3ff;
        if (!g_unichar_ismark(next) && !is_skin_tone && next != JOINER && last != JOINER)
            break;
        last = next;
    }
    return text;
}

static HopCell add_to_map(HopMap *map, const char *symbol)
{
    HopTileset *tileset = hop_map_edit_tileset(map, 0);
    int id = hop_symbols_add(tileset, symbol);
    hop_map_make_room(map, 0, hop_tileset_span(tileset));
    return hop_map_cell_of(map, 0, id);
}

HopCell hop_map_add_symbol(HopMap *map, const char *symbol, GError **error)
{
    if (hop_symbols_are_numbers(hop_map_get_tileset(map, 0))) {
        gint64 number;
        if (!g_ascii_string_to_signed(symbol, 10, -HOP_MAX_GID, HOP_MAX_GID, &number, NULL) ||
            number == -1)
            return hop_fail(error, HOP_ERROR_INVALID,
                            _("a symbol of this grid is a whole number other than -1"));
        g_autofree char *digits = g_strdup_printf("%d", (int)number);
        return add_to_map(map, digits);
    }
    const char *end = symbol + strlen(symbol);
    gunichar first = g_utf8_get_char(symbol);
    if (!g_unichar_isprint(first) || g_unichar_ismark(first) || hop_symbol_end(symbol, end) != end)
        return hop_fail(error, HOP_ERROR_INVALID, _("a symbol of this grid is one character"));
    return add_to_map(map, symbol);
}

static void set_cell_size(HopMap *map, HopTileset *tileset, int width, int height)
{
    HOP_SET(map, tile_width, width);
    HOP_SET(map, tile_height, height);
    HOP_SET(tileset, tile_width, width);
    HOP_SET(tileset, tile_height, height);
}

static void cut_sheet_apart(HopTileset *tileset)
{
    g_autoptr(HopTileset) sheet = hop_node_copy(tileset);
    hop_replace(&tileset->image, NULL);
    tileset->columns = tileset->margin = tileset->spacing = 0;
    HopTileArt art;
    for (int id = 0; id < MIN(sheet->tile_count, HOP_NUMBER_IDS); id++) {
        g_autofree char *symbol = g_strdup_printf("%d", id);
        if (hop_tileset_get_art(sheet, id, &art))
            hop_tile_set_art(hop_tileset_edit_tile(tileset, hop_symbols_add(tileset, symbol)),
                             art.image, art.area);
    }
}

void hop_map_set_symbol_art(HopMap *map, int id, const HopImage *image, HopRect area)
{
    HopTileset *tileset = hop_map_edit_tileset(map, 0);
    if (tileset->image)
        cut_sheet_apart(tileset);
    gboolean is_first = TRUE;
    HOP_FOREACH (HopTile, tile, tileset->tiles)
        is_first &= !tile->image || tile->id == id;
    hop_tile_set_art(hop_tileset_edit_tile(tileset, id), image, image ? area : (HopRect){0});
    if (image && is_first)
        set_cell_size(map, tileset, area.width, area.height);
    else if (image && (area.width != map->tile_width || area.height != map->tile_height))
        HOP_SET(tileset, render_size, HOP_RENDER_SIZE_GRID);
    hop_tileset_measure(tileset);
}

void hop_map_set_symbol_atlas(HopMap *map, const HopTileset *sheet)
{
    HopTileset *tileset = hop_map_edit_tileset(map, 0);
    HOP_FOREACH (HopTile, tile, tileset->tiles)
        if (tile->image)
            hop_tile_set_art(hop_list_edit(&tileset->tiles, tile_index), NULL, (HopRect){0});
    hop_replace(&tileset->image, hop_ref(sheet->image));
    HOP_SET(tileset, margin, sheet->margin);
    HOP_SET(tileset, spacing, sheet->spacing);
    set_cell_size(map, tileset, sheet->tile_width, sheet->tile_height);
    hop_tileset_measure(tileset);
    hop_map_make_room(map, 0, hop_tileset_span(tileset));
}
