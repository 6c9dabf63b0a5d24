/* Plain grids: a character or a number for each cell, in a file that the designer's game reads.
 *
 * The file stays the document. It is saved back as it came, and what it cannot say (colours, art,
 * roles, play settings) is kept in a legend. model/symbols.h adds symbols and gives them art.
 */
#pragma once

#include "formats/format.h"
#include "model/symbols.h"

/* Both read any grid; which one a file counts as goes by its extension. */
extern const HopFormat hop_text_format, hop_csv_format;

/* Whether the map was read from a plain grid. Its symbols are then its first tileset. */
gboolean hop_map_is_grid(const HopMap *map);

/* What the eraser writes: the user's choice, else the file's background. 0 for any other map. */
HopCell hop_grid_get_eraser(const HopMap *map);
void hop_grid_set_eraser(HopMap *map, HopCell cell);

/* The lines of its file that a grid's first and last rows were on. */
void hop_grid_get_lines(const HopMap *map, int *first, int *last);

/* The name of the last part of a file whose blocks of rows might also be one level. */
#define HOP_GRID_WHOLE N_("All rows as one level")

/* Writes any map as rows of characters, and beside them a legend that gives them their art and
 * roles again. The notes list what is left out. */
gboolean hop_grid_export(const HopMap *map, const char *path, GPtrArray *notes, GError **error);
