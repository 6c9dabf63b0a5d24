#include "formats/grid/layout.h"

#include "formats/format.h"
#include "model/error.h"

#define MAX_SIZE_LINES 3
#define MAX_SIZE_NUMBERS 4

gboolean hop_grid_fail(const HopGridLayout *layout, const HopLine *line, GError **error,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    hop_fail(error, HOP_ERROR_INVALID, "%s", cause);
    return hop_fail_at(error, layout->path, line ? line->number : 0, 0);
}

void hop_grid_note(const HopGridLayout *layout, const HopLine *line, const char *note)
{
    if (layout->notes && layout->notes->len < 20)
        hop_note(layout->notes, "%s:%d: %s", layout->path, line->number, note);
}

/* A file that has nothing but its legend's symbols, in a rectangle, needs no guessing. */
static gboolean accept_all(HopGridLayout *layout, const HopTileset *legend)
{
    g_autoptr(GString) known = g_string_new(NULL);
    HOP_FOREACH (HopTile, tile, legend->tiles) {
        g_string_append(known, tile->symbol);
        HOP_FOREACH (HopProperty, property, tile->properties)
            if (g_str_has_prefix(property->name, HOP_FLIPPED_PREFIX))
                g_string_append(known, property->value);
    }
    const char *empty = hop_properties_get(legend->properties, HOP_EMPTY_PROPERTY);
    g_string_append(known, empty ? empty : "");
    int width = 0;
    HOP_FOREACH_LINE (line, layout->lines) {
        int count = 0;
        for (HopFields at = hop_fields_of(line, 0); hop_fields_next(&at); count++)
            if (!memmem(known->str, known->len, at.start, at.end - at.start))
                return FALSE;
        if (!empty || !count || (width && count != width))
            return FALSE;
        width = count;
    }
    HOP_FOREACH_LINE (line, layout->lines)
        line->kind = HOP_LINE_ROW, line->count = width;
    return width > 0;
}

static HopGridLevel level_between(const HopLine *first, const HopLine *last)
{
    HopGridLevel level = {first, last};
    HOP_FOREACH_ROW (row, &level) {
        level.width = MAX(level.width, row->count);
        level.height++;
    }
    return level;
}

static HopGridLevel block_at(const HopLine *first)
{
    const HopLine *last = first;
    while (last[1].kind == HOP_LINE_ROW && !last->is_apart)
        last++;
    return level_between(first, last);
}

/* Adds the numbers of a line that has only a few, and nothing else. */
static gboolean read_size_line(const HopLine *line, gint64 *numbers, int *count)
{
    for (const char *at = line->start; at < line->end;) {
        if (strchr(" \t,;x", *at))
            at++;
        else if (*count == MAX_SIZE_NUMBERS || !hop_number_scan(&at, &numbers[(*count)++]))
            return FALSE;
    }
    return line->kind == HOP_LINE_ROW;
}

/* Lines such as "10 8" above rows of that size are a header, though they are made of digits. */
static void find_size_header(HopLine *first)
{
    gint64 numbers[MAX_SIZE_NUMBERS];
    int count = 0;
    for (HopLine *line = first;
         line < first + MAX_SIZE_LINES && read_size_line(line, numbers, &count); line++) {
        const HopLine *row = line + 1;
        while (row->number && row->kind == HOP_LINE_BLANK)
            row++;
        if (row->kind != HOP_LINE_ROW)
            return;
        HopGridLevel rest = block_at(row);
        gboolean has_width = FALSE, has_height = FALSE;
        for (int i = 0; i < count; i++)
            has_width |= numbers[i] == rest.width, has_height |= numbers[i] == rest.height;
        gboolean is_apart =
            line->count != rest.width && (count > 1 || row->count == rest.last->count);
        if (has_height && (has_width || count == 1) && is_apart && rest.height > 1) {
            while (line >= first)
                (line--)->kind = HOP_LINE_TEXT;
            return;
        }
    }
}

static int declared(const HopLine *line, const char *key)
{
    gint64 number;
    const char *at = line->start + strlen(key);
    return g_str_has_prefix(line->start, key) && hop_number_scan(&at, &number) ? (int)number : 0;
}

/* Moving AI's maps say what follows: "type", "height", "width", then "map" and the rows. */
static HopLine *find_header(const HopGridLayout *layout, int *width, int *height)
{
    *width = *height = 0;
    HOP_FOREACH_LINE (line, layout->lines) {
        *width = MAX(*width, declared(line, "width "));
        *height = MAX(*height, declared(line, "height "));
        if (g_str_has_prefix(line->start, "map") && *width && *height &&
            line->start + 3 + strspn(line->start + 3, " \t") == line->end)
            return line;
    }
    return NULL;
}

