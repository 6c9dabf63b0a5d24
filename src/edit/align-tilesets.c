#include "edit/align.h"

#include "edit/mask.h"
#include "model/gids.h"
#include "model/merge.h"

typedef struct {
    const HopTilesetUse *uses[HOP_N_VERSIONS];
    GHashTable *moved; /* the new ids of their tiles whose ids our new tiles took */
    HopTilesetMatch match;
    int first_gid, span;
} Slot;

/* One map on its way to the shared numbers. */
typedef struct {
    const HopMap *map;
    HopVersion version;
    Slot **slots; /* by the index of the map's tilesets */
} Renumbering;

static const char *image_of(const HopTileset *tileset)
{
    return tileset->image ? tileset->image->source : "";
}

/* 2 if they are surely the same tileset, 1 if one may be the other with a new name or image. */
static int likeness(const HopTileset *a, const HopTileset *b)
{
    if (*a->source && *b->source)
        return g_str_equal(a->source, b->source) ? 2 : 0;
    gboolean same_name = g_str_equal(a->name, b->name);
    gboolean same_image = g_str_equal(image_of(a), image_of(b));
    if (same_name && same_image)
        return 2;
    return same_name || (same_image && (a->image || hop_equal(a->tiles, b->tiles)));
}

static Slot *find_slot(const GPtrArray *slots, HopVersion version, const HopTileset *tileset,
                       int wanted)
{
    for (guint i = 0; i < slots->len; i++) {
        Slot *slot = slots->pdata[i];
        const HopTilesetUse *known = slot->uses[HOP_BASE];
        if (!known && wanted == 2 && version == HOP_THEIRS)
            known = slot->uses[HOP_OURS];
        if (!known || slot->uses[version] || likeness(known->tileset, tileset) < wanted)
            continue;
        /* Two new sheets of one image that are cut differently are two tilesets. */
        if (slot->uses[HOP_BASE] || !tileset->image ||
            (known->tileset->columns == tileset->columns &&
             known->tileset->tile_count == tileset->tile_count))
            return slot;
    }
    return NULL;
}

static void match_tilesets(GPtrArray *slots, Renumbering *side)
{
    for (int wanted = side->version == HOP_BASE ? 0 : 2; wanted >= 0; wanted--) {
        HOP_FOREACH (HopTilesetUse, use, side->map->tilesets) {
            Slot **slot = &side->slots[use_index];
            if (*slot)
                continue;
            *slot =
                wanted ? find_slot(slots, side->version, use->tileset, wanted) : g_new0(Slot, 1);
            if (!wanted)
                g_ptr_array_add(slots, *slot);
            if (*slot)
                (*slot)->uses[side->version] = use;
            const HopTilesetUse *next = hop_list_get(side->map->tilesets, use_index + 1);
            if (*slot && next &&
                use->tileset->is_missing) /* it will need its room when it is back */
                (*slot)->span = MAX((*slot)->span, next->first_gid - use->first_gid);
        }
    }
}

static int follow(GHashTable *moved, int id)
{
    gpointer new_id = moved ? g_hash_table_lookup(moved, GINT_TO_POINTER(id)) : NULL;
    return new_id ? GPOINTER_TO_INT(new_id) : id;
}

static gboolean looks_alike(const HopTile *a, const HopTile *b)
{
    return hop_equal(a->image, b->image) && a->color == b->color && a->x == b->x && a->y == b->y &&
           g_str_equal(a->symbol, b->symbol);
}

/* Both sides may have added a tile to a collection, and so taken the same id. */
static void part_new_tiles(Slot *slot)
{
    HopTileset **versions = slot->match.versions;
    const HopTileset *base = versions[HOP_BASE], *ours = versions[HOP_OURS];
    if (!ours || !versions[HOP_THEIRS] || ours->image || *ours->source)
        return;
    g_autoptr(HopList) tiles = hop_ref(versions[HOP_THEIRS]->tiles);
    int next = MAX(hop_tileset_span(ours), hop_tileset_span(versions[HOP_THEIRS]));
    slot->moved = g_hash_table_new(NULL, NULL);
    HOP_FOREACH (HopTile, tile, tiles) {
        const HopTile *rival = hop_tileset_find_tile(ours, tile->id);
        if (rival && !(base && hop_tileset_find_tile(base, tile->id)) && !looks_alike(rival, tile))
            g_hash_table_insert(slot->moved, GINT_TO_POINTER(tile->id), GINT_TO_POINTER(next++));
    }
    if (!g_hash_table_size(slot->moved))
        return;
    HopTileset *theirs = hop_edit(&versions[HOP_THEIRS]);
    hop_replace(&theirs->tiles, NULL);
    HOP_FOREACH (HopTile, old, tiles) {
        guint index;
        HopTile *tile = hop_node_copy(old);
        tile->id = follow(slot->moved, tile->id);
        for (guint i = 0; i < hop_list_length(tile->frames); i++) {
            HopFrame *frame = hop_list_edit(&tile->frames, i);
            frame->tile = follow(slot->moved, frame->tile);
        }
        hop_list_search(theirs->tiles, offsetof(HopTile, id), tile->id, &index);
        hop_list_insert(&theirs->tiles, index, tile);
    }
}

