/* Grids whose cells have commas, semicolons, bars, tabs or spaces between them. */
#include "formats/grid/layout.h"

#include "model/error.h"
#include "model/path.h"

#define SAMPLE_LINES 200
#define MAX_HEADER_NUMBERS 4
#define MAX_QUOTED 24

typedef struct {
    int fields, count; /* the count stops at the last field that is not empty */
    int filled, numbers, fractions, symbols, names;
    int longest, widest_gap;
    HopFields stray; /* the first that is not a cell */
    int stray_column;
} Tally;

static gboolean is_fraction(const HopFields *at)
{
    char *end;
    g_ascii_strtod(at->start, &end);
    return end == at->end && g_ascii_isdigit(end[-1]) &&
           g_ascii_isdigit(at->start[*at->start == '-']);
}

static Tally tally_of(const HopLine *line, char separator, gboolean numbers)
{
    Tally tally = {0};
    const char *last_end = NULL;
    for (HopFields at = hop_fields_of(line, separator); hop_fields_next(&at);) {
        tally.fields++;
        if (at.start == at.end)
            continue;
        gint64 number;
        gboolean is_number = hop_fields_get_number(&at, &number);
        gboolean is_symbol =
            is_number ? at.end - at.start == 1 : hop_symbol_end(at.start, at.end) == at.end;
        tally.count = tally.fields;
        tally.filled++;
        tally.numbers += is_number;
        tally.fractions +=
            !is_number && memchr(at.start, '.', at.end - at.start) && is_fraction(&at);
        tally.symbols += is_symbol;
        tally.names += g_ascii_isalpha(*at.start);
        tally.longest = MAX(tally.longest, (int)(at.end - at.start));
        tally.widest_gap = MAX(tally.widest_gap, last_end ? (int)(at.start - last_end) : 0);
        last_end = at.end;
        if (!(numbers ? is_number : is_symbol) && !tally.stray_column)
            tally.stray = at, tally.stray_column = tally.fields;
    }
    return tally;
}

static gboolean is_remark(const HopLine *line)
{
    return hop_line_is_comment(line) || line->has_word;
}

/* "1 1 1" is three numbers, but "1   1" under "11111" is five characters. */
static gboolean is_drawn_with_digits(GPtrArray *sample)
{
    int longest = 0, widest_gap = 0, lone = 0, changes = 0, length_changes = 0, last = 0;
    gssize widest = 0, last_length = 0;
    for (guint i = 0; i < sample->len; i++) {
        const HopLine *line = sample->pdata[i];
        if (is_remark(line))
            continue;
        Tally tally = tally_of(line, ' ', TRUE);
        gssize length = line->end - line->start;
        longest = MAX(longest, tally.longest);
        widest_gap = MAX(widest_gap, tally.widest_gap);
        lone =
            MAX(lone, tally.fields == 1 && tally.numbers + (tally.longest > 9) ? tally.longest : 0);
        widest = MAX(widest, length);
        changes += last && tally.fields != last;
        length_changes += last && length != last_length;
        last = tally.fields, last_length = length;
    }
    return (lone >= 3 && lone * 2 >= widest) ||
           (changes && (!length_changes || widest_gap > longest + 1));
}

static gboolean is_named_csv(const HopGridLayout *layout)
{
    return hop_path_has_extension(layout->path, HOP_CHOICES("csv"));
}

/* Commas may be grass. Then the lines have one length, but not one number of fields. */
static gboolean is_drawn_with(GPtrArray *sample, char separator)
{
    gssize length = 0;
    int fields = 0;
    gboolean varies = FALSE;
    for (guint i = 0; i < sample->len; i++) {
        const HopLine *line = sample->pdata[i];
        if (is_remark(line))
            continue;
        if (length && line->end - line->start != length)
            return FALSE;
        int count = tally_of(line, separator, FALSE).fields;
        varies |= fields && count != fields;
        length = line->end - line->start, fields = count;
    }
    return varies;
}

