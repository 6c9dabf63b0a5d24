/* What the painting tools paint with: a stamp or a terrain. */
#pragma once

#include "edit/editor.h"
#include "edit/piece.h"

/* Each takes up a tool that can use it, unless the one in hand can. A stamp of objects alone, or
 * a single tile on an object layer, is for HOP_TOOL_TILE_OBJECT. The editor takes its own
 * reference. */
void hop_editor_set_stamp(HopEditor *editor, const HopMap *piece);
void hop_editor_set_terrain(HopEditor *editor, HopTerrain terrain);

/* Whether the stamp has this tile of the map, for the palette to mark. */
gboolean hop_editor_stamp_has(const HopEditor *editor, HopCell cell);
GArray *hop_editor_list_stamp_tiles(const HopEditor *editor,
                                    int index); /* their ids in a tileset */

/* Slots count from 0. Storing and saving take the selection if there is one, or else the stamp. */
void hop_editor_store_stamp(HopEditor *editor, int slot);
void hop_editor_recall_stamp(HopEditor *editor, int slot);

/* The library in map->project->stamps. Saving replaces a stamp of the same name. */
void hop_editor_save_stamp(HopEditor *editor, const char *name);
void hop_editor_remove_saved_stamp(HopEditor *editor, guint index);
