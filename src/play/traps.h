/* Traps: places that the player can get into, and from which there is neither a win nor a death. */
#pragma once

#include "play/problems.h"
#include "play/search.h"

/* For a search that kept its edges and ran out of states. Turns the visited squares in which a
 * trapped body can be into HOP_ZONE_TRAP, and says whether there are any. */
gboolean hop_traps_mark(HopSearch *search);

/* One problem for each connected patch of those squares. */
void hop_traps_list(const HopChart *chart, const guint8 *zones, GArray *problems);
