#include "edit/tilesets.h"

#include "edit/arrange.h"
#include "edit/brush.h"
#include "edit/gesture.h"
#include "edit/reload.h"
#include "model/sheet.h"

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

/* A tile object whose tile has gone would be left as a bare rectangle, so it goes too. */
static void commit_without_lost(HopEditor *editor, const char *label)
{
    g_autoptr(GArray) lost = g_array_new(FALSE, FALSE, sizeof(int));
    HOP_FOREACH_LAYER (placed, hop_editor_get_before(editor)) {
        const HopList *objects = hop_map_find_layer(editor->map, placed->layer->id)->objects;
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            if (object->cell && !((const HopObject *)hop_list_get(objects, object_index))->cell)
                g_array_append_val(lost, object->id);
    }
    g_autoptr(HopIds) ids = hop_ids_of_array(lost);
    hop_map_remove_objects(editor->map, ids);
    hop_editor_commit(editor, label, NULL);
}

/* A stamp of the old tileset would bring it back at the next click. */
static void drop_stamp_of(HopEditor *editor, const HopTileset *tileset)
{
    HOP_FOREACH (HopTilesetUse, use, editor->stamp ? editor->stamp->tilesets : NULL)
        if (g_str_equal(use->tileset->name, tileset->name))
            hop_replace(&editor->stamp, NULL);
}

/* The columns by which the map's cells count. */
static int get_columns(const HopTileset *tileset)
{
    return tileset->former_columns ? tileset->former_columns
           : tileset->image        ? tileset->columns
                                   : 0;
}

static void change_tileset(HopEditor *editor, int index, const HopTileset *tileset,
                           gboolean is_recut)
{
    HopMap *map = hop_editor_begin(editor);
    g_autoptr(HopTileset) old = hop_ref(hop_map_get_tileset(map, index));
    drop_stamp_of(editor, old);
    if (index == 0 && is_empty(map))
        take_tile_size(map, tileset);
    if (old->is_missing) {
        hop_map_restore_tileset(map, index, tileset);
    } else {
        hop_replace(&((HopTilesetUse *)hop_list_edit(&map->tilesets, index))->tileset,
                    hop_ref(tileset));
        hop_map_keep_art_in_place(map, index, tileset->image ? get_columns(old) : 0);
        if (!is_recut) /* its own records were right as they came */
            hop_replace(&((HopTilesetUse *)hop_list_edit(&map->tilesets, index))->tileset,
                        hop_ref(tileset));
    }
    hop_map_make_room(map, index, hop_tileset_span(hop_map_get_tileset(map, index)));
    commit_without_lost(editor, is_recut ? _("Cut Tileset") : _("Replace Tileset"));
}

void hop_editor_replace_tileset(HopEditor *editor, int index, const HopTileset *tileset)
{
    change_tileset(editor, index, tileset, FALSE);
}

void hop_editor_set_tileset_source(HopEditor *editor, int index, const char *path)
{
    HopTileset *tileset = hop_map_edit_tileset(hop_editor_begin(editor), index);
    HOP_SET_STRING(tileset, source, path);
    hop_editor_commit(editor, *path ? _("Share Tileset") : _("Embed Tileset"), NULL);
}

void hop_editor_recut_tileset(HopEditor *editor, int index, const HopImage *image, HopCut cut)
{
    hop_editor_settle(editor);
    g_autoptr(HopTileset) tileset = hop_node_copy(hop_map_get_tileset(editor->map, index));
    if (image)
        hop_replace(&tileset->image, hop_ref(image));
    if (tileset->image)
        hop_tileset_set_cut(tileset, cut);
    if (tileset->image && tileset->tile_count)
        change_tileset(editor, index, tileset, TRUE);
    else
        hop_editor_refuse(editor,
                          _("That cut leaves no tiles: make the tiles or the margin smaller"));
}

typedef struct {
    const HopMap *map;
    int index;
} Removal;

static HopCell remove_cell(HopCell cell, gpointer data)
{
    const Removal *removal = data;
    HopTileRef ref;
    return hop_map_resolve(removal->map, cell, &ref) && ref.index == removal->index ? 0 : cell;
}

void hop_editor_remove_tileset(HopEditor *editor, int index)
{
    HopMap *map = hop_editor_begin(editor);
    drop_stamp_of(editor, hop_map_get_tileset(map, index));
    hop_map_remap(map, remove_cell, &(Removal){map, index});
    hop_list_remove(&map->tilesets, index);
    if (editor->terrain.tileset == index)
        editor->terrain.color = 0;
    editor->terrain.tileset -= editor->terrain.tileset > index;
    commit_without_lost(editor, _("Remove Tileset"));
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

void hop_editor_take_up_tile(HopEditor *editor, HopCell cell)
{
    g_autoptr(HopMap) piece = cell ? hop_piece_of_cells(editor->map, &cell, 1, 1) : NULL;
    if (piece)
        hop_editor_set_stamp(editor, piece);
}

void hop_editor_take_up_tileset(HopEditor *editor, int index)
{
    const HopTileset *tileset = hop_map_get_tileset(editor->map, index);
    if (!tileset)
        return;
    const HopTile *first = tileset->image ? NULL : hop_list_get(tileset->tiles, 0);
    hop_editor_show_tileset(editor, index);
    if (tileset->tile_count)
        hop_editor_take_up_tile(editor, hop_map_cell_of(editor->map, index, first ? first->id : 0));
}
