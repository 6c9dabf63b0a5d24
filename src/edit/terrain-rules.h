/* What one Wang set says, worked out for painting: which terrain a tile shows, and which tiles come
 * nearest to a wanted pattern of edges and corners.
 *
 * Colours are ranked as if they lay on each other. The base is what lies under all the rest: the
 * colour that most others meet or, where tiles fade to nothing, 0. */
#pragma once

#include "edit/editor.h"
#include "edit/transform.h"

typedef struct {
    HopCell cell;
    HopWangId id;
    double weight; /* 0 for a tile that is only ever placed by hand */
    int color;     /* the highest that it shows */
} HopTerrainTile;

typedef struct {
    HopWangId id;
    int color;
    const HopTerrainTile *first; /* NULL if nothing will do */
    int count;
    double weight;
} HopTerrainChoice;

typedef struct {
    gboolean on_corners; /* what is painted is the corners between cells, not cells */
    int base;
    int rank[256];
    guint8 meets[256][256]; /* whether some tile shows both; a colour meets itself */
    GArray *tiles;          /* of HopTerrainTile, in every flip */
    GArray *choosable;      /* those that may be placed, alike ones together */
    GHashTable *by_cell;
    HopMemo memo;
    HopTerrainChoice choices[1024];
} HopTerrainRules;

HopTerrainRules *hop_terrain_rules_new(const HopMap *map, HopTerrain terrain);
void hop_terrain_rules_free(HopTerrainRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopTerrainRules, hop_terrain_rules_free)

/* NULL for a tile that is not in the set. */
static inline const HopTerrainTile *hop_terrain_rules_find(HopTerrainRules *rules, HopCell cell)
{
    HopCell number = hop_memo_remap(cell, &rules->memo);
    return number ? &g_array_index(rules->tiles, HopTerrainTile, number - 1) : NULL;
}

/* Whether a cell of `color` goes on under a neighbour, and so needs no rim on that side. */
static inline gboolean hop_terrain_rules_join(const HopTerrainRules *rules, int color, int other)
{
    return color == other ||
           (rules->meets[color][other] && rules->rank[other] > rules->rank[color]);
}

/* The tile for a cell; of several alike, the place decides. `color` is the cell's, and 0 in a set
 * that is on corners. NULL if there is none. */
const HopTerrainTile *hop_terrain_rules_choose(HopTerrainRules *rules, HopWangId wanted, int color,
                                               HopCoord at);

gboolean hop_wang_set_is_on_corners(const HopWangSet *set);
