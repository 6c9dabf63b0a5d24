/* The problems that show without playing. */
#pragma once

#include "play/problems.h"
#include "play/stage.h"

/* Missing art, tiles outside their sheets, broken links and objects outside the map. `sound` may be
 * NULL, or an earlier version in which all cells had tiles: what has not changed is not read again.
 * Returns whether that is so of this one. */
gboolean hop_lint_map(const HopMap *map, const HopMap *sound, GArray *problems);

/* The start and the goal. */
void hop_lint_stage(const HopStage *stage, GArray *problems);
