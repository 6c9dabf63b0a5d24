/* What runs share and never change: which items were taken when, and where balls have bounced.
 * A state holds only a number that stands for its set of taken items, so it stays small however
 * many coins there are, and any earlier state (a keyframe, a branch of a search) keeps its own set.
 * A history belongs to one thread. */
#pragma once

#include "level.h"

/* A set of items. 0 is the empty one. */
typedef uint32_t HopTaken;

typedef struct {
    HopVec position, velocity;
} HopBall;

/* A bouncing ball every few ticks from `first_tick`, and where it was last asked for. */
typedef struct {
    HopBall *keyframes, last;
    uint32_t n_keyframes, first_tick, last_tick;
} HopBallTrack;

/* Starts zeroed. */
typedef struct {
    bool ignore_coins; /* for a search, in which they make no difference */
    struct HopTakenNode *nodes;
    uint32_t n_nodes;
    HopBallTrack *tracks;
    int n_tracks;
} HopHistory;

void hop_history_clear(HopHistory *history);
size_t hop_history_get_bytes(const HopHistory *history); /* that its sets take */

/* The set that also holds `item`, which the given one does not. */
HopTaken hop_history_take(HopHistory *history, HopTaken taken, HopItem item, uint32_t tick);
/* The tick at which an item was taken, or 0 if it is still there. */
uint32_t hop_history_taken_at(const HopHistory *history, HopTaken taken, HopItem item);

/* Forgets the balls, and leaves room for so many. */
void hop_history_reset_tracks(HopHistory *history, int n_tracks);
