/* Grids of one character to a cell: which lines are rows, and which are titles, notes or code. */
#include "formats/grid/layout.h"

#include "model/error.h"

#define MAX_LABEL 20
#define ALPHABET_SIZE 4096 /* characters past it share places, which only blurs a count */

/* What the rows that leave no doubt have in common. */
typedef struct {
    guint uses[ALPHABET_SIZE];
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

/* One character over and over, as under a heading. */
static gboolean is_rule(const HopLine *line)
{
    const char same[] = {*line->start, 0};
    return strchr("-=*_~;/", *same) && count_trailing(line, same) == line->count;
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

static void accept_plain_rows(GArray *lines)
{
    gboolean has_labels = !is_mostly_digits(lines);
    HOP_FOREACH_LINE (line, lines) {
        for (HopFields at = hop_fields_of(line, 0); hop_fields_next(&at);)
            line->count++;
        cut_end(line, count_trailing(line, "\t"));
        if (line->kind == HOP_LINE_BLANK)
            continue;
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

/* A first or last line without words, such as "by JB", that shares neither the width of the rows
 * nor their symbols. `inward` leads to those. */
static void drop_stranger(const HopGridLayout *layout, Look *look, HopLine *line, int inward)
{
    if (line->kind != HOP_LINE_ROW || line[-inward].kind == HOP_LINE_ROW || *line->start == ' ' ||
        line->count < 2 || is_as_wide(line, line + inward))
        return;
    gboolean is_rectangle = TRUE;
    const HopLine *row = line + inward;
    for (int i = 0; i < 3; i++, row += inward) {
        if (row->kind != HOP_LINE_ROW)
            return;
        is_rectangle &= is_as_wide(row, line + inward);
    }
    count_uses(look, line, -1);
    gboolean is_signature =
        inward < 0 && g_ascii_islower(*line->start) && line->start[1] != *line->start;
    if ((is_rectangle || is_signature) && count_foreign(look, line) * 2 > line->count) {
        line->kind = HOP_LINE_TEXT;
        hop_grid_note(layout, line, _("this line is unlike the rows, and was taken as text"));
    } else {
        count_uses(look, line, 1);
    }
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
    HOP_FOREACH_LINE (line, lines)
        look->is_ragged |= line->kind == HOP_LINE_ROW && line[1].kind == HOP_LINE_ROW &&
                           !is_as_wide(line, line + 1);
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
        return fits || !foreign ||
               !(hop_line_is_comment(line) || is_by_text || (is_inside && !look->is_ragged));
    }
    if (hop_line_is_comment(line))
        return fits ? foreign <= 1 && !has_word && line->count > 3 : !foreign && look->is_ragged;
    if (!foreign)
        return fits || look->is_ragged || !has_word;
    if (is_inside)
        return fits || (*line->start == ' ' && !is_as_wide(above, below)) ||
               (look->is_ragged && is_familiar && (has_word || line->count > 3));

    gboolean verdict = fits ? is_familiar || (!has_word && !hop_line_has(line, ' '))
                            : is_familiar && look->is_ragged && *line->start == ' ';
    if (verdict ? has_word : fits)
        hop_grid_note(layout, line,
                      verdict ? _("this line has a word in it, but was taken as a row")
                              : _("this line is as wide as the rows, but was taken as text"));
    return verdict;
}

static void settle_doubts(const HopGridLayout *layout, Look *look)
{
    const HopLine *above = NULL, *below = NULL;
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind != HOP_LINE_DOUBTFUL) {
            above = line->kind == HOP_LINE_ROW ? line : NULL;
            continue;
        }
        if (!below || below < line)
            for (below = line; below->kind == HOP_LINE_DOUBTFUL;)
                below++;
        line->kind = is_row(layout, look, line, above, below->kind == HOP_LINE_ROW ? below : NULL)
                         ? HOP_LINE_ROW
                         : HOP_LINE_TEXT;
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

gboolean hop_grid_find_character_rows(HopGridLayout *layout, GError **error)
{
    g_autofree Look *look = g_new0(Look, 1);
    accept_plain_rows(layout->lines);
    study_rows(layout, look);
    settle_doubts(layout, look);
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
        trim_rows(line, end);
        line = MAX(line, end - 1);
    }
    return TRUE;
}
