#include "formats/numbers.h"

#define LOOKED_UP 1000

/* Tile numbers are mostly small, and of lengths that no branch predicts. */
typedef struct {
    char digits[3];
    guint8 length;
} Spelling;

static const Spelling *get_spellings(void)
{
    static Spelling spellings[LOOKED_UP];
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (int i = 0; i < LOOKED_UP; i++)
            spellings[i].length = hop_number_print(spellings[i].digits, i) - spellings[i].digits;
        g_once_init_leave(&ready, TRUE);
    }
    return spellings;
}

char *hop_number_print(char *to, gint64 value)
{
    if (value < 0)
        *to++ = '-';
    guint32 number = ABS(value);
    char *end = to + 1;
    for (guint32 rest = number; rest > 9; rest /= 10)
        end++;
    for (char *at = end; at > to; number /= 10)
        *--at = '0' + number % 10;
    return end;
}

static inline const char *skip_space(const char *at)
{
    while (G_UNLIKELY((guchar)*at <= ' ') &&
           (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
        at++;
    return at;
}

gsize hop_numbers_scan_cells(const char **text, HopCell *cells, gsize count)
{
    const char *at = skip_space(*text);
    gsize done = 0;
    for (gint64 value; done < count && hop_number_scan(&at, &value);) {
        cells[done++] = (HopCell)value;
        at = skip_space(at);
        if (*at != ',')
            break;
        at = skip_space(at + 1);
    }
    *text = at;
    return done;
}

void hop_numbers_append_cells(GString *text, const HopCell *cells, gsize count,
                              const char *separator)
{
    if (!count)
        return;
    const Spelling *spellings = get_spellings();
    const char between[2] = {separator[0], separator[1]};
    gsize start = text->len, gap = between[1] ? 2 : 1;
    g_string_set_size(text, start + count * (HOP_NUMBER_ROOM + sizeof between));
    char *at = text->str + start;
    for (gsize i = 0; i < count; i++) {
        HopCell cell = cells[i];
        if (cell < LOOKED_UP) {
            memcpy(at, &spellings[cell], sizeof(Spelling));
            at += spellings[cell].length;
        } else {
            at = hop_number_print(at, cell);
        }
        memcpy(at, between, sizeof between);
        at += gap;
    }
    g_string_truncate(text, at - gap - text->str);
}
