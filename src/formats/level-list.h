/* The levels in a folder, found by their names so that none has to be read. */
#pragma once

#include <glib.h>

/* The files that may be maps in a folder, and with `deep` in those below it, in the order of their
 * names. Those that only their content could tell from other files (.json, .txt, .csv) are listed
 * only if that is `also`, which may be NULL. */
GStrv hop_list_levels(const char *folder, gboolean deep, const char *also);
