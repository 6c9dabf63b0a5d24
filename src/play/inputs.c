#include "play/inputs.h"

#include "model/error.h"
#include "model/file.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

/* By bit. */
static const char *const key_names[] = {"left", "right", "up", "down", "jump", "fire", NULL};

static gboolean read_key(const char *word, HopButtons *keys, GError **error)
{
    for (int bit = 0; key_names[bit]; bit++) {
        if (g_ascii_strcasecmp(word, key_names[bit]) == 0) {
            *keys |= 1 << bit;
            return TRUE;
        }
    }
    g_autofree char *names = g_strjoinv(", ", (char **)key_names);
    return hop_fail(error, HOP_ERROR_INVALID, _("“%s” is not a key; the keys are %s"), word, names);
}

static gboolean read_ticks(const char *word, guint so_far, guint64 *ticks, GError **error)
{
    if (word[strspn(word, "0123456789")])
        return hop_fail(error, HOP_ERROR_INVALID,
                        _("a line starts with a whole number of ticks, not “%s”"), word);
    if (!g_ascii_string_to_unsigned(word, 10, 0, HOP_MAX_INPUT_TICKS - so_far, ticks, NULL))
        return hop_fail(error, HOP_ERROR_LIMIT, _("a run cannot be longer than %d ticks (a day)"),
                        HOP_MAX_INPUT_TICKS);
    return TRUE;
}

/* Leaves `at` on the word that is wrong, or on the end of the line. */
static gboolean read_line(GByteArray *inputs, const char **at, GError **error)
{
    guint64 ticks = 0;
    HopButtons keys = 0;
    for (gboolean first = TRUE;; first = FALSE) {
        *at += strspn(*at, BLANKS);
        gsize length = strcspn(*at, BLANKS LINE_ENDS "#");
        if (!length)
            break;
        g_autofree char *word = g_strndup(*at, length);
        if (!(first ? read_ticks(word, inputs->len, &ticks, error) : read_key(word, &keys, error)))
            return FALSE;
        *at += length;
    }
    *at += strcspn(*at, LINE_ENDS);
    if (ticks) {
        g_byte_array_set_size(inputs, inputs->len + ticks);
        memset(inputs->data + inputs->len - ticks, keys, ticks);
    }
    return TRUE;
}

GByteArray *hop_inputs_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(GByteArray) inputs = g_byte_array_new();
    for (int line = 1; *text; line++) {
        const char *start = text;
        if (!read_line(inputs, &text, error)) {
            hop_fail_at(error, path, line, (int)(text - start) + 1);
            return NULL;
        }
        text += *text == '\r';
        text += *text == '\n';
    }
    return g_steal_pointer(&inputs);
}

GByteArray *hop_inputs_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = hop_file_read(path, error);
    gsize length;
    const char *text = bytes ? hop_file_get_text(bytes, path, &length, error) : NULL;
    return text ? hop_inputs_parse(text, path, error) : NULL;
}

char *hop_inputs_to_text(const GByteArray *inputs)
{
    GString *text = g_string_new(NULL);
    for (guint start = 0, end; start < inputs->len; start = end) {
        HopButtons keys = inputs->data[start];
        for (end = start; end < inputs->len && inputs->data[end] == keys;)
            end++;
        g_string_append_printf(text, "%u", end - start);
        for (int bit = 0; key_names[bit]; bit++)
            if (keys >> bit & 1)
                g_string_append_printf(text, " %s", key_names[bit]);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

gboolean hop_inputs_save(const GByteArray *inputs, const char *path, GError **error)
{
    g_autofree char *text = hop_inputs_to_text(inputs);
    return hop_file_write(path, text, strlen(text), error);
}
