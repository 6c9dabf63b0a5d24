/* A CSV file for each tile layer, named and numbered as Tiled's export does it: a cell is its
 * tile's id within its tileset, under the flags and read as signed, or -1. */
#pragma once

#include "export/bundle.h"
#include "model/map.h"

/* One layer goes to `path`, and each of several to PATH_Group_Layer.csv. Each is claimed from the
 * bundle, if there is one. */
gboolean hop_layer_csv_write(const HopMap *map, const char *path, HopBundle *bundle,
                             GPtrArray *notes, GError **error);
