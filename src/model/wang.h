/* Terrain, as Tiled's Wang sets: each tile says which terrain its edges and corners show. */
#pragma once

#include "model/record.h"

#define HOP_MAX_WANG_COLORS 255

/* Eight bytes, from the lowest: top, top right, right and so on clockwise. Even places are edges
 * and odd ones corners. Each is 0 for nothing, or a colour's place in its set, from 1. */
typedef guint64 HopWangId;

static inline int hop_wang_id_get(HopWangId id, int place)
{
    return (int)(id >> 8 * place & 0xff);
}

static inline HopWangId hop_wang_id_with(HopWangId id, int place, int color)
{
    return (id & ~((HopWangId)0xff << 8 * place)) | (HopWangId)color << 8 * place;
}

typedef struct {
    HOP_RECORD;
    int tile;
    guint32 low, high; /* halves of the HopWangId */
} HopWangTile;
HOP_DECLARE_RECORD(HopWangTile, wang_tile)

static inline HopWangId hop_wang_tile_get_id(const HopWangTile *tile)
{
    return (HopWangId)tile->high << 32 | tile->low;
}

typedef struct {
    HOP_RECORD;
    const char *name, *class_name;
    HopColor color;
    int tile; /* its icon, or -1 */
    double probability;
} HopWangColor;
HOP_DECLARE_RECORD(HopWangColor, wang_color)

typedef enum { HOP_WANG_MIXED, HOP_WANG_CORNER, HOP_WANG_EDGE } HopWangType;

typedef struct {
    HOP_RECORD;
    const char *name, *class_name;
    HopWangType type;
    int tile;        /* its icon, or -1 */
    HopList *colors; /* of HopWangColor */
    HopList *tiles;  /* of HopWangTile, by rising tile */
} HopWangSet;
HOP_DECLARE_RECORD(HopWangSet, wang_set)

HopWangId hop_wang_set_get(const HopWangSet *set, int tile);    /* 0 if it is not in the set */
void hop_wang_set_put(HopWangSet *set, int tile, HopWangId id); /* 0 takes it out */
