/* Something that moves in a game, as plain data: play/ works it out, and render/ draws it. */
#pragma once

#include "engine/role.h"
#include "model/geometry.h"

typedef struct {
    HopRole role;
    /* Its tile, with flips. With 0 it has no art, and needs a stand-in for its role. */
    HopCell cell;
    HopBox box;
    HopFixed angle;            /* clockwise, about the box's centre */
    const HopOutline *outline; /* of one without art that is no box; from the box's corner */
    gboolean is_shot;          /* a cannon's; then it has no tile */
    gboolean is_used;          /* lit, sprung, hit or defeated */
} HopFigure;
