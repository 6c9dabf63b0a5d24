/* All levels of a file that has several, as a folder of maps and Tiled's .world files, which say
 * where each lies. A level carries its place as properties, so any format keeps it. */
#pragma once

#include "formats/format.h"

void hop_map_set_place(HopMap *map, const char *world, int x, int y, int depth);

/* Saves one level, which it may change first. */
typedef gboolean (*HopSaveLevelFunc)(HopMap *map, const char *path, gpointer data, GError **error);

/* Names the maps after the levels, with this extension. With `tileset_extension`, the sheets of an
 * LDtk project become files that the maps share. It replaces the files that an earlier run listed
 * in its worlds, and no other. */
gboolean hop_world_convert(const char *path, const char *folder, const char *extension,
                           const char *tileset_extension, HopSaveLevelFunc write, gpointer data,
                           GPtrArray *notes, GError **error);
