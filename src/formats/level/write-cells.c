#include "formats/level/write.h"

#include "model/gids.h"
#include "model/value.h"

/* A larger layer is written in blocks, so that its empty parts take no room. */
#define MAX_CELLS_IN_ROWS (4096 * 4096)
#define CACHE_SIZE 8192

/* Each cell is looked up twice, so a cache stands before the hash table. */
typedef struct {
    GHashTable *by_cell;
    HopKeyLine cache[CACHE_SIZE];
    HopCell row[HOP_MAX_SIDE];
    const HopKeys *keys;
} Symbols;

static inline guint slot_of(HopCell cell)
{
    return (cell ^ cell >> 19) % CACHE_SIZE;
}

static int compare_cells(gconstpointer a, gconstpointer b)
{
    HopCell one = *(const HopCell *)a, other = *(const HopCell *)b;
    one = one << 4 | one >> 28, other = other << 4 | other >> 28; /* a tile's flips together */
    return (one > other) - (one < other);
}

static GArray *list_cells(const HopCells *cells)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(HopCell));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    HopCell recent[CACHE_SIZE] = {0};
    const HopChunk *last = NULL;
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at); last = at.chunk) {
        for (int i = 0; at.chunk != last && i < HOP_CHUNK_CELLS; i++) {
            HopCell cell = at.chunk->cells[i];
            if (G_LIKELY(recent[slot_of(cell)] == cell))
                continue;
            recent[slot_of(cell)] = cell;
            if (cell && g_hash_table_add(seen, GUINT_TO_POINTER(cell)))
                g_array_append_val(list, cell);
        }
    }
    g_array_sort(list, compare_cells);
    return list;
}

static void write_comments(HopLevelWriter *writer, const GPtrArray *comments)
{
    for (guint i = 0; comments && i < comments->len; i++)
        hop_level_write_comment(writer, comments->pdata[i]);
}

static void write_key(HopLevelWriter *writer, const HopKeyLine *symbol)
{
    GString *text = writer->text;
    write_comments(writer, symbol->comments);
    hop_level_write_start(writer, "key ");
    if (*symbol->symbol == '"')
        hop_append_quoted(text, symbol->symbol);
    else
        g_string_append(text, symbol->symbol);
    HopTileRef ref;
    if (hop_map_resolve(writer->map, symbol->cell, &ref)) {
        g_string_append_c(text, ' ');
        hop_append_word(text, writer->labels->pdata[ref.index]);
        g_string_append_c(text, ' ');
        hop_append_tile_name(text, ref.tileset, ref.id);
    } else {
        g_string_append(text, " gid=");
        hop_append_int(text, HOP_CELL_GID(symbol->cell));
    }
    hop_append_flips(text, symbol->cell);
    hop_level_write_end(writer);
}

static void write_row(HopLevelWriter *writer, Symbols *symbols, const HopCell *row, int count)
{
    hop_level_write_start(writer, "|");
    gsize start = writer->text->len;
    char *out =
        g_string_set_size(writer->text, start + count * sizeof symbols->cache->symbol)->str + start;
    for (int i = 0; i < count; i++) {
        HopKeyLine *symbol = &symbols->cache[slot_of(row[i])];
        if (G_UNLIKELY(symbol->cell != row[i]))
            *symbol =
                *(HopKeyLine *)g_hash_table_lookup(symbols->by_cell, GUINT_TO_POINTER(row[i]));
        guint length = symbol->length;
        memcpy(out, symbol->symbol, sizeof symbol->symbol);
        out += length;
    }
    g_string_truncate(writer->text, out - writer->text->str);
    g_string_append_c(writer->text, '|');
    hop_level_write_end(writer);
}

static void write_rows(HopLevelWriter *writer, Symbols *symbols, const HopCells *cells,
                       HopRect area)
{
    for (int y = area.y; y < area.y + area.height && !writer->output->failure; y++) {
        if (symbols->keys)
            write_comments(writer,
                           g_hash_table_lookup(symbols->keys->comments, hop_row_place(area.x, y)));
        hop_cells_read_row(cells, area.x, y, area.width, symbols->row);
        write_row(writer, symbols, symbols->row, area.width);
    }
}

static int compare_blocks(gconstpointer a, gconstpointer b)
{
    const HopRect *one = a, *other = b;
    return one->y != other->y ? one->y - other->y : one->x - other->x;
}

static void write_blocks(HopLevelWriter *writer, Symbols *symbols, const HopCells *cells)
{
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(HopRect));
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        HopRect block = hop_chunk_area(at.column, at.row);
        g_array_append_val(blocks, block);
    }
    g_array_sort(blocks, compare_blocks);
    for (guint i = 0; i < blocks->len; i++) {
        HopRect block = g_array_index(blocks, HopRect, i);
        hop_level_write_start(writer, "block ");
        g_string_append_printf(writer->text, "%d,%d", block.x, block.y);
        hop_level_write_end(writer);
        write_rows(writer, symbols, cells, block);
    }
}

static gboolean fits_rows(const HopMap *map, const HopLayer *layer, HopRect area)
{
    if (map->infinite || area.width * area.height > MAX_CELLS_IN_ROWS)
        return FALSE;
    HopRect all = hop_rect_union(area, hop_cells_bounds(layer->cells));
    return !hop_rect_is_empty(area) && all.width == area.width && all.height == area.height;
}

void hop_level_write_cells(HopLevelWriter *writer, const HopLayer *layer)
{
    g_autoptr(GArray) cells = list_cells(layer->cells);
    g_autoptr(GArray) chosen = hop_choose_symbols(writer, layer, cells);
    g_autoptr(GHashTable) by_cell = g_hash_table_new(NULL, NULL);
    HopKeyLine empty = {"...", 1};
    for (guint i = 0; i < chosen->len; i++) {
        HopKeyLine *symbol = &g_array_index(chosen, HopKeyLine, i);
        write_key(writer, symbol);
        empty.length = g_utf8_strlen(symbol->symbol, -1);
        if (!g_hash_table_contains(by_cell, GUINT_TO_POINTER(symbol->cell)))
            g_hash_table_insert(by_cell, GUINT_TO_POINTER(symbol->cell), symbol);
    }
    g_hash_table_insert(by_cell, NULL, &empty);

    g_autofree Symbols *symbols = g_new0(Symbols, 1);
    symbols->by_cell = by_cell;
    symbols->cache[0] = empty;
    if (writer->origin)
        symbols->keys = g_hash_table_lookup(writer->origin->layers, GINT_TO_POINTER(layer->id));
    HopRect area = hop_map_layer_area(writer->map, layer);
    if (fits_rows(writer->map, layer, area))
        write_rows(writer, symbols, layer->cells, area);
    else
        write_blocks(writer, symbols, layer->cells);
}
