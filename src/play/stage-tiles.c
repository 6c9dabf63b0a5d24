/* The tile layers of a stage: a role for each tile, and a look at each chunk for what it holds. */
#include "play/builder.h"

#include "model/error.h"
#include "model/roles.h"

G_STATIC_ASSERT(HOP_GRID_CHUNK == HOP_CHUNK_SIDE && HOP_GRID_TILE_MASK == ~HOP_CELL_FLAGS);

/* Floors with shapes make each step dearer, so the engine is told only of those that are in use. */
#define SHAPED_FLOOR (1u << HOP_N_ROLES)

static void shape_tile(HopBuilder *builder, const HopTileset *tileset, HopCell gid,
                       HopLevelTile *entry)
{
    HopPoint size = tileset->render_size == HOP_RENDER_SIZE_GRID
                        ? hop_point_from_vec(builder->cell)
                        : hop_map_tile_size(builder->map, gid);
    entry->size = hop_point_to_vec(size);
    entry->offset = (HopVec){HOP_INT(tileset->offset_x), HOP_INT(tileset->offset_y)};
    hop_builder_read_shapes(builder, gid, &(HopPose){{0}, {1, 0}, {0, 1}, {0, 0, size.x, size.y}},
                            &entry->traits);
}

/* Gives each tile its own role, which may be unset, and its traits. */
static gboolean describe_tiles(HopBuilder *builder, guint8 *own_roles, GError **error)
{
    const HopMap *map = builder->map;
    memset(own_roles, HOP_ROLE_UNSET, builder->n_tiles);
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const HopTileset *tileset = use->tileset;
        HOP_FOREACH (HopTile, tile, tileset->tiles) {
            HopCell gid = use->first_gid + tile->id;
            if (gid >= builder->n_tiles - 1)
                break;
            HopLevelTile *entry = &builder->stage->tiles[gid];
            own_roles[gid] = hop_tile_role(map, tile);
            HopRoleValues values;
            if (!hop_builder_read_traits(builder, own_roles[gid], &(HopSource){.cell = gid},
                                         &entry->traits, &values, error)) {
                g_prefix_error(error, _("tile %d of “%s”: "), tile->id, tileset->name);
                return FALSE;
            }
            if (tile->collision)
                shape_tile(builder, tileset, gid, entry);
        }
    }
    return TRUE;
}

static HopScan scan_chunk(const HopChunk *chunk, const guint32 *meanings, guint last)
{
    HopScan scan = {hop_serial(chunk)};
    for (int i = 0; i < HOP_CHUNK_CELLS; i++)
        scan.found |= meanings[MIN(HOP_CELL_GID(chunk->cells[i]), last)];
    for (int i = 0; scan.found & HOP_ROLES(COIN) && i < HOP_CHUNK_CELLS; i++)
        scan.n_coins += meanings[MIN(HOP_CELL_GID(chunk->cells[i]), last)] == HOP_ROLES(COIN);
    return scan;
}

static const HopLayerScan *find_earlier(const HopBuilder *builder, const HopLayerScan *scan)
{
    const HopStage *before = builder->before;
    if (!before || before->world->level.n_tiles != builder->n_tiles)
        return NULL;
    for (guint i = 0; i < before->scans->len; i++) {
        const HopLayerScan *old = &g_array_index(before->scans, HopLayerScan, i);
        if (old->layer_id == scan->layer_id &&
            !memcmp(old->meanings, scan->meanings, builder->n_tiles * sizeof *scan->meanings))
            return old;
    }
    return NULL;
}

static int chunk_place(HopRect area, const HopChunkIter *at)
{
    return (at->row - area.y) * area.width + at->column - area.x;
}

static gboolean add_cell_things(HopBuilder *builder, const HopPlacedLayer *placed,
                                const HopLevelGrid *grid, const HopChunkIter *at, GError **error)
{
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        HopCell cell = at->chunk->cells[i];
        HopRole role = grid->roles[MIN(HOP_CELL_GID(cell), builder->n_tiles - 1)];
        if (!(1u << role & HOP_ROLES_THING))
            continue;
        int x = at->column * HOP_CHUNK_SIDE + i % HOP_CHUNK_SIDE;
        int y = at->row * HOP_CHUNK_SIDE + i / HOP_CHUNK_SIDE;
        HopBox box = {grid->offset.x + x * builder->cell.x, grid->offset.y + y * builder->cell.y,
                      builder->cell.x, builder->cell.y};
        HopSource source = {placed->layer, .cell = cell, box, .visible = placed->visible};
        if (!hop_builder_add_thing(builder, role, hop_cell_item(grid->id, x, y), source,
                                   grid->offset, error))
            return FALSE;
    }
    return TRUE;
}

