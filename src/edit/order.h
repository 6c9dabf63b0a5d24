/* The order of a list of layers or of objects, for merging. An item's home is the id of the layer
 * that lists it, or 0 for the map. */
#pragma once

#include "model/map.h"

/* `ours`, in the order in which each pair of items is as the side that swapped it has it. If no
 * order can be that, as it is, and `has_conflict` is set. */
HopList *hop_order_merge(const HopList *base, const HopList *ours, const HopList *theirs,
                         gboolean *has_conflict);

const HopList *hop_order_get_items(const HopMap *map, int home);
char *hop_order_dup_ids(const HopList *items); /* with spaces between them */

/* Brings the items with those ids home, in that order. Others that are there keep their places. */
void hop_order_impose(HopMap *map, int home, const char *ids);
