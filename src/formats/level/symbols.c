/* Chooses the symbols of a layer. One that the file had keeps its meaning and its place; a new tile
 * gets one that suggests it, if that is free. */
#include "formats/level/write.h"

#include "model/roles.h"

#define ASCII_SYMBOLS                                                                              \
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789#@%&*+=~^$?!<>()[]{}/\\:;-_,'`"
#define N_ASCII ((guint)sizeof ASCII_SYMBOLS - 1)

/* Letters of one column's width, leaving out those that look just like others. */
static const char letters[] =
    ASCII_SYMBOLS "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
                  "ĀāĂăĄąĆćĈĉĊċČčĎďđĒēĔĕĖėĘęĚěĜĝĞğĠġĢģĤĥĦħĨĩĪīĬĭĮįİĴĵĶķĹĺĻļĽľŁłŃńŅņŇňŊŋ"
                  "ŌōŎŏŐőŒœŔŕŖŗŘřŚśŜŝŞşŠšŢţŤťŦŧŨũŪūŬŭŮůŰűŲųŴŵŶŷŸŹźŻżŽž"
                  "ΓΔΘΛΞΠΣΦΨΩαβγδεζηθλμξπρςστφχψω"
                  "БДЖЗИЙЛЦЧШЩЪЫЬЭЮЯбвгджзийклмнптфцчшщъыьэюя";

static const char role_symbols[HOP_N_ROLES + 1] = {
    [HOP_ROLE_SOLID] = '#', [HOP_ROLE_ONE_WAY] = '=', [HOP_ROLE_LADDER] = 'H',
    [HOP_ROLE_WATER] = '~', [HOP_ROLE_HAZARD] = '^',  [HOP_ROLE_SPRING] = 'Z',
    [HOP_ROLE_START] = '@', [HOP_ROLE_GOAL] = '!',    [HOP_ROLE_COIN] = '$',
};

typedef struct {
    const HopLevelWriter *writer;
    GArray *symbols;
    GHashTable *taken;   /* symbols */
    GHashTable *unnamed; /* cells in use that have no symbol yet */
    GHashTable *indices; /* of tilesets, from 1, by label */
    GHashTable **strays; /* for each tileset */
    int width;
} Chooser;

static guint count_letters(int width)
{
    return width == 2 ? N_ASCII : (N_ASCII + (sizeof letters - 1 - N_ASCII) / 2);
}

static guint count_symbols(int width)
{
    guint count = 1;
    for (int i = 0; i < width; i++)
        count *= count_letters(width);
    return count;
}

static void spell(guint number, int width, char *symbol)
{
    guint base = count_letters(width);
    for (guint unit = count_symbols(width) / base; unit; unit /= base) {
        guint letter = number / unit % base;
        symbol = letter < N_ASCII ? mempcpy(symbol, letters + letter, 1)
                                  : mempcpy(symbol, letters + 2 * letter - N_ASCII, 2);
    }
    *symbol = '\0';
}

static gboolean try_symbol(Chooser *chooser, const char *text, HopCell cell,
                           const GPtrArray *comments)
{
    if (g_utf8_strlen(text, -1) != chooser->width || g_hash_table_contains(chooser->taken, text))
        return FALSE;
    HopKeyLine symbol = {.length = strlen(text), .cell = cell, .comments = comments};
    g_strlcpy(symbol.symbol, text, sizeof symbol.symbol);
    g_array_append_val(chooser->symbols, symbol);
    g_hash_table_add(chooser->taken, g_strdup(text));
    g_hash_table_remove(chooser->unnamed, GUINT_TO_POINTER(cell));
    return TRUE;
}

/* What a key of the file means in the map as it is now, or 0. */
static HopCell find_cell(Chooser *chooser, const HopKey *key)
{
    const HopMap *map = chooser->writer->map;
    int named = key->label ? GPOINTER_TO_INT(g_hash_table_lookup(chooser->indices, key->label)) : 0;
    int index = named ? named - 1 : key->index; /* its tileset may have a new name */
    const HopTileset *tileset = hop_map_get_tileset(map, index);
    int id = tileset ? hop_tile_name_find(key->tile, tileset, &chooser->strays[index]) : -1;
    HopCell cell = (id >= 0      ? hop_map_cell_of(map, index, id)
                    : key->label ? 0
                                 : (HopCell)key->tile.id) |
                   key->flags;
    HopTileRef ref;
    if (!named)
        return g_hash_table_contains(chooser->unnamed, GUINT_TO_POINTER(cell)) ? cell : 0;
    return id >= 0 && hop_map_resolve(map, cell, &ref) && ref.index == index ? cell : 0;
}

