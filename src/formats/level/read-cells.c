#include "formats/level/read.h"

#define SCANNER (&reader->scanner)
#define ERROR (reader->scanner.error)

#define TABLE_SIZE (128 * 128)
#define NO_KEY G_MAXUINT32 /* every flag on a tile that is past the limit */

/* A tile layer while its lines are read. */
typedef struct {
    HopLayer *layer;
    HopKeys *keys;
    int symbol_width;
    HopCell *table;     /* by one character's number, or by two of ASCII */
    GHashTable *others; /* by symbol, for the rest */
    HopCell *row;
    int x, y, width; /* of the next row; `width` is -1 until a block's first row says */
    gboolean has_blocks, has_rows;
} Rows;

/* Where the table has the symbol that starts at `at`, or -1. Moves past the symbol either way. */
static inline int table_index(int width, const char **at, const char *stop)
{
    const guchar *bytes = (const guchar *)*at;
    if (width == 1 && bytes[0] < 0x80) {
        *at += 1;
        return bytes[0];
    }
    if (width == 1 && bytes[0] < 0xe0) {
        *at += 2;
        return (bytes[0] & 0x1f) << 6 | (bytes[1] & 0x3f);
    }
    if (width == 2 && (bytes[0] | bytes[1]) < 0x80) {
        *at += 2;
        return bytes[0] << 7 | bytes[1];
    }
    for (int i = 0; i < width && *at < stop; i++)
        *at = g_utf8_next_char(*at);
    return -1;
}

static HopCell look_up(const Rows *rows, const char *start, const char *stop)
{
    char symbol[sizeof((HopKey *)NULL)->symbol] = {0};
    gpointer cell;
    memcpy(symbol, start, stop - start);
    return g_hash_table_lookup_extended(rows->others, symbol, NULL, &cell) ? GPOINTER_TO_UINT(cell)
                                                                           : NO_KEY;
}

static gboolean define(Rows *rows, const char *symbol, HopCell cell)
{
    int index = table_index(rows->symbol_width, &(const char *){symbol}, symbol + strlen(symbol));
    if (index < 0)
        return g_hash_table_insert(rows->others, (char *)symbol, GUINT_TO_POINTER(cell));
    gboolean is_new = rows->table[index] == NO_KEY;
    rows->table[index] = cell;
    return is_new;
}

static void set_symbol_width(Rows *rows, int width)
{
    rows->symbol_width = width;
    rows->table = memset(g_new(HopCell, TABLE_SIZE), 0xff, TABLE_SIZE * sizeof(HopCell));
    rows->row = g_new(HopCell, HOP_MAX_SIDE + 1);
    define(rows, &"..."[HOP_MAX_SYMBOL_WIDTH - width], 0);
}

static gboolean read_key(HopLevelReader *reader, Rows *rows)
{
    HopKey *key = hop_keys_scan(rows->keys, SCANNER);
    if (!key)
        return FALSE;
    const HopWord *words = (HopWord *)SCANNER->words->data;
    int width = (int)g_utf8_strlen(key->symbol, -1);
    if (!rows->symbol_width)
        set_symbol_width(rows, width);
    if (width != rows->symbol_width)
        return hop_scanner_fail(SCANNER, words[0].at,
                                _("all symbols of a layer have to be equally long"));
    HopCell cell;
    if (!hop_level_read_cell(reader, key, words[1].at, &cell))
        return FALSE;
    if (!define(rows, key->symbol, cell))
        return hop_scanner_fail(SCANNER, words[0].at, _("“%s” already has a key in this layer"),
                                key->symbol);
    return hop_scanner_finish(SCANNER);
}

static void keep_comments(HopLevelReader *reader, Rows *rows)
{
    GPtrArray *comments = hop_scanner_dup_comments(SCANNER);
    if (!comments)
        return;
    gpointer place = hop_row_place(rows->x, rows->y);
    GPtrArray *earlier = g_hash_table_lookup(rows->keys->comments, place);
    if (earlier)
        g_ptr_array_extend_and_steal(earlier, comments);
    else
        g_hash_table_insert(rows->keys->comments, place, comments);
}

static gboolean read_block(HopLevelReader *reader, Rows *rows)
{
    if (!hop_scanner_split(SCANNER))
        return FALSE;
    const HopWord *place = hop_scanner_take(SCANNER, NULL);
    if (!place || !hop_parse_int_pair(place->text, &rows->x, &rows->y))
        return hop_scanner_fail(SCANNER, place ? place->at : SCANNER->stop,
                                _("a block starts with its top left cell, like: block -32,0"));
    rows->has_blocks = TRUE;
    rows->width = -1;
    keep_comments(reader, rows);
    return hop_scanner_finish(SCANNER);
}

