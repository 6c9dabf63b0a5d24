/* The text of a plain grid, cut into lines and cells, and what a line looks like on its own. */
#pragma once

#include "formats/numbers.h"
#include "model/symbols.h"

typedef enum {
    HOP_LINE_BLANK,
    HOP_LINE_ROW,
    HOP_LINE_TEXT,
    HOP_LINE_DOUBTFUL, /* until the lines around it have been looked at */
} HopLineKind;

/* From `head` to `start` and from `end` to `tail` lies what is no part of the row, such as quotes
 * or a comment. The line's end runs from `tail` to the next line. */
typedef struct {
    const char *head, *start, *end, *tail;
    int number; /* from 1 */
    int count;  /* of cells */
    HopLineKind kind;
    gboolean is_apart; /* a row that may not belong with those below it */
    gboolean has_word; /* letters that could be language */
} HopLine;

/* Of HopLine, with a blank one before the first and after the last, so that all have neighbours.
 * `line` is set to the one at fault. */
GArray *hop_lines_split(const char *text, gsize length, int *line, GError **error);

#define HOP_FOREACH_LINE(line, lines)                                                              \
    for (HopLine *line = &g_array_index(lines, HopLine, 1); line->number; line++)
#define HOP_FOREACH_LINE_UPWARDS(line, lines)                                                      \
    for (HopLine *line = &g_array_index(lines, HopLine, (lines)->len - 2); line->number; line--)

gboolean hop_line_is_comment(const HopLine *line); /* it starts with ; or // */
gboolean hop_line_is_phrase(const HopLine *line);  /* words, spaces and little else */
gboolean hop_line_has(const HopLine *line, char character);

/* for (HopFields at = hop_fields_of(line, separator); hop_fields_next(&at);) visits the cells.
 * A separator of 0 makes each character a cell, and a space stands for any run of white space. */
typedef struct {
    const char *next, *limit;
    char separator;
    const char *start, *end; /* without the spaces and quotes around it */
} HopFields;

static inline HopFields hop_fields_of(const HopLine *line, char separator)
{
    return (HopFields){line->start, line->end, separator};
}

gboolean hop_fields_next_separated(HopFields *at);

static inline gboolean hop_fields_next(HopFields *at)
{
    if (at->separator)
        return hop_fields_next_separated(at);
    if (at->next >= at->limit)
        return FALSE;
    at->start = at->next;
    gboolean is_ascii = !((at->next[0] | at->next[1]) & 0x80);
    at->end = at->next = is_ascii ? at->next + 1 : hop_symbol_end(at->next, at->limit);
    return TRUE;
}

gboolean hop_fields_get_real(const HopFields *at, gint64 *number);

/* Whether the cell is a whole number, which may be spelled as 3.0 or +3. */
static inline gboolean hop_fields_get_number(const HopFields *at, gint64 *number)
{
    const char *end = at->start;
    return (hop_number_scan(&end, number) && end == at->end) || hop_fields_get_real(at, number);
}
