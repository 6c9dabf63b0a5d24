/* Reading a terrain's colours back from the tiles in and around one chunk. */
#pragma once

#include "edit/plane.h"
#include "edit/terrain-rules.h"

typedef struct {
    HopCell marks[HOP_PLANE_CELLS];
    HopPlane colors; /* of each cell, or of its top left corner */
} HopShown;

void hop_shown_read(HopShown *shown, HopTerrainRules *rules, const HopCompass *compass,
                    const HopCells *cells, int column, int row);
/* One of every tile's four marks. */
void hop_shown_take_marks(HopPlane *plane, const HopShown *shown, int number);
