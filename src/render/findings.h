/* Draws what a check found, over a map. Each thing has a shape of its own, so nothing depends on
 * telling colours apart: what is out of reach is dimmed, a trap is hatched, a lost prize is crossed
 * out, the route is a line with arrows, and the gap is dashed. */
#pragma once

#include "model/findings.h"

#include <cairo.h>

typedef enum { HOP_SHOW_ROUTE = 1 << 0, HOP_SHOW_REACH = 1 << 1 } HopShown;

/* `cr` is in map pixels, with `scale` pixels of the screen to each. Only its clip is worked on. */
void hop_findings_draw(const HopFindings *findings, HopShown shown, cairo_t *cr, double scale);
