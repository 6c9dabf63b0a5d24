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

static int unstretch(int place, int seam, int by)
{
    return place <= seam ? place : MAX(place - by, seam);
}

void hop_map_stretch(HopMap *map, HopCoord seam, int width, int height)
{
    HopCoord by = {width - map->width, height - map->height};
    HOP_SET(map, width, width);
    HOP_SET(map, height, height);
    g_autofree HopCell *row = g_new(HopCell, width);
    for (guint i = 0; i < hop_list_length(map->layers); i++) {
        HopLayer *layer = hop_list_edit(&map->layers, i);
        g_autoptr(HopCells) old = g_steal_pointer(&layer->cells);
        for (int y = 0; old && y < height; y++) {
            if (y == 0 || unstretch(y, seam.y, by.y) != unstretch(y - 1, seam.y, by.y))
                for (int x = 0; x < width; x++)
                    row[x] =
                        hop_cells_get(old, unstretch(x, seam.x, by.x), unstretch(y, seam.y, by.y));
            hop_cells_write_row(&layer->cells, 0, y, width, row);
        }
        for (guint j = 0; j < hop_list_length(layer->objects); j++) {
            HopObject *object = hop_list_edit(&layer->objects, j);
            object->x += object->x > seam.x * map->tile_width ? by.x * map->tile_width : 0;
            object->y += object->y > seam.y * map->tile_height ? by.y * map->tile_height : 0;
        }
        if (layer->kind == HOP_LAYER_IMAGE)
            layer->offset_y += by.y * map->tile_height;
    }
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

HopMap *hop_map_new_empty(HopOrientation grid, int width, int height, int tile_width,
                          int tile_height)
{
    HopMap *map = hop_map_new();
    HOP_SET(map, orientation, grid);
    HOP_SET(map, width, CLAMP(width, 1, HOP_MAX_SIDE));
    HOP_SET(map, height, CLAMP(height, 1, HOP_MAX_SIDE));
    HOP_SET(map, tile_width, CLAMP(tile_width, 1, HOP_MAX_IMAGE_SIDE));
    HOP_SET(map, tile_height, CLAMP(tile_height, 1, HOP_MAX_IMAGE_SIDE));
    if (grid == HOP_HEXAGONAL)
        HOP_SET(map, hex_side, map->tile_height / 2);
    if (grid == HOP_OBLIQUE)
        HOP_SET(map, skew_x, map->tile_width / 2);
    hop_map_add_layer(map, HOP_LAYER_TILES, _("Tiles"));
    hop_map_add_layer(map, HOP_LAYER_OBJECTS, _("Objects"));
    return map;
}

static void empty_layers(HopList **layers, const HopRenumbering *gone)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        hop_replace(&layer->cells, NULL);
        hop_replace(&layer->objects, NULL);
        hop_properties_relink(&layer->properties, gone);
        empty_layers(&layer->layers, gone);
    }
}

HopMap *hop_map_new_like(const HopMap *map)
{
    HopMap *like = hop_node_copy(map);
    HopRenumbering gone = {.drops_others = TRUE};
    empty_layers(&like->layers, &gone);
    hop_properties_relink(&like->properties, &gone);
    like->next_object_id = 1;
    HOP_SET_STRING(like, export_target, ""); /* or its export would replace the other level's */
    hop_replace(&like->origin, NULL);
    return like;
}
