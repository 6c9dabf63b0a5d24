/* Whole numbers in rows, read and written without the C library: a large map is twelve million of
 * them, and strtoul() and printf() would be most of the time that it takes to open and save. */
#pragma once

#include "model/cells.h"

#define HOP_NUMBER_ROOM 11 /* the most that hop_number_print() writes */

/* Reads an optional minus and digits, and steps past them. FALSE, with *text as it was, if there
 * are none or the number fits in 32 bits neither with nor without a sign. */
static inline gboolean hop_number_scan(const char **text, gint64 *value)
{
    const char *at = *text;
    gboolean negative = *at == '-';
    at += negative;
    guint64 number = (guchar)*at - (guint64)'0';
    if (number > 9)
        return FALSE;
    for (guint digit; (digit = (guchar) * ++at - (guint)'0') <= 9 && number <= G_MAXUINT32;)
        number = number * 10 + digit;
    if (number > (negative ? (guint64)G_MAXINT32 + 1 : G_MAXUINT32))
        return FALSE;
    *value = negative ? -(gint64)number : (gint64)number;
    *text = at;
    return TRUE;
}

/* Writes a number of that range, with no NUL, and returns its end. */
char *hop_number_print(char *to, gint64 value);

/* Reads up to `count` cells, each with the comma and the white space that follow it, and returns
 * how many. *text is left at the first thing that is not part of such a list. */
gsize hop_numbers_scan_cells(const char **text, HopCell *cells, gsize count);

/* Appends cells with `separator`, of one or two characters, between them. */
void hop_numbers_append_cells(GString *text, const HopCell *cells, gsize count,
                              const char *separator);
