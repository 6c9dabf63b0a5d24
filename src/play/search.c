#include "play/search.h"

#include "engine/hash.h"

#define MAX_BYTES (200 << 20)
/* An input that gets no further in this many ticks is taken to lead nowhere. */
#define PATIENCE 32
#define MAX_HOLD 100000
#define MAX_LEAP 600
#define LEADS_PER_UNIT 4096

/* What makes a state wait its turn, as squares of distance from the goal. */
#define TIME_WEIGHT 0.3f /* for the time in which one could be run */
#define FUSS_WEIGHT 0.05f
#define CROWD_WEIGHT 1.5f
#define REPEAT_WEIGHT 3.0f
#define KEY_WEIGHT 400.0f

/* After these there is something new to choose. */
#define TURNING_POINTS (HOP_EVENT_LAND | HOP_EVENT_KEY)

static void note_touched(HopSearch *search, HopBox way)
{
    HopNear near;
    hop_near_find(&near, &(HopScene){&search->world}, way, HOP_ROLES_PRIZE);
    for (const HopPiece *piece = near.pieces; piece < near.pieces + near.n_pieces; piece++) {
        if (!hop_piece_overlaps(piece, way) || g_hash_table_contains(search->touched, &piece->item))
            continue;
        g_hash_table_add(search->touched, g_memdup2(&piece->item, sizeof piece->item));
        if (piece->role == HOP_ROLE_COIN)
            search->coins = hop_history_take(&search->history, search->coins, piece->item, 1);
    }
    hop_near_clear(&near);
}

HopEvents hop_search_step(HopSearch *search, HopBody *body, HopButtons input)
{
    const HopWorld *world = &search->world;
    search->steps++;
    if (world->timed)
        return hop_body_step(world, &search->history, body, input);

    HopBox from = hop_body_box(world, body);
    body->taken = search->coins;
    HopEvents events = hop_body_step(world, &search->history, body, input);
    HopBox box = hop_body_box(world, body);
    if (events & (HOP_EVENT_COIN | HOP_EVENT_KEY | HOP_EVENT_CHECKPOINT))
        note_touched(search, hop_box_union(from, box));
    if (events & HOP_EVENT_DEATH && body->keys)
        g_hash_table_add(search->mourned, GUINT_TO_POINTER(body->keys));
    search->visited[hop_chart_index(search->chart, hop_box_centre(box))] = TRUE;
    return events;
}

guint32 hop_search_link(HopSearch *search, guint32 parent, HopButtons input, const HopBody *body)
{
    HopSearchNode node = {*body, parent, .input = input};
    if (parent != HOP_NO_NODE) {
        const HopSearchNode *before = &search->nodes[parent];
        int fuss = before->fuss + (before->input != input) +
                   4 * !!(input & ~before->input & HOP_INPUT_JUMP);
        node.fuss = MIN(fuss, G_MAXUINT16);
    }
    if (search->n_nodes == search->room) {
        search->room = MAX(2 * search->room, 1024);
        search->nodes = g_renew(HopSearchNode, search->nodes, search->room);
    }
    search->nodes[search->n_nodes] = node;
    if (body->status == HOP_STATUS_WON && search->winner == HOP_NO_NODE)
        search->winner = search->n_nodes;
    return search->n_nodes++;
}

/* Of the distances across a square, going by the neighbour that is nearer to the goal. */
static float slope(guint32 before, guint32 here, guint32 after)
{
    if (after < here)
        return -(float)MIN(here - after, HOP_SQUARE_DISTANCE);
    return before < here ? (float)MIN(here - before, HOP_SQUARE_DISTANCE) : 0;
}

