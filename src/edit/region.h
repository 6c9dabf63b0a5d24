/* What lies under a mask: the current layer's cells or, with `all_layers`, the cells and objects of
 * every open layer. All but copying go between begin and commit. */
#pragma once

#include "edit/editor.h"
#include "edit/transform.h"

HopMap *hop_region_copy(const HopEditor *editor, const HopCells *mask); /* as a piece */

/* These act on the selection, which goes along. */
void hop_region_clear(HopEditor *editor, const HopIds *layers);
void hop_region_move(HopEditor *editor, const HopIds *layers, HopCoord from, HopCoord to,
                     gboolean copies);
void hop_region_turn(HopEditor *editor, const HopIds *layers, HopTurn turn);
