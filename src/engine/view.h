/* Where the game's camera looks. While it keeps pace with the body, the two are a whole number of
 * pixels apart, so that however they are rounded the hero stands still on the screen. */
#pragma once

#include "body.h"
#include "camera.h"

typedef struct {
    HopVec position; /* of the top left corner; the size is HopWorld.view */
    HopFixed lead;   /* how far it looks ahead of the body */
} HopView;

/* Settled on a body. */
HopView hop_view_make(const HopWorld *world, const HopBody *body);
/* One tick behind a body that has just moved this far across. */
void hop_view_follow(const HopWorld *world, HopView *view, const HopBody *body, HopFixed moved);
/* One tick without a body: by the keys, or towards something. */
void hop_view_scroll(const HopWorld *world, HopView *view, HopButtons input);
void hop_view_ease_to(const HopWorld *world, HopView *view, HopBox box);
