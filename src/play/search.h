/* One search through the states of a body, over the engine's own step.
 *
 * It holds each input for a few ticks and merges states that are alike (grain.h), taking first
 * those that are near the goal and unlike any seen before. Merging would lose the jumps that only
 * just succeed, so those from the very edge of each ledge are flown whole; and when no state is
 * left, what was narrowly missed is tried again tick by tick (nudge.c). */
#pragma once

#include "play/effort.h"
#include "play/frontier.h"
#include "play/grain.h"

#define HOP_NO_NODE G_MAXUINT32

typedef struct {
    HopBody body;
    guint32 parent; /* from which `input` was held, until this body's tick */
    guint16 fuss;   /* the changes of input so far; a route with few is a natural one */
    HopButtons input;
    bool queued : 1;  /* else it is only a link in the way to others */
    bool ends : 1;    /* in a win or a death, with some input */
    bool outdone : 1; /* by a later one that is alike, and has more merit */
} HopSearchNode;

typedef struct {
    guint32 from, to;
} HopSearchEdge;

typedef enum {
    HOP_SEARCH_WON,
    HOP_SEARCH_EXHAUSTED,
    HOP_SEARCH_PAUSED,  /* it has taken the steps that it was given */
    HOP_SEARCH_STOPPED, /* out of time or memory, or cancelled */
} HopSearchResult;

typedef struct {
    HopWorld world; /* the real one, or the generous view of it */
    HopChart *chart;
    const HopEffort *effort;
    HopGrain grain;
    HopHistory history;
    HopFrontier frontier;
    HopSearchNode *nodes;
    guint32 n_nodes, room;
    guint64 steps, nudge_steps; /* in all, and those of them that were spent on near misses */
    guint32 winner;             /* the first node that won */

    /* These may be set before it runs. */
    gboolean goes_on; /* after a win, to find all that can be reached */
    GArray *edges;    /* of HopSearchEdge: moves into a state that was merged with another */

    /* Kept where the tick makes no difference. */
    guint8 *visited;     /* by square of the chart */
    GHashTable *touched; /* the HopItem of each coin, key and checkpoint */
    HopTaken coins;      /* the same coins, so that no body meets one again */
    GHashTable *mourned; /* the sets of keys with which a body has died */
    GHashTable *nudged;  /* the near misses that were tried again */

    gboolean is_nudging;
    const guint32 *distances;
    guint32 distances_keys;
} HopSearch;

HopSearch *hop_search_new(HopChart *chart, gboolean generous, HopFineness fineness,
                          const HopEffort *effort);
void hop_search_free(HopSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopSearch, hop_search_free)

/* Goes on until it has taken so many steps in all. */
HopSearchResult hop_search_run(HopSearch *search, guint64 steps);
/* Keys are kept after a death. Starts again with each set that a body has died with, and says
 * whether there was any. What is found from then on is no route for one life. */
gboolean hop_search_revive(HopSearch *search);
/* The keys for each tick from the start to a node. */
GByteArray *hop_search_dup_inputs(const HopSearch *search, guint32 index);

/* For nudge.c. */
HopEvents hop_search_step(HopSearch *search, HopBody *body, HopButtons input);
/* The same with a watch on ledges, for a body that has held the input since the node. */
HopEvents hop_search_walk(HopSearch *search, guint32 from, HopBody *body, HopButtons input);
guint32 hop_search_link(HopSearch *search, guint32 parent, HopButtons input, const HopBody *body);
void hop_search_queue(HopSearch *search, guint32 index, float penalty);
/* Whether it got anywhere new. */
gboolean hop_search_nudge(HopSearch *search);
