#include "edit/brush.h"
#include "edit/gesture.h"
#include "edit/objects.h"
#include "edit/terrain-setup.h"
#include "edit/terrain.h"
#include "model/roles.h"

#define FLOOD_REACH 256 /* how far a fill goes into the open part of an infinite map */

static gboolean has_solid_tile(const HopMap *map, const HopCells *cells)
{
    HopCell seen[256] = {0};
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
            HopCell cell = at.chunk->cells[i];
            if (seen[cell % G_N_ELEMENTS(seen)] == cell)
                continue;
            seen[cell % G_N_ELEMENTS(seen)] = cell;
            if (hop_tile_role(map, hop_map_find_tile(map, cell)) == HOP_ROLE_SOLID)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean has_solid_art(const HopMap *map)
{
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        HOP_FOREACH (HopTile, tile, use->tileset->tiles)
            if (hop_tile_role(map, tile) == HOP_ROLE_SOLID)
                return TRUE;
    return FALSE;
}

/* The first solid one, else the bottom tile layer, else any; one that can be painted if possible.
 */
static int choose_layer(const HopMap *map)
{
    int best = 0, best_score = -1;
    gboolean tiles_tell = has_solid_art(map);
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *layer = placed->layer;
        int score = layer->kind == HOP_LAYER_OBJECTS;
        if (layer->kind == HOP_LAYER_TILES && best_score < 4) {
            HopRole role = hop_layer_role(map, layer);
            gboolean is_solid = role == HOP_ROLE_SOLID || (role == HOP_ROLE_UNSET && tiles_tell &&
                                                           has_solid_tile(map, layer->cells));
            score = hop_layer_is_open(placed) ? 3 + is_solid : 2;
        }
        if (score > best_score)
            best = layer->id, best_score = score;
    }
    return best;
}

static HopCell first_tile(const HopMap *map, HopCell blank)
{
    HopTileArt art;
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        if (hop_tileset_get_art(use->tileset, 0, &art) && (HopCell)use->first_gid != blank)
            return use->first_gid;
        HOP_FOREACH (HopTile, tile, use->tileset->tiles)
            if ((HopCell)(use->first_gid + tile->id) != blank)
                return use->first_gid + tile->id;
    }
    return 0;
}

static void repair_brush(HopEditor *editor)
{
    if (!hop_map_find_tile(editor->map, editor->blank))
        editor->blank = 0;
    if (!hop_map_get_wang_color(editor->map, editor->terrain)) {
        const HopLayer *layer = hop_editor_get_layer(editor);
        editor->uses_terrain &=
            hop_terrain_find_usual(editor->map, layer ? layer->cells : NULL, &editor->terrain);
    }
    HopCell cell = editor->stamp ? 0 : first_tile(editor->map, editor->blank);
    if (cell)
        editor->stamp = hop_piece_of_cells(editor->map, &cell, 1, 1);
}

static void repair_tool(HopEditor *editor)
{
    HopGesture *gesture = editor->gesture;
    HopTool *last = hop_editor_is_on_objects(editor) ? &gesture->object_tool : &gesture->tile_tool;
    if (!hop_editor_offers_tool(editor, editor->tool))
        editor->tool = *last;
    if (editor->tool == HOP_TOOL_BRUSH || editor->tool == HOP_TOOL_TERRAIN)
        editor->tool = editor->uses_terrain ? HOP_TOOL_TERRAIN : HOP_TOOL_BRUSH;
    if (editor->tool != HOP_TOOL_RESIZE)
        *last = editor->tool;
}

static void repair_objects(HopEditor *editor)
{
    g_autoptr(GPtrArray) objects = hop_editor_list_objects(editor);
    if (objects->len == hop_ids_length(editor->objects))
        return;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < objects->len; i++)
        g_array_append_val(ids, ((const HopObject *)objects->pdata[i])->id);
    hop_replace(&editor->objects, hop_ids_of_array(ids));
}

