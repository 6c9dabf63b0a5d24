#include "formats/level/names.h"

#include "model/error.h"
#include "model/value.h"

static const char flip_letters[] = "hvdr"; /* from the top bit of a cell down */

gboolean hop_tile_name_parse(const HopScanner *scanner, const HopWord *word, HopTileName *name)
{
    guint64 id;
    *name = (HopTileName){-1};
    if (g_ascii_string_to_unsigned(word->text, 10, 0, HOP_CELL_GID(G_MAXUINT32), &id, NULL)) {
        name->id = (int)id;
        return TRUE;
    }
    if (hop_parse_int_pair(word->text, &name->column, &name->row) &&
        MIN(name->column, name->row) >= 0 && MAX(name->column, name->row) <= HOP_MAX_IMAGE_SIDE)
        return TRUE;
    return hop_scanner_fail(scanner, word->at,
                            _("“%.40s” names no tile; give a column and row like 3,1, or an id"),
                            word->text);
}

void hop_append_tile_name(GString *text, const HopTileset *tileset, int id)
{
    int columns = tileset->image ? tileset->columns : 0;
    const HopTile *tile = NULL;
    if (columns && id >= 0 && id < tileset->tile_count &&
        MAX(id % columns, id / columns) <= HOP_MAX_IMAGE_SIDE) {
        hop_append_int(text, id % columns);
        g_string_append_c(text, ',');
        hop_append_int(text, id / columns);
    } else if (hop_tile_is_stray(tileset, tile = hop_tileset_find_tile(tileset, id))) {
        g_string_append_printf(text, "%d,%d", tile->x, tile->y);
    } else {
        hop_append_int(text, id);
    }
}

static gpointer place_of(int column, int row)
{
    return GINT_TO_POINTER(row << 16 | column);
}

int hop_tile_name_find(HopTileName name, const HopTileset *tileset, GHashTable **strays)
{
    if (name.column < 0)
        return name.id;
    gint64 id = (gint64)name.row * tileset->columns + name.column;
    if (tileset->image && name.column < tileset->columns && id < tileset->tile_count)
        return (int)id;
    if (!*strays) {
        *strays = g_hash_table_new(NULL, NULL);
        HOP_FOREACH (HopTile, tile, tileset->tiles)
            if (hop_tile_is_stray(tileset, tile))
                g_hash_table_insert(*strays, place_of(tile->x, tile->y),
                                    GINT_TO_POINTER(tile->id + 1));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(*strays, place_of(name.column, name.row))) - 1;
}

int hop_tileset_add_stray(HopTileset *tileset, HopTileName name, GHashTable *strays)
{
    int id = tileset->tile_count + (int)g_hash_table_size(strays);
    if (hop_tileset_find_tile(tileset, id))
        id = hop_tileset_span(tileset);
    hop_tile_make_stray(hop_tileset_edit_tile(tileset, id), name.column, name.row);
    g_hash_table_insert(strays, place_of(name.column, name.row), GINT_TO_POINTER(id + 1));
    return id;
}

gboolean hop_flips_parse(const HopScanner *scanner, const HopWord *word, HopCell *flags)
{
    *flags = 0;
    for (const char *at = word ? word->text : ""; *at; at++) {
        const char *letter = strchr(flip_letters, *at);
        if (!letter)
            return hop_scanner_fail(scanner, word->at, _("flip takes the letters h, v, d and r"));
        *flags |= HOP_CELL_FLIP_H >> (letter - flip_letters);
    }
    return TRUE;
}

void hop_append_flips(GString *text, HopCell cell)
{
    if (cell & HOP_CELL_FLAGS)
        g_string_append(text, " flip=");
    for (int i = 0; flip_letters[i]; i++)
        if (cell & HOP_CELL_FLIP_H >> i)
            g_string_append_c(text, flip_letters[i]);
}
