/* A map in Lua, as Simple Tiled Implementation needs it. */
#include "export/lua.h"

#include "export/export.h"
#include "export/prepare.h"
#include "formats/templates.h"
#include "formats/tiled/portable.h"
#include "model/gids.h"

typedef struct {
    const HopMap *before;
    HopCell *firsts; /* the new first gid of each of its tilesets */
    gboolean has_lost_tiles;
} Numbering;

static HopCell renumber(HopCell cell, gpointer data)
{
    Numbering *numbering = data;
    HopTileRef ref;
    HopTileArt art;
    if (hop_map_resolve(numbering->before, cell, &ref) &&
        hop_tileset_get_art(ref.tileset, ref.id, &art))
        return (cell & HOP_CELL_FLAGS) | (numbering->firsts[ref.index] + ref.id);
    numbering->has_lost_tiles = TRUE;
    return 0;
}

static int count_gids(const HopTileset *tileset)
{
    return tileset->image ? tileset->tile_count : hop_tileset_span(tileset);
}

/* STI numbers sheets by counting the tiles before them. So nothing may come between tilesets, and
 * a collection with gaps in its ids has to come after every sheet. */
static void number_densely(HopMap *map, GPtrArray *notes)
{
    g_autoptr(HopMap) before = hop_node_copy(map);
    HopCell *firsts = g_new(HopCell, hop_list_length(map->tilesets));
    gboolean must_wait = FALSE, is_same = TRUE;
    HOP_FOREACH (HopTilesetUse, use, before->tilesets) {
        must_wait |= use->tileset->image && !is_same;
        is_same &= count_gids(use->tileset) == use->tileset->tile_count;
    }
    hop_replace(&map->tilesets, NULL);
    int next = 1;
    for (int late = 0; late <= must_wait; late++) {
        HOP_FOREACH (HopTilesetUse, use, before->tilesets) {
            if (must_wait && late != (count_gids(use->tileset) != use->tileset->tile_count))
                continue;
            HopTilesetUse *moved = hop_list_append(&map->tilesets, hop_node_copy(use));
            firsts[use_index] = moved->first_gid = next;
            is_same &= next == use->first_gid;
            next = MIN(next + count_gids(use->tileset), HOP_MAX_GID);
        }
    }
    Numbering numbering = {before, firsts};
    if (!is_same || hop_map_get_highest(before, ~HOP_CELL_FLAGS) >= (HopCell)next)
        hop_map_remap(map, renumber, &numbering);
    g_free(firsts);
    if (numbering.has_lost_tiles)
        hop_note(notes, _("tiles that their tileset does not have are left out"));
}

/* STI reads neither zstd nor chunks in base64. */
static void choose_encodings(HopMap *map, HopList **layers)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        if (map->infinite || layer->compression == HOP_COMPRESSION_ZSTD)
            layer->encoding = HOP_ENCODING_CSV;
        choose_encodings(map, &layer->layers);
    }
}

static gboolean write_lua(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error)
{
    g_autoptr(HopMap) whole = hop_node_copy(map);
    if (!hop_map_embed_tilesets(whole, error))
        return FALSE;
    hop_map_detach_templates(whole);
    hop_map_mark_solid(whole, "collidable");
    hop_map_drop_hexagon_turns(whole, notes);
    choose_encodings(whole, &whole->layers);
    g_autoptr(HopMap) portable = hop_map_dup_portable(whole, output, FALSE, error);
    if (!portable)
        return FALSE;
    number_densely(portable, notes);

    HopWriter writer;
    hop_writer_init(&writer, output, notes, NULL, TRUE);
    g_autoptr(HopElement) root = hop_element_new_root("map");
    hop_lua_build(&writer, root, portable);
    if (!writer.failure)
        hop_lua_print(&writer, root);
    return hop_writer_finish(&writer, error);
}

const HopFormat hop_lua_format = {
    .name = "lua",
    .label = N_("Lua table, for Simple Tiled Implementation"),
    .extensions = HOP_CHOICES("lua"),
    .write = write_lua,
};
