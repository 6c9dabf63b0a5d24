#include "play/chart.h"

#include "engine/actor.h"
#include "engine/place.h"

#define MAX_SQUARES (5 << 20)
#define MAX_FIELD_BYTES (64 << 20)
/* From how many cells away it is worth timing a move. */
#define BUSY_MARGIN 3

HopBox hop_chart_box(const HopChart *chart, int index)
{
    return (HopBox){chart->origin.x + index % chart->width * chart->side.x,
                    chart->origin.y + index / chart->width * chart->side.y, chart->side.x,
                    chart->side.y};
}

int hop_chart_neighbours(const HopChart *chart, int index, int neighbours[4])
{
    int x = index % chart->width, n = 0;
    if (x > 0)
        neighbours[n++] = index - 1;
    if (x < chart->width - 1)
        neighbours[n++] = index + 1;
    if (index >= chart->width)
        neighbours[n++] = index - chart->width;
    if (index < hop_chart_size(chart) - chart->width)
        neighbours[n++] = index + chart->width;
    return n;
}

static gboolean is_ring(const HopChart *chart, int index)
{
    int neighbours[4];
    return hop_chart_neighbours(chart, index, neighbours) < 4;
}

void hop_chart_visit(const HopChart *chart, HopRoles roles, HopPieceVisitor visit, gpointer data)
{
    const HopScene still = {chart->world};
    for (int y = 0; roles & chart->world->roles && y < chart->height; y++) {
        HopFixed top = y ? chart->origin.y + y * chart->side.y : -HOP_FAR;
        HopFixed bottom =
            y < chart->height - 1 ? chart->origin.y + (y + 1) * chart->side.y : HOP_FAR;
        HopNear row;
        hop_near_find(&row, &still, (HopBox){-HOP_FAR, top, 2 * HOP_FAR, bottom - top}, roles);
        for (const HopPiece *piece = row.pieces; piece < row.pieces + row.n_pieces; piece++)
            if (piece->shape.box.y >= top)
                visit(piece, data);
        hop_near_clear(&row);
    }
}

static gboolean fills(const HopChart *chart, const HopShape *shape, int index)
{
    HopBox box = shape->box, square = hop_chart_box(chart, index);
    return !shape->outline && box.x <= square.x && box.x + box.w >= square.x + square.w &&
           box.y <= square.y && box.y + box.h >= square.y + square.h && !is_ring(chart, index);
}

static void add_piece(const HopPiece *piece, gpointer data)
{
    static const struct {
        guint16 touched, filled;
    } flags[HOP_N_ROLES] = {
        [HOP_ROLE_SOLID] = {HOP_SQUARE_FLOOR, HOP_SQUARE_WALL},
        [HOP_ROLE_ONE_WAY] = {HOP_SQUARE_FLOOR},
        [HOP_ROLE_PLATFORM] = {HOP_SQUARE_FLOOR},
        [HOP_ROLE_LADDER] = {HOP_SQUARE_FLOOR | HOP_SQUARE_GRIP},
        [HOP_ROLE_WATER] = {HOP_SQUARE_GRIP},
        [HOP_ROLE_SPRING] = {HOP_SQUARE_GRIP},
        [HOP_ROLE_HAZARD] = {0, HOP_SQUARE_HAZARD},
        [HOP_ROLE_GOAL] = {HOP_SQUARE_GOAL},
        [HOP_ROLE_EXIT] = {HOP_SQUARE_GOAL},
        [HOP_ROLE_CHECKPOINT] = {HOP_SQUARE_PRIZE},
        [HOP_ROLE_COIN] = {HOP_SQUARE_PRIZE},
        [HOP_ROLE_KEY] = {HOP_SQUARE_PRIZE | HOP_SQUARE_KEY},
        [HOP_ROLE_DOOR] = {HOP_SQUARE_FLOOR | HOP_SQUARE_DOOR},
    };
    HopChart *chart = data;
    guint16 touched = flags[piece->role].touched, filled = flags[piece->role].filled;
    if (piece->role == HOP_ROLE_HAZARD && !chart->world->level.settings.hazards_kill)
        return;
    if (piece->role == HOP_ROLE_DOOR)
        chart->locks |= 1u << piece->traits->lock;
    HopRect cover = hop_chart_cover(chart, piece->shape.box);
    HOP_FOREACH_SQUARE (i, chart, cover) {
        guint16 *square = &chart->squares[i];
        if (touched & (HOP_SQUARE_KEY | HOP_SQUARE_DOOR) && !(*square >> HOP_SQUARE_LOCK_SHIFT))
            *square |= piece->traits->lock << HOP_SQUARE_LOCK_SHIFT;
        *square |= touched | (filled && fills(chart, &piece->shape, i) ? filled : 0);
    }
}

static void flag(HopChart *chart, HopRect rect, guint16 flags)
{
    HOP_FOREACH_SQUARE (i, chart, rect)
        chart->squares[i] |= flags;
}

static void add_moving(HopChart *chart)
{
    const HopWorld *world = chart->world;
    if (world->moving & HOP_ROLES(BALL) || world->level.settings.camera == HOP_VIEW_SCROLL)
        flag(chart, (HopRect){0, 0, chart->width, chart->height}, HOP_SQUARE_BUSY);
    HopFixed margin = BUSY_MARGIN * world->cell.x + world->level.settings.body_height;
    for (int i = 0; i < world->level.n_things; i++) {
        const HopActor *actor = &world->actors[i];
        gboolean bears = actor->thing->role == HOP_ROLE_PLATFORM;
        if (!actor->path.n_points && !actor->period)
            continue;
        flag(chart, hop_chart_cover(chart, hop_box_grow(actor->area, margin)),
             HOP_SQUARE_BUSY | (bears ? HOP_SQUARE_FERRY : 0));
        if (bears)
            flag(chart, hop_chart_cover(chart, actor->area), HOP_SQUARE_GRIP);
    }
}