/* A collection's count and tile size follow from its tiles, so they cannot be in dispute. */
static HopTileset *merge_tileset(const HopTileset *base, const HopTileset *first,
                                 const HopTileset *second)
{
    HopTileset *merged = hop_merge(base, first, second, &(gboolean){FALSE});
    if (!merged->image && merged != first && merged != second)
        hop_tileset_measure(merged);
    return merged;
}

static const HopTile *find_stray(const HopTileset *tileset, const HopTile *like)
{
    HOP_FOREACH (HopTile, tile, tileset->tiles)
        if (tile->x == like->x && tile->y == like->y && hop_tile_is_stray(tileset, tile))
            return tile;
    return NULL;
}

/* Git merges a map before it writes the other files, so the art that a side brought may be missing.
 */
static void gather_strays(HopTilesetMatch *match)
{
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++) {
        const HopTileset *tileset = match->versions[version];
        HOP_FOREACH (HopTile, tile, tileset && tileset != match->merged ? tileset->tiles : NULL) {
            if (hop_tile_is_stray(tileset, tile) && !find_stray(match->merged, tile)) {
                HopTileset *merged = hop_edit(&match->merged);
                hop_tile_make_stray(hop_tileset_edit_tile(merged, hop_tileset_span(merged)),
                                    tile->x, tile->y);
            }
        }
    }
}

static void merge_slot(Slot *slot)
{
    HopTilesetMatch *match = &slot->match;
    HopTileset **versions = match->versions;
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++)
        versions[version] = slot->uses[version] ? hop_ref(slot->uses[version]->tileset) : NULL;
    part_new_tiles(slot);
    const HopTileset *base = versions[HOP_BASE], *ours = versions[HOP_OURS],
                     *theirs = versions[HOP_THEIRS];
    if (!ours || !theirs || (*ours->source && *theirs->source)) {
        match->merged = hop_ref(ours ? ours : theirs ? theirs : base);
        gather_strays(match);
        return;
    }
    match->merged = merge_tileset(base, ours, theirs);
    g_autoptr(HopTileset) other = merge_tileset(base, theirs, ours);
    /* Additions come in either order, so the two can differ without a dispute. */
    gboolean has_conflict = FALSE;
    g_autoptr(HopTileset) one = hop_node_copy(ours), two = hop_node_copy(theirs);
    if (!ours->image && !theirs->image) {
        one->tile_count = two->tile_count = 0;
        one->tile_width = two->tile_width, one->tile_height = two->tile_height;
    }
    hop_unref(hop_merge(base, one, two, &has_conflict));
    if (has_conflict && !hop_equal(other, match->merged))
        match->disputed = g_steal_pointer(&other);
}

int hop_align_tile(const HopTileset *from, const HopTileset *to, int id)
{
    const HopTile *tile = hop_tileset_find_tile(from, id);
    if (hop_tile_is_stray(from, tile) && (tile = find_stray(to, tile)))
        return tile->id;
    if (!from->image || !to->image || !from->columns || from->columns == to->columns)
        return id;
    int column = id % from->columns, row = id / from->columns;
    gint64 same_place = (gint64)row * to->columns + column;
    return column < to->columns && same_place < HOP_MAX_GID ? (int)same_place : to->tile_count + id;
}

static HopCell renumber(HopCell cell, gpointer data)
{
    const Renumbering *side = data;
    HopTileRef ref;
    if (!hop_map_resolve(side->map, cell, &ref))
        return cell;
    Slot *slot = side->slots[ref.index];
    int id = hop_align_tile(ref.tileset, slot->match.merged,
                            follow(side->version == HOP_THEIRS ? slot->moved : NULL, ref.id));
    slot->span = MAX(slot->span, id + 1);
    return (slot->first_gid + id) | (cell & HOP_CELL_FLAGS);
}

/* Whether a map's tilesets are just these slots, in their order and with their numbers. */
static gboolean has_layout(const Renumbering *side, const GPtrArray *slots, HopVersion version)
{
    HOP_FOREACH (HopTilesetUse, use, side->map->tilesets) {
        const Slot *slot = side->slots[use_index];
        if (slot != slots->pdata[use_index] || !slot->uses[version] ||
            slot->uses[version]->first_gid != use->first_gid ||
            slot->uses[version]->tileset->columns != use->tileset->columns)
            return FALSE;
    }
    return hop_list_length(side->map->tilesets) == slots->len || version == HOP_BASE;
}

