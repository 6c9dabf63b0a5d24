/* Any file is tried as a grid, and nearly any has lines that would pass for rows. These checks tell
 * prose, code and other tables from a map. */
#include "formats/grid/layout.h"

#include "model/error.h"
#include "model/path.h"

#define MAX_TEXT_SHARE 20 /* bytes of titles and notes for each byte of rows */

/* The bytes of a level's rows; 0 if it is a line or two between paragraphs, or a piece of code. */
static gint64 weigh(const HopGridLayout *layout, const HopGridLevel *level, gint64 text)
{
    gboolean is_code = !layout->separator;
    gint64 bytes = 0, phrases = 0;
    HOP_FOREACH_ROW (row, level) {
        is_code &= row->end == row->start || strchr("{}[]();,:", row->end[-1]);
        is_code &= !memmem(row->start, row->end - row->start, ",,", 2); /* commas may be grass */
        *(hop_line_is_phrase(row) ? &phrases : &bytes) += row->end - row->start;
    }
    gboolean is_neat = layout->levels->len == 1 && level->height == 2 && level->width > 2 &&
                       level->first->count == level->last->count;
    gboolean is_slight = level->height < 3 && !is_neat && bytes * (layout->numbers ? 4 : 2) < text;
    return is_code || is_slight || phrases > bytes ? 0 : bytes;
}

/* Prose and code have lines without words too, but only as scraps among those with. */
static gboolean check_not_prose(const HopGridLayout *layout, GError **error)
{
    const HopLine *first_text = NULL;
    gint64 text = 0, solid = 0;
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind != HOP_LINE_TEXT && !hop_line_is_phrase(line))
            continue;
        first_text = first_text ? first_text : line;
        text += hop_line_is_comment(line) ? 0 : line->end - line->start;
    }
    guint blocks = layout->levels->len - layout->has_whole, scraps = 0;
    for (guint i = 0; i < blocks && text; i++) {
        gint64 weight = weigh(layout, &g_array_index(layout->levels, HopGridLevel, i), text);
        scraps += !weight;
        solid += weight;
    }
    if (blocks && (solid >= text || (scraps * 2 < blocks && solid * MAX_TEXT_SHARE > text)))
        return TRUE;
    return hop_grid_fail(layout, first_text, error, "%s",
                         first_text ? _("this is not a map: it reads as prose or code, not as "
                                        "rows of characters or numbers")
                                    : _("this is not a map: the file is empty"));
}

static int count_commas(const HopLine *line)
{
    int count = 0;
    for (const char *at = line->start; at < line->end; at++)
        count += *at == ',' || *at == ';';
    return count;
}

/* A table of names or measurements has the same number of separators in every line. */
static gboolean check_not_table(const HopGridLayout *layout, GError **error)
{
    const HopLine *first = NULL;
    gboolean is_table = hop_path_has_extension(layout->path, HOP_CHOICES("csv"));
    int commas = 0;
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind != HOP_LINE_ROW)
            continue;
        if (!first) {
            first = line;
            commas = count_commas(line);
            is_table |= line[-1].kind == HOP_LINE_TEXT && count_commas(line - 1) == commas &&
                        !hop_line_is_comment(line - 1);
        }
        is_table |= line->has_word;
        if (!commas || count_commas(line) != commas || hop_line_is_comment(line))
            return TRUE;
    }
    return !is_table || !first ||
           hop_grid_fail(layout, first, error,
                         _("this is not a map: the cells of this table are neither whole numbers "
                           "nor single characters"));
}

/* The length that all of a row's three or more pieces have, with a space between them; or 0. */
static int measure_codes(const HopLine *row)
{
    int length = (int)strcspn(row->start, " \r\n"), bytes = (int)(row->end - row->start);
    if (length < 2 || bytes != row->count || (bytes + 1) % (length + 1) || bytes < 3 * length + 2)
        return 0;
    for (int i = 0; i < bytes; i++)
        if ((row->start[i] == ' ') != (i % (length + 1) == length))
            return 0;
    return length;
}

/* "0A FF 00" is three cells, and would be misread as eight. */
static gboolean check_not_codes(const HopGridLayout *layout, GError **error)
{
    const HopGridLevel *level = &g_array_index(layout->levels, HopGridLevel, 0);
    int length = measure_codes(level->first);
    gboolean has_names = FALSE;
    HOP_FOREACH_ROW (row, level) {
        if (!length || measure_codes(row) != length)
            return TRUE;
        for (const char *at = row->start; at < row->end; at++)
            has_names |= g_ascii_isalnum(*at);
    }
    return !has_names || level->height < 2 ||
           hop_grid_fail(
               layout, level->first, error,
               _("the cells of this grid are codes of %d characters; a cell has to be one "
                 "character or a decimal number"),
               length);
}

/* JSON, markup or an array, with too few words in it to read as code otherwise. */
static gboolean check_not_data(const HopGridLayout *layout, GError **error)
{
    const HopLine *first = NULL, *last = NULL;
    gboolean has_commas = FALSE;
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind == HOP_LINE_BLANK || line->end == line->start)
            continue;
        first = first ? first : line;
        last = line;
        has_commas |= hop_line_has(line, ',') || hop_line_has(line, '"');
    }
    if (!first)
        return TRUE;
    const char *open = first->start + strspn(first->start, " \t");
    const char *close =
        last->end - 1 - (last->end - last->start > 1 && strchr(",;", last->end[-1]));
    gboolean is_data = *open == '<' ? g_ascii_islower(open[1]) && *close == '>'
                                    : has_commas && strchr("[{(", *open) && strchr("]})", *close);
    return !is_data ||
           hop_grid_fail(layout, first, error,
                         _("this is not a map: it reads as code or data in brackets, in no format "
                           "that Tilehop knows"));
}

gboolean hop_grid_check_is_map(const HopGridLayout *layout, GError **error)
{
    return check_not_prose(layout, error) &&
           (layout->separator || (check_not_table(layout, error) &&
                                  check_not_codes(layout, error) && check_not_data(layout, error)));
}
