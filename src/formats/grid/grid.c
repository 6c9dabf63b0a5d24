#include "formats/grid/source.h"

#include "model/error.h"
#include "model/progress.h"

#define MAX_SYMBOLS 4096 /* that are looked up by name: neither ASCII nor small numbers */
#define MAX_NAME 60

static void release_source(HopNode *node)
{
    HopGridSource *source = (HopGridSource *)node;
    g_bytes_unref(source->bytes);
    hop_grid_layout_unref(source->layout);
}

static const HopNodeType source_type = {.release = release_source}; /* never copied */

gboolean hop_map_is_grid(const HopMap *map)
{
    return map->origin && map->origin->type == &source_type && map->tilesets;
}

HopCell hop_grid_get_eraser(const HopMap *map)
{
    if (!hop_map_is_grid(map))
        return 0;
    const HopGridSource *source = hop_grid_get_source(map);
    const HopTileset *tileset = hop_map_get_tileset(map, 0);
    const char *chosen = hop_properties_get(tileset->properties, HOP_ERASER_PROPERTY);
    if (!chosen && !source->blank)
        return hop_map_cell_of(map, 0, source->background);
    const HopTile *tile = hop_symbols_find(tileset, chosen ? chosen : source->blank);
    return tile && *tile->symbol ? hop_map_cell_of(map, 0, tile->id) : 0;
}

void hop_grid_set_eraser(HopMap *map, HopCell cell)
{
    HopTileset *tileset = hop_map_edit_tileset(map, 0);
    const HopTile *tile = hop_map_find_tile(map, cell);
    g_autofree char *symbol = g_strdup(tile ? tile->symbol : "");
    HopTileRef ref;
    if (!*symbol && hop_symbols_are_numbers(tileset) && hop_map_resolve(map, cell, &ref)) {
        g_free(symbol);
        symbol = g_strdup_printf("%d", ref.id); /* a tile of an atlas, not yet in the file */
        hop_symbols_add(tileset, symbol);
    }
    hop_properties_set(&tileset->properties, HOP_ERASER_PROPERTY, HOP_PROPERTY_STRING, symbol);
}

void hop_grid_get_lines(const HopMap *map, int *first, int *last)
{
    *first = hop_grid_get_source(map)->level->first->number;
    *last = hop_grid_get_source(map)->level->last->number;
}

char *hop_grid_dup_flipped_key(HopCell flags)
{
    return g_strconcat(HOP_FLIPPED_PREFIX, flags & HOP_CELL_FLIP_H ? "h" : "",
                       flags & HOP_CELL_FLIP_V ? "v" : "", flags & HOP_CELL_FLIP_D ? "d" : "",
                       flags & HOP_CELL_TURN_120 ? "r" : "", NULL);
}

/* Turns the text of cells into cells, adding symbols as it meets them. */
typedef struct {
    HopGridSource *source;
    HopTileset *tileset;
    GHashTable *named; /* symbol to cell */
    GString *symbol;
    guint32 *uses;      /* by id, below HOP_NUMBER_IDS */
    HopCell ascii[128]; /* each plus one, so that 0 is "not met yet" */
} Reader;

