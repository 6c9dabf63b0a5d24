/* Cuts an image into tiles, showing the cut while it is set. For a plain grid of characters, a
 * click on a tile gives it to the next symbol. */
#pragma once

#include "app/window.h"

#define HOP_TYPE_ATLAS_DIALOG hop_atlas_dialog_get_type()
G_DECLARE_FINAL_TYPE(HopAtlasDialog, hop_atlas_dialog, HOP, ATLAS_DIALOG, AdwWindow)

/* The result takes the place of the current level's tileset at `replaces`, or for -1 is added. */
void hop_atlas_dialog_show(HopWindow *window, const HopImage *image, int replaces);
