/* All that a map can be written as: the formats that Tilehop also reads, and those that it only
 * exports to, which may need the renderer. Write one with hop_save_map(). */
#pragma once

#include "formats/format.h"

extern const HopFormat hop_lua_format, hop_pytmx_format;
extern const HopFormat hop_png_format;

/* Of HopFormat, each with a `write`. */
GPtrArray *hop_export_list_formats(void);

/* By its name or, if that is NULL, by the extension of `path`. NULL if there is none. */
const HopFormat *hop_export_find_format(const char *name, const char *path);
