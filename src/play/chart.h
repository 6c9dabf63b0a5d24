/* A world seen square by square, for the route search to steer by: what is in each square, and how
 * far it is from there to the goal. The distances are only a guess. The squares are the map's cells
 * and a ring around them, which stands for all that is outside; on a vast map, a square is several
 * cells. */
#pragma once

#include "engine/body.h"
#include "model/rect.h"

enum {
    HOP_SQUARE_WALL = 1 << 0,   /* solid all through */
    HOP_SQUARE_FLOOR = 1 << 1,  /* has something to stand on */
    HOP_SQUARE_GRIP = 1 << 2,   /* a ladder, water, a spring or the path of a platform */
    HOP_SQUARE_HAZARD = 1 << 3, /* deadly all through */
    HOP_SQUARE_GOAL = 1 << 4,
    HOP_SQUARE_KEY = 1 << 5,
    HOP_SQUARE_DOOR = 1 << 6,
    HOP_SQUARE_PRIZE = 1 << 7,  /* a coin, a key or a checkpoint */
    HOP_SQUARE_BUSY = 1 << 8,   /* something that moves comes near */
    HOP_SQUARE_FERRY = 1 << 9,  /* and that is a platform, */
    HOP_SQUARE_ENEMY = 1 << 10, /* or an enemy */
    HOP_SQUARE_SPRING = 1 << 11,
    HOP_SQUARE_LIFT = 1 << 12, /* at a guess, a jump can rise into it */
};
typedef guint32 HopSquare;

/* Above the flags is the lock of a key or a door. */
#define HOP_SQUARE_LOCK_SHIFT 16
#define HOP_ROLES_PRIZE (HOP_ROLES(COIN) | HOP_ROLES(KEY) | HOP_ROLES(CHECKPOINT))
/* The distance across one. */
#define HOP_SQUARE_DISTANCE 4
#define HOP_NO_WAY G_MAXUINT32

typedef struct {
    const HopWorld *world;
    HopVec origin, side; /* of the squares */
    HopPoint density;    /* squares to one HopFixed */
    int width, height;
    HopSquare *squares;
    guint32 locks; /* a bit for each that some door has */
    HopFixed highest_spring;
    GHashTable *fields; /* of distances, by the keys held */
} HopChart;

HopChart *hop_chart_new(const HopWorld *world);
void hop_chart_free(HopChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopChart, hop_chart_free)

static inline int hop_chart_size(const HopChart *chart)
{
    return chart->width * chart->height;
}

/* The half keeps a product that should be whole from falling just short. */
static inline HopPoint hop_chart_place(const HopChart *chart, HopVec point)
{
    double x = ((double)(point.x - chart->origin.x) + 0.5) * chart->density.x;
    double y = ((double)(point.y - chart->origin.y) + 0.5) * chart->density.y;
    return (HopPoint){CLAMP(x, 0, chart->width - 0.5), CLAMP(y, 0, chart->height - 0.5)};
}

static inline int hop_chart_index(const HopChart *chart, HopVec point)
{
    HopPoint place = hop_chart_place(chart, point);
    return (int)place.y * chart->width + (int)place.x;
}

/* The square that a body's centre is in. */
static inline int hop_chart_find_body(const HopChart *chart, const HopBody *body)
{
    return hop_chart_index(chart, hop_body_centre(chart->world, body));
}

/* The squares that a box overlaps. */
static inline HopRect hop_chart_cover(const HopChart *chart, HopBox box)
{
    HopPoint first = hop_chart_place(chart, (HopVec){box.x, box.y});
    HopPoint last = hop_chart_place(chart, (HopVec){box.x + box.w - 1, box.y + box.h - 1});
    return (HopRect){(int)first.x, (int)first.y, (int)last.x - (int)first.x + 1,
                     (int)last.y - (int)first.y + 1};
}

/* Gives an `int index` for each square of a HopRect. */
#define HOP_FOREACH_SQUARE(index, chart, rect)                                                     \
    for (int index##_y = (rect).y; index##_y < (rect).y + (rect).height; index##_y++)              \
        for (int index = index##_y * (chart)->width + (rect).x,                                    \
                 index##_end = index + (rect).width;                                               \
             index < index##_end; index++)

HopBox hop_chart_box(const HopChart *chart, int index);
/* The squares beside one, and how many there are. */
int hop_chart_neighbours(const HopChart *chart, int index, int neighbours[4]);

/* For each square, the distance to a goal for a body with these keys, by way of another key if that
 * helps; or HOP_NO_WAY. */
const guint32 *hop_chart_get_distances(HopChart *chart, guint32 keys);
/* The distance to a goal straight through everything. */
guint32 *hop_chart_dup_bearings(const HopChart *chart);
/* TRUE only if walls and heights alone shut the start off from every goal. */
gboolean hop_chart_is_sealed(const HopChart *chart);

/* Visits the pieces of these roles that never move, from the top down. */
typedef void (*HopPieceVisitor)(const HopPiece *piece, gpointer data);
void hop_chart_visit(const HopChart *chart, HopRoles roles, HopPieceVisitor visit, gpointer data);
