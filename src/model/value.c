#include "model/value.h"

#include "model/error.h"

#include <math.h>

gboolean hop_parse_real(const char *text, double *value, GError **error)
{
    int count = 0, whole = 0; /* far quicker, and most numbers are small and whole */
    for (; count < 9 && g_ascii_isdigit(text[count]); count++)
        whole = whole * 10 + (text[count] - '0');
    *value = whole;
    if (count && !text[count])
        return TRUE;
    char *end;
    *value = g_ascii_strtod(text, &end) + 0.0; /* never -0 */
    if (end == text || end[strspn(end, " \t\r\n")] || !isfinite(*value))
        return hop_fail(error, HOP_ERROR_INVALID, _("“%.40s” is not a number"), text);
    return TRUE;
}

gboolean hop_parse_bool(const char *text, gboolean *value, GError **error)
{
    *value = g_str_equal(text, "1") || g_ascii_strcasecmp(text, "true") == 0;
    return *value || g_str_equal(text, "0") || g_ascii_strcasecmp(text, "false") == 0 ||
           hop_fail(error, HOP_ERROR_INVALID, _("“%.40s” is neither true nor false"), text);
}

gboolean hop_parse_color(const char *text, HopColor *value, GError **error)
{
    const char *digits = text + (*text == '#');
    gsize count = strspn(digits, "0123456789abcdefABCDEF");
    if (*text && (digits[count] || (count != 6 && count != 8)))
        return hop_fail(error, HOP_ERROR_INVALID,
                        _("“%.40s” is not a colour like #rrggbb or #aarrggbb"), text);
    *value = g_ascii_strtoull(digits, NULL, 16) | (count == 6 ? 0xff000000 : 0);
    return TRUE;
}

void hop_append_int(GString *text, gint64 value)
{
    char digits[20], *end = digits + sizeof digits, *at = end;
    guint64 rest = value < 0 ? -(guint64)value : (guint64)value;
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--at = '-';
    while (at < end) /* inline, where appending them all is two calls */
        g_string_append_c(text, *at++);
}

void hop_append_real(GString *text, double value)
{
    if (fabs(value) < 1e15 && value == floor(value)) {
        hop_append_int(text, (gint64)value);
        return;
    }
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], value), NULL) ==
            value)
            break;
    g_string_append(text, digits);
}

void hop_append_color(GString *text, HopColor color)
{
    if (color >> 24 == 0xff)
        g_string_append_printf(text, "#%06x", color & 0xffffff);
    else
        g_string_append_printf(text, "#%08x", color);
}
