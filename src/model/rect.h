/* Whole-number rectangles, of cells or of pixels, and points with fractions. */
#pragma once

#include <glib.h>

typedef struct {
    int x, y, width, height;
} HopRect;

typedef struct {
    double x, y;
} HopPoint;

static inline gboolean hop_rect_is_empty(HopRect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline gboolean hop_rect_contains(HopRect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static inline HopRect hop_rect_intersect(HopRect a, HopRect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    HopRect both = {x, y, MIN(a.x + a.width, b.x + b.width) - x,
                    MIN(a.y + a.height, b.y + b.height) - y};
    return hop_rect_is_empty(both) ? (HopRect){0} : both;
}

static inline HopRect hop_rect_union(HopRect a, HopRect b)
{
    if (hop_rect_is_empty(a) || hop_rect_is_empty(b))
        return hop_rect_is_empty(a) ? b : a;
    int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (HopRect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

/* The rectangle that has both cells as corners. */
static inline HopRect hop_rect_between(int x0, int y0, int x1, int y1)
{
    return (HopRect){MIN(x0, x1), MIN(y0, y1), ABS(x1 - x0) + 1, ABS(y1 - y0) + 1};
}
