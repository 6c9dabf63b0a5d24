#include "play/traps.h"

#include "model/error.h"

/* A jump joins the floors of one trap, so squares this far above each other count as one. */
#define PATCH_GAP 4

typedef struct {
    const HopWorld *world;
    gboolean deadly;
} Danger;

static void note_danger(int number, void *data)
{
    Danger *danger = data;
    const HopActor *actor = &danger->world->actors[number];
    const HopThing *thing = actor->thing;
    danger->deadly |= thing->role == HOP_ROLE_ENEMY || actor->period ||
                      (thing->role == HOP_ROLE_HAZARD && actor->path.n_points) ||
                      (thing->role == HOP_ROLE_BALL && thing->deadly);
}

/* In the generous world nothing that moves can kill, but in the real one it offers a way out. */
static gboolean ends_here(const HopSearch *search, const HopSearchNode *node)
{
    Danger danger = {&search->world};
    if (!node->ends && search->world.moving && search->world.level.settings.hazards_kill &&
        node->body.footing != HOP_FOOTING_AIR)
        hop_index_find(&search->world.index, hop_body_box(&search->world, &node->body), note_danger,
                       &danger);
    return node->ends || node->body.status != HOP_STATUS_PLAYING || danger.deadly;
}

static void set_free(GArray *pending, guint8 *is_free, guint32 node)
{
    if (node != HOP_NO_NODE && !is_free[node]) {
        is_free[node] = TRUE;
        g_array_append_val(pending, node);
    }
}

/* For each node, whether some moves lead from it to an end. */
static guint8 *find_free(const HopSearch *search)
{
    const HopSearchEdge *edges = (HopSearchEdge *)search->edges->data;
    /* Chains of the edges into each node, counted from 1. */
    g_autofree guint32 *first = g_new0(guint32, search->n_nodes);
    g_autofree guint32 *next = g_new(guint32, search->edges->len);
    for (guint32 i = 0; i < search->edges->len; i++) {
        next[i] = first[edges[i].to];
        first[edges[i].to] = i + 1;
    }
    guint8 *is_free = g_new0(guint8, search->n_nodes);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 node = 0; node < search->n_nodes; node++)
        if (ends_here(search, &search->nodes[node]))
            set_free(pending, is_free, node);
    for (guint i = 0; i < pending->len; i++) {
        guint32 node = g_array_index(pending, guint32, i);
        set_free(pending, is_free, search->nodes[node].parent);
        for (guint32 link = first[node]; link; link = next[link - 1])
            set_free(pending, is_free, edges[link - 1].from);
    }
    return is_free;
}

gboolean hop_traps_mark(HopSearch *search)
{
    g_autofree guint8 *is_free = find_free(search);
    gboolean any = FALSE;
    for (guint32 i = 0; i < search->n_nodes; i++) {
        const HopBody *body = &search->nodes[i].body;
        gboolean stays = body->footing != HOP_FOOTING_AIR || body->senses & HOP_SENSE_WATER;
        if (is_free[i] || !search->nodes[i].queued || !stays)
            continue;
        search->visited[hop_chart_find_body(search->chart, body)] = HOP_ZONE_TRAP;
        any = TRUE;
    }
    return any;
}

static HopBox gather(const HopChart *chart, guint8 *zones, int first)
{
    HopBox bounds = hop_chart_box(chart, first);
    g_autoptr(GArray) patch = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(patch, first);
    for (guint n = 0; n < patch->len; n++) {
        HopBox square = hop_chart_box(chart, g_array_index(patch, int, n));
        bounds = hop_box_union(bounds, square);
        square = hop_box_grow(square, chart->side.x);
        square = hop_box_union(hop_box_move(square, 0, -PATCH_GAP * chart->side.y),
                               hop_box_move(square, 0, PATCH_GAP * chart->side.y));
        HopRect around = hop_chart_cover(chart, square);
        HOP_FOREACH_SQUARE (i, chart, around) {
            if (zones[i] == HOP_ZONE_TRAP)
                g_array_append_val(patch, i);
            zones[i] = HOP_ZONE_REACHED;
        }
    }
    return bounds;
}

void hop_traps_list(const HopChart *chart, const guint8 *zones, GArray *problems)
{
    g_autofree guint8 *left = g_memdup2(zones, hop_chart_size(chart));
    for (int i = 0; i < hop_chart_size(chart); i++)
        if (left[i] == HOP_ZONE_TRAP)
            hop_problems_add(
                problems,
                hop_problem_at(HOP_PROBLEM_TRAP, hop_area_from_box(gather(chart, left, i))),
                _("A trap: from here the player can neither finish nor die"));
}
