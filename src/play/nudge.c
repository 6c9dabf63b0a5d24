/* What a search does when it has run out of states: it looks for footholds and prizes that it came
 * close to, takes the moves that came closest, and varies them by single ticks, keeping the changes
 * that come closer still. That finds the openings and jumps that need exact timing. */
#include "engine/hash.h"
#include "play/search.h"

#define MAX_TRIAL 240
/* The miss that is nearest to the goal gets the most tries, the next half as many, and so on. */
#define MOST_TRIES 2000
#define FEWEST_TRIES 20
#define FRESH_TRIES 16 /* before one in four starts from another move */
#define MAX_KEY_SETS 16
#define STUMBLE_TICKS 7
#define RUN_UP_TICKS 40

enum { TOUCHED = 1 << 0, STOOD = 1 << 1 };

static const HopButtons ways[] = {HOP_INPUT_LEFT, HOP_INPUT_RIGHT, 0};

/* Some inputs from a node. */
typedef struct {
    guint32 anchor;
    int length;
    HopFixed miss;
    HopButtons inputs[MAX_TRIAL];
} Trial;

typedef struct {
    int square;
    guint8 wanted; /* TOUCHED or STOOD */
    guint32 distance;
} Miss;

typedef struct {
    HopSearch *search;
    const HopChart *chart;
    gboolean falls;
    guint8 *marks;         /* by square */
    guint32 *first, *next; /* chains of the nodes in each square */
    guint64 seed;
} Nudging;

static guint roll(Nudging *nudging, guint sides)
{
    nudging->seed = hop_hash(nudging->seed, 1);
    return (nudging->seed >> 16) % sides;
}

static void mark(Nudging *nudging, const HopBody *body)
{
    HopBox box = hop_body_box(&nudging->search->world, body);
    HopRect cover = hop_chart_cover(nudging->chart, box);
    HOP_FOREACH_SQUARE (i, nudging->chart, cover)
        nudging->marks[i] |= TOUCHED | (body->footing != HOP_FOOTING_AIR ? STOOD : 0);
}

static void file_nodes(Nudging *nudging, guint32 keys)
{
    const HopSearch *search = nudging->search;
    for (guint32 i = 0; i < search->n_nodes; i++) {
        const HopBody *body = &search->nodes[i].body;
        if ((body->keys & search->chart->locks) != keys || body->status != HOP_STATUS_PLAYING)
            continue;
        int square = hop_chart_find_body(nudging->chart, body);
        nudging->next[i] = nudging->first[square];
        nudging->first[square] = i + 1;
        mark(nudging, body);
    }
}

/* What a body would have to do in a square to get any further by it, or 0. */
static guint8 find_wanted(const Nudging *nudging, int index)
{
    const HopChart *chart = nudging->chart;
    const HopSquare *square = &chart->squares[index];
    const HopSquare useful = HOP_SQUARE_GRIP | HOP_SQUARE_GOAL | HOP_SQUARE_PRIZE;
    if (*square & HOP_SQUARE_WALL || (*square & HOP_SQUARE_HAZARD && !(*square & useful)))
        return 0;
    if (!nudging->falls || *square & useful)
        return TOUCHED;
    if (index + chart->width >= hop_chart_size(chart))
        return 0;
    if (square[chart->width] & HOP_SQUARE_FLOOR)
        return STOOD;
    /* A shaft, or air from which a fall is news. */
    gboolean shaft = index > 0 && square[-1] & square[1] & HOP_SQUARE_FLOOR;
    gboolean below_is_new = index >= chart->width &&
                            nudging->marks[index - chart->width] & TOUCHED &&
                            !nudging->marks[index + chart->width];
    return shaft || below_is_new ? TOUCHED : 0;
}

static gboolean is_close(const Nudging *nudging, int index, int steps)
{
    if (nudging->chart->squares[index] & HOP_SQUARE_WALL)
        return FALSE;
    if (nudging->marks[index])
        return TRUE;
    int neighbours[4];
    for (int n = steps ? hop_chart_neighbours(nudging->chart, index, neighbours) : 0; n--;)
        if (is_close(nudging, neighbours[n], steps - 1))
            return TRUE;
    return FALSE;
}

