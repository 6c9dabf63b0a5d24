/* Grids of one character to a cell: which lines are rows, and which are titles, notes or code. */
#include "formats/grid/layout.h"

#include "model/error.h"

#define MAX_LABEL 20
#define MAX_WRITING 200
#define ALPHABET_SIZE 4096 /* characters past it share places, which only blurs a count */

/* What the rows that leave no doubt have in common. */
typedef struct {
    guint uses[ALPHABET_SIZE];
    int rows;
    gboolean is_ragged;
} Look;

static guint *place_of(Look *look, const char *symbol)
{
    return &look->uses[*symbol & 0x80 ? g_utf8_get_char(symbol) % ALPHABET_SIZE : (guint)*symbol];
}

static int count_trailing(const HopLine *line, const char *characters)
{
    const char *end = line->end;
    while (end > line->start && strchr(characters, end[-1]))
        end--;
    return (int)(line->end - end);
}

static void cut_end(HopLine *line, int count)
{
    line->end -= count;
    line->count -= count;
}

static gboolean is_uniform(const HopLine *line)
{
    return count_trailing(line, (char[]){*line->start, 0}) == line->count;
}

/* One mark over and over, as under a heading. */
static gboolean is_rule(const HopLine *line)
{
    return strchr("-=*_~;/:`", *line->start) && is_uniform(line);
}

/* "0123456789012", over the columns. */
static gboolean is_ruler(const HopLine *line)
{
    const char *first = line->start + strspn(line->start, " ");
    for (const char *at = first; at < line->end; at++)
        if (*at != '0' + (*first - '0' + (at - first)) % 10)
            return FALSE;
    return line->end - first > 4 && (*first == '0' || *first == '1');
}

/* Such as "1", "#12", "[3]" or "10x8". */
static gboolean is_label(const HopLine *line)
{
    int digits = 0, others = 0;
    for (const char *at = line->start; at < line->end && line->count <= MAX_LABEL; at++) {
        digits += g_ascii_isdigit(*at);
        others += !g_ascii_isdigit(*at) && *at != ' ';
    }
    return *line->start != ' ' && digits && others <= 2;
}

static gboolean is_mostly_digits(GArray *lines)
{
    gint64 balance = 0;
    HOP_FOREACH_LINE (line, lines)
        for (const char *at = line->start; at < MIN(line->end, line->start + 64); at++)
            balance += g_ascii_isdigit(*at) ? 2 : -(*at != ' ');
    return balance > 0;
}

static gboolean is_setting(const HopLine *line)
{
    const char *at = line->start;
    while (g_ascii_isalpha(*at) || *at == '_')
        at++;
    return at - line->start >= 2 && (*at == '=' || *at == ':') &&
           (line->has_word || (at[1] == ' ' && g_ascii_islower(at[-1]) && g_ascii_isalnum(at[2])));
}

static gboolean may_be_row(const HopLine *line)
{
    gboolean is_comment = hop_line_is_comment(line) && hop_line_has(line, ' ');
    return line->kind == HOP_LINE_ROW || (line->kind == HOP_LINE_DOUBTFUL && !is_comment &&
                                          !hop_line_is_phrase(line) && !is_setting(line));
}

/* Lines of one length are rows, even if most of them have what could be words. */
static void accept_rectangles(GArray *lines)
{
    HOP_FOREACH_LINE (line, lines) {
        HopLine *end = line;
        int doubtful = 0;
        for (; may_be_row(end) && end->count == line->count; end++)
            doubtful += end->kind == HOP_LINE_DOUBTFUL;
        gssize height = end - line;
        gboolean is_alone = !line[-1].count && !end->count;
        for (HopLine *row = line; row < end; row++)
            if (doubtful * 2 > height && height >= (is_alone ? 2 : 3))
                row->kind = HOP_LINE_ROW;
        line = MAX(line, end - 1);
    }
}

