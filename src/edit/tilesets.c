#include "edit/tilesets.h"

#include "edit/arrange.h"
#include "edit/brush.h"
#include "edit/gesture.h"
#include "model/roles.h"

static gboolean is_empty(const HopMap *map)
{
    HOP_FOREACH_LAYER (placed, map)
        if (placed->layer->objects || hop_chunk_iter_next(&(HopChunkIter){placed->layer->cells}))
            return FALSE;
    return TRUE;
}

/* A diamond's art is taller than its cell, so only its width says anything. */
static void take_tile_size(HopMap *map, const HopTileset *tileset)
{
    gboolean is_diamond = map->orientation == HOP_ISOMETRIC || map->orientation == HOP_STAGGERED;
    int width = tileset->tile_width, height = tileset->tile_height;
    if (!tileset->image || !width || !height)
        return;
    if (is_diamond)
        height = CLAMP(width * map->tile_height / map->tile_width, 1, height);
    HOP_SET(map, hex_side,
            map->stagger_axis == HOP_STAGGER_Y ? map->hex_side * height / map->tile_height
                                               : map->hex_side * width / map->tile_width);
    HOP_SET(map, skew_x, map->skew_x * width / map->tile_width);
    HOP_SET(map, skew_y, map->skew_y * height / map->tile_height);
    HOP_SET(map, tile_width, width);
    HOP_SET(map, tile_height, height);
}

int hop_editor_add_tileset(HopEditor *editor, const HopTileset *tileset)
{
    hop_editor_settle(editor);
    HOP_FOREACH (HopTilesetUse, use, editor->map->tilesets)
        if (*tileset->source ? g_str_equal(tileset->source, use->tileset->source)
                             : hop_equal(tileset, use->tileset))
            return (int)use_index;
    HopMap *map = hop_editor_begin(editor);
    if (is_empty(map))
        take_tile_size(map, tileset);
    int index = hop_map_add_tileset(map, hop_ref(tileset));
    return hop_editor_commit(editor, _("Add Tileset"), NULL) ? index : -1;
}

/* Where the tiles of one tileset go. */
typedef struct {
    HopCell first, end;       /* its gids */
    int old_columns, columns; /* 0 to keep ids */
    int count;                /* ids from here on go */
} Moves;

static int move_id(const Moves *moves, int id)
{
    if (id >= 0 && moves->columns && moves->old_columns) {
        int column = id % moves->old_columns;
        gint64 moved = (gint64)(id / moves->old_columns) * moves->columns + column;
        id = column < moves->columns && moved <= HOP_MAX_GID ? (int)moved : -1;
    }
    return id < moves->count ? id : -1;
}

static HopCell move_cell(HopCell cell, gpointer data)
{
    const Moves *moves = data;
    HopCell gid = HOP_CELL_GID(cell);
    if (gid < moves->first || gid >= moves->end)
        return cell;
    int id = move_id(moves, (int)(gid - moves->first));
    return id < 0 ? 0 : (moves->first + id) | (cell & HOP_CELL_FLAGS);
}

static Moves find_moves(const HopMap *map, int index, int columns, int count)
{
    const HopTileset *old = hop_map_get_tileset(map, index);
    gboolean is_last = !hop_map_get_tileset(map, index + 1);
    return (Moves){hop_map_cell_of(map, index, 0),
                   is_last ? G_MAXUINT32 : hop_map_cell_of(map, index + 1, 0),
                   old->image ? old->columns : 0, columns, count};
}

/* A tile object whose tile goes would be left as a bare rectangle, so it goes too. */
static void move_tiles(HopMap *map, Moves moves)
{
    g_autoptr(GArray) lost = g_array_new(FALSE, FALSE, sizeof(int));
    HOP_FOREACH_LAYER (placed, map)
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            if (object->cell && !move_cell(object->cell, &moves))
                g_array_append_val(lost, object->id);
    g_autoptr(HopIds) ids = hop_ids_of_array(lost);
    hop_map_remove_objects(map, ids);
    hop_map_remap(map, move_cell, &moves);
}

