/* Tilehop's own formats: .level, .tileset and tilehop.project. docs/formats/level.md specifies
 * them. */
#pragma once

#include "formats/format.h"

extern const HopFormat hop_level_format;

/* A map as the text of a level with absolute paths, for the clipboard. */
char *hop_level_to_string(const HopMap *map);
HopMap *hop_level_from_string(const char *text, GPtrArray *notes, GError **error);

HopProject *hop_level_read_project(const HopInput *input, GError **error);
void hop_level_write_project(const HopProject *project, HopOutput *output);