/* Counts the chunks that the row is about to bring into being. */
static gboolean count_chunks(HopLevelReader *reader, const Rows *rows, int count)
{
    gint64 added = 0;
    for (int done = 0, run; done < count; done += run) {
        int x = rows->x + done, i = 0;
        run = MIN(count - done, HOP_CHUNK_SIDE - (x & (HOP_CHUNK_SIDE - 1)));
        if (hop_cells_get_chunk(rows->layer->cells, x >> HOP_CHUNK_BITS, rows->y >> HOP_CHUNK_BITS))
            continue;
        while (i < run && !rows->row[done + i])
            i++;
        added += i < run ? HOP_CHUNK_CELLS : 0;
    }
    return reader->is_recounting || hop_links_count_cells(reader->links, added, ERROR);
}

/* Returns the number of cells, or -1. */
static int decode_row(HopLevelReader *reader, Rows *rows)
{
    const char *at = SCANNER->start + 1, *stop = SCANNER->stop - 1;
    if (at > stop || *stop != '|')
        return hop_scanner_fail(SCANNER, SCANNER->stop, _("a row has to end with |")) - 1;
    const HopCell *table = rows->table;
    HopCell *row = rows->row;
    int count = 0, width = rows->symbol_width;
    while (at < stop && count <= HOP_MAX_SIDE) {
        const char *symbol = at;
        int index = table_index(width, &at, stop);
        HopCell cell = index >= 0 ? table[index] : look_up(rows, symbol, at);
        if (G_UNLIKELY(cell == NO_KEY))
            return hop_scanner_fail(
                       SCANNER, symbol,
                       _("“%.*s” has no key above in this layer; an empty cell is a dot"),
                       (int)(MIN(at, stop) - symbol), symbol) -
                   1;
        row[count++] = cell;
    }
    return count;
}

static gboolean read_row(HopLevelReader *reader, Rows *rows)
{
    if (!rows->symbol_width)
        set_symbol_width(rows, 1);
    int count = decode_row(reader, rows);
    if (count < 0)
        return FALSE;
    if (!hop_check_area(rows->x, rows->y, count, 1, ERROR) || !count_chunks(reader, rows, count))
        return hop_scanner_blame(SCANNER, SCANNER->start);
    if (rows->width >= 0 && count != rows->width)
        return hop_scanner_fail(SCANNER, SCANNER->stop - 1,
                                ngettext("this row has %d cell, but should have %d",
                                         "this row has %d cells, but should have %d", count),
                                count, rows->width);
    keep_comments(reader, rows);
    hop_cells_write_row(&rows->layer->cells, rows->x, rows->y++, count, rows->row);
    rows->width = count;
    rows->has_rows = TRUE;
    hop_scanner_advance(SCANNER);
    return TRUE;
}

static gboolean read_lines(HopLevelReader *reader, Rows *rows, int indent)
{
    const HopMap *map = reader->map;
    HopLayer *layer = rows->layer;
    const char *first = SCANNER->start, *last = NULL;
    rows->width = map->infinite ? -1 : hop_map_layer_area(map, layer).width;
    while (SCANNER->indent > indent) {
        last = *SCANNER->start == '|' ? SCANNER->start : last;
        if (!(*SCANNER->start == '|'                ? read_row(reader, rows)
              : hop_scanner_is_at(SCANNER, "key")   ? read_key(reader, rows)
              : hop_scanner_is_at(SCANNER, "block") ? read_block(reader, rows)
                                                    : hop_level_read_child(reader, layer)))
            return FALSE;
    }
    if (SCANNER->start && *SCANNER->start == '|')
        return hop_level_read_child(reader, layer); /* which says that its indent is wrong */
    int height = hop_map_layer_area(map, layer).height;
    if (rows->has_rows && !rows->has_blocks && !map->infinite && rows->y != height)
        return hop_scanner_fail(SCANNER, last,
                                ngettext("this layer has %d row, but should have %d",
                                         "this layer has %d rows, but should have %d", rows->y),
                                rows->y, height);
    return hop_level_read_check_properties(reader, layer, first);
}

gboolean hop_level_read_tile_layer(HopLevelReader *reader, HopLayer *layer, int indent)
{
    g_autoptr(GHashTable) others = g_hash_table_new(g_str_hash, g_str_equal);
    Rows rows = {.layer = layer, .keys = hop_keys_new(), .others = others};
    g_hash_table_insert(reader->origin->layers, GINT_TO_POINTER(layer->id), rows.keys);
    gboolean is_read = read_lines(reader, &rows, indent);
    g_free(rows.table);
    g_free(rows.row);
    return is_read;
}
