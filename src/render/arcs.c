#include "render/arcs.h"

#include <math.h>

#define EDGE 0xa0000000
#define LEAST_STEP 3 /* on the screen */

HopArea hop_get_clip(cairo_t *cr, double margin)
{
    double left, top, right, bottom;
    cairo_clip_extents(cr, &left, &top, &right, &bottom);
    return hop_area_grow((HopArea){left, top, right - left, bottom - top}, margin);
}

gboolean hop_line_may_cross(HopArea area, HopPoint a, HopPoint b)
{
    return MAX(a.x, b.x) >= area.x && MIN(a.x, b.x) <= area.x + area.width &&
           MAX(a.y, b.y) >= area.y && MIN(a.y, b.y) <= area.y + area.height;
}

static void stroke(cairo_t *cr, HopColor color, double width, double scale)
{
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_line_width(cr, (width + 2) / scale);
    hop_set_source_color(cr, EDGE);
    cairo_stroke_preserve(cr);
    cairo_set_line_width(cr, width / scale);
    hop_set_source_color(cr, color);
    cairo_stroke(cr);
}

void hop_draw_arc(cairo_t *cr, const HopPoint *points, guint count, HopColor color, gboolean dashed,
                  double scale)
{
    HopArea clip = hop_get_clip(cr, HOP_ARC_REACH / scale);
    gboolean pen_is_down = FALSE;
    for (guint from = 0, to = 1; to < count; to++) {
        HopPoint a = points[from], b = points[to];
        if (to + 1 < count && (fabs(b.x - a.x) + fabs(b.y - a.y)) * scale < LEAST_STEP)
            continue;
        gboolean shows = hop_line_may_cross(clip, a, b);
        if (shows && !pen_is_down)
            cairo_move_to(cr, a.x, a.y);
        if (shows)
            cairo_line_to(cr, b.x, b.y);
        pen_is_down = shows;
        from = to;
    }
    cairo_set_dash(cr, (double[]){2 / scale, 6 / scale}, dashed ? 2 : 0, 0);
    stroke(cr, color, 2, scale);
    cairo_set_dash(cr, NULL, 0, 0);
}

void hop_draw_spot(cairo_t *cr, HopPoint at, HopSpot spot, HopColor color, double scale)
{
    if (!hop_line_may_cross(hop_get_clip(cr, HOP_ARC_REACH / scale), at, at))
        return;
    double unit = 1 / scale;
    cairo_new_path(cr);
    if (spot == HOP_SPOT_LANDING) {
        cairo_arc(cr, at.x, at.y, 2 * unit, 0, 2 * G_PI);
    } else if (spot == HOP_SPOT_JUMP) {
        cairo_move_to(cr, at.x - 3 * unit, at.y + 2 * unit);
        cairo_line_to(cr, at.x, at.y - 3 * unit);
        cairo_line_to(cr, at.x + 3 * unit, at.y + 2 * unit);
        cairo_close_path(cr);
    } else {
        for (int way = -1; way <= 1; way += 2) {
            cairo_move_to(cr, at.x - 5 * unit, at.y - way * 5 * unit);
            cairo_line_to(cr, at.x + 5 * unit, at.y + way * 5 * unit);
        }
    }
    stroke(cr, color, 3, scale);
}
