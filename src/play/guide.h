/* Arcs to draw while editing, flown by the engine against the real level. Each is a GArray of
 * HopVec in map pixels, a point for each tick. */
#pragma once

#include "engine/cannon.h"
#include "play/stage.h"

typedef struct {
    GArray *points; /* of the middle of the feet */
    gboolean running;
    enum { HOP_ARC_LANDS, HOP_ARC_DIES, HOP_ARC_GOES_ON } end;
} HopJumpArc;

/* A standing and a running jump to each side, as HopJumpArc, from the floor at or below a point
 * (or from the top of the ground that it is in). None if there is no floor near, or no jumping. */
GArray *hop_guide_jumps(const HopStage *stage, HopVec point);

/* The centre of a shot, from the muzzle until it lands or leaves. For a cannon as it was placed,
 * pass its own angle and speed. */
GArray *hop_guide_shot(const HopStage *stage, const HopThing *cannon, HopFixed angle,
                       HopFixed speed);

/* What the game's camera shows of a body at a point, or for NULL at the start. */
HopBox hop_guide_view(const HopStage *stage, const HopVec *point);
