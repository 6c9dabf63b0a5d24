/* Whether a world can be finished in one life. A route is only ever reported after it has won in an
 * ordinary game, and its absence only after a search in which all that moves can only help. */
#pragma once

#include "play/search.h"

typedef enum {
    HOP_VERDICT_FINISHABLE,
    HOP_VERDICT_NO_ROUTE,
    HOP_VERDICT_GAVE_UP,
    HOP_VERDICT_NO_GOAL,
} HopVerdict;

/* Why it gave up. */
typedef enum {
    HOP_DOUBT_SIZE,   /* there were too many states for the time or the memory */
    HOP_DOUBT_TIMING, /* there is a way if all that moves helps, but no real one was found */
    HOP_DOUBT_DEATH,  /* there may be a way by dying with a key */
    HOP_DOUBT_FIT,    /* or through an opening of exactly the body's size */
} HopDoubt;

/* Starts zeroed. */
typedef struct {
    HopVerdict verdict;
    HopDoubt doubt;
    GByteArray *inputs; /* that win, in their last tick */
    HopSearch *proof;   /* the search that ran out of states, if one did */
} HopRoute;

void hop_route_clear(HopRoute *route);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopRoute, hop_route_clear)

/* The chart's world has a goal. */
HopRoute hop_route_find(HopChart *chart, const HopEffort *effort);

/* Plays inputs in an ordinary game. If they win, returns those up to the win. `trail`, which may be
 * NULL, gets a HopPoint for the body's centre at the start and after each tick. */
GByteArray *hop_route_replay(const HopWorld *world, const GByteArray *inputs, GArray *trail);