/* In squares, with a fraction for the place within one. */
static float estimate(HopSearch *search, const HopBody *body)
{
    HopChart *chart = search->chart;
    if (!search->distances || search->distances_keys != body->keys) {
        search->distances = hop_chart_get_distances(chart, body->keys);
        search->distances_keys = body->keys;
    }
    HopPoint place = hop_chart_place(chart, hop_body_centre(&search->world, body));
    int x = (int)place.x, y = (int)place.y;
    const guint32 *here = &search->distances[y * chart->width + x];
    if (*here == HOP_NO_WAY)
        return (float)(chart->width + chart->height);
    float across =
        slope(x ? here[-1] : HOP_NO_WAY, *here, x + 1 < chart->width ? here[1] : HOP_NO_WAY);
    float down = slope(y ? here[-chart->width] : HOP_NO_WAY, *here,
                       y + 1 < chart->height ? here[chart->width] : HOP_NO_WAY);
    return ((float)*here + across * (float)(place.x - x - 0.5) +
            down * (float)(place.y - y - 0.5)) /
           HOP_SQUARE_DISTANCE;
}

void hop_search_queue(HopSearch *search, guint32 index, float penalty)
{
    HopSearchNode *node = &search->nodes[index];
    const HopBody *body = &node->body;
    float run = (float)((double)search->grain.top * search->chart->density.x) * (float)body->tick;
    float priority = estimate(search, body) + TIME_WEIGHT * run + FUSS_WEIGHT * (float)node->fuss -
                     KEY_WEIGHT * (float)__builtin_popcount(body->keys & search->chart->locks);
    node->queued = true;
    /* When all has to be seen anyway, the order of arrival is the cheapest. */
    hop_frontier_push(&search->frontier, search->goes_on ? (float)index : priority + penalty,
                      index);
}

static void note_edge(HopSearch *search, guint32 from, guint32 to)
{
    if (search->edges && from != to && from != HOP_NO_NODE)
        g_array_append_val(search->edges, ((HopSearchEdge){from, to}));
}

/* Whether a key is new, or now has more merit. If so, it stands for the node that is linked next.
 */
static gboolean claim(HopSearch *search, guint32 from, guint64 key, gint32 merit, gint32 margin)
{
    gboolean is_new;
    HopSeen *seen = hop_frontier_see(&search->frontier, key, &is_new);
    if (!is_new && merit <= seen->value + margin) {
        note_edge(search, from, seen->node);
        return FALSE;
    }
    if (!is_new)
        search->nodes[seen->node].outdone = true;
    seen->node = search->n_nodes;
    seen->value = merit;
    return TRUE;
}

static void offer(HopSearch *search, guint32 from, HopButtons input, const HopBody *body,
                  HopLikeness likeness)
{
    if (!claim(search, from, likeness.moment, likeness.merit, 0))
        return;
    gboolean is_new;
    int repeats = 0, crowd = 0;
    if (likeness.state != likeness.moment)
        repeats = hop_frontier_see(&search->frontier, ~likeness.state, &is_new)->value++;
    if (!search->goes_on) {
        HopSeen *alike = hop_frontier_see(&search->frontier, likeness.crowd, &is_new);
        crowd = MAX(alike->value - 1, 0); /* two steps of one run may share a square */
        alike->value += !repeats;
    }
    hop_search_queue(search, hop_search_link(search, from, input, body),
                     CROWD_WEIGHT * (float)crowd + REPEAT_WEIGHT * (float)repeats);
}

static gboolean has_ended(HopSearch *search, guint32 from, HopButtons input, const HopBody *body)
{
    if (body->status == HOP_STATUS_PLAYING)
        return FALSE;
    search->nodes[from].ends = true;
    if (body->status == HOP_STATUS_WON && search->winner == HOP_NO_NODE)
        hop_search_link(search, from, input, body);
    return TRUE;
}

/* A whole jump with one direction held, which goes on whatever it is like. */
static void fly(HopSearch *search, guint32 from, HopButtons way)
{
    HopBody body = search->nodes[from].body;
    HopButtons input = way | HOP_INPUT_JUMP;
    for (int tick = 1; tick <= MAX_LEAP; tick++) {
        hop_search_step(search, &body, input);
        if (has_ended(search, from, input, &body))
            return;
        gboolean over = body.footing != HOP_FOOTING_AIR || body.senses & HOP_SENSE_WATER;
        if (over || tick % search->grain.ticks == 0)
            offer(search, from, input, &body, hop_grain_classify(&search->grain, &body));
        if (over)
            return;
        /* Jump is let go at the top, to be ready for the next. */
        if (input != way && !body.rising) {
            from = hop_search_link(search, from, input, &body);
            input = way;
        }
    }
}