static gboolean is_removed(const Slot *slot)
{
    return slot->uses[HOP_BASE] && !(slot->uses[HOP_OURS] && slot->uses[HOP_THEIRS]);
}

/* In the order and with the numbers of the side that leads, as far as they fit. */
static GPtrArray *lay_out(const GPtrArray *slots, const Renumbering *leader)
{
    GPtrArray *order = g_ptr_array_new();
    HOP_FOREACH (HopTilesetUse, use, leader->map->tilesets)
        if (!is_removed(leader->slots[use_index]))
            g_ptr_array_add(order, leader->slots[use_index]);
    for (int removed = 0; removed < 2; removed++) {
        for (guint i = 0; i < slots->len; i++) {
            Slot *slot = slots->pdata[i];
            if (removed ? is_removed(slot) : !is_removed(slot) && !slot->uses[leader->version])
                g_ptr_array_add(order, slot);
        }
    }
    for (guint i = 0, next = 1; i < order->len; i++) {
        Slot *slot = order->pdata[i];
        const HopTilesetUse *use = slot->uses[leader->version];
        slot->first_gid = MAX((int)next, use ? use->first_gid : 0);
        next = slot->first_gid + MAX(slot->span, hop_tileset_span(slot->match.merged));
    }
    return order;
}

static void clear_match(gpointer data)
{
    HopTilesetMatch *match = data;
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++)
        hop_unref(match->versions[version]);
    hop_unref(match->merged);
    hop_unref(match->disputed);
}

static void free_slot(gpointer data)
{
    Slot *slot = data;
    g_clear_pointer(&slot->moved, g_hash_table_unref);
    g_free(slot);
}

static gboolean keeps_numbers(const Renumbering *side)
{
    HOP_FOREACH (HopTilesetUse, use, side->map->tilesets) {
        const Slot *slot = side->slots[use_index];
        if (slot->first_gid != use->first_gid ||
            slot->match.merged->columns != use->tileset->columns ||
            (slot->moved && g_hash_table_size(slot->moved)) ||
            (*use->tileset->source && !hop_equal(use->tileset, slot->match.merged)))
            return FALSE;
    }
    return TRUE;
}

static GArray *share(const GPtrArray *order, HopMap *maps[], Renumbering sides[])
{
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(HopTilesetMatch));
    g_array_set_clear_func(matches, clear_match);
    g_autoptr(HopList) uses = NULL;
    for (guint i = 0; i < order->len; i++) {
        const Slot *slot = order->pdata[i];
        const HopTilesetUse *old = slot->uses[slot->uses[HOP_OURS] ? HOP_OURS : HOP_THEIRS];
        HopTilesetUse *use =
            hop_list_append(&uses, old ? hop_node_copy(old) : hop_tileset_use_new());
        HOP_SET(use, first_gid, slot->first_gid);
        hop_replace(&use->tileset, hop_ref(slot->match.merged));
        g_array_append_val(matches, slot->match);
    }
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++) {
        if (!keeps_numbers(&sides[version]))
            hop_map_remap(maps[version], renumber, &sides[version]);
        hop_replace(&maps[version]->tilesets, hop_ref(uses));
    }
    return matches;
}

GArray *hop_align_tilesets(HopMap *maps[HOP_N_VERSIONS])
{
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(free_slot);
    Renumbering sides[HOP_N_VERSIONS];
    gboolean all_alike = TRUE;
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++) {
        sides[version] =
            (Renumbering){hop_node_copy(maps[version]), version,
                          g_new0(Slot *, hop_list_length(maps[version]->tilesets) + 1)};
        match_tilesets(slots, &sides[version]);
    }
    for (guint i = 0; i < slots->len; i++)
        merge_slot(slots->pdata[i]);
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++)
        all_alike &= has_layout(&sides[version], slots, HOP_OURS);
    for (HopVersion version = 0; !all_alike && version < HOP_N_VERSIONS; version++) {
        g_autoptr(HopMap) trial = hop_node_copy(maps[version]); /* to learn the spans */
        hop_map_remap(trial, renumber, &sides[version]);
    }
    gboolean ours_stood_still =
        has_layout(&sides[HOP_OURS], slots, HOP_BASE) &&
        hop_list_length(maps[HOP_OURS]->tilesets) == hop_list_length(maps[HOP_BASE]->tilesets);
    g_autoptr(GPtrArray) order = lay_out(slots, &sides[ours_stood_still ? HOP_THEIRS : HOP_OURS]);
    GArray *matches = share(order, maps, sides);
    for (HopVersion version = 0; version < HOP_N_VERSIONS; version++) {
        hop_unref(sides[version].map);
        g_free(sides[version].slots);
    }
    return matches;
}