static void accept_plain_rows(const HopGridLayout *layout)
{
    GArray *lines = layout->lines;
    gboolean has_labels = !is_mostly_digits(lines);
    HOP_FOREACH_LINE (line, lines) {
        for (HopFields at = hop_fields_of(line, 0); hop_fields_next(&at);)
            line->count++;
        cut_end(line, count_trailing(line, "\t"));
        if (line->kind == HOP_LINE_BLANK)
            continue;
        if (has_labels && is_ruler(line) && !line[-1].count) {
            line->kind = HOP_LINE_TEXT;
            hop_grid_note(layout, line, _("this line was taken as a ruler, not as a row"));
            continue;
        }
        gboolean is_walled = line->count > 2 && line->end[-1] == *line->start;
        if (!(hop_line_is_comment(line) && !is_walled) && !is_rule(line) &&
            !(has_labels && is_label(line)) && !is_setting(line) && !line->has_word)
            line->kind = HOP_LINE_ROW;
    }
    accept_rectangles(lines);
}

static int trimmed_count(const HopLine *line)
{
    return line->count - count_trailing(line, " ");
}

static gboolean is_as_wide(const HopLine *line, const HopLine *row)
{
    return row && (line->count == row->count || trimmed_count(line) == trimmed_count(row));
}

static void count_uses(Look *look, const HopLine *line, int step)
{
    for (HopFields at = hop_fields_of(line, 0); hop_fields_next(&at);)
        *place_of(look, at.start) += step;
}

static int count_foreign(Look *look, const HopLine *line)
{
    int foreign = 0;
    for (HopFields at = hop_fields_of(line, 0); hop_fields_next(&at);)
        foreign += !*place_of(look, at.start);
    return foreign;
}

/* Short pieces with many letters or digits that no row has, such as "(c) 2020". */
static gboolean is_writing(Look *look, const HopLine *line)
{
    int kinds = 0, foreign = 0, spaces = 0, digits = 0, marks = 0, pairs = 0;
    for (const char *at = line->start; at < line->end; at++) {
        if (*at & 0x80 || (*at == ' ' && at[1] == ' ') || at - line->start > MAX_WRITING)
            return FALSE;
        gboolean is_foreign = *at != ' ' && !*place_of(look, at);
        foreign += is_foreign;
        kinds += is_foreign && !memchr(line->start, *at, at - line->start);
        spaces += *at == ' ';
        digits += g_ascii_isdigit(*at);
        marks += strchr("-./:", *at) != NULL;
        pairs += g_ascii_isalnum(at[0]) && g_ascii_isalnum(at[1]);
    }
    gboolean is_date = digits >= 6 && marks == 2;
    return kinds >= 3 && pairs && foreign * 2 > line->count - spaces && (spaces || is_date);
}

/* A first or last line without words, such as "by JB", that does not share the symbols of the rows,
 * and either has another width or reads as writing. `inward` leads to the rows. */
static void drop_stranger(const HopGridLayout *layout, Look *look, HopLine *line, int inward)
{
    if (line->kind != HOP_LINE_ROW || line[-inward].kind == HOP_LINE_ROW || *line->start == ' ' ||
        line->count < 2)
        return;
    const HopLine *next = line + inward;
    while (next->number && (!next->count || (next->has_word && !is_as_wide(line, next))))
        next += inward;
    gboolean is_rectangle = TRUE, is_alone = next != line + inward;
    for (const HopLine *row = next; row != next + 3 * inward; row += inward) {
        if (row->kind != HOP_LINE_ROW && !(row->kind == HOP_LINE_DOUBTFUL && is_rule(row)))
            return;
        is_rectangle &= is_as_wide(row, next);
    }
    count_uses(look, line, -1);
    int foreign = count_foreign(look, line);
    gboolean is_signature =
        inward < 0 && g_ascii_islower(*line->start) && line->start[1] != *line->start;
    gboolean is_odd = !is_as_wide(line, next) && (is_rectangle || is_signature);
    if ((is_odd && foreign * 2 > line->count) || is_writing(look, line)) {
        line->kind = HOP_LINE_TEXT;
        hop_grid_note(layout, line, _("this line is unlike the rows, and was taken as text"));
        return;
    }
    if (is_odd && foreign && !is_alone)
        hop_grid_note(layout, line, _("this line is unlike the rows, but was taken as one"));
    count_uses(look, line, 1);
}

