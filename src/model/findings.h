/* What a check of a level found, as plain data: play/ works it out, and render/ draws it. */
#pragma once

#include "model/geometry.h"

typedef enum {
    HOP_PROBLEM_UNPLAYABLE,
    HOP_PROBLEM_NO_START,
    HOP_PROBLEM_NO_GOAL,
    HOP_PROBLEM_START_IN_WALL,
    HOP_PROBLEM_GAP,
    HOP_PROBLEM_TRAP,
    HOP_PROBLEM_UNREACHABLE_KEY,
    HOP_PROBLEM_UNREACHABLE_CHECKPOINT,
    HOP_PROBLEM_UNREACHABLE_COIN,
    HOP_PROBLEM_MISSING_ART,
    HOP_PROBLEM_TILE_OUTSIDE_SHEET,
    HOP_PROBLEM_BROKEN_LINK,
    HOP_PROBLEM_BROKEN_EXIT,
    HOP_PROBLEM_OBJECT_OUTSIDE_MAP,
    HOP_N_PROBLEM_KINDS,
} HopProblemKind;

typedef struct {
    HopProblemKind kind;
    char *message;
    gboolean has_place;
    HopArea place;           /* in map pixels */
    int layer_id, object_id; /* or 0 */
} HopProblem;

typedef enum { HOP_ZONE_OUT_OF_REACH, HOP_ZONE_REACHED, HOP_ZONE_TRAP } HopZone;

typedef struct {
    GArray *problems; /* of HopProblem */

    /* The body's centre at each tick, as HopPoint: on the way to the goal, or else to where it
     * comes closest. Then `gap_end` is the place that it cannot get on to. */
    GArray *trail;
    gboolean has_gap;
    HopPoint gap_end;

    /* A HopZone for each square of a grid, row by row; NULL until the reach is known. */
    guint8 *zones;
    int columns, rows;
    HopArea first_square;
} HopFindings;
