/* Art that has changed or moved on disk. A change is no edit, so it makes no step and leaves the
 * level unmodified; moving is one, since the level has to name the new file.
 *
 * `by_place` says that the level's file names a sheet's tiles by column and row, as Tilehop's own
 * does, so they keep their art when the sheet is resized. Tiled's files name them by number: then
 * the sheet gets `former_columns`, and it is for the user to say whether they should follow. */
#pragma once

#include "edit/editor.h"

/* The editor takes its own reference to what was read. The user's unsaved changes to a tileset are
 * kept. */
void hop_editor_reload_image(HopEditor *editor, const HopImage *image, gboolean by_place);
void hop_editor_reload_tileset(HopEditor *editor, const HopTileset *tileset, gboolean by_place);
void hop_editor_reload_template(HopEditor *editor, const HopTemplate *base);

/* `found` goes from the paths that the level names to the HopImage or HopTileset for each. */
void hop_editor_locate_art(HopEditor *editor, GHashTable *found, gboolean by_place);

/* Puts a tileset in the place of a missing one, whose strays come back. */
void hop_map_restore_tileset(HopMap *map, int index, const HopTileset *tileset);

/* For a tileset that has `former_columns`. FALSE if that changes nothing. */
gboolean hop_editor_keep_art_in_place(HopEditor *editor, int index, gboolean by_place);
