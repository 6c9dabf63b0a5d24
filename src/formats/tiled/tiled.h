/* Tiled's formats: TMX, TSX and TX, and the same in JSON, from the oldest to 1.12. */
#pragma once

#include "formats/format.h"

extern const HopFormat hop_tmx_format, hop_tmj_format;

/* The classes and enums of the nearest .tiled-project, as HopCustomType. A damaged one is a note.
 */
HopList *hop_tiled_load_types(const char *folder, GPtrArray *notes);

/* Each reads either syntax. */
HopMap *hop_tiled_read_map(const HopInput *input, GError **error);
HopTileset *hop_tiled_read_tileset(const HopInput *input, GError **error);
HopTemplate *hop_tiled_read_template(const HopInput *input, GError **error);

gboolean hop_tiled_write_template(const HopTemplate *base, HopOutput *output, gboolean as_json,
                                  GError **error);