static void reuse_keys(Chooser *chooser, const HopKeys *keys, gboolean keeps_unused)
{
    for (guint i = 0; keys && i < keys->keys->len; i++) {
        const HopKey *key = keys->keys->pdata[i];
        HopCell cell = find_cell(chooser, key);
        /* A symbol that is too short for the layer now stays the start of the longer one. */
        char text[sizeof key->symbol + HOP_MAX_SYMBOL_WIDTH] = {0};
        glong missing = chooser->width - g_utf8_strlen(key->symbol, -1);
        memset(g_stpcpy(text, key->symbol), '.', MAX(missing, 0));
        if (cell &&
            (keeps_unused || g_hash_table_contains(chooser->unnamed, GUINT_TO_POINTER(cell))))
            try_symbol(chooser, text, cell, key->comments);
    }
}

static void try_meaning(Chooser *chooser, HopCell cell, gboolean own_symbol)
{
    const HopMap *map = chooser->writer->map;
    const HopTile *tile = hop_map_find_tile(map, cell);
    if (!tile || !g_hash_table_contains(chooser->unnamed, GUINT_TO_POINTER(cell)))
        return;
    char role[] = {role_symbols[hop_tile_role(map, tile)], 0};
    char initial[] = {g_ascii_toupper(*tile->type), 0};
    const char *wishes[] = {own_symbol ? tile->symbol : role, own_symbol ? "" : initial};
    for (gsize i = 0; i < G_N_ELEMENTS(wishes); i++)
        if (g_utf8_validate(wishes[i], -1, NULL) && strstr(letters, wishes[i]) &&
            try_symbol(chooser, wishes[i], cell, NULL))
            return;
}

static int width_of(const HopKeys *keys)
{
    const HopKey *first = keys && keys->keys->len ? keys->keys->pdata[0] : NULL;
    return first ? (int)g_utf8_strlen(first->symbol, -1) : 1;
}

/* FALSE if there are too few symbols of this width. */
static gboolean choose(Chooser *chooser, const HopKeys *own, const HopKeys *saved,
                       gboolean keeps_unused, const GArray *cells)
{
    const HopCell *cell = (const HopCell *)cells->data;
    g_array_set_size(chooser->symbols, 0);
    g_hash_table_remove_all(chooser->taken);
    for (guint i = 0; i < cells->len; i++)
        g_hash_table_add(chooser->unnamed, GUINT_TO_POINTER(cell[i]));
    reuse_keys(chooser, own, keeps_unused);
    reuse_keys(chooser, saved, FALSE);
    for (int pass = 0; pass < 2; pass++)
        for (guint i = 0; i < cells->len; i++)
            try_meaning(chooser, cell[i], pass == 0);

    char text[sizeof((HopKeyLine *)NULL)->symbol];
    for (guint i = 0, next = 0; i < cells->len; i++) {
        while (g_hash_table_contains(chooser->unnamed, GUINT_TO_POINTER(cell[i]))) {
            if (next == count_symbols(chooser->width))
                return FALSE;
            spell(next++, chooser->width, text);
            try_symbol(chooser, text, cell[i], NULL);
        }
    }
    return TRUE;
}

GArray *hop_choose_symbols(const HopLevelWriter *writer, const HopLayer *layer, const GArray *cells)
{
    const HopKeys *own =
        writer->origin ? g_hash_table_lookup(writer->origin->layers, GINT_TO_POINTER(layer->id))
                       : NULL;
    const HopKeys *saved =
        writer->saved_keys ? g_hash_table_lookup(writer->saved_keys, layer->name) : NULL;
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) unnamed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree GHashTable **strays = g_new0(GHashTable *, writer->labels->len + 1);
    for (guint i = 0; i < writer->labels->len; i++)
        g_hash_table_insert(indices, writer->labels->pdata[i], GUINT_TO_POINTER(i + 1));

    Chooser chooser = {writer,       g_array_new(FALSE, FALSE, sizeof(HopKeyLine)),
                       taken,        unnamed,
                       indices,      strays,
                       width_of(own)};
    /* Keys that are no longer used give way before symbols get longer. */
    while (!choose(&chooser, own, saved, TRUE, cells) &&
           !choose(&chooser, own, saved, FALSE, cells) && chooser.width < HOP_MAX_SYMBOL_WIDTH)
        chooser.width++;
    for (guint i = 0; i < writer->labels->len; i++)
        g_clear_pointer(&strays[i], g_hash_table_unref);
    return chooser.symbols;
}
