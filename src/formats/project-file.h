/* Finding, reading and writing tilehop.project. Several tabs and people share one, so a save
 * applies what changed to the file as it is then, setting by setting, rule by rule. */
#pragma once

#include "formats/format.h"

/* The project file that governs a folder: its own, or the nearest above. NULL if there is none. */
char *hop_find_project(const char *folder);

/* That project; an empty one, whose path is "", if there is none. */
HopProject *hop_load_project(const char *folder, GPtrArray *notes, GError **error);

/* Writes what differs from `before` to the project's file. One that has no file yet goes to the
 * file that governs `folder`, or to a new one there. */
gboolean hop_save_project(const HopProject *project, const HopProject *before, const char *folder,
                          GError **error);
HopOutput *hop_prepare_project(const HopProject *project, const HopProject *before,
                               const char *folder, GError **error); /* the same, to be committed */

/* The map as a save writes it into a folder that its project may not govern: what that project says
 * of it, and the folder's would not, becomes the map's own properties. */
HopMap *hop_map_dup_for_folder(const HopMap *map, const char *folder, const HopSave *save);
