/* Tilehop's own formats: .level, .tileset and tilehop.project. docs/formats/level.md specifies
 * them. */
#pragma once

#include "formats/format.h"

extern const HopFormat hop_level_format;

/* A map as the text of a level with absolute paths, for the clipboard. */
char *hop_level_to_string(const HopMap *map);
HopMap *hop_level_from_string(const char *text, GPtrArray *notes, GError **error);

/* A damaged project must not lock its maps away, so where there are notes to say so it reads as an
 * empty one. Without them, as when a save reads what it is about to change, it is an error. */
HopProject *hop_level_read_project(const HopInput *input, GError **error);
void hop_level_write_project(const HopProject *project, HopOutput *output);
