/* Merges two versions of a map that come from one, by cell, object, field and property.
 *
 * The result always opens. Where both sides changed one thing it has ours, and keeps theirs as a
 * conflict (see conflicts.h). What one side removed and the other changed stays, as a conflict too.
 * So do places in the stack that cannot both be had. */
#pragma once

#include "model/map.h"

/* Has the project and the origin of `ours`. */
HopMap *hop_merge_maps(const HopMap *base, const HopMap *ours, const HopMap *theirs);
