/* Whole files in, atomic files out. Errors name the file. */
#pragma once

#include <glib.h>

/* A regular file within the size limit, or built-in art. A NUL follows the last byte. */
GBytes *hop_file_read(const char *path, GError **error);

/* The text of a file's bytes, past any byte order mark; refuses all but UTF-8. */
const char *hop_file_get_text(GBytes *bytes, const char *path, gsize *length, GError **error);

/* A file being written. It streams into a neighbour, which takes the file's place, durably and with
 * its mode, only on commit; freeing it before that leaves the old file whole. A symbolic link is
 * followed. Writers append to `text` and call hop_output_pump() now and then. */
typedef struct {
    GString *text;
    char *path;   /* as it was asked for; NULL when the text just stays in memory */
    char *folder; /* what paths in the text are relative to; NULL keeps them absolute */
    char *target, *neighbour;
    int descriptor, failure;
} HopOutput;

HopOutput *hop_output_open(const char *path, GError **error);
HopOutput *hop_output_new_in_memory(const char *folder);
void hop_output_pump(HopOutput *output); /* a failure is kept for the commit to report */

gboolean hop_output_finish(HopOutput *output, GError **error); /* a commit, but for the renaming */
gboolean hop_output_commit(HopOutput *output, GError **error);
void hop_output_free(HopOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopOutput, hop_output_free)

/* For files that belong together, in an array of HopOutput. A commit finishes them all first, so
 * that a full disk leaves every old file in place. */
gboolean hop_outputs_finish(const GPtrArray *outputs, GError **error);
gboolean hop_outputs_commit(const GPtrArray *outputs, GError **error);

gboolean hop_file_write(const char *path, gconstpointer data, gsize length, GError **error);
gboolean hop_make_folder(const char *folder, GError **error); /* and those above it */
