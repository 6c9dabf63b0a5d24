/* The list that tells a game which levels it has, where it starts and how its hero moves. */
#pragma once

#include "export/engines.h"

/* A level's file, from the folder of the export. */
char *hop_export_dup_level_file(const HopFormat *format, const char *name);

/* `movement` is hop_map_dup_movement() of the level to begin with, or NULL. After one level,
 * `with_earlier` keeps those that earlier exports left. */
gboolean hop_export_write_list(HopBundle *bundle, const HopFormat *format,
                               const HopProperty *movement, const char *start_file,
                               gboolean with_earlier, GError **error);
