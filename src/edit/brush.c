#include "edit/brush.h"

#include "edit/gesture.h"
#include "edit/selection.h"
#include "edit/terrain-setup.h"

/* Fill, shape and line go on with any brush. */
static HopTool keep_or(const HopEditor *editor, HopTool tool)
{
    return editor->tool >= HOP_TOOL_FILL && editor->tool <= HOP_TOOL_LINE ? editor->tool : tool;
}

void hop_editor_set_stamp(HopEditor *editor, const HopMap *piece)
{
    hop_editor_settle(editor);
    hop_replace(&editor->stamp, hop_ref(piece));
    gboolean has_tiles = hop_piece_count_layers(piece, HOP_LAYER_TILES) > 0;
    gboolean is_one = piece->width == 1 && piece->height == 1;
    if (has_tiles)
        editor->uses_terrain = FALSE;
    if (has_tiles && !(is_one && hop_editor_is_on_objects(editor))) {
        hop_editor_set_tool(editor, keep_or(editor, HOP_TOOL_BRUSH));
        return;
    }
    gboolean has_layer = FALSE;
    HOP_FOREACH_LAYER (placed, editor->map)
        has_layer |= placed->layer->kind == HOP_LAYER_OBJECTS;
    if (!has_layer) {
        hop_map_add_layer(hop_editor_begin(editor), HOP_LAYER_OBJECTS, _("Objects"));
        hop_editor_commit(editor, _("Add Layer"), NULL);
    }
    hop_editor_set_tool(editor, HOP_TOOL_TILE_OBJECT);
}

void hop_editor_set_terrain(HopEditor *editor, HopTerrain terrain)
{
    hop_editor_settle(editor);
    if (!hop_map_get_wang_color(editor->map, terrain))
        return;
    editor->terrain = terrain;
    editor->uses_terrain = TRUE;
    hop_editor_set_tool(editor, keep_or(editor, HOP_TOOL_TERRAIN));
}

static HopMap *dup_selection_or_stamp(HopEditor *editor)
{
    if (hop_editor_has_selection(editor))
        return hop_editor_copy(editor);
    if (!editor->stamp)
        hop_editor_refuse(editor, _("Select a piece of the level, or pick some tiles, first"));
    return hop_ref(editor->stamp);
}

void hop_editor_store_stamp(HopEditor *editor, int slot)
{
    HopMap *piece = dup_selection_or_stamp(editor);
    if (piece)
        hop_replace(&editor->slots[slot], piece);
    hop_editor_notify(editor, HOP_CHANGED_BRUSH);
}

void hop_editor_recall_stamp(HopEditor *editor, int slot)
{
    if (editor->slots[slot])
        hop_editor_set_stamp(editor, editor->slots[slot]);
    else
        hop_editor_refuse(editor, _("Ctrl+%d stores a stamp under this key"), slot + 1);
}

void hop_editor_save_stamp(HopEditor *editor, const char *name)
{
    HopMap *piece = dup_selection_or_stamp(editor);
    if (!piece)
        return;
    HopSavedStamp *stamp = hop_saved_stamp_new();
    HOP_SET_STRING(stamp, name, name);
    stamp->piece = piece;
    HopProject *project = hop_edit(&hop_editor_begin(editor)->project);
    guint place = 0, length = hop_list_length(project->stamps);
    while (place < length &&
           !g_str_equal(((const HopSavedStamp *)hop_list_get(project->stamps, place))->name, name))
        place++;
    (place < length ? hop_list_set : hop_list_insert)(&project->stamps, place, stamp);
    hop_editor_commit(editor, _("Save Stamp"), NULL);
}

void hop_editor_remove_saved_stamp(HopEditor *editor, guint index)
{
    HopProject *project = hop_edit(&hop_editor_begin(editor)->project);
    if (index < hop_list_length(project->stamps))
        hop_list_remove(&project->stamps, index);
    hop_editor_commit(editor, _("Remove Stamp"), NULL);
}

gboolean hop_editor_stamp_has(const HopEditor *editor, HopCell cell)
{
    HopKnownTiles *known = &editor->gesture->known_tiles;
    if (!editor->stamp)
        return FALSE;
    if (known->stamp != hop_serial(editor->stamp) ||
        known->tilesets != hop_serial(editor->map->tilesets)) {
        g_autoptr(HopMap) map = hop_node_copy(editor->map);
        hop_replace(&map->layers, NULL);
        g_autoptr(HopMap) stamp = hop_piece_adopt(editor->stamp, map);
        g_clear_pointer(&known->gids, g_hash_table_unref);
        *known = (HopKnownTiles){hop_serial(editor->stamp), hop_serial(editor->map->tilesets),
                                 hop_map_list_tiles(stamp)};
    }
    return g_hash_table_contains(known->gids, GUINT_TO_POINTER(HOP_CELL_GID(cell)));
}

GArray *hop_editor_list_stamp_tiles(const HopEditor *editor, int index)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(int));
    const HopTileset *tileset = hop_map_get_tileset(editor->map, index);
    for (int id = 0, span = tileset ? hop_tileset_span(tileset) : 0; id < span; id++)
        if (hop_editor_stamp_has(editor, hop_map_cell_of(editor->map, index, id)))
            g_array_append_val(ids, id);
    return ids;
}