static gboolean follow_header(HopGridLayout *layout, const HopLine *header, int width, int height,
                              GError **error)
{
    int rows = 0;
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind == HOP_LINE_BLANK)
            continue;
        while (line->end[-1] == ' ' || line->end[-1] == '\t')
            line->end--;
        line->count = (int)g_utf8_pointer_to_offset(line->start, line->end);
        gboolean is_note = hop_line_is_comment(line) || (rows >= height && line->count != width);
        line->kind = line <= header || is_note ? HOP_LINE_TEXT : HOP_LINE_ROW;
        if (line->kind == HOP_LINE_ROW && line->count != width)
            return hop_grid_fail(layout, line, error,
                                 _("the header gives a width of %d, but this row has %d cells"),
                                 width, line->count);
        rows += line->kind == HOP_LINE_ROW;
    }
    return rows == height ||
           hop_grid_fail(layout, header, error,
                         _("the header gives a height of %d, but %d rows follow"), height, rows);
}

static void find_levels(HopGridLayout *layout)
{
    gboolean is_double_spaced = TRUE, may_be_one = TRUE;
    HopGridLevel last = {0};
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind != HOP_LINE_ROW || (line[-1].kind == HOP_LINE_ROW && !line[-1].is_apart))
            continue;
        HopGridLevel level = block_at(line);
        if (!level.width)
            continue;
        /* Levels that each have a title are several; a gap or a lone remark may be within one. */
        gboolean has_blank = FALSE, has_text = FALSE;
        for (const HopLine *gap = last.last ? last.last + 1 : line; gap < line; gap++)
            *(gap->kind == HOP_LINE_TEXT ? &has_text : &has_blank) = TRUE;
        may_be_one &= !(has_text && has_blank);
        is_double_spaced &= level.height == 1 && !has_text &&
                            (!last.last || (line == last.last + 2 && level.width == last.width));
        g_array_append_val(layout->levels, level);
        last = level;
    }
    if (layout->levels->len < 2 || !may_be_one)
        return;
    HopGridLevel whole =
        level_between(g_array_index(layout->levels, HopGridLevel, 0).first, last.last);
    if (is_double_spaced)
        g_array_set_size(layout->levels, 0);
    layout->has_whole = !is_double_spaced;
    g_array_append_val(layout->levels, whole);
}

static gboolean find_rows(HopGridLayout *layout, GError **error)
{
    hop_grid_find_separator(layout);
    int width, height;
    const HopLine *header = layout->separator ? NULL : find_header(layout, &width, &height);
    if (header)
        return layout->is_declared = follow_header(layout, header, width, height, error);
    if (!(layout->separator ? hop_grid_find_separated_rows(layout, error)
                            : hop_grid_find_character_rows(layout, error)))
        return FALSE;
    HOP_FOREACH_LINE (line, layout->lines)
        if (line->kind == HOP_LINE_ROW && line[-1].kind != HOP_LINE_ROW)
            find_size_header(line);
    return TRUE;
}

HopGridLayout *hop_grid_layout_new(const char *text, gsize length, const char *path,
                                   const HopTileset *legend, GPtrArray *notes, GError **error)
{
    int at_fault;
    GArray *lines = hop_lines_split(text, length, &at_fault, error);
    if (!lines) {
        hop_fail_at(error, path, at_fault, 0);
        return NULL;
    }
    g_autoptr(HopGridLayout) layout = g_atomic_rc_box_new(HopGridLayout);
    *layout = (HopGridLayout){lines, .levels = g_array_new(FALSE, FALSE, sizeof(HopGridLevel)),
                              .path = path, .notes = notes};
    layout->is_declared = legend && accept_all(layout, legend);
    if (!layout->is_declared && !find_rows(layout, error))
        return NULL;
    find_levels(layout);
    return layout->is_declared || hop_grid_check_is_map(layout, error) ? g_steal_pointer(&layout)
                                                                       : NULL;
}

static void clear_layout(gpointer data)
{
    HopGridLayout *layout = data;
    g_array_unref(layout->lines);
    g_array_unref(layout->levels);
}

void hop_grid_layout_unref(HopGridLayout *layout)
{
    g_atomic_rc_box_release_full(layout, clear_layout);
}
