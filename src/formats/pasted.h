/* Text from the clipboard as a map: a piece that Tilehop copied, or a grid from a text editor. */
#pragma once

#include "model/map.h"

HopMap *hop_load_text(const char *text, GError **error);
