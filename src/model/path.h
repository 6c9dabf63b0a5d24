/* Paths. In memory they are absolute, so a map can be saved in any folder; in files they are
 * relative. Two kinds are the same in both: URLs, which are kept and never fetched, and
 * "builtin:NAME", which is art compiled into the program. */
#pragma once

#include <glib.h>

#define HOP_BUILTIN "builtin:"

gboolean hop_path_is_builtin(const char *path);
char *hop_path_absolute(const char *path); /* of a name that the user typed */
char *hop_path_dup_folder(const char *path);

/* An empty path stays empty in both directions. */
char *hop_path_resolve(const char *folder, const char *path);
char *hop_path_relative(const char *folder, const char *path);

char *hop_path_dup_stem(const char *path);            /* the file's name without its extension */
const char *hop_path_get_extension(const char *path); /* without the dot; "" if there is none */

/* Whether its extension, in any case, is one of a list that NULL ends. The list may be NULL. */
gboolean hop_path_has_extension(const char *path, const char *const *extensions);

/* Any text as a name for a file, of letters, digits, - and _. */
char *hop_path_dup_safe_name(const char *text);
