/* Where the player can get to, and what follows from that: prizes that are out of reach, traps, and
 * where the way ends if there is no route. All that moves is taken to help, so what is reported as
 * out of reach is so at any timing. */
#pragma once

#include "play/problems.h"
#include "play/route.h"

/* Adds to the findings. It may carry on with the route's proof. Unless `for_picture` is set, it
 * stops as soon as it is plain that there are no problems, and then leaves the zones out.
 * Returns FALSE if the level is too large, or the time too short. */
gboolean hop_reach_survey(HopChart *chart, HopRoute *route, gboolean for_picture,
                          const HopEffort *effort, HopFindings *findings);