void hop_editor_repair(HopEditor *editor)
{
    if (!hop_editor_get_layer(editor))
        editor->layer = choose_layer(editor->map);
    if (editor->layer)
        editor->gesture->last_layers[hop_editor_get_layer(editor)->kind] = editor->layer;
    if (!hop_editor_is_on_objects(editor))
        hop_replace(&editor->objects, NULL);
    if (!hop_editor_get_shown_tileset(editor))
        editor->tileset = 0;
    repair_objects(editor);
    repair_brush(editor);
    repair_tool(editor);
}

HopEditor *hop_editor_new(const HopMap *map)
{
    HopEditor *editor = g_new(HopEditor, 1);
    *editor = (HopEditor){
        .map = hop_ref(map),
        .saved = hop_ref(map),
        .uses_terrain = TRUE,
        .options = {.size = 1},
        .camera = hop_camera_make((HopVec){HOP_INT(1024), HOP_INT(600)}),
        .history = hop_steps_new(),
        .gesture = g_new0(HopGesture, 1),
    };
    editor->gesture->object_tool = HOP_TOOL_OBJECT_SELECT;
    editor->gesture->draft = g_array_new(FALSE, FALSE, sizeof(HopPoint));
    editor->gesture->index = hop_object_index_new();
    hop_editor_repair(editor);
    hop_editor_notify(editor, 0);
    return editor;
}

void hop_editor_free(HopEditor *editor)
{
    hop_unref(editor->map);
    hop_unref(editor->saved);
    hop_unref(editor->selection);
    hop_unref(editor->objects);
    hop_unref(editor->stamp);
    for (int i = 0; i < HOP_STAMP_SLOTS; i++)
        hop_unref(editor->slots[i]);
    g_free(editor->notice);
    hop_steps_free(editor->history);
    g_array_unref(editor->gesture->draft);
    hop_object_index_free(editor->gesture->index);
    g_clear_pointer(&editor->gesture->known_tiles.gids, g_hash_table_unref);
    g_free(editor->gesture);
    g_free(editor);
}

void hop_editor_notify(HopEditor *editor, HopChange what)
{
    HopTold old = editor->gesture->told;
    HopTold now = {hop_serial(editor->map),
                   hop_serial(editor->selection),
                   hop_serial(editor->objects),
                   hop_serial(editor->stamp),
                   editor->layer,
                   editor->terrain,
                   editor->uses_terrain,
                   editor->tool};
    editor->gesture->told = now;
    if (now.map != old.map)
        what |= HOP_CHANGED_MAP;
    if (now.layer != old.layer)
        what |= HOP_CHANGED_LAYER;
    if (now.selection != old.selection || now.objects != old.objects)
        what |= HOP_CHANGED_SELECTION;
    if (now.stamp != old.stamp || now.uses_terrain != old.uses_terrain ||
        memcmp(&now.terrain, &old.terrain, sizeof now.terrain) != 0)
        what |= HOP_CHANGED_BRUSH;
    if (now.tool != old.tool)
        what |= HOP_CHANGED_TOOL;
    if (what && editor->changed)
        editor->changed(editor, what, editor->changed_data);
}

gboolean hop_editor_refuse(HopEditor *editor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *notice = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(editor->notice);
    editor->notice = notice;
    /* Alone: the map may be in the middle of a change that is about to be dropped. */
    if (editor->changed)
        editor->changed(editor, HOP_CHANGED_NOTICE, editor->changed_data);
    return FALSE;
}

const HopLayer *hop_editor_get_layer(const HopEditor *editor)
{
    return hop_map_find_layer(editor->map, editor->layer);
}

gboolean hop_editor_is_on_objects(const HopEditor *editor)
{
    const HopLayer *layer = hop_editor_get_layer(editor);
    return layer && layer->kind == HOP_LAYER_OBJECTS;
}

void hop_editor_set_layer(HopEditor *editor, int id)
{
    if (id == editor->layer || !hop_map_find_layer(editor->map, id))
        return;
    hop_editor_settle(editor);
    editor->layer = id;
    hop_editor_repair(editor);
    hop_editor_notify(editor, 0);
}