static int compare_misses(gconstpointer a, gconstpointer b)
{
    const Miss *first = a, *second = b;
    return (first->distance > second->distance) - (first->distance < second->distance);
}

static GArray *list_misses(const Nudging *nudging, guint32 keys)
{
    const guint32 *distances = hop_chart_get_distances(nudging->search->chart, keys);
    GArray *misses = g_array_new(FALSE, FALSE, sizeof(Miss));
    for (int i = 0; i < hop_chart_size(nudging->chart); i++) {
        Miss miss = {i, find_wanted(nudging, i), distances[i]};
        if (miss.wanted & ~nudging->marks[i] && is_close(nudging, i, nudging->falls ? 2 : 1))
            g_array_append_val(misses, miss);
    }
    g_array_sort(misses, compare_misses);
    return misses;
}

static HopFixed gap_between(HopFixed a, HopFixed a_size, HopFixed b, HopFixed b_size)
{
    return hop_max(hop_max(b - a - a_size, a - b - b_size) + 1, 0);
}

/* 0 is a hit. To stand in a square, the feet have to get into it. */
static HopFixed measure(const Nudging *nudging, const Miss *miss, HopBox square,
                        const HopBody *body)
{
    HopBox box = hop_body_box(&nudging->search->world, body);
    HopFixed across = gap_between(box.x, box.w, square.x, square.w);
    if (miss->wanted == TOUCHED)
        return across + gap_between(box.y, box.h, square.y, square.h);
    return across + gap_between(box.y + box.h - 1, 1, square.y, square.h) +
           (body->footing == HOP_FOOTING_AIR);
}

static GArray *list_nodes_near(const Nudging *nudging, HopBox square)
{
    const HopSearch *search = nudging->search;
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(guint32));
    HopRect around = hop_chart_cover(nudging->chart, hop_box_grow(square, 2 * search->grain.unit));
    HOP_FOREACH_SQUARE (i, nudging->chart, around)
        for (guint32 link = nudging->first[i]; link; link = nudging->next[link - 1])
            g_array_append_val(nodes, (guint32){link - 1});
    return nodes;
}

/* The last moves before a node: mostly from a little before the body left the ground. */
static Trial recall(Nudging *nudging, guint32 end)
{
    const HopSearchNode *nodes = nudging->search->nodes;
    Trial trial = {end, .miss = HOP_FAR};
    guint32 last_tick = nodes[end].body.tick;
    gboolean short_one = !nudging->falls || !roll(nudging, 4);
    for (guint more = 1 + roll(nudging, 4); more && nodes[trial.anchor].parent != HOP_NO_NODE;) {
        const HopSearchNode *node = &nodes[trial.anchor], *parent = &nodes[node->parent];
        int ticks = (int)(node->body.tick - parent->body.tick);
        if (last_tick - parent->body.tick > MAX_TRIAL * 3 / 4)
            break;
        memmove(trial.inputs + ticks, trial.inputs, trial.length);
        memset(trial.inputs, node->input, ticks);
        trial.length += ticks;
        trial.anchor = node->parent;
        more -= ticks && (short_one || parent->body.footing != HOP_FOOTING_AIR);
    }
    if (!trial.length)
        trial.inputs[trial.length++] = 0;
    return trial;
}

