#include "formats/level/syntax.h"

#include "model/error.h"
#include "model/progress.h"

#define TAB_WIDTH 8
#define MAX_WORDS 64

static const char escaped[] = "\"\\\n\r\t", escapes[] = "\"\\nrt";

static gboolean is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

void hop_scanner_init(HopScanner *scanner, const char *path, const char *text, gsize length,
                      GError **error)
{
    *scanner = (HopScanner){
        .path = path,
        .error = error,
        .text = text,
        .next = text,
        .end = text + length,
        .comments = g_ptr_array_new_with_free_func(g_free),
        .words = g_array_new(FALSE, FALSE, sizeof(HopWord)),
        .store = g_string_new(NULL),
    };
    hop_scanner_advance(scanner);
}

void hop_scanner_clear(HopScanner *scanner)
{
    g_ptr_array_unref(scanner->comments);
    g_array_unref(scanner->words);
    g_string_free(scanner->store, TRUE);
}

void hop_scanner_advance(HopScanner *scanner)
{
    g_ptr_array_set_size(scanner->comments, 0);
    while (scanner->next < scanner->end) {
        const char *start = scanner->next, *stop = memchr(start, '\n', scanner->end - start);
        scanner->next = stop ? stop + 1 : scanner->end;
        hop_progress_add(scanner->next - start);
        stop = stop ? stop : scanner->end;
        while (stop > start && is_space(stop[-1]))
            stop--;
        gint64 indent = 0;
        for (; start < stop && is_space(*start); start++)
            indent += *start == '\t' ? TAB_WIDTH - indent % TAB_WIDTH : 1;
        if (start < stop && *start == '#') {
            g_ptr_array_add(scanner->comments, g_strndup(start + 1, stop - start - 1));
        } else if (start < stop) {
            scanner->start = start, scanner->stop = stop, scanner->indent = MIN(indent, G_MAXINT);
            return;
        }
    }
    scanner->start = scanner->stop = NULL;
    scanner->indent = -1;
}

gboolean hop_scanner_is_at(const HopScanner *scanner, const char *keyword)
{
    if (!scanner->start || *scanner->start != *keyword)
        return FALSE;
    gsize length = strlen(keyword), rest = scanner->stop - scanner->start;
    return rest >= length && memcmp(scanner->start, keyword, length) == 0 &&
           (rest == length || is_space(scanner->start[length]));
}

gboolean hop_scanner_blame(const HopScanner *scanner, const char *at)
{
    at = at ? at : scanner->end;
    const char *start = scanner->text;
    int line = 1;
    for (const char *end; (end = memchr(start, '\n', at - start)); start = end + 1)
        line++;
    return hop_fail_at(scanner->error, scanner->path, line,
                       (int)g_utf8_strlen(start, at - start) + 1);
}

gboolean hop_scanner_fail(const HopScanner *scanner, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_utf8_make_valid(raw, -1); /* it may quote half of a letter */
    hop_fail(scanner->error, HOP_ERROR_INVALID, "%s", message);
    return hop_scanner_blame(scanner, at);
}

/* Moves `at` from an opening quote to past the closing one. */
static gboolean unquote(const HopScanner *scanner, const char **at, char **out)
{
    const char *in = *at + 1, *stop = scanner->stop, *known;
    while (in < stop && *in != '"') {
        if (*in != '\\') {
            *(*out)++ = *in++;
        } else if (in + 1 < stop && (known = strchr(escapes, in[1]))) {
            *(*out)++ = escaped[known - escapes];
            in += 2;
        } else if (in + 3 < stop && in[1] == 'x' && g_ascii_isxdigit(in[2]) &&
                   g_ascii_isxdigit(in[3]) && (in[2] != '0' || in[3] != '0')) {
            *(*out)++ = (char)(g_ascii_xdigit_value(in[2]) << 4 | g_ascii_xdigit_value(in[3]));
            in += 4;
        } else {
            return hop_scanner_fail(scanner, in, _("a backslash in quotes is written \\\\"));
        }
    }
    if (in == stop)
        return hop_scanner_fail(scanner, *at, _("this quote is not closed on its line"));
    *at = ++in;
    return in == stop || is_space(*in) ||
           hop_scanner_fail(scanner, in, _("a quote within quotes is written \\\""));
}