/* A stamp of the old tileset would bring it back at the next click. */
static void drop_stamp_of(HopEditor *editor, const HopTileset *tileset)
{
    HOP_FOREACH (HopTilesetUse, use, editor->stamp ? editor->stamp->tilesets : NULL)
        if (g_str_equal(use->tileset->name, tileset->name))
            hop_replace(&editor->stamp, NULL);
}

static void replace(HopEditor *editor, int index, const HopTileset *tileset, const char *label)
{
    HopMap *map = hop_editor_begin(editor);
    const HopTileset *old = hop_map_get_tileset(map, index);
    drop_stamp_of(editor, old);
    int span = hop_tileset_span(tileset), columns = tileset->image ? tileset->columns : 0;
    hop_map_make_room(map, index, span);
    if (columns && old->image && columns != old->columns)
        move_tiles(map, find_moves(map, index, columns, span));
    if (is_empty(map) && index == 0)
        take_tile_size(map, tileset);
    hop_replace(&((HopTilesetUse *)hop_list_edit(&map->tilesets, index))->tileset,
                hop_ref(tileset));
    hop_editor_commit(editor, label, NULL);
}

void hop_editor_replace_tileset(HopEditor *editor, int index, const HopTileset *tileset)
{
    replace(editor, index, tileset, _("Replace Tileset"));
}

void hop_editor_remove_tileset(HopEditor *editor, int index)
{
    HopMap *map = hop_editor_begin(editor);
    drop_stamp_of(editor, hop_map_get_tileset(map, index));
    move_tiles(map, find_moves(map, index, 0, 0));
    hop_list_remove(&map->tilesets, index);
    if (editor->terrain.tileset >= index)
        editor->terrain.tileset =
            editor->terrain.tileset == index ? -1 : editor->terrain.tileset - 1;
    hop_editor_commit(editor, _("Remove Tileset"), NULL);
}

/* Play names a tile's other looks by id, in properties such as "used-tile". */
static void move_named_tiles(HopTile *tile, const Moves *moves)
{
    HOP_FOREACH (HopProperty, property, tile->properties) {
        if (property->type != HOP_PROPERTY_INT || !g_str_has_suffix(property->name, "-tile"))
            continue;
        g_autofree char *id =
            g_strdup_printf("%d", move_id(moves, (int)g_ascii_strtoll(property->value, NULL, 10)));
        HopProperty *changed = hop_list_edit(&tile->properties, property_index);
        HOP_SET_STRING(changed, value, id);
    }
}

static void move_tile_records(HopTileset *tileset, const Moves *moves)
{
    g_autoptr(HopList) tiles = g_steal_pointer(&tileset->tiles);
    HOP_FOREACH (HopTile, old, tiles) {
        if (move_id(moves, old->id) < 0)
            continue;
        HopTile *tile = hop_list_append(&tileset->tiles, hop_node_copy(old));
        tile->id = move_id(moves, old->id);
        hop_replace(&tile->frames, NULL);
        HOP_FOREACH (HopFrame, frame, old->frames)
            if (move_id(moves, frame->tile) >= 0)
                ((HopFrame *)hop_list_append(&tile->frames, hop_node_copy(frame)))->tile =
                    move_id(moves, frame->tile);
        move_named_tiles(tile, moves);
    }
}

static void move_wang_set(HopWangSet *set, const Moves *moves)
{
    g_autoptr(HopList) tiles = g_steal_pointer(&set->tiles);
    HOP_FOREACH (HopWangTile, tile, tiles)
        if (move_id(moves, tile->tile) >= 0)
            hop_wang_set_put(set, move_id(moves, tile->tile), hop_wang_tile_get_id(tile));
    set->tile = move_id(moves, set->tile);
    for (guint i = 0; i < hop_list_length(set->colors); i++) {
        HopWangColor *color = hop_list_edit(&set->colors, i);
        color->tile = move_id(moves, color->tile);
    }
}