static void vary(Nudging *nudging, Trial *trial)
{
    static const HopButtons extras[] = {HOP_INPUT_UP, HOP_INPUT_DOWN, HOP_INPUT_JUMP,
                                        HOP_INPUT_JUMP, HOP_INPUT_HELP};
    int at = (int)roll(nudging, trial->length), ticks = 1 + (int)roll(nudging, 3);
    HopButtons *inputs = trial->inputs, way = ways[roll(nudging, 3)];
    HopButtons extra =
        extras[roll(nudging, nudging->falls ? 4 + nudging->search->world.generous : 2)];
    guint kind = roll(nudging, 5);
    if (kind == 0 && trial->length + ticks <= MAX_TRIAL) {
        memmove(inputs + at + ticks, inputs + at, trial->length - at);
        memset(inputs + at, inputs[at], ticks);
        trial->length += ticks;
    } else if (kind == 1 && at + ticks < trial->length) {
        trial->length -= ticks;
        memmove(inputs + at, inputs + at + ticks, trial->length - at);
    } else {
        /* A moment's change near the start moves all the rest by a fraction of a step. */
        at = kind == 2 ? at / 8 : at;
        int end = kind == 2 || roll(nudging, 2) ? MIN(at + ticks, trial->length) : trial->length;
        gboolean steers = kind != 3, presses = roll(nudging, 2);
        for (int i = at; i < end; i++)
            inputs[i] = steers    ? (inputs[i] & ~(HOP_INPUT_LEFT | HOP_INPUT_RIGHT)) | way
                        : presses ? inputs[i] | extra
                                  : inputs[i] & ~extra;
    }
}

/* Runs a trial and a little beyond, and cuts it off just after it came closest. */
static void attempt(Nudging *nudging, const Miss *miss, Trial *trial)
{
    HopSearch *search = nudging->search;
    HopBox square = hop_chart_box(nudging->chart, miss->square);
    HopBody body = search->nodes[trial->anchor].body;
    int length = MIN(trial->length + 3 * search->grain.ticks + 4, MAX_TRIAL);
    memset(trial->inputs + trial->length, trial->inputs[trial->length - 1], length - trial->length);
    trial->miss = HOP_FAR;
    for (int i = 0; i < length && trial->miss; i++) {
        hop_search_step(search, &body, trial->inputs[i]);
        gboolean wins = body.status == HOP_STATUS_WON && search->winner == HOP_NO_NODE;
        if (body.status != HOP_STATUS_PLAYING && !wins)
            return;
        HopFixed gap = wins ? 0 : measure(nudging, miss, square, &body);
        if (gap < trial->miss) {
            trial->miss = gap;
            trial->length = i + 1;
        }
    }
}

static void adopt(Nudging *nudging, const Trial *trial)
{
    HopSearch *search = nudging->search;
    guint32 node = trial->anchor;
    HopBody body = search->nodes[node].body;
    for (int i = 0; i < trial->length; i++) {
        hop_search_step(search, &body, trial->inputs[i]);
        if (i + 1 == trial->length || trial->inputs[i + 1] != trial->inputs[i])
            node = hop_search_link(search, node, trial->inputs[i], &body);
    }
    mark(nudging, &body);
    hop_search_queue(search, node, 0);
}

static guint32 pick_node(Nudging *nudging, const Miss *miss, const GArray *nodes)
{
    HopBox square = hop_chart_box(nudging->chart, miss->square);
    guint32 best = 0;
    HopFixed least = HOP_FAR;
    for (guint n = 1u << roll(nudging, 7); n--;) {
        guint32 node = g_array_index(nodes, guint32, roll(nudging, nodes->len));
        HopFixed gap = measure(nudging, miss, square, &nudging->search->nodes[node].body);
        best = gap < least ? node : best;
        least = hop_min(least, gap);
    }
    return best;
}

/* A stumble and then a run, which meets the ledge at another fraction of a step. The search leaps
 * from there if that is further out than before; otherwise no trace is left. */
static void run_up(Nudging *nudging, const Miss *miss, guint32 node)
{
    HopSearch *search = nudging->search;
    guint32 n_nodes = search->n_nodes, n_edges = search->edges ? search->edges->len : 0;
    for (guint back = roll(nudging, 6); back-- && search->nodes[node].parent != HOP_NO_NODE;)
        node = search->nodes[node].parent;
    HopBody body = search->nodes[node].body;
    HopButtons way = ways[body.position.x < hop_chart_box(nudging->chart, miss->square).x];
    for (int tick = 0; tick < STUMBLE_TICKS && body.status == HOP_STATUS_PLAYING; tick++) {
        HopButtons input = ways[roll(nudging, 3)];
        hop_search_step(search, &body, input);
        node = hop_search_link(search, node, input, &body);
    }
    guint32 n_linked = search->n_nodes;
    for (int tick = 0; tick < RUN_UP_TICKS && body.footing == HOP_FOOTING_GROUND; tick++)
        hop_search_walk(search, node, &body, way);
    if (search->n_nodes > n_linked || body.status == HOP_STATUS_WON)
        return;
    search->n_nodes = n_nodes;
    if (search->edges)
        g_array_set_size(search->edges, n_edges);
}

