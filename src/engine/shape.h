/* Boxes, segments and polygons: the tests behind both the game's collision and the editor's
 * picking. Shapes that only touch do not overlap. The tests are exact, so a body that was moved up
 * to an edge is never found inside it afterwards. */
#pragma once

#include "fixed.h"

typedef struct {
    HopFixed x, y, w, h;
} HopBox;

/* Limits that stop nothing. */
#define HOP_EVERYWHERE ((HopBox){-HOP_FAR, -HOP_FAR, 2 * HOP_FAR, 2 * HOP_FAR})

/* Corners joined in order: a polygon (convex or not) when closed, else a polyline. */
typedef struct {
    const HopVec *points;
    int n_points;
    bool closed;
} HopOutline;

static inline bool hop_box_overlaps(HopBox a, HopBox b)
{
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

/* The top and left edges are inside, the other two are not. */
static inline bool hop_box_contains(HopBox box, HopVec point)
{
    return point.x >= box.x && point.x < box.x + box.w && point.y >= box.y &&
           point.y < box.y + box.h;
}

static inline HopVec hop_box_centre(HopBox box)
{
    return (HopVec){box.x + box.w / 2, box.y + box.h / 2};
}

static inline HopBox hop_box_grow(HopBox box, HopFixed margin)
{
    return (HopBox){box.x - margin, box.y - margin, box.w + 2 * margin, box.h + 2 * margin};
}

static inline HopBox hop_box_move(HopBox box, HopFixed dx, HopFixed dy)
{
    return (HopBox){box.x + dx, box.y + dy, box.w, box.h};
}

HopBox hop_box_union(HopBox a, HopBox b);

/* The cell that a point is in, on a grid of cells of this size with a corner at (0, 0). */
HopBox hop_box_of_cell(HopVec point, HopVec cell);

/* The corners of the polygon that stands for an ellipse. */
#define HOP_ELLIPSE_POINTS 24

/* Turns points about (0, 0), then moves them by `origin`: from an object's space to the map's. */
void hop_points_place(HopVec *points, int n_points, HopFixed degrees, HopVec origin);

/* The range of x that the segment covers strictly between two heights, rounded outwards. False when
 * it is not there at all. */
bool hop_segment_span(HopVec a, HopVec b, HopFixed top, HopFixed bottom, HopFixed *left,
                      HopFixed *right);
bool hop_segment_overlaps(HopVec a, HopVec b, HopBox box);

HopBox hop_outline_bounds(HopOutline outline);
/* By the even-odd rule. A polyline contains nothing: test it against a small box about the point.
 */
bool hop_outline_contains(HopOutline outline, HopVec point);
/* Whether an edge crosses the box, or the box lies within a polygon. */
bool hop_outline_overlaps(HopOutline outline, HopBox box);

/* Edge i runs from point i to hop_outline_edge_end(outline, i). */
static inline int hop_outline_n_edges(HopOutline outline)
{
    return outline.closed || !outline.n_points ? outline.n_points : outline.n_points - 1;
}

static inline HopVec hop_outline_edge_end(HopOutline outline, int i)
{
    return outline.points[i + 1 < outline.n_points ? i + 1 : 0];
}
