/* Bringing a piece's tiles into a map without giving the map a tileset twice. */
#include "edit/piece.h"
#include "model/symbols.h"

static gboolean is_same_image(const HopImage *a, const HopImage *b)
{
    if (!a || !b)
        return a == b;
    return g_str_equal(a->source, b->source) && hop_equal(a->data, b->data);
}

/* The id in `tileset` of a tile of another, if it has that very tile; else -1. */
static int find_same(const HopTileset *tileset, const HopTileset *other, int id)
{
    if (tileset == other || (*other->source && g_str_equal(tileset->source, other->source) &&
                             (tileset->is_missing || other->is_missing || !other->image)))
        return id;
    HopTileArt wanted, art;
    if (!hop_tileset_get_art(other, id, &wanted))
        return hop_equal(tileset, other) ? id : -1;
    if (tileset->image && tileset->columns) { /* its sheet may have been widened since */
        int column = (wanted.area.x - tileset->margin) / (tileset->tile_width + tileset->spacing);
        int row = (wanted.area.y - tileset->margin) / (tileset->tile_height + tileset->spacing);
        id = row * tileset->columns + column;
    }
    return hop_tileset_get_art(tileset, id, &art) && is_same_image(art.image, wanted.image) &&
                   art.color == wanted.color &&
                   memcmp(&art.area, &wanted.area, sizeof art.area) == 0
               ? id
               : -1;
}

static const char *get_symbol(HopTileRef ref)
{
    const HopTile *tile = hop_tileset_find_tile(ref.tileset, ref.id);
    return tile && *tile->symbol ? tile->symbol : NULL;
}

static gboolean has_symbols(const HopTileset *tileset)
{
    return hop_symbols_are_numbers(tileset) || hop_symbols_are_characters(tileset);
}

/* Of several tilesets with the same art, its own comes first, since roles may differ. */
static HopCell find_in(const HopMap *map, HopTileRef ref)
{
    const char *symbol = get_symbol(ref);
    HopCell found = 0;
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const HopTile *tile =
            symbol && has_symbols(use->tileset) ? hop_symbols_find(use->tileset, symbol) : NULL;
        int id = tile ? tile->id : find_same(use->tileset, ref.tileset, ref.id);
        if (id >= 0 && (!found || use->tileset == ref.tileset ||
                        g_str_equal(use->tileset->name, ref.tileset->name)))
            found = use->first_gid + id;
        if (found && use->tileset == ref.tileset)
            break;
    }
    return found;
}

static void bring_in(HopMap *map, HopTileRef ref)
{
    const HopTileset *first = hop_map_get_tileset(map, 0);
    const char *symbol = get_symbol(ref);
    if (symbol && first && has_symbols(first) && hop_map_add_symbol(map, symbol, NULL))
        return;
    hop_map_add_tileset(map, hop_ref(ref.tileset));
}

static HopCell look_up(HopCell cell, gpointer cells)
{
    HopCell gid =
        GPOINTER_TO_UINT(g_hash_table_lookup(cells, GUINT_TO_POINTER(HOP_CELL_GID(cell))));
    return gid ? gid | (cell & HOP_CELL_FLAGS) : 0;
}

static int compare_gids(gconstpointer a, gconstpointer b)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static gboolean counts_alike(const HopMap *piece, const HopMap *map)
{
    HopTileRef ref;
    HOP_FOREACH (HopTilesetUse, use, piece->tilesets)
        if (!hop_map_resolve(map, use->first_gid, &ref) || ref.id ||
            !hop_equal(ref.tileset, use->tileset))
            return FALSE;
    return TRUE;
}

HopMap *hop_piece_adopt(const HopMap *piece, HopMap *map)
{
    if (counts_alike(piece, map))
        return hop_ref(piece);
    g_autoptr(GHashTable) cells = hop_map_list_tiles(piece);
    g_autoptr(GList) gids = g_list_sort(g_hash_table_get_keys(cells), compare_gids);
    HopTileRef ref;
    /* All come in first, since a new symbol can renumber the map's other tiles. */
    for (GList *gid = gids; gid; gid = gid->next)
        if (hop_map_resolve(piece, GPOINTER_TO_UINT(gid->data), &ref) && !find_in(map, ref))
            bring_in(map, ref);
    gboolean differs = FALSE;
    for (GList *gid = gids; gid; gid = gid->next) {
        HopCell old = GPOINTER_TO_UINT(gid->data);
        HopCell new = hop_map_resolve(piece, old, &ref) ? find_in(map, ref) : 0;
        g_hash_table_insert(cells, gid->data, GUINT_TO_POINTER(new));
        differs |= new != old;
    }
    HopMap *adopted = hop_node_copy(piece);
    if (differs)
        hop_map_remap(adopted, look_up, cells);
    hop_replace(&adopted->tilesets, hop_ref(map->tilesets));
    return adopted;
}