static HopRect find_chunk_bounds(const HopCells *cells)
{
    HopRect area = {0};
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);)
        area = hop_rect_union(area, (HopRect){at.column, at.row, 1, 1});
    return area;
}

/* Returns whether any tile has a role on this layer. */
static gboolean give_roles(const HopBuilder *builder, HopRole layer_role, const guint8 *own_roles,
                           guint8 *roles, guint32 *meanings)
{
    guint32 all = 0;
    for (guint gid = 1; gid < builder->n_tiles; gid++) {
        roles[gid] = hop_role_on_layer(layer_role, own_roles[gid]);
        meanings[gid] = 1u << roles[gid] & HOP_ROLES_ALL;
        if (meanings[gid] & HOP_ROLES_FLOOR && builder->stage->tiles[gid].traits.n_outlines)
            meanings[gid] |= SHAPED_FLOOR;
        all |= meanings[gid];
    }
    return all != 0;
}

static gboolean add_layer(HopBuilder *builder, const HopPlacedLayer *placed,
                          const guint8 *own_roles, GError **error)
{
    HopStage *stage = builder->stage;
    const HopLayer *layer = placed->layer;
    guint8 *roles = hop_pool_take(&stage->pool, builder->n_tiles, sizeof *roles);
    guint32 *meanings = hop_pool_take(&stage->pool, builder->n_tiles, sizeof *meanings);
    if (!give_roles(builder, hop_placed_layer_role(builder->map, placed), own_roles, roles,
                    meanings))
        return TRUE;

    HopRect area = find_chunk_bounds(layer->cells);
    gsize n_chunks = (gsize)area.width * area.height;
    const guint32 **chunks = hop_pool_take(&stage->pool, n_chunks, sizeof *chunks);
    HopLayerScan scan = {layer->id, area, meanings,
                         hop_pool_take(&stage->pool, n_chunks, sizeof(HopScan))};
    HopVec offset = hop_point_to_vec(placed->offset);
    HopLevelGrid grid = {layer->id, offset, chunks, area.x, area.y, area.width, area.height, roles};
    const HopLayerScan *earlier = find_earlier(builder, &scan);
    HopScan last = {0};
    guint32 found = 0;
    for (HopChunkIter at = {layer->cells}; hop_chunk_iter_next(&at);) {
        if (earlier && hop_rect_contains(earlier->area, at.column, at.row) &&
            last.serial != hop_serial(at.chunk))
            last = earlier->chunks[chunk_place(earlier->area, &at)];
        if (last.serial != hop_serial(at.chunk))
            last = scan_chunk(at.chunk, meanings, builder->n_tiles - 1);
        scan.chunks[chunk_place(area, &at)] = last;
        chunks[chunk_place(area, &at)] = last.found ? at.chunk->cells : NULL;
        found |= last.found;
        stage->n_coins += last.n_coins;
        if (last.found & HOP_ROLES_THING && !add_cell_things(builder, placed, &grid, &at, error))
            return FALSE;
    }
    for (guint gid = 1; gid < builder->n_tiles; gid++)
        if (meanings[gid] & ~found)
            roles[gid] = HOP_ROLE_NONE;
    g_array_append_val(stage->scans, scan);
    if (found & ~HOP_ROLES_THING)
        g_array_append_val(stage->grids, grid);
    return TRUE;
}

gboolean hop_builder_add_tiles(HopBuilder *builder, GError **error)
{
    HopStage *stage = builder->stage;
    stage->tiles = hop_pool_take(&stage->pool, builder->n_tiles, sizeof *stage->tiles);
    g_autofree guint8 *own_roles = g_malloc(builder->n_tiles);
    if (!describe_tiles(builder, own_roles, error))
        return FALSE;
    HOP_FOREACH_LAYER (placed, builder->map)
        if (placed->layer->cells && !add_layer(builder, placed, own_roles, error))
            return FALSE;
    return TRUE;
}
