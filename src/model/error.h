/* The one error domain, for all that a file or a user can cause. */
#pragma once

#include <glib.h>
#include <glib/gi18n-lib.h>

#define HOP_ERROR hop_error_quark()
GQuark hop_error_quark(void);

typedef enum {
    HOP_ERROR_INVALID,   /* damaged or senseless input */
    HOP_ERROR_LIMIT,     /* past a limit in bounds.h */
    HOP_ERROR_AMBIGUOUS, /* the user has to choose */
    HOP_ERROR_LOSSY,     /* the format cannot hold this map */
    HOP_ERROR_FILE,      /* the system refused */
} HopErrorCode;

/* Sets the error and returns FALSE. */
gboolean hop_fail(GError **error, HopErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Puts "path:line:column: " before the message, leaving out a 0, and returns FALSE. */
gboolean hop_fail_at(GError **error, const char *path, int line, int column);

/* Both at once, for what is wrong with a file as a whole. */
gboolean hop_fail_in(GError **error, const char *path, HopErrorCode code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* For a reader that has gone deeper than HOP_MAX_NESTING. Returns FALSE. */
gboolean hop_fail_on_nesting(GError **error);