/* The body is about to run off a ledge. If none has done so here from further out or faster, it
 * jumps now, and in each tick of grace that follows. */
static void leap(HopSearch *search, guint32 from, HopButtons input, HopBody body)
{
    const HopGrain *grain = &search->grain;
    HopButtons way = input & (HOP_INPUT_LEFT | HOP_INPUT_RIGHT);
    int side = hop_input_x(input);
    HopFixed heel = body.position.x + (side < 0 ? search->world.level.settings.body_width : 0);
    HopFixed half = grain->unit / 2, post = hop_floor_div(heel + half / 2, half);
    guint64 ledge = hop_hash(hop_hash(post, body.position.y / (grain->unit / 8)),
                             (guint64)(body.keys & search->chart->locks) << 8 | way);
    HopFixed lead = side * (heel - post * half + 16 * body.velocity.x);
    gint32 margin = search->is_nudging ? 0 : LEADS_PER_UNIT / 4 >> 2 * grain->fineness;
    if (!claim(search, from, ledge, (gint32)(lead * LEADS_PER_UNIT / grain->unit), margin))
        return;
    from = hop_search_link(search, from, input, &body);
    int stride = ((int)search->world.level.settings.grace >> 3 * grain->fineness) + 1;
    do {
        if (body.grace <= 1 || body.grace % stride == 0 || body.footing == HOP_FOOTING_GROUND)
            fly(search, from, way);
        hop_search_step(search, &body, way);
        from = hop_search_link(search, from, way, &body);
    } while (body.status == HOP_STATUS_PLAYING && body.footing == HOP_FOOTING_AIR && body.grace);
}

HopEvents hop_search_walk(HopSearch *search, guint32 from, HopBody *body, HopButtons input)
{
    HopBody before = *body;
    HopEvents events = hop_search_step(search, body, input);
    if (before.footing == HOP_FOOTING_GROUND && body->footing == HOP_FOOTING_AIR &&
        body->velocity.y >= 0 && hop_input_x(input) && !(input & HOP_INPUT_JUMP) &&
        !before.jump_held)
        leap(search, from, input, before);
    return events;
}

static HopFixed distance_between(HopVec a, HopVec b)
{
    return hop_abs(a.x - b.x) + hop_abs(a.y - b.y);
}

/* Holds an input for the grain's ticks, and then for as long as it takes to make the state another:
 * under a feather's gravity, that is minutes. */
static void hold(HopSearch *search, guint32 from, guint64 moment, HopButtons input)
{
    HopBody body = search->nodes[from].body;
    HopVec origin = body.position;
    HopFixed gone = 0;
    for (int tick = 1; tick <= MAX_HOLD; tick++) {
        HopVec before = body.position;
        HopEvents events = hop_search_walk(search, from, &body, input);
        if (has_ended(search, from, input, &body))
            return;
        if (tick < search->grain.ticks && !(events & TURNING_POINTS) &&
            !hop_grain_lines_up(&search->grain, before, &body))
            continue;
        HopLikeness likeness = hop_grain_classify(&search->grain, &body);
        if (likeness.moment != moment) {
            offer(search, from, input, &body, likeness);
            return;
        }
        gboolean rests = !distance_between(before, body.position) && !body.velocity.x &&
                         !body.velocity.y && body.footing != HOP_FOOTING_AIR;
        if (rests && likeness.moment == likeness.state)
            return;
        if (tick % PATIENCE)
            continue;
        if (distance_between(origin, body.position) <= gone)
            return;
        gone = distance_between(origin, body.position);
    }
}

