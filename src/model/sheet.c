#include "model/sheet.h"

#include "model/gids.h"
#include "model/roles.h"

typedef struct {
    int old_columns, columns;
    HopCell first, end; /* the sheet's gids */
    int span;           /* the highest new id that a cell has, plus one */
    GHashTable *strays; /* the new id of each, plus one */
} Change;

/* -1 for a tile that is gone. */
static int move_id(const Change *change, int id)
{
    int stray = GPOINTER_TO_INT(g_hash_table_lookup(change->strays, GINT_TO_POINTER(id)));
    if (stray)
        return stray - 1;
    if (id < 0 || id % change->old_columns >= change->columns)
        return -1;
    gint64 moved = (gint64)(id / change->old_columns) * change->columns + id % change->old_columns;
    return change->first + moved <= HOP_MAX_GID ? (int)moved : -1;
}

static HopCell move_cell(HopCell cell, gpointer data)
{
    const Change *change = data;
    HopCell gid = HOP_CELL_GID(cell);
    if (gid < change->first || gid >= change->end)
        return cell;
    int id = move_id(change, (int)(gid - change->first));
    return id < 0 ? 0 : (cell & HOP_CELL_FLAGS) | (change->first + id);
}

static HopCell measure_cell(HopCell cell, gpointer data)
{
    Change *change = data;
    HopCell gid = HOP_CELL_GID(cell);
    if (gid >= change->first && gid < change->end)
        change->span = MAX(change->span, move_id(change, (int)(gid - change->first)) + 1);
    return cell;
}

/* Renumbers the int at `offset` in each record, and drops those whose tile is gone. */
static void move_records(const Change *change, HopList **records, gsize offset, gboolean are_sorted)
{
    HopList *kept = NULL;
    HOP_FOREACH (HopRecord, record, *records) {
        int id = move_id(change, G_STRUCT_MEMBER(int, record, offset));
        guint place = hop_list_length(kept);
        if (id >= 0 && !(are_sorted && hop_list_search(kept, offset, id, &place)))
            G_STRUCT_MEMBER(int, hop_list_insert(&kept, place, hop_node_copy(record)), offset) = id;
    }
    hop_replace(records, kept);
}

/* Play names a tile's other looks by id. */
static void move_in_tile(const Change *change, HopTile *tile)
{
    move_records(change, &tile->frames, offsetof(HopFrame, tile), FALSE);
    HOP_FOREACH (HopProperty, property, tile->properties) {
        if (property->type != HOP_PROPERTY_INT ||
            !g_strv_contains(HOP_CHOICES(HOP_USED_TILE_PROPERTY, HOP_BARREL_TILE_PROPERTY),
                             property->name))
            continue;
        int id = move_id(change, (int)g_ascii_strtoll(property->value, NULL, 10));
        g_autofree char *value = g_strdup_printf("%d", id);
        HopProperty *moved = hop_list_edit(&tile->properties, property_index);
        HOP_SET_STRING(moved, value, value);
    }
}

static void move_in_tileset(const Change *change, HopTileset *tileset)
{
    move_records(change, &tileset->tiles, offsetof(HopTile, id), TRUE);
    for (guint i = 0; i < hop_list_length(tileset->tiles); i++)
        move_in_tile(change, hop_list_edit(&tileset->tiles, i));
    for (guint i = 0; i < hop_list_length(tileset->wang_sets); i++) {
        HopWangSet *set = hop_list_edit(&tileset->wang_sets, i);
        set->tile = move_id(change, set->tile);
        move_records(change, &set->tiles, offsetof(HopWangTile, tile), TRUE);
        for (guint n = 0; n < hop_list_length(set->colors); n++) {
            HopWangColor *color = hop_list_edit(&set->colors, n);
            color->tile = move_id(change, color->tile);
        }
    }
}

/* A stray comes back if the sheet now has its place, and otherwise gets another spare id. Its old
 * id may be one that the sheet has grown over. */
static GHashTable *settle_strays(HopTileset *tileset)
{
    GHashTable *ids = g_hash_table_new(NULL, NULL);
    g_autoptr(HopTileset) before = hop_node_copy(tileset);
    g_autoptr(HopTile) plain = hop_tile_new();
    int spare = hop_tileset_span(tileset);
    before->tile_count = 0;
    hop_replace(&tileset->tiles, NULL);
    HOP_FOREACH (HopTile, old, before->tiles) {
        g_autoptr(HopTile) tile = hop_node_copy(old);
        if (hop_tile_is_stray(before, old)) {
            gint64 id = (gint64)old->y * tileset->columns + old->x;
            gboolean is_back = old->x < tileset->columns && id < tileset->tile_count;
            g_hash_table_insert(ids, GINT_TO_POINTER(old->id),
                                GINT_TO_POINTER((is_back ? (int)id : spare++) + 1));
            if (is_back)
                tile->x = tile->y = tile->width = tile->height = 0;
        }
        plain->id = tile->id;
        if (!hop_equal(tile, plain))
            hop_list_append(&tileset->tiles, g_steal_pointer(&tile));
    }
    return ids;
}

static HopCell find_end(const HopMap *map, int index)
{
    return hop_map_get_tileset(map, index + 1) ? hop_map_cell_of(map, index + 1, 0) : G_MAXUINT32;
}

void hop_map_keep_art_in_place(HopMap *map, int index, int old_columns)
{
    HopTileset *tileset = hop_map_edit_tileset(map, index);
    Change change = {old_columns, tileset->columns, hop_map_cell_of(map, index, 0),
                     find_end(map, index)};
    tileset->former_columns = 0;
    if (!change.columns || !tileset->image)
        return;
    g_autoptr(GHashTable) strays = settle_strays(tileset);
    change.strays = strays;
    change.old_columns = old_columns ? old_columns : change.columns;
    if (change.old_columns == change.columns && !g_hash_table_size(strays))
        return;
    move_in_tileset(&change, tileset);
    hop_map_remap(map, measure_cell, &change);
    hop_map_make_room(map, index, MAX(change.span, hop_tileset_span(tileset)));
    change.end = find_end(map, index);
    hop_map_remap(map, move_cell, &change);
}