static void close_edges(HopChart *chart)
{
    const HopSettings *settings = &chart->world->level.settings;
    gboolean falls = settings->mode == HOP_MODE_PLATFORMER;
    if (settings->walls) {
        flag(chart, (HopRect){0, 0, 1, chart->height}, HOP_SQUARE_WALL);
        flag(chart, (HopRect){chart->width - 1, 0, 1, chart->height}, HOP_SQUARE_WALL);
    }
    if (settings->walls && !falls)
        flag(chart, (HopRect){0, 0, chart->width, 1}, HOP_SQUARE_WALL);
    if (settings->walls || falls)
        flag(chart, (HopRect){0, chart->height - 1, chart->width, 1},
             falls ? HOP_SQUARE_HAZARD : HOP_SQUARE_WALL);
}

HopChart *hop_chart_new(const HopWorld *world)
{
    HopBox bounds = world->level.bounds;
    HopVec side = world->cell;
    while ((bounds.w / side.x + 3) * (bounds.h / side.y + 3) > MAX_SQUARES)
        side = (HopVec){2 * side.x, 2 * side.y};
    HopChart *chart = g_new(HopChart, 1);
    *chart = (HopChart){
        .world = world,
        .origin = {bounds.x - side.x, bounds.y - side.y},
        .side = side,
        .density = {1.0 / (double)side.x, 1.0 / (double)side.y},
        .width = (int)((bounds.w + side.x - 1) / side.x) + 2,
        .height = (int)((bounds.h + side.y - 1) / side.y) + 2,
        .fields = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    chart->squares = g_new0(guint16, hop_chart_size(chart));
    hop_chart_visit(chart, world->felt, add_piece, chart);
    add_moving(chart);
    close_edges(chart);
    return chart;
}

void hop_chart_free(HopChart *chart)
{
    g_hash_table_unref(chart->fields);
    g_free(chart->squares);
    g_free(chart);
}

static gboolean has_lock(guint16 square, guint16 kind, guint32 locks)
{
    return square & kind && locks >> (square >> HOP_SQUARE_LOCK_SHIFT) & 1;
}

/* Spreads from the goals, or from the keys that are missing, over the squares that have no distance
 * yet and none of the `barred` flags. */
static void flood(const HopChart *chart, guint32 *distances, guint32 missing, gboolean from_keys,
                  guint16 barred)
{
    g_autofree int *queue = g_new(int, hop_chart_size(chart));
    int head = 0, tail = 0;
    for (int i = 0; i < hop_chart_size(chart); i++) {
        guint16 square = chart->squares[i];
        if (from_keys ? has_lock(square, HOP_SQUARE_KEY, missing) : square & HOP_SQUARE_GOAL) {
            queue[tail++] = i;
            distances[i] = distances[i] == HOP_NO_WAY ? 0 : distances[i];
        }
    }
    while (head < tail) {
        int from = queue[head++], neighbours[4];
        for (int n = hop_chart_neighbours(chart, from, neighbours); n--;) {
            int to = neighbours[n];
            guint16 square = chart->squares[to];
            if (distances[to] != HOP_NO_WAY || square & barred ||
                has_lock(square, HOP_SQUARE_DOOR, missing))
                continue;
            distances[to] = distances[from] + 1;
            queue[tail++] = to;
        }
    }
}

static guint32 *measure(const HopChart *chart, guint32 missing, guint16 barred)
{
    guint32 *distances = g_new(guint32, hop_chart_size(chart));
    memset(distances, 0xff, hop_chart_size(chart) * sizeof *distances);
    flood(chart, distances, missing, FALSE, barred);
    if (missing)
        flood(chart, distances, missing, TRUE, barred);
    return distances;
}

const guint32 *hop_chart_get_distances(HopChart *chart, guint32 keys)
{
    guint32 missing = chart->locks & ~keys;
    gsize spent = g_hash_table_size(chart->fields) * sizeof(guint32) * hop_chart_size(chart);
    if (spent > MAX_FIELD_BYTES && !g_hash_table_contains(chart->fields, GUINT_TO_POINTER(missing)))
        missing = 0;
    guint32 *distances = g_hash_table_lookup(chart->fields, GUINT_TO_POINTER(missing));
    if (!distances) {
        /* A platform can take the body across hazards that are seen from above. */
        gboolean ferried = chart->world->level.settings.mode != HOP_MODE_PLATFORMER &&
                           chart->world->roles & HOP_ROLES(PLATFORM);
        distances = measure(chart, missing, HOP_SQUARE_WALL | (ferried ? 0 : HOP_SQUARE_HAZARD));
        g_hash_table_insert(chart->fields, GUINT_TO_POINTER(missing), distances);
    }
    return distances;
}

guint32 *hop_chart_dup_bearings(const HopChart *chart)
{
    return measure(chart, 0, 0);
}

gboolean hop_chart_is_sealed(HopChart *chart)
{
    const HopWorld *world = chart->world;
    const HopSettings *settings = &world->level.settings;
    HopBox body = {world->start.x, world->start.y, settings->body_width, settings->body_height};
    int start = hop_chart_index(chart, hop_box_centre(body));
    if (hop_chart_get_distances(chart, G_MAXUINT32)[start] != HOP_NO_WAY ||
        hop_place_is_blocked(&(HopScene){world}, body))
        return FALSE;
    g_autofree guint32 *distances = measure(chart, 0, HOP_SQUARE_WALL);
    return distances[start] == HOP_NO_WAY;
}
