#include "play/reach.h"

#include "model/error.h"
#include "play/traps.h"

/* A level that takes more is too large to be surveyed after each edit. */
#define MAX_STEPS 25000000
/* The gap is drawn to the next foothold, but over no more squares than this. */
#define MAX_GAP 24
/* The trail to the gap takes this much longer rather than end a square short of it. */
#define DETOUR_TICKS 48

typedef struct {
    const HopSearch *search;
    GArray *problems; /* or NULL */
    guint count;
    HopItem last;
} Prizes;

static void check_prize(const HopPiece *piece, gpointer data)
{
    Prizes *prizes = data;
    if (piece->item == prizes->last || g_hash_table_contains(prizes->search->touched, &piece->item))
        return;
    prizes->last = piece->item;
    prizes->count++;
    if (!prizes->problems)
        return;
    HopProblem problem =
        hop_problem_at(HOP_PROBLEM_UNREACHABLE_COIN, hop_area_from_box(piece->shape.box));
    const char *message = _("A coin cannot be reached");
    if (piece->role == HOP_ROLE_KEY) {
        problem.kind = HOP_PROBLEM_UNREACHABLE_KEY;
        message = _("A key cannot be reached");
    } else if (piece->role == HOP_ROLE_CHECKPOINT) {
        problem.kind = HOP_PROBLEM_UNREACHABLE_CHECKPOINT;
        message = _("A checkpoint cannot be reached");
    }
    HopCoord cell;
    if (!hop_item_get_cell(piece->item, &problem.layer_id, &cell.x, &cell.y))
        problem.object_id = (int)piece->item;
    hop_problems_add(prizes->problems, problem, "%s", message);
}

static guint find_lost_prizes(const HopSearch *search, GArray *problems)
{
    Prizes prizes = {search, problems};
    hop_chart_visit(search->chart, HOP_ROLES_PRIZE, check_prize, &prizes);
    return prizes.count;
}

static int count_keys(const HopSearch *search, const HopBody *body)
{
    return __builtin_popcount(body->keys & search->chart->locks);
}

/* The first of the nodes that hold the most keys. */
static const HopBody *find_richest(const HopSearch *search)
{
    const HopBody *richest = &search->nodes[0].body;
    for (guint32 i = 1; search->chart->locks && i < search->n_nodes; i++)
        if (count_keys(search, &search->nodes[i].body) > count_keys(search, richest))
            richest = &search->nodes[i].body;
    return richest;
}

static gboolean is_foothold(const HopSearch *search, int index)
{
    const HopChart *chart = search->chart;
    HopSquare square = chart->squares[index];
    if (square & (HOP_SQUARE_GOAL | HOP_SQUARE_KEY))
        return TRUE;
    if (search->visited[index] || square & (HOP_SQUARE_WALL | HOP_SQUARE_HAZARD | HOP_SQUARE_DOOR))
        return FALSE;
    return search->world.level.settings.mode != HOP_MODE_PLATFORMER || square & HOP_SQUARE_GRIP ||
           (index + chart->width < hop_chart_size(chart) &&
            chart->squares[index + chart->width] & HOP_SQUARE_FLOOR);
}

/* The nearest foothold that is out of reach and further on. */
static int find_gap_end(const HopSearch *search, const guint32 *distances, int from)
{
    const HopChart *chart = search->chart;
    HopBox here = hop_chart_box(chart, from);
    HopRect around = hop_chart_cover(chart, hop_box_grow(here, MAX_GAP * chart->side.x));
    HopFixed least = HOP_FAR;
    int best = from;
    HOP_FOREACH_SQUARE (i, chart, around) {
        if (distances[i] >= distances[from] || !is_foothold(search, i))
            continue;
        HopBox there = hop_chart_box(chart, i);
        HopFixed away = hop_length((HopVec){there.x - here.x, there.y - here.y});
        best = away < least ? i : best;
        least = hop_min(least, away);
    }
    return best;
}

/* Runs the moves again, for a point at each tick. */
static void trace(HopSearch *search, guint32 node, GArray *trail)
{
    g_autoptr(GByteArray) inputs = hop_search_dup_inputs(search, node);
    while (search->nodes[node].parent != HOP_NO_NODE)
        node = search->nodes[node].parent;
    HopBody body = search->nodes[node].body;
    for (guint tick = 0; tick <= inputs->len; tick++) {
        HopPoint centre = hop_point_from_vec(hop_body_centre(&search->world, &body));
        g_array_append_val(trail, centre);
        if (tick < inputs->len)
            hop_search_step(search, &body, inputs->data[tick]);
    }
}

