/* Openings that are exactly as large as the body. It passes one only when it is in line to the last
 * fraction of a pixel, which some odd run of inputs may bring about and no search would find. */
#pragma once

#include "play/search.h"

/* For a search that has run out of states: whether it passed by such an opening, and a slightly
 * smaller body may get to the goal. */
gboolean hop_search_may_squeeze(const HopSearch *search);