/* Each line votes with its length. Returns the votes for the separator, or 0 if it loses. */
static gssize count_votes(const HopGridLayout *layout, GPtrArray *sample, char separator,
                          gboolean *numbers)
{
    gssize for_numbers = 0, for_symbols = 0, against = 0;
    for (guint i = 0; i < sample->len; i++) {
        const HopLine *line = sample->pdata[i];
        Tally tally = tally_of(line, separator, TRUE);
        gssize length = line->end - line->start;
        gboolean is_even = separator != ' ' || tally.widest_gap == 1;
        gboolean is_sparse = tally.fields > 2 && (separator == '\t' || is_named_csv(layout));
        if (tally.fields > 1 && (tally.numbers + tally.fractions) * 2 > tally.filled &&
            (tally.filled > 1 || tally.fields > 2))
            for_numbers += length;
        else if (tally.filled > !is_sparse && tally.symbols == tally.filled && is_even)
            for_symbols += length;
        else if (tally.filled && !is_remark(line))
            against += length;
    }
    *numbers = for_numbers > for_symbols;
    gssize votes = for_numbers + for_symbols;
    if (*numbers)
        return votes > against && !(separator == ' ' && is_drawn_with_digits(sample)) ? votes : 0;
    gboolean is_plausible = separator != '|' && (separator != ' ' || sample->len > 2);
    return votes > 8 * against && is_plausible && !is_drawn_with(sample, separator) ? votes : 0;
}

/* One number to a line, rather than rows of digits? */
static gboolean is_column_of_numbers(const HopGridLayout *layout, GPtrArray *sample)
{
    gboolean says_so = is_named_csv(layout);
    int found = 0;
    for (guint i = 0; i < sample->len; i++) {
        const HopLine *line = sample->pdata[i];
        if (is_remark(line))
            continue;
        Tally tally = tally_of(line, ',', TRUE);
        if (tally.numbers != 1 || tally.count != 1 || tally.longest > 4 ||
            (*line->start == '0' && tally.longest > 1))
            return FALSE;
        says_so |= *line->start == '-' || tally.fields > 1;
        found++;
    }
    return says_so && found;
}

void hop_grid_find_separator(HopGridLayout *layout)
{
    g_autoptr(GPtrArray) sample = g_ptr_array_new();
    guint seen = 0, stride = layout->lines->len / SAMPLE_LINES + 1;
    HOP_FOREACH_LINE (line, layout->lines)
        if (line->kind != HOP_LINE_BLANK && seen++ % stride == 0)
            g_ptr_array_add(sample, line);

    gssize most = 0;
    for (const char *separator = ",;|\t "; *separator; separator++) {
        gboolean numbers = FALSE, occurs = FALSE;
        for (guint i = 0; i < sample->len && !occurs; i++)
            occurs = hop_line_has(sample->pdata[i], *separator);
        gssize votes = occurs ? count_votes(layout, sample, *separator, &numbers) : 0;
        if (votes > most)
            most = votes, layout->separator = *separator, layout->numbers = numbers;
    }
    if (!most && is_column_of_numbers(layout, sample))
        layout->separator = ',', layout->numbers = TRUE;
}

static gboolean is_comment(const HopGridLayout *layout, const HopLine *line, const Tally *tally)
{
    if (layout->separator == ';' && *line->start == ';')
        return tally->stray_column || (tally->fields == 2 && line->start[1] == ' ');
    if (*line->start == '#' && g_ascii_isupper(line->start[1]) && tally->numbers &&
        tally->numbers == tally->filled - 1 && layout->separator != ' ')
        return FALSE; /* a spreadsheet's #REF! */
    return (hop_line_is_comment(line) || *line->start == '#' || *line->start == '%') &&
           (layout->numbers || tally->stray_column);
}

/* Numbers with another separator than the file's. */
static gboolean is_list(const HopFields *at)
{
    gsize length = at->end - at->start;
    return strspn(at->start, "0123456789-.,;| \t") >= length &&
           strcspn(at->start, ",;| \t") < length;
}

/* A line that is no row is a title or a note, unless it looks like a row with a fault in it. */
static gboolean check_stray(const HopGridLayout *layout, const HopLine *line, GError **error)
{
    Tally tally = tally_of(line, layout->separator, layout->numbers);
    gboolean is_under = line[-1].kind == HOP_LINE_ROW, is_over = line[1].kind == HOP_LINE_ROW;
    const HopLine *row = is_under ? line - 1 : line + 1;
    int cells = layout->numbers ? tally.numbers + tally.fractions : tally.symbols;
    gboolean has_word = line->has_word, is_long = tally.count >= row->count;
    gboolean is_faulty = cells * 2 > tally.filled && (is_long || !has_word);
    if (is_under || is_over) {
        gboolean names_columns = !is_under && tally.names == tally.filled;
        is_faulty |= is_under && is_long && cells && (is_over || layout->separator != ' ');
        is_faulty |= !has_word && !names_columns && tally.filled * tally.longest > row->count &&
                     (line->end - line->start) * 4 >= (row->end - row->start) * 3 &&
                     (cells || is_list(&tally.stray));
    }
    if (!is_faulty)
        return TRUE;
    glong length = g_utf8_pointer_to_offset(tally.stray.start, tally.stray.end);
    g_autofree char *cell = g_utf8_substring(tally.stray.start, 0, MIN(length, MAX_QUOTED));
    return hop_grid_fail(layout, line, error,
                         layout->numbers
                             ? _("cell %d of this row, “%s”, is not a whole number of 32 bits")
                             : _("cell %d of this row, “%s”, is not one character"),
                         tally.stray_column, cell);
}