static void clear_reader(Reader *reader)
{
    g_hash_table_unref(reader->named);
    g_string_free(reader->symbol, TRUE);
    g_free(reader->uses);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

static void name_cell(Reader *reader, const char *symbol, HopCell cell)
{
    if (symbol)
        g_hash_table_insert(reader->named, g_strdup(symbol), GUINT_TO_POINTER(cell));
}

static void name_legend(Reader *reader)
{
    const char *empty = hop_properties_get(reader->tileset->properties, HOP_EMPTY_PROPERTY);
    name_cell(reader, " ", 0);
    name_cell(reader, empty, 0);
    HOP_FOREACH (HopTile, tile, reader->tileset->tiles) {
        name_cell(reader, tile->symbol, tile->id + 1);
        for (HopCell flags = HOP_CELL_TURN_120; flags && tile->properties;
             flags += HOP_CELL_TURN_120) {
            g_autofree char *key = hop_grid_dup_flipped_key(flags);
            name_cell(reader, hop_properties_get(tile->properties, key), (tile->id + 1) | flags);
        }
    }
}

static HopCell read_symbol(Reader *reader, const char *start, const char *end)
{
    gpointer cell;
    g_string_append_len(g_string_truncate(reader->symbol, 0), start, end - start);
    if (g_hash_table_lookup_extended(reader->named, reader->symbol->str, NULL, &cell))
        return GPOINTER_TO_UINT(cell);
    HopCell added = hop_symbols_add(reader->tileset, reader->symbol->str) + 1;
    name_cell(reader, reader->symbol->str, added);
    return added;
}

static HopCell read_number(Reader *reader, const HopFields *at)
{
    gint64 number = -1;
    hop_fields_get_number(at, &number);
    if (number == -1) {
        reader->source->blank = "-1";
        return 0;
    }
    if (*at->start == '0' && g_ascii_isdigit(at->start[1]))
        reader->source->digits = (int)(at->end - at->start);
    reader->source->has_unsigned_flips |= number > G_MAXINT32;
    if (HOP_CELL_GID((HopCell)number) < HOP_NUMBER_IDS)
        return (HopCell)number + 1;
    char digits[HOP_NUMBER_ROOM];
    return read_symbol(reader, digits, hop_number_print(digits, number));
}

static HopCell read_cell(Reader *reader, const HopFields *at)
{
    HopGridSource *source = reader->source;
    if (at->start == at->end) {
        source->blank = source->blank ? source->blank : "";
        return 0;
    }
    if (source->layout->numbers)
        return read_number(reader, at);
    if (at->end - at->start > 1)
        return read_symbol(reader, at->start, at->end);
    HopCell *known = &reader->ascii[(guchar)*at->start];
    if (!*known) {
        *known = read_symbol(reader, at->start, at->end) + 1;
        if (*at->start == ' ' || *known == 1)
            source->blank = " ";
    }
    return *known - 1;
}

static gboolean read_rows(Reader *reader, HopCells **cells, GError **error)
{
    const HopGridLayout *layout = reader->source->layout;
    const HopGridLevel *level = reader->source->level;
    g_autofree HopCell *cells_of_row = g_new(HopCell, level->width);
    guint limit = g_hash_table_size(reader->named) + MAX_SYMBOLS;
    HopCell space = layout->numbers ? 0 : read_symbol(reader, " ", &" "[1]);
    int y = 0;
    hop_progress_expect((gint64)level->width * level->height);
    HOP_FOREACH_ROW (row, level) {
        if (!layout->separator && hop_line_has(row, '\t'))
            return hop_grid_fail(layout, row, error,
                                 _("this row has a tab, which could stand for any number of "
                                   "cells; put spaces in its place"));
        HopFields at = hop_grid_layout_cells_of(layout, row);
        for (int x = 0; x < level->width; x++) {
            gboolean is_there = x < row->count && hop_fields_next(&at);
            HopCell cell = cells_of_row[x] = is_there ? read_cell(reader, &at) : space;
            if (cell && HOP_CELL_GID(cell) <= HOP_NUMBER_IDS)
                reader->uses[HOP_CELL_GID(cell) - 1]++;
        }
        if (g_hash_table_size(reader->named) > limit)
            return hop_grid_fail(layout, row, error,
                                 _("the grid is past the limit of %d different symbols"),
                                 MAX_SYMBOLS);
        if (row->count < level->width && layout->separator && !reader->source->is_ragged)
            hop_grid_note(layout, row, _("this row is short; the rest of it was left empty"));
        reader->source->is_ragged |= row->count < level->width;
        hop_progress_add(level->width);
        hop_cells_write_row(cells, 0, y++, level->width, cells_of_row);
    }
    return TRUE;
}

/* Gives the numbers their tiles, in order, and picks the background. */
static void finish_symbols(Reader *reader)
{
    int commonest = hop_tileset_span(reader->tileset) - 1;
    guint32 most = 0;
    for (int id = 0; id < HOP_NUMBER_IDS; id++) {
        if (reader->uses[id] && reader->source->layout->numbers) {
            char digits[HOP_NUMBER_ROOM + 1] = {0};
            hop_number_print(digits, id);
            hop_symbols_add(reader->tileset, digits);
        }
        if (reader->uses[id] > most)
            most = reader->uses[id], commonest = id;
    }
    gboolean has_dots = !reader->source->layout->numbers && reader->uses['.'];
    reader->source->background = has_dots ? '.' : reader->uses[0] ? 0 : commonest;
}

static HopGridLayout *read_layout(const HopInput *input, GError **error)
{
    g_autoptr(HopMap) legend = hop_legend_load(input->path, 0, FALSE, input->project, NULL, error);
    return legend ? hop_grid_layout_new(input->text, input->length, input->path,
                                        hop_map_get_tileset(legend, 0), input->notes, error)
                  : NULL;
}

/* A level is named by the nearest text above it. */
static char *dup_name(const HopGridLayout *layout, guint index)
{
    const HopGridLevel *level = &g_array_index(layout->levels, HopGridLevel, index);
    if (layout->has_whole && index == layout->levels->len - 1)
        return g_strdup(_(HOP_GRID_WHOLE));
    const HopLine *title = level->first - 1;
    while (title->number && title->kind == HOP_LINE_BLANK)
        title--;
    gboolean is_note_of_last =
        title[-(title->number > 0)].kind == HOP_LINE_ROW && title[1].kind == HOP_LINE_BLANK;
    if (title->kind == HOP_LINE_TEXT && !is_note_of_last) {
        g_autofree char *text = g_strndup(title->start, title->end - title->start);
        const char *name = g_strchomp(text + strspn(text, ";/#% \t"));
        if (*name)
            return g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MAX_NAME));
    }
    /* Not translated, because exported files are named after it. */
    return g_strdup_printf("Lines %d-%d", level->first->number, level->last->number);
}