static void expand(HopSearch *search, guint32 node)
{
    HopButtons choices[HOP_MAX_CHOICES];
    const HopBody *body = &search->nodes[node].body;
    HopLikeness likeness = hop_grain_classify(&search->grain, body);
    /* A survey merges it with the better one, as it would have if that had come first. */
    if (search->goes_on && search->nodes[node].outdone) {
        gboolean is_new;
        note_edge(search, node,
                  hop_frontier_see(&search->frontier, likeness.moment, &is_new)->node);
        return;
    }
    gboolean waits = likeness.waits && body->footing == HOP_FOOTING_GROUND && !body->jump_held &&
                     search->world.level.settings.mode == HOP_MODE_PLATFORMER;
    int n = hop_grain_list_choices(&search->grain, body, choices);
    for (int i = 0; i < n; i++)
        hold(search, node, likeness.moment, choices[i]);
    /* A jump at the right moment is like many at a wrong one, and would wait behind them all. */
    if (waits)
        for (int i = 0; i < 3; i++)
            fly(search, node, choices[i]);
}

static gboolean has_to_stop(const HopSearch *search)
{
    gsize bytes = search->n_nodes * sizeof(HopSearchNode) +
                  hop_frontier_get_bytes(&search->frontier) +
                  hop_history_get_bytes(&search->history) +
                  (search->edges ? search->edges->len * sizeof(HopSearchEdge) : 0);
    return bytes > MAX_BYTES || hop_effort_is_spent(search->effort);
}

HopSearchResult hop_search_run(HopSearch *search, guint64 steps)
{
    for (guint turn = 0;; turn++) {
        if (search->winner != HOP_NO_NODE && !search->goes_on)
            return HOP_SEARCH_WON;
        if (search->steps >= steps)
            return HOP_SEARCH_PAUSED;
        if (turn % 64 == 0 && has_to_stop(search))
            return HOP_SEARCH_STOPPED;
        if (search->frontier.n_queued)
            expand(search, hop_frontier_pop(&search->frontier));
        else if (search->grain.fineness == HOP_GRAIN_ROUGH || !hop_search_nudge(search))
            return hop_effort_is_spent(search->effort) ? HOP_SEARCH_STOPPED : HOP_SEARCH_EXHAUSTED;
    }
}

static void begin(HopSearch *search, guint32 keys)
{
    HopBody body = {.keys = keys};
    hop_body_put(&search->world, &body, search->world.start);
    offer(search, HOP_NO_NODE, 0, &body, hop_grain_classify(&search->grain, &body));
}

gboolean hop_search_revive(HopSearch *search)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, search->mourned);
    for (gpointer keys; g_hash_table_iter_next(&iter, &keys, NULL);)
        begin(search, GPOINTER_TO_UINT(keys));
    return search->frontier.n_queued > 0;
}

GByteArray *hop_search_dup_inputs(const HopSearch *search, guint32 index)
{
    const HopSearchNode *node = &search->nodes[index];
    GByteArray *inputs = g_byte_array_set_size(g_byte_array_new(), node->body.tick);
    for (; node->parent != HOP_NO_NODE; node = &search->nodes[node->parent])
        for (guint32 tick = search->nodes[node->parent].body.tick; tick < node->body.tick; tick++)
            inputs->data[tick] = node->input;
    return inputs;
}

HopSearch *hop_search_new(HopChart *chart, gboolean generous, HopFineness fineness,
                          const HopEffort *effort)
{
    const HopWorld *world = chart->world;
    HopSearch *search = g_new(HopSearch, 1);
    *search = (HopSearch){
        .world = generous && world->timed ? hop_world_generous(world) : *world,
        .chart = chart,
        .effort = effort,
        .history = {.ignore_coins = world->timed && !generous},
        .winner = HOP_NO_NODE,
        .visited = g_new0(guint8, hop_chart_size(chart)),
        .touched = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .mourned = g_hash_table_new(NULL, NULL),
        .nudged = g_hash_table_new(NULL, NULL),
    };
    search->grain = hop_grain_make(&search->world, chart, fineness);
    begin(search, 0);
    return search;
}

void hop_search_free(HopSearch *search)
{
    hop_history_clear(&search->history);
    hop_frontier_clear(&search->frontier);
    g_clear_pointer(&search->edges, g_array_unref);
    g_hash_table_unref(search->touched);
    g_hash_table_unref(search->mourned);
    g_hash_table_unref(search->nudged);
    g_free(search->visited);
    g_free(search->nodes);
    g_free(search);
}
