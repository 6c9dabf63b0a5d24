/* Lettering: text objects, and the symbols of a plain grid. Safe on any thread. */
#pragma once

#include "model/geometry.h"
#include "render/art.h"

/* In a box from (0, 0), and cut off at its edges. */
void hop_draw_text(cairo_t *cr, const HopText *text, double width, double height, double opacity);

/* Centred, in black or white, whichever stands out from the ground. */
void hop_draw_symbol(cairo_t *cr, const char *symbol, HopArea box, HopColor ground);
