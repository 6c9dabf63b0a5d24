#include "actor.h"

#include "ball.h"

static HopVec between(HopVec a, HopVec b, HopFixed along, HopFixed length)
{
    if (!length)
        return a;
    return (HopVec){a.x + hop_mul_div(b.x - a.x, along, length),
                    a.y + hop_mul_div(b.y - a.y, along, length)};
}

static HopVec path_point(const HopActor *actor, uint32_t tick)
{
    HopOutline path = actor->path;
    int edge = 0, end = hop_outline_n_edges(path);
    HopFixed length = actor->distances[end];
    if (!length)
        return path.points[0];
    HopFixed along = actor->phase + hop_mul_div(actor->thing->speed, tick, HOP_TICKS_PER_SECOND);
    along = hop_floor_mod(along, path.closed ? length : 2 * length);
    along = hop_min(along, 2 * length - along);
    while (end - edge > 1) {
        int middle = (edge + end) / 2;
        *(actor->distances[middle] <= along ? &edge : &end) = middle;
    }
    return between(path.points[edge], hop_outline_edge_end(path, edge),
                   along - actor->distances[edge], actor->distances[end] - actor->distances[edge]);
}

HopBox hop_actor_box(const HopWorld *world, HopHistory *history, const HopActor *actor,
                     uint32_t tick)
{
    HopBox box = actor->thing->box;
    if (actor->thing->role == HOP_ROLE_BALL) {
        HopVec corner = hop_ball_at(world, history, actor, tick).position;
        return (HopBox){corner.x, corner.y, box.w, box.h};
    }
    if (!actor->path.n_points)
        return box;
    HopVec centre = path_point(actor, tick);
    return (HopBox){centre.x - box.w / 2, centre.y - box.h / 2, box.w, box.h};
}

/* How far along the path its nearest point to `target` is. */
static HopFixed nearest_along(const HopActor *actor, HopVec target)
{
    HopFixed best = HOP_FAR, best_along = 0;
    for (int i = 0; i < hop_outline_n_edges(actor->path); i++) {
        HopVec a = actor->path.points[i], b = hop_outline_edge_end(actor->path, i);
        HopFixed length = actor->distances[i + 1] - actor->distances[i];
        HopWide dot =
            (HopWide)(target.x - a.x) * (b.x - a.x) + (HopWide)(target.y - a.y) * (b.y - a.y);
        HopFixed along = length ? hop_clamp((HopFixed)(dot / length), 0, length) : 0;
        HopVec point = between(a, b, along, length);
        HopFixed away = hop_length((HopVec){point.x - target.x, point.y - target.y});
        if (away < best) {
            best = away;
            best_along = actor->distances[i] + along;
        }
    }
    return best_along;
}

void hop_actor_set_path(HopWorld *world, HopActor *actor, HopOutline path)
{
    int n_edges = hop_outline_n_edges(path);
    HopFixed *distances = hop_pool_take(&world->pool, n_edges + 1, sizeof *distances);
    for (int i = 0; i < n_edges; i++) {
        HopVec a = path.points[i], b = hop_outline_edge_end(path, i);
        distances[i + 1] = distances[i] + hop_length((HopVec){b.x - a.x, b.y - a.y});
    }
    HopVec centre = hop_box_centre(actor->thing->box);
    HopBox way = hop_outline_bounds(path);
    actor->path = path;
    actor->distances = distances;
    actor->phase = nearest_along(actor, centre);
    actor->area = hop_box_move(actor->area, way.x - centre.x, way.y - centre.y);
    actor->area.w += way.w;
    actor->area.h += way.h;
}

typedef struct {
    const HopWorld *world;
    HopRole role;
    HopBox box;
    bool passes;
} Passing;

/* No more than the distance from a point to a box. */
static HopFixed gap_to(HopBox box, HopVec point)
{
    return hop_max(hop_max(box.x - point.x, point.x - box.x - box.w),
                   hop_max(box.y - point.y, point.y - box.y - box.h));
}

/* Whether one of the edges from `first` to before `end` crosses the box. A patrol over hills has
 * hundreds, so a stretch is left out if it is too short to get to the box and on to its own end. */
static bool crosses(const HopActor *actor, int first, int end, const HopBox *box)
{
    HopVec a = actor->path.points[first], b = hop_outline_edge_end(actor->path, end - 1);
    int n = end - first; /* and each of their lengths was rounded down */
    if (gap_to(*box, a) + gap_to(*box, b) > actor->distances[end] - actor->distances[first] + n)
        return false;
    if (n == 1)
        return hop_segment_overlaps(a, b, *box);
    return crosses(actor, first, first + n / 2, box) || crosses(actor, first + n / 2, end, box);
}

static void test_passing(int number, void *data)
{
    Passing *passing = data;
    const HopActor *actor = &passing->world->actors[number];
    if (actor->thing->role != passing->role || !actor->path.n_points)
        return;
    /* Where its centre would have to be. */
    HopBox size = actor->thing->box, box = passing->box;
    box = (HopBox){box.x - size.w / 2, box.y - size.h / 2, box.w + size.w, box.h + size.h};
    if (passing->role == HOP_ROLE_PLATFORM && !actor->n_shapes &&
        passing->world->level.settings.mode == HOP_MODE_PLATFORMER) {
        box.y += size.h;
        box.h -= size.h;
    }
    int n_edges = hop_outline_n_edges(actor->path);
    passing->passes = passing->passes || hop_box_contains(box, actor->path.points[0]) ||
                      (n_edges && crosses(actor, 0, n_edges, &box));
}

bool hop_actors_pass(const HopWorld *world, HopRole role, HopBox box)
{
    Passing passing = {world, role, box};
    if (world->moving >> role & 1)
        hop_index_find(&world->index, box, test_passing, &passing);
    return passing.passes;
}