/* A table from a spreadsheet or a data frame may number its rows, under an empty corner. */
static gboolean has_numbered_rows(const HopGridLayout *layout, HopLine *first)
{
    HopLine *header = *first->start == layout->separator ? first : first - 1;
    if (header->kind == HOP_LINE_BLANK || *header->start != layout->separator)
        return FALSE;
    gint64 last = -1, number;
    for (const HopLine *row = header + 1; row->kind == HOP_LINE_ROW; row++) {
        HopFields at = hop_fields_of(row, layout->separator);
        if (!hop_fields_next(&at) || !hop_fields_get_number(&at, &number) ||
            (row == header + 1 ? number < 0 || number > 1 : number != last + 1))
            return FALSE;
        last = number;
    }
    if (last < 2)
        return FALSE;
    header->kind = HOP_LINE_TEXT;
    hop_grid_note(layout, header,
                  _("this line and the first column were taken as headings, not as cells"));
    return TRUE;
}

/* "0,1,2,3" may name the columns, as a data frame does, unless the next row counts on. */
static void note_counting(const HopGridLayout *layout, const HopLine *first)
{
    gint64 count = 0, number;
    for (HopFields at = hop_fields_of(first, layout->separator); hop_fields_next(&at); count++)
        if (!hop_fields_get_number(&at, &number) || number != count)
            return;
    const char *next = first[1].start;
    if (count > 3 && first[1].kind == HOP_LINE_ROW && hop_number_scan(&next, &number) &&
        number < count)
        hop_grid_note(layout, first,
                      _("this line may be the numbers of the columns, but was taken as a row"));
}

/* A few numbers above even rows that are much longer: one is the level's number, and more may be a
 * header or a short row. */
static void check_top(const HopGridLayout *layout, HopLine *line)
{
    if (line->kind != HOP_LINE_ROW || line[-1].kind == HOP_LINE_ROW || line[1].count <= 2)
        return;
    if (line->count == 1 && !hop_line_has(line, layout->separator) && *line->start != '-')
        line->kind = HOP_LINE_TEXT;
    line->is_apart = line->count && line->count <= MAX_HEADER_NUMBERS &&
                     line->count * 2 < line[1].count && line[2].count == line[1].count &&
                     line->end[-1] != layout->separator;
}

/* `has_gaps` tells whether empty fields are how this file leaves a cell empty. */
static void find_margins(HopGridLayout *layout, gboolean has_gaps)
{
    HopLine *first = NULL;
    gboolean is_indented = !has_gaps && layout->separator != ' ';
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind == HOP_LINE_ROW && !line->count && !has_gaps)
            line->kind = HOP_LINE_BLANK;
        if (line->kind == HOP_LINE_ROW) {
            first = first ? first : line;
            is_indented &= *line->start == layout->separator;
        }
    }
    layout->skipped = first && (is_indented || has_numbered_rows(layout, first));
    if (first)
        note_counting(layout, first);
    HOP_FOREACH_LINE (line, layout->lines)
        line->count = MAX(0, line->count - layout->skipped);
}

gboolean hop_grid_find_separated_rows(HopGridLayout *layout, GError **error)
{
    gboolean has_gaps = FALSE;
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind == HOP_LINE_BLANK && !hop_line_has(line, layout->separator))
            continue;
        Tally tally = tally_of(line, layout->separator, layout->numbers);
        line->count = tally.count;
        line->kind = is_comment(layout, line, &tally) ? HOP_LINE_TEXT
                     : tally.stray_column             ? HOP_LINE_DOUBTFUL
                                                      : HOP_LINE_ROW;
        if (line->kind == HOP_LINE_ROW)
            has_gaps |= tally.count - tally.filled > (*line->start == layout->separator);
    }
    HOP_FOREACH_LINE (line, layout->lines) {
        if (line->kind == HOP_LINE_DOUBTFUL && !check_stray(layout, line, error))
            return FALSE;
        if (line->kind == HOP_LINE_DOUBTFUL)
            line->kind = HOP_LINE_TEXT;
        check_top(layout, line);
    }
    find_margins(layout, has_gaps);
    return TRUE;
}
