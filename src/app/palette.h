/* What there is to paint with: tiles, terrain, things and saved stamps, a page each. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_PALETTE hop_palette_get_type()
G_DECLARE_FINAL_TYPE(HopPalette, hop_palette, HOP, PALETTE, HopPanel)
