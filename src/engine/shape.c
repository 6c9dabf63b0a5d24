#include "shape.h"

HopBox hop_box_union(HopBox a, HopBox b)
{
    HopFixed x = hop_min(a.x, b.x), y = hop_min(a.y, b.y);
    return (HopBox){x, y, hop_max(a.x + a.w, b.x + b.w) - x, hop_max(a.y + a.h, b.y + b.h) - y};
}

HopBox hop_box_of_cell(HopVec point, HopVec cell)
{
    return (HopBox){point.x - hop_floor_mod(point.x, cell.x),
                    point.y - hop_floor_mod(point.y, cell.y), cell.x, cell.y};
}

void hop_points_place(HopVec *points, int n_points, HopFixed degrees, HopVec origin)
{
    for (int i = 0; i < n_points; i++) {
        HopVec turned = hop_rotate(points[i], degrees);
        points[i] = (HopVec){origin.x + turned.x, origin.y + turned.y};
    }
}

bool hop_segment_span(HopVec a, HopVec b, HopFixed top, HopFixed bottom, HopFixed *left,
                      HopFixed *right)
{
    if (a.y > b.y)
        return hop_segment_span(b, a, top, bottom, left, right);
    if (b.y <= top || a.y >= bottom)
        return false;
    if (a.x == b.x || (a.y >= top && b.y <= bottom)) {
        *left = hop_min(a.x, b.x);
        *right = hop_max(a.x, b.x);
        return true;
    }
    HopFixed dx = b.x - a.x, dy = b.y - a.y;
    HopFixed upper = hop_max(top, a.y) - a.y, lower = hop_min(bottom, b.y) - a.y;
    *left = a.x + hop_mul_div(dx, dx > 0 ? upper : lower, dy);
    *right = a.x - hop_mul_div(-dx, dx > 0 ? lower : upper, dy);
    return true;
}

bool hop_segment_overlaps(HopVec a, HopVec b, HopBox box)
{
    HopFixed left, right;
    return hop_segment_span(a, b, box.y, box.y + box.h, &left, &right) && left < box.x + box.w &&
           right > box.x;
}

HopBox hop_outline_bounds(HopOutline outline)
{
    HopBox bounds = {0};
    for (int i = 0; i < outline.n_points; i++) {
        HopBox point = {outline.points[i].x, outline.points[i].y, 0, 0};
        bounds = i ? hop_box_union(bounds, point) : point;
    }
    return bounds;
}

bool hop_outline_contains(HopOutline outline, HopVec point)
{
    bool inside = false;
    for (int i = 0; outline.closed && i < outline.n_points; i++) {
        HopVec a = outline.points[i], b = hop_outline_edge_end(outline, i);
        if ((a.y > point.y) == (b.y > point.y))
            continue;
        HopWide side =
            (HopWide)(b.x - a.x) * (point.y - a.y) - (HopWide)(point.x - a.x) * (b.y - a.y);
        inside ^= b.y > a.y ? side > 0 : side < 0;
    }
    return inside;
}

bool hop_outline_overlaps(HopOutline outline, HopBox box)
{
    for (int i = 0; i < hop_outline_n_edges(outline); i++)
        if (hop_segment_overlaps(outline.points[i], hop_outline_edge_end(outline, i), box))
            return true;
    return hop_outline_contains(outline, hop_box_centre(box));
}
