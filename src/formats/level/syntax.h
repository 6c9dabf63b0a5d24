/* The lines and words of Tilehop's own files, which know nothing of what a record means.
 *
 * The scanner streams: it stands on one line, and splits it into words only when asked, so a row of
 * cells is never copied. Errors name the file, the line and the column. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name; /* what stood before an equals sign, or NULL */
    const char *text;
    const char *at; /* in the file */
    gboolean is_quoted, is_taken;
} HopWord;

typedef struct {
    const char *path;
    GError **error;
    const char *text, *next, *end;
    const char *start, *stop; /* the line, without the space around it; NULL past the last */
    int indent;               /* -1 past the last line */
    GPtrArray *comments;      /* those before the line, each without its # */
    GArray *words;
    GString *store;
} HopScanner;

void hop_scanner_init(HopScanner *scanner, const char *path, const char *text, gsize length,
                      GError **error);
void hop_scanner_clear(HopScanner *scanner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopScanner, hop_scanner_clear)

void hop_scanner_advance(HopScanner *scanner);
gboolean hop_scanner_is_at(const HopScanner *scanner, const char *keyword);

/* Splits all that follows the keyword. The words last until the next split. */
gboolean hop_scanner_split(HopScanner *scanner);
HopWord *hop_scanner_take(HopScanner *scanner, const char *name); /* NULL: the next without one */
gboolean hop_scanner_finish(HopScanner *scanner); /* refuses words not taken, and advances */

/* Both return FALSE. The first adds the place to an error that is already set. */
gboolean hop_scanner_blame(const HopScanner *scanner, const char *at);
gboolean hop_scanner_fail(const HopScanner *scanner, const char *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Two whole numbers with a comma between them. */
gboolean hop_parse_int_pair(const char *text, int *x, int *y);

void hop_append_quoted(GString *text, const char *string);
void hop_append_word(GString *text, const char *string); /* in quotes only if it needs them */