static GStrv list_parts(const HopInput *input, GError **error)
{
    g_autoptr(HopGridLayout) layout = read_layout(input, error);
    if (!layout)
        return NULL;
    guint count = layout->levels->len > 1 ? layout->levels->len : 0;
    GStrv names = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        names[i] = dup_name(layout, i);
    return names;
}

static const HopGridLevel *choose_level(const HopGridLayout *layout, int part, GError **error)
{
    int count = (int)layout->levels->len;
    const HopGridLevel *levels = (HopGridLevel *)layout->levels->data;
    if (!part && layout->has_whole && count == 3 && levels->first->is_apart) {
        hop_fail(error, HOP_ERROR_AMBIGUOUS,
                 _("this line may be a header or a short row; --level 2 leaves it out, and "
                   "--level 3 makes it a row"));
        hop_fail_at(error, layout->path, levels->first->number, 0);
        return NULL;
    }
    if (!part && layout->has_whole) {
        hop_fail(error, HOP_ERROR_AMBIGUOUS,
                 _("a blank line or a remark parts the rows here, so the file may hold %d levels "
                   "or one; choose a level with --level, or all rows as one with --level %d"),
                 count - 1, count);
        hop_fail_at(error, layout->path, levels->last->number + 1, 0);
        return NULL;
    }
    if (hop_check_part(part, count, error))
        return &levels[MAX(part, 1) - 1];
    hop_fail_at(error, layout->path, 0, 0);
    return NULL;
}

/* The parts of a file share the layout of the one that was read last. */
static HopGridLayout *recall_layout(const HopInput *input, GError **error)
{
    if (!input->memo || !*input->memo)
        return read_layout(input, error);
    HopGridLayout *layout = g_atomic_rc_box_acquire(((HopGridSource *)*input->memo)->layout);
    layout->path = input->path;
    layout->notes = input->notes;
    return layout;
}

static HopMap *read_grid(const HopInput *input, GError **error)
{
    g_autoptr(HopGridLayout) layout = recall_layout(input, error);
    const HopGridLevel *level = layout ? choose_level(layout, input->part, error) : NULL;
    if (!level)
        return NULL;
    if (!hop_check_area(0, 0, level->width, level->height, error) ||
        !hop_links_count_cells(input->links, (gint64)level->width * level->height, error)) {
        hop_fail_at(error, input->path, level->first->number, 0);
        return NULL;
    }
    int part = layout->levels->len > 1 ? input->part : 0;
    g_autoptr(HopMap) map =
        hop_legend_load(input->path, part, layout->numbers, input->project, input->notes, error);
    if (!map)
        return NULL;
    HopGridSource *source = hop_node_new(&source_type, sizeof *source);
    source->bytes = g_bytes_ref(input->bytes);
    source->text = input->text;
    source->layout = g_steal_pointer(&layout);
    source->level = level;
    source->part = part;
    map->origin = &source->node;
    if (input->memo)
        hop_replace(input->memo, hop_ref(source));
    HOP_SET(map, width, level->width);
    HOP_SET(map, height, level->height);

    g_auto(Reader) reader = {source, hop_map_edit_tileset(map, 0),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_string_new(NULL), g_new0(guint32, HOP_NUMBER_IDS)};
    name_legend(&reader);
    gboolean is_read =
        read_rows(&reader, &((HopLayer *)hop_list_edit(&map->layers, 0))->cells, error);
    finish_symbols(&reader);
    reader.tileset->is_edited = FALSE;
    source->layout->path = NULL; /* these two end with the load */
    source->layout->notes = NULL;
    return is_read ? g_steal_pointer(&map) : NULL;
}

const HopFormat hop_text_format = {
    "text",
    N_("Plain grid"),
    HOP_CHOICES("txt", "map", "sok", "xsb"),
    .list_parts = list_parts,
    .read = read_grid,
    .write = hop_grid_write,
    .write_beside = hop_legend_store,
};

const HopFormat hop_csv_format = {
    "csv",
    N_("Grid of numbers (CSV)"),
    HOP_CHOICES("csv", "tsv"),
    .list_parts = list_parts,
    .read = read_grid,
    .write = hop_grid_write,
    .write_beside = hop_legend_store,
};
