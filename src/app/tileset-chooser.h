/* A drop-down of the level's tilesets, which shows and sets the editor's current one. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_TILESET_CHOOSER hop_tileset_chooser_get_type()
G_DECLARE_FINAL_TYPE(HopTilesetChooser, hop_tileset_chooser, HOP, TILESET_CHOOSER, HopPanel)
