#include "edit/cursor.h"

#include "edit/arrange.h"
#include "edit/gesture.h"

/* A cell's middle is as near to one corner as to the others. This much off it, what snaps to the
 * grid takes the top left one, which has the cell's own number. */
#define TIE_BREAK 1e-6
#define QUARTERS 4.0

HopPoint hop_cursor_in_cell(const HopEditor *editor, HopCoord cell)
{
    HopRect area = hop_map_paintable_area(editor->map);
    HopPoint centre = hop_grid_centre(editor->map, CLAMP(cell.x, area.x, area.x + area.width - 1),
                                      CLAMP(cell.y, area.y, area.y + area.height - 1));
    return hop_point_subtract(centre, (HopPoint){TIE_BREAK, 4 * TIE_BREAK});
}

HopPoint hop_cursor_near(const HopEditor *editor, HopPoint at)
{
    return hop_cursor_in_cell(editor, hop_editor_cell_at(editor, at));
}

HopPoint hop_cursor_to_canvas(const HopEditor *editor, HopPoint place)
{
    return hop_editor_from_layer(editor, place);
}

static HopPoint settle_in(const HopEditor *editor, HopCoord wanted)
{
    const HopMap *map = editor->map;
    const HopLayer *layer = hop_editor_get_layer(editor);
    HopPoint place = hop_cursor_in_cell(editor, wanted);
    if (editor->tool != HOP_TOOL_OBJECT_SELECT || !layer || !layer->objects)
        return place;
    HopCoord cell = hop_grid_cell_at(map, place);
    g_autoptr(GArray) near = hop_object_index_search(
        editor->gesture->index, map, layer,
        hop_area_grow(hop_grid_bounds(map, hop_rect_of_cells(cell, cell)), 1));
    for (guint i = 0; i < near->len; i++) {
        const HopObject *object = hop_list_get(layer->objects, g_array_index(near, guint, i));
        HopPoint centre = hop_grid_project(map, hop_object_get_centre(map, object));
        HopCoord its = hop_grid_cell_at(map, centre);
        if (object->visible && its.x == cell.x && its.y == cell.y)
            place = centre;
    }
    return place;
}

HopPoint hop_cursor_step(const HopEditor *editor, HopPoint place, HopCoord cells)
{
    HopCoord from = hop_grid_cell_at(editor->map, place), to = {from.x + cells.x, from.y + cells.y};
    if (!hop_tool_is_dragging(editor))
        return settle_in(editor, to);
    return hop_point_add(place, hop_point_subtract(hop_grid_centre(editor->map, to.x, to.y),
                                                   hop_grid_centre(editor->map, from.x, from.y)));
}

HopPoint hop_cursor_step_finely(const HopEditor *editor, HopPoint place, HopCoord quarters)
{
    return hop_point_add(place, (HopPoint){quarters.x * editor->map->tile_width / QUARTERS,
                                           quarters.y * editor->map->tile_height / QUARTERS});
}

HopPoint hop_cursor_next_handle(HopEditor *editor, HopPoint place)
{
    g_autoptr(HopOverlay) overlay = hop_overlay_of_selection(editor);
    const HopHandle *handles = (HopHandle *)overlay->handles->data;
    guint count = overlay->handles->len, next = 0;
    if (!count) {
        hop_editor_refuse(editor, _("There are no handles: select an object first"));
        return place;
    }
    HopPoint at = hop_cursor_to_canvas(editor, place);
    for (guint i = 0; i < count; i++)
        if (G_APPROX_VALUE(handles[i].at.x, at.x, TIE_BREAK) &&
            G_APPROX_VALUE(handles[i].at.y, at.y, TIE_BREAK))
            next = (i + 1) % count;
    return hop_editor_to_layer(editor, handles[next].at);
}
