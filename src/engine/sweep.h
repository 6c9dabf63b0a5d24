/* Moves a box along one axis until it meets something. The whole way is tested, so nothing is
 * tunnelled through at any speed; and what only touches the box's side does not stop it, so it
 * never catches on a seam. A piece that the box is already inside lets it out. */
#pragma once

#include "near.h"

/* What bears a box that moves down, beside walls. */
typedef enum {
    HOP_FLOORS_NONE,
    HOP_FLOORS_SLOPES, /* only the sloping edges of one-way shapes */
    HOP_FLOORS_FIXED,  /* all one-way shapes and the tops of ladders */
    HOP_FLOORS_ALL,    /* and platforms */
} HopFloors;

typedef struct {
    HopFixed moved;
    bool stopped;
    uint8_t role; /* of what stopped it; HOP_ROLE_NONE for the map's edge */
    int8_t slide; /* the way down, if that is too steep to stand on */
} HopHit;

HopHit hop_sweep_x(const HopNear *near, HopBox *box, HopFixed distance);
HopHit hop_sweep_y(const HopNear *near, HopBox *box, HopFixed distance, HopFloors floors);

/* Walks over slopes and steps: lifts the box, moves it across, and lowers it by as much and `drop`
 * more. `floor` tells how that ended. */
HopHit hop_sweep_over(const HopNear *near, HopBox *box, HopFixed distance, HopFixed lift,
                      HopFixed drop, HopFloors floors, HopHit *floor);
