/* Saves a grid by copying its file, and changing only the cells that differ. */
#include "formats/grid/source.h"

#include "model/error.h"
#include "model/progress.h"
#include "model/value.h"

typedef struct {
    const HopMap *map;
    const HopGridSource *source;
    const HopGridLayout *layout;
    const HopTileset *tileset;
    HopCell filler; /* which stands for an empty cell, in a file that has none */
    const char *blank;
    GString *text;

    HopCell last_cell; /* cells come in runs, so the last answer is kept */
    const char *symbol;
    char digits[HOP_NUMBER_ROOM + 1];
    gint64 number;
} Writer;

static gboolean check_structure(const HopMap *map, GError **error)
{
    const HopLayer *layer = hop_list_get(map->layers, 0);
    if (!hop_map_is_grid(map))
        return hop_fail(error, HOP_ERROR_LOSSY,
                        _("this map is not a plain grid; it can be exported as one"));
    HOP_FOREACH (HopLayer, other, map->layers)
        if (other->kind != HOP_LAYER_TILES)
            return hop_fail(error, HOP_ERROR_LOSSY,
                            _("a plain grid cannot hold the objects, image or group “%s”"),
                            other->name);
    if (hop_list_length(map->layers) > 1)
        return hop_fail(error, HOP_ERROR_LOSSY, _("a plain grid cannot hold a second layer, “%s”"),
                        ((const HopLayer *)hop_list_get(map->layers, 1))->name);
    if (!layer || map->infinite || !map->width || !map->height)
        return hop_fail(error, HOP_ERROR_LOSSY, _("a plain grid needs one layer of a fixed size"));
    const HopTileset *tileset = hop_map_get_tileset(map, 0);
    gboolean numbers = hop_grid_get_source(map)->layout->numbers;
    if (!(numbers ? hop_symbols_are_numbers(tileset) : hop_symbols_are_characters(tileset)))
        return hop_fail(error, HOP_ERROR_LOSSY, _("a plain grid cannot hold the tileset “%s”"),
                        tileset->name);
    return TRUE;
}

static const char *spell_number(Writer *writer, HopCell cell, int id, const HopTile *tile)
{
    if (id >= HOP_NUMBER_IDS) {
        const char *symbol = tile ? tile->symbol : "", *digits = symbol;
        return hop_number_scan(&digits, &writer->number) ? symbol : NULL;
    }
    HopCell bits = id | (cell & HOP_CELL_FLAGS);
    writer->number = writer->source->has_unsigned_flips ? (gint64)bits : (gint32)bits;
    if (writer->source->digits)
        g_snprintf(writer->digits, sizeof writer->digits, "%0*" G_GINT64_FORMAT,
                   writer->source->digits, writer->number);
    else
        *hop_number_print(writer->digits, writer->number) = 0;
    return writer->digits;
}

/* Sets `symbol`, to NULL if the file cannot say this cell, and for numbers also `number`. */
static void spell(Writer *writer, HopCell cell)
{
    if (cell == writer->last_cell && writer->symbol)
        return;
    writer->last_cell = cell;
    cell = cell ? cell : writer->filler;
    writer->symbol = cell ? NULL : writer->blank;
    writer->number = -1;
    HopTileRef ref;
    if (!hop_map_resolve(writer->map, cell, &ref) || ref.index)
        return;
    const HopTile *tile = writer->layout->numbers && ref.id < HOP_NUMBER_IDS
                              ? NULL
                              : hop_tileset_find_tile(writer->tileset, ref.id);
    if (writer->layout->numbers) {
        writer->symbol = spell_number(writer, cell, ref.id, tile);
    } else if (tile && *tile->symbol && cell & HOP_CELL_FLAGS) {
        g_autofree char *key = hop_grid_dup_flipped_key(cell);
        const char *flipped = hop_properties_get(tile->properties, key);
        writer->symbol =
            flipped || tile->image ? flipped : tile->symbol; /* a colour has no sides */
    } else if (tile && *tile->symbol) {
        writer->symbol = tile->symbol;
    }
}

static gboolean fail_on_cell(const Writer *writer, HopCell cell, int x, int y, GError **error)
{
    HopTileRef ref = {0};
    if (hop_map_resolve(writer->map, cell, &ref) && ref.index)
        return hop_fail(error, HOP_ERROR_LOSSY,
                        _("a plain grid cannot hold the tile at %d, %d, which is from “%s”"), x, y,
                        ref.tileset->name);
    return hop_fail(error, HOP_ERROR_LOSSY,
                    cell & HOP_CELL_FLAGS
                        ? _("a plain grid cannot hold the flipped tile at %d, %d")
                        : _("a plain grid cannot hold the tile at %d, %d, which has no symbol"),
                    x, y);
}

static gboolean is_unchanged(const Writer *writer, const HopFields *at)
{
    gint64 number = -1;
    if (writer->layout->numbers)
        return (at->start == at->end || hop_fields_get_number(at, &number)) &&
               (guint32)number == (guint32)writer->number;
    if (!writer->last_cell && (at->start == at->end || *at->start == ' '))
        return TRUE;
    gsize length = at->end - at->start;
    return length && *writer->symbol == *at->start && !strncmp(writer->symbol, at->start, length) &&
           !writer->symbol[length];
}

