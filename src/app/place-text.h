/* Words for what the pointer, or the cell cursor, is on. */
#pragma once

#include "edit/editor.h"

/* Such as “12, 7 · meadow 4 · Solid”. Both give NULL while it is off the canvas. */
char *hop_editor_dup_place(HopEditor *editor);
/* Also what the eye would take in: an empty cell, an object, a selection, a drag. */
char *hop_editor_dup_spoken_place(HopEditor *editor);

/* Such as “meadow 4 · Solid”. With a layer, the role is the one that it has there. */
char *hop_map_dup_tile_text(const HopMap *map, const HopLayer *layer, HopCell cell);
