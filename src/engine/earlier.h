/* What a world can take over from an earlier version of its level. Walking an enemy's beat is by
 * far the dearest part of building a world, and an edit changes only the beats that are near it. */
#pragma once

#include "world.h"

typedef struct {
    const HopWorld *world; /* NULL if nothing can be taken over */
    int *twins;            /* by thing: the same thing's number in the earlier world, or -1 */
    HopIndex changes;      /* where the floors and walls differ */
    HopPool *pool;
} HopEarlier;

/* `world` has to have its tiles and its things, but need not have their patrols. */
HopEarlier hop_earlier_make(const HopWorld *world, const HopWorld *before);
void hop_earlier_clear(HopEarlier *earlier);

/* The beat that the thing of this number had, if it still holds; else one of no points. */
HopOutline hop_earlier_get_patrol(const HopEarlier *earlier, int number);