/* Numbers that are lined up in columns stay so, where the spaces before them allow. */
static void replace_cell(Writer *writer, const HopFields *at, const HopLine *row)
{
    GString *text = writer->text;
    gssize longer = (gssize)strlen(writer->symbol) - (at->end - at->start);
    gboolean is_aligned =
        writer->layout->numbers && memmem(row->start, row->end - row->start, "  ", 2);
    for (; is_aligned && longer > 0 && g_str_has_suffix(text->str + MAX(text->len, 2) - 2, "  ");
         longer--)
        g_string_truncate(text, text->len - 1);
    for (; is_aligned && longer < 0 && at->start < at->end; longer++)
        g_string_append_c(text, ' ');
    g_string_append(text, writer->symbol);
}

static int count_to_write(const Writer *writer, const HopLine *row, const HopCell *cells, int y)
{
    int width = writer->map->width, count = width;
    gboolean is_resized = width != writer->source->level->width;
    while (writer->source->is_ragged && count > row->count && !cells[count - 1])
        count--;
    /* Some row has to show the width, and a row of nothing would end the level. */
    gboolean is_empty = TRUE;
    for (int x = 0; x < count && is_empty; x++)
        is_empty = !cells[x];
    return (is_resized && y == 0) || (is_empty && (row->count || is_resized)) ? width : count;
}

/* Writes row `y` in the shape of the file's `row`, up to the end of its last cell. Returns what is
 * left of that line, or NULL. */
static const char *write_cells(Writer *writer, const HopLine *row, const HopCell *cells, int y,
                               GError **error)
{
    GString *text = writer->text;
    char separator = writer->layout->separator;
    gboolean has_space = separator && separator != ' ' &&
                         memmem(row->start, row->end - row->start, (char[]){separator, ' '}, 2);
    const char *copied = row->head, *reached = row->start;
    HopFields at = hop_grid_layout_cells_of(writer->layout, row);
    gboolean is_there = TRUE, is_quoted = FALSE;
    int count = count_to_write(writer, row, cells, y);
    for (int x = 0; x < count; x++) {
        spell(writer, cells[x]);
        if (!writer->symbol) {
            fail_on_cell(writer, cells[x], x, y, error);
            return NULL;
        }
        is_there = is_there && x < writer->source->level->width && hop_fields_next(&at);
        if (is_there) {
            is_quoted = separator && at.start > row->start && at.start[-1] == '"' && *at.end == '"';
            reached = at.end + is_quoted;
            if (is_unchanged(writer, &at))
                continue;
            g_string_append_len(text, copied, at.start - copied);
            replace_cell(writer, &at, row);
            copied = at.end;
            continue;
        }
        g_string_append_len(text, copied, reached - copied);
        copied = reached;
        if (separator)
            g_string_append_len(text, (char[]){separator, ' '}, 1 + has_space);
        g_string_append_len(text, "\"", is_quoted);
        g_string_append(text, writer->symbol);
        g_string_append_len(text, "\"", is_quoted);
    }
    g_string_append_len(text, copied, reached - copied);
    for (int x = count; x < row->count && hop_fields_next(&at); x++)
        reached = at.end + (separator && *at.end == '"');
    return reached;
}

/* What comes between a row and the next: its line end, and the blank line of double spacing. */
static void append_line_end(const Writer *writer)
{
    const HopLine *first = writer->source->level->first;
    const HopLine *model = first[1].number || first->number == 1 ? first : first - 1;
    gboolean is_double = writer->source->level->height > 1 && first[1].kind == HOP_LINE_BLANK &&
                         !writer->layout->has_whole;
    const char *end = model->tail + strspn(model->tail, "\r");
    end = model[1].number ? model[1 + is_double].head : end + (*end == '\n');
    g_string_append_len(writer->text, end > model->tail ? model->tail : "\n",
                        MAX(end - model->tail, 1));
}

static gboolean write_rows(Writer *writer, GError **error)
{
    const HopMap *map = writer->map;
    const HopGridLevel *level = writer->source->level;
    const HopLayer *layer = hop_list_get(map->layers, 0);
    g_autofree HopCell *cells = g_new(HopCell, map->width);
    const HopLine *row = level->first;
    for (int y = 0; y < map->height; y++) {
        hop_cells_read_row(layer->cells, 0, y, map->width, cells);
        const char *rest = write_cells(writer, row, cells, y, error);
        if (!rest)
            return FALSE;
        if (y < level->height || writer->layout->separator)
            g_string_append_len(writer->text, rest,
                                (y < level->height ? row->tail : row->end) - rest);
        else
            g_string_append_len(writer->text, row->end, *row->end == '"');
        if (y == map->height - 1)
            break;
        if (row == level->last) {
            append_line_end(writer);
            continue;
        }
        const char *gap = row->tail;
        for (row++; row->kind != HOP_LINE_ROW;)
            row++;
        g_string_append_len(writer->text, gap, row->head - gap);
    }
    return TRUE;
}

