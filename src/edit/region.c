#include "edit/region.h"

#include "edit/arrange.h"
#include "edit/gesture.h"
#include "edit/piece.h"

/* Those whose middle is in one of the cells. */
static HopIds *find_objects(const HopEditor *editor, const HopCells *mask)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    const HopMap *map = editor->map;
    HOP_FOREACH_LAYER (placed, map) {
        if (!editor->options.all_layers || !hop_layer_is_open(placed))
            continue;
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            HopCoord cell = hop_object_get_cell(map, object);
            if (hop_cells_get(mask, cell.x, cell.y))
                g_array_append_val(ids, object->id);
        }
    }
    return hop_ids_of_array(ids);
}

HopMap *hop_region_copy(const HopEditor *editor, const HopCells *mask)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    HOP_FOREACH_LAYER (placed, editor->map)
        if (placed->layer->id == editor->layer ||
            (editor->options.all_layers && hop_layer_is_open(placed)))
            g_array_append_val(ids, placed->layer->id);
    g_autoptr(HopIds) layers = hop_ids_of_array(ids), objects = find_objects(editor, mask);
    return hop_piece_extract(editor->map, layers, mask, objects);
}

void hop_region_clear(HopEditor *editor, const HopIds *layers)
{
    g_autoptr(HopIds) objects = find_objects(editor, editor->selection);
    HopMap *map = hop_edit(&editor->map);
    hop_map_remove_objects(map, objects);
    for (guint i = 0; i < hop_ids_length(layers); i++)
        hop_cells_paint_one(&hop_map_edit_layer(map, layers->ids[i])->cells, editor->selection,
                            editor->blank);
}

typedef struct {
    HopCoord from, to;
    const HopTurn *turn; /* about (0, 0), in place of `from` */
} Motion;

static HopCells *carry(const HopMap *map, const HopCells *cells, Motion motion)
{
    g_autoptr(HopCells) moved = motion.turn ? hop_cells_turned(map, cells, *motion.turn, motion.to)
                                            : hop_cells_moved(map, cells, motion.from, motion.to);
    return hop_mask_crop(moved, hop_map_paintable_area(map));
}

static void carry_cells(HopEditor *editor, const HopIds *layers, Motion motion, gboolean copies)
{
    HopMap *map = hop_edit(&editor->map);
    for (guint i = 0; i < hop_ids_length(layers); i++) {
        HopCells **cells = &hop_map_edit_layer(map, layers->ids[i])->cells;
        g_autoptr(HopCells) lifted = hop_cells_under_mask(*cells, editor->selection);
        if (!copies)
            hop_cells_paint_one(cells, lifted, editor->blank);
        if (motion.turn)
            hop_cells_turn_tiles(map, &lifted, *motion.turn);
        hop_replace(&lifted, carry(map, lifted, motion));
        hop_cells_overlay(cells, lifted);
    }
    hop_replace(&editor->selection, carry(map, editor->selection, motion));
}

void hop_region_move(HopEditor *editor, const HopIds *layers, HopCoord from, HopCoord to,
                     gboolean copies)
{
    if (from.x == to.x && from.y == to.y)
        return;
    hop_replace(&editor->objects, find_objects(editor, editor->selection));
    if (copies)
        hop_editor_copy_objects_in_place(editor);
    g_autoptr(HopIds) objects = g_steal_pointer(&editor->objects);
    HopMap *map = hop_edit(&editor->map);
    hop_map_move_objects(map, objects, hop_cell_distance(map, from, to));
    carry_cells(editor, layers, (Motion){from, to}, copies);
}

void hop_region_turn(HopEditor *editor, const HopIds *layers, HopTurn turn)
{
    HopMap *map = hop_edit(&editor->map);
    HopRect box = hop_cells_bounds(editor->selection), area = hop_map_paintable_area(map);
    HopCoord corner = {box.x, box.y};
    if (turn >= HOP_TURN_RIGHT &&
        !hop_map_is_staggered(map)) { /* about its middle, within the map */
        corner.x = MAX(area.x,
                       MIN(box.x + (box.width - box.height) / 2, area.x + area.width - box.height));
        corner.y = MAX(area.y,
                       MIN(box.y + (box.height - box.width) / 2, area.y + area.height - box.width));
    }
    HopCoord to = hop_mask_find_turn(map, editor->selection, turn, corner);
    g_autoptr(HopIds) objects = find_objects(editor, editor->selection);
    hop_map_turn_objects(map, objects, turn, hop_cell_position(map, (HopCoord){0, 0}),
                         hop_cell_position(map, to));
    carry_cells(editor, layers, (Motion){.to = to, .turn = &turn}, FALSE);
}
