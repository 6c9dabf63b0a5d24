/* What lies within a box at one moment: cells and things alike, as a flat list of pieces. A step
 * gathers once, and all its sweeps and tests then run over the few pieces found. The overlays and
 * the route search look at a world through the same list. */
#pragma once

#include "history.h"
#include "world.h"

/* A world at one moment of a run. */
typedef struct {
    const HopWorld *world;
    HopHistory *history; /* with NULL, only what never moves is found */
    uint32_t tick;
    uint32_t keys; /* doors that these open are not found, nor is what is taken */
    HopTaken taken;
} HopScene;

typedef struct {
    HopShape shape;
    HopItem item;
    const HopTraits *traits;
    int actor;    /* in HopWorld.actors, or -1 for a cell */
    HopRole role; /* a cannon's shot is a hazard */
} HopPiece;

/* Points into itself, so it cannot be copied. */
typedef struct {
    HopPiece *pieces;
    int n_pieces, room;
    HopRoles roles; /* of the pieces */
    bool outlines;  /* some piece is not a box */
    HopBox limits;  /* the walls around the map */
    HopFixed slope; /* the steepest that counts as a floor */
    HopPiece few[40];
} HopNear;

/* Finds the pieces of these roles whose boxes overlap `box`. Clear the list afterwards. */
void hop_near_find(HopNear *near, const HopScene *scene, HopBox box, HopRoles roles);
void hop_near_clear(HopNear *near);

bool hop_piece_overlaps(const HopPiece *piece, HopBox box);
/* The first piece of these roles that overlaps the box, or NULL. */
const HopPiece *hop_near_first(const HopNear *near, HopBox box, HopRoles roles);
/* The same for a single question. `piece` may be NULL. */
bool hop_scene_first(const HopScene *scene, HopBox box, HopRoles roles, HopPiece *piece);