static void find_gap(HopSearch *search, HopFindings *findings)
{
    const HopBody *richest = find_richest(search);
    const guint32 *distances = hop_chart_get_distances(search->chart, richest->keys);
    g_autofree guint32 *bearings = NULL;
    if (distances[hop_chart_find_body(search->chart, richest)] == HOP_NO_WAY)
        distances = bearings = hop_chart_dup_bearings(search->chart);

    guint32 closest = 0;
    guint64 least = G_MAXUINT64;
    for (guint32 i = 0; i < search->n_nodes; i++) {
        const HopSearchNode *node = &search->nodes[i];
        guint64 rank = (guint64)distances[hop_chart_find_body(search->chart, &node->body)] *
                           DETOUR_TICKS / HOP_SQUARE_DISTANCE +
                       node->body.tick + node->fuss;
        if (rank < least && node->body.keys == richest->keys) {
            least = rank;
            closest = i;
        }
    }
    trace(search, closest, findings->trail);
    const HopBody *body = &search->nodes[closest].body;
    int end = find_gap_end(search, distances, hop_chart_find_body(search->chart, body));
    findings->has_gap = TRUE;
    findings->gap_end = hop_point_from_vec(hop_box_centre(hop_chart_box(search->chart, end)));
    hop_problems_add(
        findings->problems,
        hop_problem_at(HOP_PROBLEM_GAP, hop_area_from_box(hop_body_box(&search->world, body))),
        _("The player gets no closer to the goal than this"));
}

/* The search notes where the body's centre has been; here the rest of the body is added. */
static void keep_zones(const HopSearch *search, HopFindings *findings)
{
    findings->zones = g_memdup2(search->visited, hop_chart_size(search->chart));
    for (guint32 n = 0; n < search->n_nodes; n++) {
        HopRect cover =
            hop_chart_cover(search->chart, hop_body_box(&search->world, &search->nodes[n].body));
        HOP_FOREACH_SQUARE (i, search->chart, cover)
            findings->zones[i] = MAX(findings->zones[i], HOP_ZONE_REACHED);
    }
    findings->columns = search->chart->width;
    findings->rows = search->chart->height;
    findings->first_square = hop_area_from_box(hop_chart_box(search->chart, 0));
}

/* NULL if it could not see everything. */
static HopSearch *explore(HopChart *chart, HopFineness fineness, gboolean with_edges,
                          const HopEffort *effort)
{
    g_autoptr(HopSearch) search = hop_search_new(chart, TRUE, fineness, effort);
    search->goes_on = TRUE;
    search->edges = with_edges ? g_array_new(FALSE, FALSE, sizeof(HopSearchEdge)) : NULL;
    return hop_search_run(search, MAX_STEPS) == HOP_SEARCH_EXHAUSTED ? g_steal_pointer(&search)
                                                                     : NULL;
}

gboolean hop_reach_survey(HopChart *chart, HopRoute *route, gboolean for_picture,
                          const HopEffort *effort, HopFindings *findings)
{
    /* Without gravity every move can be taken back, and auto-scroll ends every wait. */
    const HopSettings *settings = &chart->world->level.settings;
    gboolean traps = route->verdict == HOP_VERDICT_FINISHABLE &&
                     settings->mode == HOP_MODE_PLATFORMER && settings->camera != HOP_VIEW_SCROLL;
    gboolean blocked = route->verdict == HOP_VERDICT_NO_ROUTE;
    if (!for_picture && !blocked) {
        if (!traps && !(chart->world->roles & HOP_ROLES_PRIZE))
            return TRUE;
        /* A rough search can show that all is well, though never that something is wrong. */
        g_autoptr(HopSearch) rough = explore(chart, HOP_GRAIN_ROUGH, traps, effort);
        if (!rough || !(find_lost_prizes(rough, NULL) || (traps && hop_traps_mark(rough))))
            return rough != NULL;
    }
    g_autoptr(HopSearch) search = g_steal_pointer(&route->proof);
    if (!search)
        search = explore(chart, HOP_GRAIN_USUAL, traps, effort);
    if (!search)
        return FALSE;
    if (blocked)
        find_gap(search, findings);
    find_lost_prizes(search, findings->problems);
    gboolean trapped = traps && hop_traps_mark(search);
    keep_zones(search, findings);
    if (trapped)
        hop_traps_list(chart, findings->zones, findings->problems);
    return TRUE;
}
