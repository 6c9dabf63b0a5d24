#include "sweep.h"

/* One sweep serves both axes: for y, it sees everything with x and y exchanged. */
static inline HopBox turn_box(HopBox box, bool vertical)
{
    return vertical ? (HopBox){box.y, box.x, box.h, box.w} : box;
}

static inline HopVec turn_point(HopVec point, bool vertical)
{
    return vertical ? (HopVec){point.y, point.x} : point;
}

/* Of two things equally near, firm footing counts, and then a wall. */
static inline void meet(HopHit *hit, HopFixed gap, HopRole role, int slide)
{
    if (gap < 0 || gap > hit->moved)
        return;
    if (gap < hit->moved || !hit->stopped ||
        (!slide && (hit->slide || 1u << role & HOP_ROLES_WALL)))
        *hit = (HopHit){gap, true, role, slide};
}

static void meet_outline(const HopNear *near, HopHit *hit, const HopPiece *piece, HopBox box,
                         bool forward, bool vertical, bool only_slopes)
{
    HopOutline outline = *piece->shape.outline;
    HopVec corner = turn_point((HopVec){piece->shape.box.x, piece->shape.box.y}, vertical);
    box = hop_box_move(box, -corner.x, -corner.y);
    for (int i = 0; i < hop_outline_n_edges(outline); i++) {
        HopVec a = turn_point(outline.points[i], vertical);
        HopVec b = turn_point(hop_outline_edge_end(outline, i), vertical);
        HopFixed low, high;
        if ((only_slopes && a.x == b.x) ||
            !hop_segment_span(a, b, box.y, box.y + box.h, &low, &high))
            continue;
        /* The top corner of a steep edge can still be stood on. */
        bool steep = vertical && forward && low > hop_min(a.x, b.x) &&
                     hop_abs(b.x - a.x) > hop_mul(hop_abs(b.y - a.y), near->slope + 8);
        meet(hit, forward ? low - box.x - box.w : box.x - high, piece->role,
             steep ? hop_sign(b.x - a.x) * hop_sign(b.y - a.y) : 0);
    }
}

static bool bears(const HopNear *near, const HopPiece *piece, HopBox box, HopFloors floors)
{
    const HopShape *shape = &piece->shape;
    if (floors == HOP_FLOORS_SLOPES && !shape->outline)
        return false;
    if (piece->role == HOP_ROLE_LADDER) {
        HopBox above = {shape->box.x, shape->box.y - 1, shape->box.w, 1};
        return !hop_near_first(near, above, HOP_ROLES(LADDER));
    }
    if (piece->role == HOP_ROLE_PLATFORM && floors == HOP_FLOORS_FIXED)
        return false;
    /* The underside of a polygon is no floor for a box that is passing through it. */
    return !shape->outline || !shape->outline->closed || !hop_piece_overlaps(piece, box);
}

static inline __attribute__((always_inline)) HopHit
sweep(const HopNear *near, HopBox given, HopFixed distance, bool vertical, HopFloors floors)
{
    HopHit hit = {hop_abs(distance)};
    if (!distance)
        return hit;
    bool forward = distance > 0;
    HopRoles roles = forward && floors ? HOP_ROLES_FLOOR : HOP_ROLES_WALL;
    HopBox box = turn_box(given, vertical), limits = turn_box(near->limits, vertical);
    meet(&hit, hop_max(forward ? limits.x + limits.w - box.x - box.w : box.x - limits.x, 0),
         HOP_ROLE_NONE, 0);

    for (const HopPiece *piece = near->pieces; piece < near->pieces + near->n_pieces; piece++) {
        HopBox other = turn_box(piece->shape.box, vertical);
        if (!(roles >> piece->role & 1) || other.y >= box.y + box.h || box.y >= other.y + other.h)
            continue;
        bool wall = 1u << piece->role & HOP_ROLES_WALL;
        if (!wall && !bears(near, piece, given, floors))
            continue;
        if (piece->shape.outline)
            meet_outline(near, &hit, piece, box, forward, vertical,
                         !wall && floors == HOP_FLOORS_SLOPES);
        else
            meet(&hit, forward ? other.x - box.x - box.w : box.x - other.x - other.w, piece->role,
                 0);
    }
    hit.moved = forward ? hit.moved : -hit.moved;
    return hit;
}

HopHit hop_sweep_x(const HopNear *near, HopBox *box, HopFixed distance)
{
    HopHit hit = sweep(near, *box, distance, false, HOP_FLOORS_NONE);
    box->x += hit.moved;
    return hit;
}

HopHit hop_sweep_y(const HopNear *near, HopBox *box, HopFixed distance, HopFloors floors)
{
    HopHit hit = sweep(near, *box, distance, true, floors);
    box->y += hit.moved;
    return hit;
}

HopHit hop_sweep_over(const HopNear *near, HopBox *box, HopFixed distance, HopFixed lift,
                      HopFixed drop, HopFloors floors, HopHit *floor)
{
    HopFixed lifted = -hop_sweep_y(near, box, -lift, HOP_FLOORS_NONE).moved;
    HopHit hit = hop_sweep_x(near, box, distance);
    *floor = hop_sweep_y(near, box, lifted + drop, floors);
    return hit;
}