static gboolean pursue(Nudging *nudging, const Miss *miss, guint32 keys, guint tries)
{
    g_autoptr(GArray) nodes = list_nodes_near(nudging, hop_chart_box(nudging->chart, miss->square));
    /* Again only from new states, or with many more tries. */
    gpointer name =
        GSIZE_TO_POINTER(hop_hash(hop_hash(keys, miss->square), g_bit_storage(nodes->len)));
    if (tries < 2 * GPOINTER_TO_UINT(g_hash_table_lookup(nudging->search->nudged, name)))
        return FALSE;
    g_hash_table_insert(nudging->search->nudged, name, GUINT_TO_POINTER(tries));
    Trial best = {.miss = HOP_FAR};
    for (guint i = 0; nodes->len && i < tries && best.miss; i++) {
        gboolean fresh = best.miss == HOP_FAR || i < FRESH_TRIES || !roll(nudging, 4);
        Trial trial = fresh ? recall(nudging, pick_node(nudging, miss, nodes)) : best;
        for (guint n = roll(nudging, 3) + !fresh; n--;)
            vary(nudging, &trial);
        attempt(nudging, miss, &trial);
        if (trial.miss <= best.miss)
            best = trial;
    }
    if (!best.miss)
        adopt(nudging, &best);
    else if (best.miss < nudging->search->grain.top && nudging->falls)
        for (guint i = 0; i < tries; i++)
            run_up(nudging, miss, best.anchor);
    return nudging->search->frontier.n_queued > 0;
}

static gboolean nudge_with(HopSearch *search, guint32 keys)
{
    const HopChart *chart = search->chart;
    g_autofree guint8 *marks = g_new0(guint8, hop_chart_size(chart));
    g_autofree guint32 *first = g_new0(guint32, hop_chart_size(chart));
    g_autofree guint32 *next = g_new(guint32, search->n_nodes);
    Nudging nudging = {
        search,         chart, search->world.level.settings.mode == HOP_MODE_PLATFORMER,
        marks,          first, next,
        search->n_nodes};
    file_nodes(&nudging, keys);
    g_autoptr(GArray) misses = list_misses(&nudging, keys);
    gboolean is_first = !search->goes_on && search->grain.fineness == HOP_GRAIN_USUAL;
    guint most = is_first ? MOST_TRIES : MOST_TRIES / 8;
    gboolean found = FALSE;
    for (guint i = 0; i < misses->len && !hop_effort_is_spent(search->effort); i++) {
        const Miss *miss = &g_array_index(misses, Miss, i);
        if (!(marks[miss->square] & miss->wanted))
            found |= pursue(&nudging, miss, keys, MAX(most / (i + 1), FEWEST_TRIES));
    }
    return found;
}

gboolean hop_search_nudge(HopSearch *search)
{
    /* Of many sets of keys, the last to be found are the fullest. */
    guint32 sets[MAX_KEY_SETS];
    int n_sets = 0;
    for (guint32 node = search->n_nodes; node-- && n_sets < MAX_KEY_SETS;) {
        guint32 keys = search->nodes[node].body.keys & search->chart->locks;
        int i = 0;
        while (i < n_sets && sets[i] != keys)
            i++;
        sets[i] = keys;
        n_sets += i == n_sets;
    }
    gboolean found = FALSE;
    guint64 before = search->steps;
    search->is_nudging = TRUE;
    for (int i = 0; i < n_sets && !found; i++)
        found = nudge_with(search, sets[i]);
    search->is_nudging = FALSE;
    search->nudge_steps += search->steps - before;
    return found;
}
