/* The two halves of a C header: plain arrays for any game, and the level for Tilehop's engine. */
#pragma once

#include "export/engines.h"
#include "play/stage.h"

/* Appends the level as a HopLevel called PREFIX_level. */
void hop_header_write_stage(HopOutput *output, const char *prefix, const HopStage *stage);
