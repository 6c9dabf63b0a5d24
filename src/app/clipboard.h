/* Pieces of level on the clipboard. Other programs get a piece as text, which for a large one takes
 * a while to write, so that is done on a thread and only when one asks. */
#pragma once

#include "model/map.h"

#include <gtk/gtk.h>

void hop_clipboard_set_piece(GdkClipboard *clipboard, const HopMap *piece);
/* NULL unless the clipboard still holds a piece that this program put there. */
HopMap *hop_clipboard_dup_piece(GdkClipboard *clipboard);
