/* A drop-down of the level's tilesets, which shows and sets the editor's current one. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_TILESET_CHOOSER hop_tileset_chooser_get_type()
G_DECLARE_FINAL_TYPE(HopTilesetChooser, hop_tileset_chooser, HOP, TILESET_CHOOSER, HopPanel)

void hop_editor_show_tileset(HopEditor *editor, int index);
/* Also takes its first tile in hand, as for art that has just come in. Ignores -1. */
void hop_editor_take_up_tileset(HopEditor *editor, int index);
void hop_editor_take_up_tile(HopEditor *editor, HopCell cell); /* ignores 0 */
