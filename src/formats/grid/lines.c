#include "formats/grid/lines.h"

#include "model/error.h"

#include <math.h>

#define MAX_LINES 4000000
#define END_OF_DOS_FILE 0x1a

static gboolean is_blank(char character)
{
    return character == ' ' || character == '\t';
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && is_blank(*at))
        at++;
    return at;
}

gboolean hop_line_has(const HopLine *line, char character)
{
    return memchr(line->start, character, line->end - line->start) != NULL;
}

gboolean hop_line_is_comment(const HopLine *line)
{
    const char *at = skip_blanks(line->start, line->end);
    return at < line->end && (*at == ';' || (at[0] == '/' && at[1] == '/'));
}

gboolean hop_line_is_phrase(const HopLine *line)
{
    if (!line->has_word)
        return FALSE;
    int balance = 0;
    for (const char *at = line->start; at < line->end; at++)
        balance += g_ascii_islower(*at) ? 2 : -(*at != ' ');
    return balance > 0 && hop_line_has(line, ' ');
}

typedef struct {
    gunichar first, second, last;
    int repeats;
    gboolean is_varied, has_vowel, has_consonant, has_triple;
} Word;

static void add_letter(Word *word, gunichar letter)
{
    word->repeats = letter == word->last ? word->repeats + 1 : 0;
    word->has_triple |= word->repeats >= 2;
    word->last = letter;
    if (!word->first)
        word->first = letter;
    else if (!word->second && letter != word->first)
        word->second = letter;
    else if (letter != word->first && letter != word->second)
        word->is_varied = TRUE;
    gboolean is_vowel = letter < 0x80 && strchr("aeiouy", (int)letter);
    word->has_vowel |= is_vowel || letter >= 0x80;
    word->has_consonant |= !is_vowel;
}

static gboolean has_word(const HopLine *line)
{
    Word word = {0};
    for (const char *at = line->start; at <= line->end; at = g_utf8_next_char(at)) {
        if (at < line->end && g_ascii_isalpha(*at)) {
            add_letter(&word, g_ascii_tolower(*at));
        } else if (at < line->end && *at & 0x80 && g_unichar_isalpha(g_utf8_get_char(at))) {
            add_letter(&word, g_utf8_get_char(at));
        } else if (word.first) {
            if (word.is_varied && word.has_vowel && word.has_consonant && !word.has_triple)
                return TRUE;
            word = (Word){0};
        }
    }
    return FALSE;
}

/* Words after a row, behind a comment mark with a space on each side, are no part of it. */
static void cut_remark(HopLine *line)
{
    static const char *const marks[] = {" ; ", " // "};
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        const char *mark = memmem(line->start, line->end - line->start, marks[i], strlen(marks[i]));
        if (!mark || skip_blanks(line->start, mark) == mark)
            continue;
        HopLine remark = {.start = mark, .end = line->end};
        if (!has_word(&remark))
            continue;
        for (line->end = mark; is_blank(line->end[-1]);)
            line->end--;
    }
}

static const char *skip_line_end(const char *at)
{
    const char *past = at + strspn(at, "\r"); /* Python's csv module writes \r\r\n on Windows */
    return *past == '\n' ? past + 1 : at + 1;
}

GArray *hop_lines_split(const char *text, gsize length, int *line, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, TRUE, sizeof(HopLine));
    g_array_set_size(lines, 1);
    const char *end = text + length - (length && text[length - 1] == END_OF_DOS_FILE);
    for (const char *at = text; at < end;) {
        const char *tail = at;
        while ((guchar)*tail >= ' ' || *tail == '\t')
            tail++;
        *line = (int)lines->len;
        if (tail < end && *tail != '\n' && *tail != '\r') {
            hop_fail(error, HOP_ERROR_INVALID,
                     _("this is not a map: it has a control character (code %d)"), *tail);
            return NULL;
        }
        if (lines->len > MAX_LINES) {
            hop_fail(error, HOP_ERROR_LIMIT, _("the file is past the limit of %d lines"),
                     MAX_LINES);
            return NULL;
        }
        HopLine next = {at, at, tail, tail, *line};
        next.kind = skip_blanks(at, tail) == tail ? HOP_LINE_BLANK : HOP_LINE_DOUBTFUL;
        cut_remark(&next);
        next.has_word = has_word(&next);
        g_array_append_val(lines, next);
        at = tail[0] == '\r' && tail[1] == '\r' && tail[2] == '\r' ? tail + 1 : skip_line_end(tail);
    }
    *line = 0;
    g_array_set_size(lines, lines->len + 1);
    return g_steal_pointer(&lines);
}

gboolean hop_fields_next_separated(HopFields *at)
{
    const char *start = at->next, *limit = at->limit;
    char separator = at->separator;
    while (start < limit && is_blank(*start) && (*start != separator || separator == ' '))
        start++;
    if (separator == ' ' ? start >= limit : start > limit)
        return FALSE;
    const char *end = start;
    if (separator == ' ') {
        while (end < limit && !is_blank(*end))
            end++;
    } else {
        if (*end == '"' && end + 2 < limit && end[2] == '"')
            end += 2; /* the separator itself may be a symbol */
        while (end < limit && *end != separator)
            end++;
    }
    at->next = end + 1;
    while (end > start && is_blank(end[-1]))
        end--;
    gboolean is_quoted = *start == '"' && end - start >= 2 && end[-1] == '"';
    at->start = start + is_quoted;
    at->end = end - is_quoted;
    return TRUE;
}

gboolean hop_fields_get_real(const HopFields *at, gint64 *number)
{
    const char *digits = at->start + (*at->start == '-' || *at->start == '+');
    if (digits >= at->end || !g_ascii_isdigit(*digits) || !g_ascii_isdigit(at->end[-1]) ||
        g_ascii_tolower(digits[1]) == 'x')
        return FALSE;
    if (at->end - digits > 4 && at->end[-4] == '.')
        return FALSE; /* 1.000 is a thousand in much of the world */
    char *end;
    double real = g_ascii_strtod(at->start, &end);
    if (end != at->end || real != floor(real) || real < G_MININT32 || real > G_MAXUINT32)
        return FALSE;
    *number = (gint64)real;
    return TRUE;
}