void hop_editor_recut_tileset(HopEditor *editor, int index, const HopImage *image, HopCut cut)
{
    hop_editor_settle(editor);
    const HopTileset *old = hop_map_get_tileset(editor->map, index);
    if (!image && !old->image)
        return;
    g_autoptr(HopTileset) tileset = hop_node_copy(old);
    if (image)
        hop_replace(&tileset->image, hop_ref(image));
    hop_tileset_set_cut(tileset, cut);
    if (!tileset->tile_count) {
        hop_editor_refuse(editor, _("That cut leaves no tiles"));
        return;
    }
    if (old->image && tileset->columns != old->columns) {
        Moves moves = find_moves(editor->map, index, tileset->columns, tileset->tile_count);
        move_tile_records(tileset, &moves);
        for (guint i = 0; i < hop_list_length(tileset->wang_sets); i++)
            move_wang_set(hop_list_edit(&tileset->wang_sets, i), &moves);
    }
    tileset->is_edited = TRUE;
    replace(editor, index, tileset, _("Cut Tileset"));
}

static int find_own_collection(HopMap *map)
{
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        if (!use->tileset->image && !*use->tileset->source && !*use->tileset->class_name)
            return (int)use_index;
    HopTileset *tileset = hop_tileset_new();
    HOP_SET_STRING(tileset, name, _("Tiles"));
    HOP_SET(tileset, tile_width, map->tile_width);
    HOP_SET(tileset, tile_height, map->tile_height);
    return hop_map_add_tileset(map, tileset);
}

HopCell hop_editor_add_tile(HopEditor *editor, int index, const HopImage *image, HopColor color)
{
    HopMap *map = hop_editor_begin(editor);
    index = index < 0 ? find_own_collection(map) : index;
    HopTileset *tileset = hop_map_edit_tileset(map, index);
    int id = hop_tileset_span(tileset);
    HopTile *tile = hop_tileset_edit_tile(tileset, id);
    tile->image = hop_ref(image);
    if (!image) { /* a size of its own, since the tileset's grows with its largest image */
        HOP_SET(tile, color, color);
        HOP_SET(tile, width, map->tile_width);
        HOP_SET(tile, height, map->tile_height);
    }
    hop_tileset_measure(tileset);
    hop_map_make_room(map, index, id + 1);
    HopCell cell = hop_map_cell_of(map, index, id);
    return hop_editor_commit(editor, _("Add Tile"), NULL) ? cell : 0;
}

void hop_editor_set_tile_roles(HopEditor *editor, const HopCell *cells, guint count, HopRole role)
{
    HopMap *map = hop_editor_begin(editor);
    g_autoptr(HopTile) plain = hop_tile_new();
    HopTileRef ref;
    for (guint i = 0; i < count; i++) {
        if (!hop_map_resolve(map, cells[i], &ref) || ref.id >= hop_tileset_span(ref.tileset))
            continue;
        HopTileset *tileset = hop_map_edit_tileset(map, ref.index);
        HopTile *tile = hop_tileset_edit_tile(tileset, ref.id);
        if (role == HOP_ROLE_UNSET)
            hop_properties_remove(&tile->properties, HOP_ROLE_PROPERTY);
        else
            hop_properties_set(&tile->properties, HOP_ROLE_PROPERTY, HOP_PROPERTY_STRING,
                               hop_role_names[role]);
        plain->id = ref.id;
        guint place;
        if (hop_equal(tile, plain) &&
            hop_list_search(tileset->tiles, offsetof(HopTile, id), ref.id, &place))
            hop_list_remove(&tileset->tiles, place);
    }
    hop_editor_commit(editor, _("Set Role"), NULL);
}
