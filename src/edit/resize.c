#include "edit/resize.h"

#include "edit/arrange.h"
#include "edit/gesture.h"
#include "edit/links.h"

/* An area of no size crops nothing. */
static void resize_layers(HopList **layers, HopRect area, HopPoint pixels)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        g_autoptr(HopCells) kept =
            area.width ? hop_mask_crop(layer->cells, area) : hop_ref(layer->cells);
        hop_replace(&layer->cells, hop_cells_shifted(kept, -area.x, -area.y));
        layer->width = layer->height = 0;
        if (layer->kind == HOP_LAYER_IMAGE) {
            HOP_SET(layer, offset_x, layer->offset_x + pixels.x * layer->parallax_x);
            HOP_SET(layer, offset_y, layer->offset_y + pixels.y * layer->parallax_y);
        }
        resize_layers(&layer->layers, area, pixels);
    }
}

void hop_map_reframe(HopMap *map, HopRect area)
{
    g_autoptr(HopMap) old = hop_node_copy(map);
    if (map->infinite) {
        area = (HopRect){area.x, area.y};
    } else {
        HOP_SET(map, width, area.width);
        HOP_SET(map, height, area.height);
    }
    /* Losing an odd number of lines makes the shifted ones the others. */
    if (hop_map_is_staggered(map) && (map->stagger_axis == HOP_STAGGER_Y ? area.y : area.x) % 2)
        HOP_SET(map, stagger_index, !map->stagger_index);

    HopCoord corner = {area.x, area.y};
    resize_layers(
        &map->layers, area,
        hop_point_subtract(hop_grid_centre(map, 0, 0), hop_grid_centre(old, area.x, area.y)));
    g_autoptr(HopIds) objects = hop_layers_list_objects(map->layers);
    hop_map_move_objects(map, objects,
                         hop_point_subtract(hop_cell_position(map, (HopCoord){0, 0}),
                                            hop_cell_position(old, corner)));
}

/* A plain grid has no empty cells, so its new ones get the eraser's symbol. */
static void fill_new_cells(HopEditor *editor, HopRect old)
{
    HopMap *map = editor->map;
    g_autoptr(HopCells) new = hop_mask_of_rect(hop_map_paintable_area(map));
    hop_cells_fill(&new, old, 0);
    HOP_FOREACH (HopLayer, layer, map->layers) {
        if (layer->kind == HOP_LAYER_TILES) {
            hop_cells_paint_one(&hop_map_edit_layer(map, layer->id)->cells, new, editor->blank);
            break;
        }
    }
}

static void resize(HopEditor *editor, HopRect area, const char *label)
{
    g_autoptr(GError) error = NULL;
    if (hop_rect_is_empty(area)) {
        hop_editor_refuse(editor, _("A map needs at least one cell"));
        return;
    }
    if (!hop_check_area(0, 0, area.width, area.height, &error)) {
        hop_editor_refuse(editor, _("That would pass the limit of %d cells a side"), HOP_MAX_SIDE);
        return;
    }
    HopMap *map = hop_editor_begin(editor);
    const HopMap *old = hop_editor_get_before(editor);
    HOP_SET(map, infinite, FALSE);
    hop_map_reframe(map, area);
    if (editor->blank && !old->infinite)
        fill_new_cells(editor, (HopRect){-area.x, -area.y, old->width, old->height});
    hop_replace(&editor->selection, NULL);
    hop_editor_commit(editor, label, NULL);
}

void hop_editor_resize(HopEditor *editor, HopRect area)
{
    resize(editor, area, _("Resize Map"));
}

HopRect hop_map_anchored_area(const HopMap *map, int width, int height, int anchor_x, int anchor_y)
{
    HopRect old = hop_map_used_area(map);
    return (HopRect){old.x + (old.width - width) * anchor_x / 2,
                     old.y + (old.height - height) * anchor_y / 2, width, height};
}

static HopCell drop_blank(HopCell cell, gpointer blank)
{
    return cell == GPOINTER_TO_UINT(blank) ? 0 : cell;
}

static HopRect find_content(const HopEditor *editor)
{
    const HopMap *map = editor->map;
    HopRect area = {0};
    HOP_FOREACH_LAYER (placed, map) {
        g_autoptr(HopCells) cells = hop_ref(placed->layer->cells);
        if (editor->blank)
            hop_cells_remap(&cells, drop_blank, GUINT_TO_POINTER(editor->blank));
        area = hop_rect_union(area, hop_cells_bounds(cells));
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            area = hop_rect_union(area, hop_grid_cells_in(map, hop_object_bounds(map, object)));
    }
    return hop_rect_intersect(area, hop_map_paintable_area(map));
}

void hop_editor_crop(HopEditor *editor)
{
    hop_editor_settle(editor);
    HopRect area = editor->selection ? hop_cells_bounds(editor->selection) : find_content(editor);
    if (hop_rect_is_empty(area))
        hop_editor_refuse(editor, _("There is nothing to crop to: select the cells to keep"));
    else
        resize(editor, area, _("Crop"));
}

void hop_editor_set_infinite(HopEditor *editor, gboolean infinite)
{
    hop_editor_settle(editor);
    const HopMap *map = editor->map;
    if (infinite) {
        HopMap *changed = hop_editor_begin(editor);
        HOP_SET(changed, infinite, TRUE);
        hop_editor_commit(editor, _("Make Infinite"), NULL);
    } else if (map->infinite) {
        HopRect stated = {0, 0, MAX(map->width, 1), MAX(map->height, 1)};
        resize(editor, hop_rect_union(stated, hop_map_used_area(map)), _("Make Finite"));
    }
}