static void study_rows(const HopGridLayout *layout, Look *look)
{
    GArray *lines = layout->lines;
    HOP_FOREACH_LINE (line, lines)
        if (line->kind == HOP_LINE_ROW)
            count_uses(look, line, 1);
    HOP_FOREACH_LINE (line, lines) {
        drop_stranger(layout, look, line, 1);
        drop_stranger(layout, look, line, -1);
    }
    HOP_FOREACH_LINE (line, lines) {
        look->rows += line->kind == HOP_LINE_ROW;
        look->is_ragged |= line->kind == HOP_LINE_ROW && line[1].kind == HOP_LINE_ROW &&
                           !is_as_wide(line, line + 1);
    }
}

/* `above` and `below` are the nearest sure rows with no blank line between, or NULL. */
static gboolean is_row(const HopGridLayout *layout, Look *look, const HopLine *line,
                       const HopLine *above, const HopLine *below)
{
    int foreign = count_foreign(look, line);
    gboolean fits = is_as_wide(line, above) || is_as_wide(line, below), is_inside = above && below;
    gboolean is_familiar = foreign * 2 <= line->count, has_word = line->has_word;

    if (is_rule(line)) {
        gboolean is_by_text = line[-1].kind == HOP_LINE_TEXT ||
                              (line[1].kind == HOP_LINE_DOUBTFUL && line[1].has_word);
        gboolean is_even = !look->is_ragged && (is_inside || (look->rows > 2 && !look->uses[' ']));
        return fits || !foreign || !(hop_line_is_comment(line) || is_by_text || is_even);
    }
    if (!fits && !foreign && look->is_ragged &&
        (hop_line_is_comment(line) || (has_word && !is_inside))) {
        hop_grid_note(layout, line,
                      _("this line reads as a note, but has only the level’s own symbols, and was "
                        "taken as a row"));
        return TRUE;
    }
    if (hop_line_is_comment(line) && (!fits || has_word || line->count <= 3))
        return FALSE;
    if (hop_line_is_comment(line) && !is_familiar)
        hop_grid_note(layout, line, _("this line is as wide as the rows, but was taken as text"));
    if (hop_line_is_comment(line))
        return is_familiar;
    if (!foreign)
        return fits || look->is_ragged || !has_word;
    if (is_inside && !is_familiar && look->rows > 2 && hop_line_is_phrase(line) &&
        is_uniform(above) && is_uniform(below))
        return FALSE; /* a heading in a frame */
    if (is_inside)
        return fits || (*line->start == ' ' && !is_as_wide(above, below)) ||
               (look->is_ragged && is_familiar && (has_word || line->count > 3));

    gboolean verdict =
        fits ? is_familiar || (!has_word && !hop_line_has(line, ' ') && !is_writing(look, line))
             : is_familiar && look->is_ragged && *line->start == ' ';
    if (verdict ? has_word : fits)
        hop_grid_note(layout, line,
                      verdict ? _("this line has a word in it, but was taken as a row")
                              : _("this line is as wide as the rows, but was taken as text"));
    return verdict;
}

/* Spaces as wide as a row are no gap. */
static gboolean is_open_air(const HopLine *line, const HopLine *row)
{
    return row && line->kind == HOP_LINE_BLANK && line->count == row->count;
}

static void settle_doubts(const HopGridLayout *layout, Look *look)
{
    const HopLine *above = NULL, *below = NULL;
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind != HOP_LINE_DOUBTFUL) {
            above = line->kind == HOP_LINE_ROW ? line : is_open_air(line, above) ? above : NULL;
            continue;
        }
        if (!below || below < line)
            for (below = line; below->kind == HOP_LINE_DOUBTFUL || is_open_air(below, line);)
                below++;
        line->kind = is_row(layout, look, line, above, below->kind == HOP_LINE_ROW ? below : NULL)
                         ? HOP_LINE_ROW
                         : HOP_LINE_TEXT;
    }
}

/* The frame of a heading may be drawn with what the rows use for walls. */
static void drop_frame(HopLine *line, const Look *look)
{
    if (line->kind != HOP_LINE_ROW || line[-1].kind == HOP_LINE_ROW ||
        line[1].kind == HOP_LINE_ROW || look->rows < 3 || !is_uniform(line))
        return;
    for (int side = -1; side <= 1; side += 2) {
        const HopLine *text = line + side;
        if (text->kind == HOP_LINE_TEXT &&
            (line->count == 1 || text[side].kind != HOP_LINE_ROW || is_uniform(text + side)) &&
            (is_rule(line) || *text->start == *line->start))
            line->kind = HOP_LINE_TEXT;
    }
}

