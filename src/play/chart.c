#include "play/chart.h"

#include "engine/actor.h"

#define MAX_SQUARES (5 << 20)
/* From how many cells away it is worth timing a move. */
#define BUSY_MARGIN 3
/* The height that a jump is reckoned to lose for each square that it goes across. */
#define DRIFT_COST 0.3f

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
        HopSquare touched, filled;
    } flags[HOP_N_ROLES] = {
        [HOP_ROLE_SOLID] = {HOP_SQUARE_FLOOR, HOP_SQUARE_WALL},
        [HOP_ROLE_ONE_WAY] = {HOP_SQUARE_FLOOR},
        [HOP_ROLE_PLATFORM] = {HOP_SQUARE_FLOOR},
        [HOP_ROLE_LADDER] = {HOP_SQUARE_FLOOR | HOP_SQUARE_GRIP},
        [HOP_ROLE_WATER] = {HOP_SQUARE_GRIP},
        [HOP_ROLE_SPRING] = {HOP_SQUARE_GRIP | HOP_SQUARE_SPRING},
        [HOP_ROLE_HAZARD] = {0, HOP_SQUARE_HAZARD},
        [HOP_ROLE_GOAL] = {HOP_SQUARE_GOAL},
        [HOP_ROLE_EXIT] = {HOP_SQUARE_GOAL},
        [HOP_ROLE_CHECKPOINT] = {HOP_SQUARE_PRIZE},
        [HOP_ROLE_COIN] = {HOP_SQUARE_PRIZE},
        [HOP_ROLE_KEY] = {HOP_SQUARE_PRIZE | HOP_SQUARE_KEY},
        [HOP_ROLE_DOOR] = {HOP_SQUARE_FLOOR | HOP_SQUARE_DOOR},
    };
    HopChart *chart = data;
    HopSquare touched = flags[piece->role].touched, filled = flags[piece->role].filled;
    if (piece->role == HOP_ROLE_HAZARD && !chart->world->level.settings.hazards_kill)
        return;
    if (piece->role == HOP_ROLE_DOOR)
        chart->locks |= 1u << piece->traits->lock;
    if (piece->role == HOP_ROLE_SPRING)
        chart->highest_spring =
            hop_max(chart->highest_spring, hop_world_spring_height(chart->world, piece->traits));
    HopRect cover = hop_chart_cover(chart, piece->shape.box);
    HOP_FOREACH_SQUARE (i, chart, cover) {
        HopSquare *square = &chart->squares[i];
        if (touched & (HOP_SQUARE_KEY | HOP_SQUARE_DOOR) && !(*square >> HOP_SQUARE_LOCK_SHIFT))
            *square |= piece->traits->lock << HOP_SQUARE_LOCK_SHIFT;
        *square |= touched | (filled && fills(chart, &piece->shape, i) ? filled : 0);
    }
}

static void flag(HopChart *chart, HopRect rect, HopSquare flags)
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
             HOP_SQUARE_BUSY | (bears ? HOP_SQUARE_FERRY : 0) |
                 (actor->thing->role == HOP_ROLE_ENEMY ? HOP_SQUARE_ENEMY : 0));
        if (bears)
            flag(chart, hop_chart_cover(chart, hop_box_move(actor->area, 0, -1)), HOP_SQUARE_GRIP);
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

/* In squares. */
static float measure_jump(const HopChart *chart)
{
    const HopTuning *tuning = &chart->world->tuning;
    double height = (double)tuning->jump * (double)tuning->jump / (2.0 * (double)tuning->gravity);
    return (float)(height * chart->density.y *
                   (double)(1 + chart->world->level.settings.air_jumps));
}

/* From the bottom row up, `rise` is how much higher a jump might yet get in each column. */
static void add_lift(HopChart *chart)
{
    const HopWorld *world = chart->world;
    float jump = measure_jump(chart);
    float spring = (float)((double)chart->highest_spring * chart->density.y);
    g_autofree float *rise = g_new0(float, chart->width);
    for (int y = chart->height - 2; y >= 0; y--) {
        HopSquare *row = &chart->squares[(gsize)y * chart->width];
        for (int x = 0; x < chart->width; x++) {
            gboolean stands = row[x] & HOP_SQUARE_GRIP || row[x + chart->width] & HOP_SQUARE_FLOOR;
            rise[x] = MAX(rise[x] - 1, row[x] & HOP_SQUARE_SPRING ? spring : stands ? jump : -1);
            rise[x] = MAX(rise[x], x ? rise[x - 1] - DRIFT_COST : -1);
            rise[x] = row[x] & HOP_SQUARE_WALL ? -1 : rise[x];
        }
        for (int x = chart->width - 2; x >= 0; x--) {
            if (!(row[x] & HOP_SQUARE_WALL))
                rise[x] = MAX(rise[x], rise[x + 1] - DRIFT_COST);
            if (rise[x] >= 0 || world->level.settings.wall_jumps)
                row[x] |= HOP_SQUARE_LIFT;
        }
    }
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
    chart->squares = g_new0(HopSquare, hop_chart_size(chart));
    hop_chart_visit(chart, world->felt, add_piece, chart);
    add_moving(chart);
    close_edges(chart);
    if (world->level.settings.mode == HOP_MODE_PLATFORMER)
        add_lift(chart);
    return chart;
}

void hop_chart_free(HopChart *chart)
{
    g_hash_table_unref(chart->fields);
    g_free(chart->squares);
    g_free(chart);
}
