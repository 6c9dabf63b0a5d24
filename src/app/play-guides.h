/* What play tells the editor, drawn over the level while it is edited: the last run's trail, the
 * arcs of cannons, where a jump from the pointer reaches, and what the game's camera would see. */
#pragma once

#include "app/player.h"

void hop_play_guides_connect(HopPlayer *player);
