/* What one Wang set says, worked out for painting: which terrain a tile shows, and which tiles come
 * nearest to a wanted pattern of edges and corners.
 *
 * Colours are ranked as if they lay on each other. The base is what lies under all the rest: the
 * colour that most others meet or, where tiles fade to nothing, 0. */
#pragma once

#include "edit/editor.h"
#include "edit/transform.h"
#include "model/memo.h"

typedef struct {
    HopCell cell;
    HopWangId id;
    double weight; /* 0 for a tile that is only ever placed by hand */
    int color;     /* the highest that it shows */
    double up_to;  /* of a choosable one: its share among alike ones, with those before it */
} HopTerrainTile;

typedef struct {
    HopWangId around;
    int color, count;
    const HopTerrainTile *first; /* NULL if nothing will do */
} HopTerrainChoice;

#define HOP_TERRAIN_CHOICE_BITS 12

typedef struct {
    gboolean on_corners; /* what is painted is the corners between cells, not cells */
    int base;
    int rank[256];
    guint8 meets[256][256]; /* whether some tile shows both; a colour meets itself */
    GArray *tiles;          /* of HopTerrainTile, in every flip */
    GArray *choosable;      /* those that may be placed, alike ones together */
    GHashTable *by_cell;
    HopMemo numbers; /* from a cell to its place in `tiles`, from 1 */
    HopMemo marks;   /* from a cell to its four marks; 0 if it is not in the set */
    HopTerrainChoice choices[1 << HOP_TERRAIN_CHOICE_BITS];
    int n_choices;
} HopTerrainRules;

HopTerrainRules *hop_terrain_rules_new(const HopMap *map, HopTerrain terrain);
void hop_terrain_rules_free(HopTerrainRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopTerrainRules, hop_terrain_rules_free)

/* NULL for a tile that is not in the set. */
static inline const HopTerrainTile *hop_terrain_rules_find(HopTerrainRules *rules, HopCell cell)
{
    HopCell number = hop_memo_get(&rules->numbers, cell);
    return number ? &g_array_index(rules->tiles, HopTerrainTile, number - 1) : NULL;
}

static inline gboolean hop_terrain_tiles_are_alike(const HopTerrainTile *a, const HopTerrainTile *b)
{
    return a->id == b->id && a->color == b->color;
}

/* In a set that is on corners a tile's marks are their colours, clockwise from the top right. In
 * any other they are these. */
enum { HOP_TERRAIN_COLOR, HOP_TERRAIN_IS_CHOOSABLE };

static inline guint8 hop_terrain_mark(HopCell marks, int number)
{
    return marks >> 8 * number;
}

const HopTerrainChoice *hop_terrain_rules_learn(HopTerrainRules *rules, HopWangId around,
                                                int color);

static inline guint hop_terrain_choice_slot(HopWangId around, int color)
{
    return (around + color) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >>
           (64 - HOP_TERRAIN_CHOICE_BITS);
}

/* The tile for a cell of `color` among neighbours of the colours `around`; or, in a set that is on
 * corners, for `color` 0 and the colours of the corners. Of several alike, the place decides. NULL
 * if there is none. */
static inline const HopTerrainTile *
hop_terrain_rules_choose(HopTerrainRules *rules, HopWangId around, int color, HopCoord at)
{
    const HopTerrainChoice *choice = &rules->choices[hop_terrain_choice_slot(around, color)];
    if (G_UNLIKELY(choice->around != around || choice->color != color))
        choice = hop_terrain_rules_learn(rules, around, color);
    if (choice->count <= 1)
        return choice->first;
    double drawn = hop_noise(at.x, at.y, 0);
    int passed = 0;
    for (int i = 0; i < choice->count - 1; i++)
        passed += drawn >= choice->first[i].up_to;
    return choice->first + passed;
}

gboolean hop_wang_set_is_on_corners(const HopWangSet *set);
