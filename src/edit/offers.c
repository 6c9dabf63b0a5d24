#include "edit/offers.h"

#include "edit/brush.h"
#include "model/path.h"
#include "model/roles.h"

static void clear_offer(gpointer data)
{
    HopOffer *offer = data;
    g_free(offer->name);
    hop_unref(offer->piece);
}

static GArray *new_offers(void)
{
    GArray *offers = g_array_new(FALSE, FALSE, sizeof(HopOffer));
    g_array_set_clear_func(offers, clear_offer);
    return offers;
}

static void add_offer(GArray *offers, const char *name, HopMap *piece, HopTerrain terrain)
{
    HopOffer offer = {g_strdup(name), piece, terrain};
    g_array_append_val(offers, offer);
}

/* Its icon, or else the tile that has most of it. */
static int find_picture(const HopWangSet *set, int color)
{
    int best = ((const HopWangColor *)hop_list_get(set->colors, color - 1))->tile,
        most = best < 0 ? 0 : 8;
    HOP_FOREACH (HopWangTile, tile, set->tiles) {
        int count = 0;
        for (int place = 0; place < 8; place++)
            count += hop_wang_id_get(hop_wang_tile_get_id(tile), place) == color;
        if (count > most)
            best = tile->tile, most = count;
    }
    return best;
}

GArray *hop_offers_of_terrain(const HopMap *map)
{
    GArray *offers = new_offers();
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        HOP_FOREACH (HopWangSet, set, use->tileset->wang_sets) {
            HOP_FOREACH (HopWangColor, color, set->colors) {
                HopTerrain terrain = {(int)use_index, (int)set_index, (int)color_index + 1};
                int id = find_picture(set, terrain.color);
                HopCell cell = id < 0 ? 0 : use->first_gid + id;
                add_offer(offers, *color->name ? color->name : set->name,
                          hop_piece_of_cells(map, &cell, 1, 1), terrain);
            }
        }
    }
    return offers;
}

GArray *hop_offers_of_stamps(const HopMap *map)
{
    GArray *offers = new_offers();
    HOP_FOREACH (HopSavedStamp, stamp, map->project->stamps)
        add_offer(offers, stamp->name, hop_ref(stamp->piece), (HopTerrain){0});
    return offers;
}

static void add_typed_tiles(GArray *offers, const HopMap *map, int index, double scale)
{
    const HopTileset *tileset = hop_map_get_tileset(map, index);
    HOP_FOREACH (HopTile, tile, tileset->tiles) {
        HopTileArt art;
        if (hop_role_from_name(tile->type) == HOP_ROLE_UNSET ||
            !hop_tileset_get_art(tileset, tile->id, &art))
            continue;
        g_autoptr(HopObject) object = hop_object_new();
        HOP_SET_STRING(object, type, tile->type);
        HOP_SET(object, cell, hop_map_cell_of(map, index, tile->id));
        HOP_SET(object, width, art.area.width * scale);
        HOP_SET(object, height, art.area.height * scale);
        add_offer(offers, tile->type, hop_piece_of_object(map, object), (HopTerrain){0});
    }
}

static void add_templates(GArray *offers, const HopMap *map)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_FOREACH_LAYER (placed, map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            if (!object->base || !g_hash_table_add(seen, (char *)object->template_path))
                continue;
            g_autofree char *name = hop_path_dup_stem(object->template_path);
            add_offer(offers, name, hop_piece_of_object(map, object), (HopTerrain){0});
        }
    }
}

GArray *hop_offers_of_things(const HopMap *map, const HopTileset *ready)
{
    GArray *offers = new_offers();
    g_autoptr(HopMap) holder = hop_node_copy(map);
    hop_replace(&holder->layers, NULL);
    hop_replace(&holder->tilesets, NULL);
    add_typed_tiles(offers, holder, hop_map_add_tileset(holder, hop_ref(ready)),
                    (double)map->tile_height / ready->tile_height);
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        if (!g_str_equal(use->tileset->source, ready->source))
            add_typed_tiles(offers, map, (int)use_index, 1);
    add_templates(offers, map);
    return offers;
}

void hop_editor_take_offer(HopEditor *editor, const HopOffer *offer)
{
    if (offer->terrain.color)
        hop_editor_set_terrain(editor, offer->terrain);
    else
        hop_editor_set_stamp(editor, offer->piece);
}

gboolean hop_editor_holds_offer(const HopEditor *editor, const HopOffer *offer)
{
    if (offer->terrain.color)
        return editor->uses_terrain &&
               memcmp(&offer->terrain, &editor->terrain, sizeof(HopTerrain)) == 0;
    return editor->stamp == offer->piece;
}