/* A line of spaces is a row of empty cells when it is as wide as the row next to it. */
static void accept_spaces(HopLine *line, const HopLine *neighbour, const Look *look)
{
    if (line->kind == HOP_LINE_BLANK && neighbour->kind == HOP_LINE_ROW &&
        (look->uses[' '] ? line->count >= neighbour->count : line->count == neighbour->count))
        line->kind = HOP_LINE_ROW;
}

/* Spaces at the ends of rows are cells when they square the rows off, and else are just there. */
static void trim_rows(HopLine *first, const HopLine *end)
{
    gboolean is_square = TRUE, is_square_without = TRUE;
    for (const HopLine *row = first; row < end; row++) {
        is_square &= row->count == first->count;
        is_square_without &= trimmed_count(row) == trimmed_count(first) && trimmed_count(row);
    }
    for (HopLine *row = first; row < end && (is_square_without || !is_square); row++)
        cut_end(row, count_trailing(row, " "));
}

/* Rows in quotes, as from a spreadsheet of one column. With other lines of marks they are code. */
static gboolean unquote_rows(HopGridLayout *layout, GError **error)
{
    const HopLine *bare = NULL;
    int balance = 0;
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind != HOP_LINE_ROW)
            continue;
        const char *open = line->start + strspn(line->start, " \t");
        const char *close = line->end - count_trailing(line, ", ") - 1;
        gboolean is_quoted = close > open + 1 && *open == '"' && *close == '"' &&
                             !memchr(open + 1, '"', close - open - 1);
        balance += is_quoted ? 1 : -1;
        bare = bare || is_quoted ? bare : line;
    }
    if (balance > 0 && bare)
        return hop_grid_fail(layout, bare, error,
                             _("this is not a map: it reads as code, with strings in quotes"));
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind == HOP_LINE_ROW && balance > 0) {
            int indent = (int)strspn(line->start, " \t") + 1;
            cut_end(line, count_trailing(line, ", ") + 1);
            line->start += indent;
            line->count -= indent;
        }
    }
    return TRUE;
}

/* The bytes of a number such as " 7 " or "07|" in front of a row, or else of its tabs. */
static int measure_margin(const HopLine *row, gint64 *number)
{
    const char *at = row->start + strspn(row->start, " ");
    if (g_ascii_isdigit(*at) && hop_number_scan(&at, number) && at + 1 < row->end &&
        strchr(" \t:|", *at))
        return (int)(at - row->start) + 1 + (*at == ':' && at[1] == ' ');
    *number = -1;
    return (int)strspn(row->start, "\t");
}

/* Rows may all be indented by tabs, or be numbered in turn. */
static void cut_margin(const HopGridLayout *layout, HopLine *first, const HopLine *end)
{
    gint64 from, number;
    int margin = end - first > 2 ? measure_margin(first, &from) : 0;
    for (const HopLine *row = first; row < end && margin; row++)
        if (measure_margin(row, &number) != margin || from > 1 || margin >= row->count ||
            number != (from < 0 ? -1 : from + (row - first)))
            return;
    for (HopLine *row = first; row < end; row++)
        row->start += margin, row->count -= margin;
    if (margin && from >= 0)
        hop_grid_note(layout, first, _("the numbers in front of the rows were not taken as cells"));
}

gboolean hop_grid_find_character_rows(HopGridLayout *layout, GError **error)
{
    g_autofree Look *look = g_new0(Look, 1);
    accept_plain_rows(layout);
    study_rows(layout, look);
    settle_doubts(layout, look);
    HOP_FOREACH_LINE (line, layout->lines)
        drop_frame(line, look);
    if (!unquote_rows(layout, error))
        return FALSE;
    HOP_FOREACH_LINE (line, layout->lines)
        accept_spaces(line, line - 1, look);
    HOP_FOREACH_LINE_UPWARDS (line, layout->lines)
        accept_spaces(line, line + 1, look);
    HOP_FOREACH_LINE (line, layout->lines) {
        HopLine *end = line;
        while (end->kind == HOP_LINE_ROW)
            end++;
        cut_margin(layout, line, end);
        trim_rows(line, end);
        line = MAX(line, end - 1);
    }
    return TRUE;
}