typedef struct {
    int old[2], new[2]; /* width and height */
    gboolean is_done[2];
} Resize;

static gboolean replace_size(const GMatchInfo *match, GString *text, gpointer data)
{
    Resize *resize = data;
    g_autofree char *before = g_match_info_fetch_named(match, "before");
    g_autofree char *digits = g_match_info_fetch_named(match, "number");
    gint64 number = g_ascii_strtoll(digits, NULL, 10);
    char key = g_ascii_tolower(*before);
    gboolean is_height = key == 'h' || key == 'r', is_named = g_ascii_isalpha(key);
    int side = is_named ? is_height : number != resize->old[0] || resize->is_done[0];
    gboolean is_size = number == resize->old[side] && !resize->is_done[side];
    resize->is_done[side] |= is_size;
    g_string_append(text, before);
    if (is_size)
        hop_append_int(text, resize->new[side]);
    else
        g_string_append(text, digits);
    return FALSE;
}

/* The lines above the rows, with whatever gives their size ("width 32", "10 8") kept true. */
static void write_header(const Writer *writer)
{
    const HopGridLevel *level = writer->source->level;
    const HopLine *line = level->first;
    Resize resize = {{level->width, level->height}, {writer->map->width, writer->map->height}};
    while (line[-1].number && line[-1].kind != HOP_LINE_ROW &&
           memcmp(resize.old, resize.new, sizeof resize.old) != 0)
        line--;
    const char *start = g_bytes_get_data(writer->source->bytes, NULL);
    g_string_append_len(writer->text, start, line->head - start);
    for (; line < level->first; line++) {
        g_autofree char *old = g_strndup(line->head, line[1].head - line->head);
        gboolean is_bare =
            g_regex_match_simple(writer->source->part ? "^(size\\W*)?\\d+([ \\t,;x]+\\d+)+\\W*$"
                                                      : "^(size\\W*)?\\d+([ \\t,;x]+\\d+)*\\W*$",
                                 old, G_REGEX_CASELESS, 0);
        g_autoptr(GRegex) regex = g_regex_new(
            is_bare
                ? "(?<before>)(?<number>\\d+)"
                : "(?<![a-z])(?<before>(width|w|columns|cols|height|h|rows)\\W+)(?<number>\\d+)",
            G_REGEX_CASELESS, 0, NULL);
        g_autofree char *new =
            g_regex_replace_eval(regex, old, -1, 0, 0, replace_size, &resize, NULL);
        g_string_append(writer->text, new);
    }
}

/* Painting can make a row look like a title, which the next load would leave out. */
static gboolean check_reads_back(const Writer *writer, const char *path, gsize start,
                                 GPtrArray *notes, GError **error)
{
    const HopGridSource *source = writer->source;
    gsize mark = source->text - (const char *)g_bytes_get_data(source->bytes, NULL);
    const char *text = writer->text->str;
    g_autoptr(HopGridLayout) layout = hop_grid_layout_new(
        text + mark, writer->text->len - mark, path ? path : "", writer->tileset, NULL, NULL);
    for (guint i = 0; layout && i < layout->levels->len; i++) {
        const HopGridLevel *level = &g_array_index(layout->levels, HopGridLevel, i);
        if (level->first->head != text + start || level->height != writer->map->height ||
            layout->numbers != source->layout->numbers ||
            (layout->separator != source->layout->separator && level->width > 1) ||
            layout->skipped != source->layout->skipped || level->width > writer->map->width)
            continue;
        if (level->width < writer->map->width)
            hop_note(notes, _("the empty columns at the right will not come back from this file"));
        return TRUE;
    }
    return hop_fail(error, HOP_ERROR_LOSSY,
                    _("as plain text these rows would not read back as they are: one of them "
                      "looks like a title, a comment or a gap between levels"));
}

gboolean hop_grid_write(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error)
{
    if (!check_structure(map, error))
        return FALSE;
    const HopGridSource *source = hop_grid_get_source(map);
    const HopTileset *tileset = hop_map_get_tileset(map, 0);
    const char *empty = hop_properties_get(tileset->properties, HOP_EMPTY_PROPERTY);
    const char *usual = source->layout->numbers ? "-1" : source->layout->separator ? "" : " ";
    Writer writer = {map,
                     source,
                     source->layout,
                     tileset,
                     .filler = source->blank || empty ? 0 : hop_grid_get_eraser(map),
                     .blank = empty           ? empty
                              : source->blank ? source->blank
                                              : usual,
                     .text = output->text};
    hop_progress_expect_map(map);
    write_header(&writer);
    gsize start = output->text->len, size;
    if (!write_rows(&writer, error))
        return FALSE;
    const char *old = g_bytes_get_data(source->bytes, &size), *rest = source->level->last->tail;
    g_string_append_len(output->text, rest, old + size - rest);
    for (int i = 1; hop_map_get_tileset(map, i); i++)
        hop_note(notes, _("the unused tileset “%s” is not kept"),
                 hop_map_get_tileset(map, i)->name);
    return (output->text->len == size && !memcmp(output->text->str, old, size)) ||
           check_reads_back(&writer, output->path, start, notes, error);
}
