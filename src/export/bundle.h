/* The files that exports put in one folder. A list in that folder names them, so that the next
 * export can tell its own files from the user's, and levels can share art. Nothing takes its place
 * before a commit, so a failure or a cancel leaves the folder as it was. Names count from the
 * folder. */
#pragma once

#include "model/file.h"

#define HOP_BUNDLE_LIST ".tilehop-export"

typedef struct {
    char *folder;
    GHashTable *keys;    /* by the name of each file that is the exports' own: what it stands for */
    GHashTable *written; /* the names that this run has dealt with */
    GPtrArray *outputs;
} HopBundle;

HopBundle *hop_bundle_new(const char *folder);
void hop_bundle_free(HopBundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopBundle, hop_bundle_free)

char *hop_bundle_dup_path(const HopBundle *bundle, const char *name);

/* A name for the art that `key` describes: the one that it had before, or the first that is free.
 */
char *hop_bundle_name_art(HopBundle *bundle, const char *stem, const char *extension,
                          const char *key);

/* For a file or a folder whose name an export makes up, rather than the user. A link there could
 * lead anywhere. */
gboolean hop_export_check_no_link(const char *path, GError **error);

/* Makes a name the exports' own, and its folder. Fails if someone else's file has it. */
gboolean hop_bundle_claim(HopBundle *bundle, const char *name, GError **error);
/* These claim too. The output is the bundle's. A file that has these bytes is left alone. */
HopOutput *hop_bundle_open(HopBundle *bundle, const char *name, GError **error);
gboolean hop_bundle_put(HopBundle *bundle, const char *name, GBytes *bytes, GError **error);

/* A file for the user to build on: it is written only where there is none. */
gboolean hop_bundle_offer(HopBundle *bundle, const char *name, GBytes *bytes, GError **error);

gboolean hop_bundle_commit(HopBundle *bundle, GError **error);
