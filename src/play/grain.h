/* The resolution of a route search: how long it holds an input, which inputs it tries, and which
 * states it takes for the same. All of it follows from the level's own body and speeds. */
#pragma once

#include "engine/body.h"
#include "play/chart.h"

/* Each is twice as fine as the one before. Nothing is denied on the strength of the first. */
typedef enum { HOP_GRAIN_ROUGH, HOP_GRAIN_USUAL, HOP_GRAIN_FINE, HOP_GRAIN_FINEST } HopFineness;

typedef struct {
    const HopWorld *world;
    const HopChart *chart;
    HopFineness fineness;
    int ticks;          /* for which an input is held */
    HopFixed unit;      /* a cell, unless the body is far from that size */
    HopFixed top;       /* the speed of a run */
    double per_place;   /* classes to one HopFixed of position, */
    HopPoint per_speed; /* and of speed */
} HopGrain;

/* What a state is filed under. */
typedef struct {
    guint64 moment; /* states that share it are merged */
    guint64 state;  /* the same at any time; equal to `moment` where nothing moves */
    guint64 crowd;  /* shared by those that are only roughly alike */
    gint32 merit;   /* yet one that has more of this is kept too: it is faster, or rises higher */
    gboolean waits; /* it stands still near a platform, whose place is then part of all three */
} HopLikeness;

#define HOP_MAX_CHOICES 40

HopGrain hop_grain_make(const HopWorld *world, const HopChart *chart, HopFineness fineness);
HopLikeness hop_grain_classify(const HopGrain *grain, const HopBody *body);
/* Whether a body seen from above has just come into line with the grid. It may fit an opening. */
gboolean hop_grain_lines_up(const HopGrain *grain, HopVec before, const HopBody *body);
/* The inputs that can make a difference to this body, and how many there are. The first three
 * are right, left and neither. */
int hop_grain_list_choices(const HopGrain *grain, const HopBody *body,
                           HopButtons choices[HOP_MAX_CHOICES]);