static gboolean scan_word(HopScanner *scanner, const char **at, char **out, gboolean may_have_name)
{
    HopWord word = {.at = *at};
    const char *stop = scanner->stop, *end = *at;
    while (end < stop && (g_ascii_isalpha(*end) || (*end == '-' && end > *at)))
        end++;
    if (may_have_name && end > *at && end < stop && *end == '=') {
        word.name = *out;
        *out = mempcpy(*out, *at, end - *at);
        *(*out)++ = '\0';
        *at = end + 1;
    }
    word.text = *out;
    word.is_quoted = *at < stop && **at == '"';
    if (word.is_quoted && !unquote(scanner, at, out))
        return FALSE;
    while (*at < stop && !is_space(**at))
        *(*out)++ = *(*at)++;
    *(*out)++ = '\0';
    g_array_append_val(scanner->words, word);
    return TRUE;
}

gboolean hop_scanner_split(HopScanner *scanner)
{
    g_array_set_size(scanner->words, 0);
    char *out = g_string_set_size(scanner->store, scanner->stop - scanner->start)->str;
    const char *at = scanner->start;
    while (at < scanner->stop && !is_space(*at))
        at++;
    gboolean is_key = hop_scanner_is_at(scanner, "key"); /* whose symbol may be "a=" */
    while (at < scanner->stop) {
        while (is_space(*at))
            at++;
        if (scanner->words->len == MAX_WORDS)
            return hop_scanner_fail(scanner, at, _("the line has too many words"));
        if (!scan_word(scanner, &at, &out, !is_key || scanner->words->len))
            return FALSE;
    }
    return TRUE;
}

HopWord *hop_scanner_take(HopScanner *scanner, const char *name)
{
    for (guint i = 0; i < scanner->words->len; i++) {
        HopWord *word = &g_array_index(scanner->words, HopWord, i);
        if (!word->is_taken &&
            (name && word->name ? *name == *word->name && g_str_equal(name, word->name)
                                : name == word->name)) {
            word->is_taken = TRUE;
            return word;
        }
    }
    return NULL;
}

static gboolean refuse_word(const HopScanner *scanner, const HopWord *word)
{
    if (!word->name && *word->at == '#')
        return hop_scanner_fail(scanner, word->at, _("a comment needs a line of its own"));
    if (!word->name)
        return hop_scanner_fail(scanner, word->at,
                                _("“%.40s” is one word too many; text with spaces needs quotes"),
                                word->text);
    for (const HopWord *other = (HopWord *)scanner->words->data; other < word; other++)
        if (g_strcmp0(other->name, word->name) == 0)
            return hop_scanner_fail(scanner, word->at, _("“%s” is given twice"), word->name);
    return hop_scanner_fail(scanner, word->at, _("this line has no field “%.40s”"), word->name);
}

gboolean hop_scanner_finish(HopScanner *scanner)
{
    for (guint i = 0; i < scanner->words->len; i++) {
        const HopWord *word = &g_array_index(scanner->words, HopWord, i);
        if (!word->is_taken)
            return refuse_word(scanner, word);
    }
    hop_scanner_advance(scanner);
    return TRUE;
}

gboolean hop_parse_int_pair(const char *text, int *x, int *y)
{
    char *comma, *end;
    gint64 first = g_ascii_strtoll(text, &comma, 10);
    if (comma == text || *comma != ',')
        return FALSE;
    gint64 second = g_ascii_strtoll(comma + 1, &end, 10);
    *x = CLAMP(first, -G_MAXINT, G_MAXINT);
    *y = CLAMP(second, -G_MAXINT, G_MAXINT);
    return end > comma + 1 && !*end;
}

void hop_append_quoted(GString *text, const char *string)
{
    gboolean is_text = g_utf8_validate(string, -1, NULL); /* a file's name need not be */
    g_string_append_c(text, '"');
    for (const char *at = string; *at; at++) {
        const char *known = strchr(escaped, *at);
        if (known) {
            g_string_append_c(text, '\\');
            g_string_append_c(text, escapes[known - escaped]);
        } else if (g_ascii_iscntrl(*at) || (!is_text && (guchar)*at > 0x7f)) {
            g_string_append_printf(text, "\\x%02x", (guchar)*at);
        } else {
            g_string_append_c(text, *at);
        }
    }
    g_string_append_c(text, '"');
}

void hop_append_word(GString *text, const char *string)
{
    const char *at = string;
    while (g_ascii_isalnum(*at) || (*at && strchr("-_.+#", *at)))
        at++;
    if (*at || !*string)
        hop_append_quoted(text, string);
    else
        g_string_append(text, string);
}
