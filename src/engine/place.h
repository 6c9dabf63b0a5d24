/* Finding room for a body: at the start, under the pointer, or after a wall was painted over it. */
#pragma once

#include "near.h"

/* The body, centred on the floor of a box; or of the cell that a box without a size is in. */
HopBox hop_place_body(const HopWorld *world, HopBox where);
/* Whether a box is inside a wall, or beyond the map's. */
bool hop_place_is_blocked(const HopScene *scene, HopBox box);
/* The nearest place, within so many cells, where the box is not blocked; else the box as it is. */
HopBox hop_place_free(const HopScene *scene, HopBox box, int cells);
/* Lowers a box onto a floor, if there is one within the distance. */
bool hop_place_drop(const HopScene *scene, HopBox *box, HopFixed distance);

/* How far a body is moved to get it out of a wall. */
#define HOP_PLACE_BODY_CELLS 32

/* For building a world: at the first start, or else in the leftmost place where a body can stand.
 */
HopVec hop_place_start(const HopWorld *world);
