#include "render/reach.h"

#include <math.h>

#define MAX_REMEMBERED 500000

struct HopReach {
    HopArea cell, all;
    gboolean overhangs;
    guint last_gid;    /* it stands for all that are past the tilesets */
    guint16 *margins;  /* by gid: the most by which a tile passes a side of its cell */
    GHashTable *known; /* by the serial of a chunk or a region: its widest margin */
};

static HopArea get_cell_box(const HopMap *map)
{
    return (HopArea){0, -map->tile_height, map->tile_width, map->tile_height};
}

HopArea hop_tile_reach(const HopMap *map, const HopTileShape *shape)
{
    HopArea reach = get_cell_box(map);
    const HopCell turns[] = {0, HOP_CELL_FLIP_D, HOP_CELL_TURN_120};
    for (gsize i = 0; i < G_N_ELEMENTS(turns); i++) {
        HopCell flags = turns[i];
        HopPose place = hop_tile_place(map, shape, (HopPoint){0}, &flags);
        reach = hop_area_union(reach, hop_pose_bounds(&place));
    }
    return reach;
}

gboolean hop_reach_overhangs(const HopMap *map, HopArea reach)
{
    return MAX(reach.width, reach.height) > 2.0 * MAX(map->tile_width, map->tile_height);
}

/* Says that the gids from `first` up to `end` may look as `like` does. */
static void note(HopReach *reach, const HopMap *map, const HopTileset *tileset, HopCell like,
                 guint first, guint end)
{
    HopTileShape shape = hop_tile_shape(map, tileset, hop_map_tile_size(map, like));
    HopArea area = hop_tile_reach(map, &shape), cell = reach->cell;
    reach->all = hop_area_union(reach->all, area);
    double widest = ceil(MAX(area.width - cell.width, area.height - cell.height));
    guint16 margin = (guint16)MIN(widest, G_MAXUINT16);
    for (guint gid = MAX(first, 1); margin && gid < MIN(end, reach->last_gid + 1); gid++)
        reach->margins[gid] = MAX(reach->margins[gid], margin);
}

HopReach *hop_reach_new(const HopMap *map)
{
    HopReach *reach = g_new0(HopReach, 1);
    reach->all = reach->cell = get_cell_box(map);
    reach->last_gid = CLAMP(hop_map_gid_limit(map), 1, HOP_MAX_GID + 1);
    reach->margins = g_new0(guint16, reach->last_gid + 1);
    reach->known = g_hash_table_new(NULL, NULL);
    note(reach, map, NULL, 0, 0, G_MAXUINT);
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const HopTileset *tileset = use->tileset;
        const HopTilesetUse *next = hop_list_get(map->tilesets, use_index + 1);
        guint first = use->first_gid, end = next ? (guint)next->first_gid : G_MAXUINT;
        note(reach, map, tileset, 0, first, end); /* with no art */
        if (tileset->image)
            note(reach, map, tileset, first, first, end);
        HOP_FOREACH (HopTile, tile, tileset->tiles)
            if (tile->image || tile->color)
                note(reach, map, tileset, first + tile->id, first + tile->id, first + tile->id + 1);
    }
    reach->overhangs = hop_reach_overhangs(map, reach->all);
    return reach;
}

void hop_reach_free(HopReach *reach)
{
    g_hash_table_unref(reach->known);
    g_free(reach->margins);
    g_free(reach);
}

/* Of a chunk or a region. */
static guint find_margin(HopReach *reach, gconstpointer node, gboolean is_region)
{
    gpointer key = GSIZE_TO_POINTER(hop_serial(node)), known = NULL;
    if (!node || g_hash_table_lookup_extended(reach->known, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    guint widest = 0;
    for (int i = 0; i < (is_region ? HOP_REGION_SIDE * HOP_REGION_SIDE : HOP_CHUNK_CELLS); i++) {
        guint margin = is_region
                           ? find_margin(reach, ((const HopRegion *)node)->chunks[i], FALSE)
                           : reach->margins[MIN(HOP_CELL_GID(((const HopChunk *)node)->cells[i]),
                                                reach->last_gid)];
        widest = MAX(widest, margin);
    }
    g_hash_table_insert(reach->known, key, GUINT_TO_POINTER(widest));
    return widest;
}

HopArea hop_reach_measure(HopReach *reach, const HopCells *cells)
{
    if (!reach->overhangs || !cells)
        return reach->all;
    if (g_hash_table_size(reach->known) > MAX_REMEMBERED)
        g_hash_table_remove_all(reach->known);
    guint widest = 0;
    for (int i = 0; i < cells->area.width * cells->area.height; i++) {
        guint margin = find_margin(reach, cells->regions[i], TRUE);
        widest = MAX(widest, margin);
    }
    HopArea near = hop_area_grow(reach->cell, widest), all = reach->all;
    double left = MAX(near.x, all.x), top = MAX(near.y, all.y);
    return (HopArea){left, top, MIN(near.x + near.width, all.x + all.width) - left,
                     MIN(near.y + near.height, all.y + all.height) - top};
}
