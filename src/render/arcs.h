/* Lines of flight over a map, and the marks on them. Each is edged with dark, to show on any art,
 * and has a shape of its own. The context is in map pixels, with `scale` of the screen to each. */
#pragma once

#include "model/geometry.h"
#include "render/art.h"

#define HOP_ARC_REACH 8 /* of ink past a point, on the screen */

typedef enum { HOP_SPOT_LANDING, HOP_SPOT_JUMP, HOP_SPOT_DEATH } HopSpot;

/* Only the part within the clip is worked on, and no finer than the screen shows. */
void hop_draw_arc(cairo_t *cr, const HopPoint *points, guint count, HopColor color, gboolean dashed,
                  double scale);
void hop_draw_spot(cairo_t *cr, HopPoint at, HopSpot spot, HopColor color, double scale);

/* For leaving out the parts of a long line that cannot show. */
HopArea hop_get_clip(cairo_t *cr, double margin);
gboolean hop_line_may_cross(HopArea area, HopPoint a, HopPoint b);