void hop_editor_step_layer(HopEditor *editor, int by)
{
    g_autoptr(GArray) all = hop_map_flatten(editor->map);
    int to = -1;
    for (guint i = 0; i < all->len; i++)
        if (g_array_index(all, HopPlacedLayer, i).layer->id == editor->layer)
            to = (int)i + by;
    for (; to >= 0 && to < (int)all->len; to += by < 0 ? -1 : 1) {
        const HopLayer *layer = g_array_index(all, HopPlacedLayer, to).layer;
        if (layer->kind != HOP_LAYER_GROUP) {
            hop_editor_set_layer(editor, layer->id);
            return;
        }
    }
}

const HopTileset *hop_editor_get_shown_tileset(const HopEditor *editor)
{
    return hop_map_get_tileset(editor->map, editor->tileset);
}

void hop_editor_show_tileset(HopEditor *editor, int index)
{
    if (index == editor->tileset || !hop_map_get_tileset(editor->map, index))
        return;
    editor->tileset = index;
    hop_editor_notify(editor, HOP_CHANGED_TILESET);
}

HopPoint hop_editor_get_view_centre(const HopEditor *editor)
{
    return hop_point_from_vec(hop_box_centre(hop_camera_visible(&editor->camera)));
}

HopPlacedLayer hop_map_get_placed(const HopMap *map, int layer)
{
    HOP_FOREACH_LAYER (placed, map)
        if (placed->layer->id == layer)
            return *placed;
    return (HopPlacedLayer){.parallax = {1, 1}};
}

gboolean hop_editor_refuse_locked(HopEditor *editor, const HopLayer *layer)
{
    return hop_editor_refuse(editor, _("The layer “%s” is locked: click its padlock"), layer->name);
}

gboolean hop_editor_check_layer(HopEditor *editor, HopLayerKind kind)
{
    HopPlacedLayer placed = hop_map_get_placed(editor->map, editor->layer);
    if (!placed.layer || placed.layer->kind != kind)
        return hop_editor_refuse(editor, "%s",
                                 kind == HOP_LAYER_TILES ? _("Choose a tile layer first")
                                                         : _("Choose an object layer first"));
    if (placed.locked)
        return hop_editor_refuse_locked(editor, placed.layer);
    if (!placed.visible)
        return hop_editor_refuse(editor, _("The layer “%s” is hidden: click its eye"),
                                 placed.layer->name);
    return TRUE;
}

HopIds *hop_editor_dup_targets(HopEditor *editor)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    HOP_FOREACH_LAYER (placed, editor->map)
        if (placed->layer->kind == HOP_LAYER_TILES && hop_layer_is_open(placed) &&
            (editor->options.all_layers || placed->layer->id == editor->layer))
            g_array_append_val(ids, placed->layer->id);
    if (!ids->len)
        hop_editor_check_layer(editor, HOP_LAYER_TILES);
    return hop_ids_of_array(ids);
}

static HopRect in_view_around(const HopEditor *editor, HopCoord cell)
{
    HopRect view = hop_grid_cells_in(editor->map, hop_editor_get_view(editor));
    HopRect near = hop_rect_grow(hop_rect_of_cells(cell, cell), FLOOD_REACH);
    return hop_rect_intersect(hop_rect_contains(view, cell.x, cell.y) ? view : HOP_ALL_CELLS, near);
}

HopRect hop_editor_get_whole(const HopEditor *editor)
{
    HopRect used = hop_map_used_area(editor->map);
    if (!editor->map->infinite || !hop_rect_is_empty(used))
        return used;
    HopPoint middle = hop_editor_get_view_centre(editor);
    return in_view_around(editor, hop_editor_cell_at(editor, middle));
}

HopRect hop_editor_get_flood_area(const HopEditor *editor, HopCoord start)
{
    HopRect used = hop_map_used_area(editor->map);
    gboolean serves = hop_rect_contains(used, start.x, start.y) &&
                      (gint64)used.width * used.height <= HOP_MAX_CELLS;
    return !editor->map->infinite || serves ? used : in_view_around(editor, start);
}
