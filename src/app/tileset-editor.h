/* A window for all that the palette's tileset says of its tiles: role and probability under the
 * sheet, and a page each for collision, animation and terrain. Its changes are the level's own
 * steps. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_TILESET_EDITOR hop_tileset_editor_get_type()
G_DECLARE_FINAL_TYPE(HopTilesetEditor, hop_tileset_editor, HOP, TILESET_EDITOR, HopPanel)

void hop_tileset_editor_install(HopWindow *window);
