/* Between the spaces that a tool works in: the screen, the canvas, a layer and its cells. */
#include "edit/gesture.h"

#include <math.h>

HopPoint hop_editor_place_layer(const HopEditor *editor, const HopPlacedLayer *placed)
{
    if (!editor->shows_parallax)
        return placed->offset;
    HopPoint centre = hop_editor_get_view_centre(editor);
    return hop_point_add(placed->offset, hop_parallax_shift(editor->map, placed->parallax, centre));
}

HopPoint hop_editor_from_layer(const HopEditor *editor, HopPoint at)
{
    HopPlacedLayer placed = hop_map_get_placed(editor->map, editor->layer);
    return hop_point_add(at, hop_editor_place_layer(editor, &placed));
}

HopPoint hop_editor_to_layer(const HopEditor *editor, HopPoint at)
{
    return hop_point_subtract(at, hop_editor_from_layer(editor, (HopPoint){0}));
}

HopCoord hop_editor_cell_at(const HopEditor *editor, HopPoint at)
{
    HopCoord cell = hop_grid_cell_at(editor->map, hop_editor_to_layer(editor, at));
    return (HopCoord){CLAMP(cell.x, -HOP_MAX_SIDE, HOP_MAX_SIDE),
                      CLAMP(cell.y, -HOP_MAX_SIDE, HOP_MAX_SIDE)};
}

HopArea hop_editor_get_view(const HopEditor *editor)
{
    HopPoint by = hop_editor_to_layer(editor, (HopPoint){0});
    return hop_area_move(hop_area_from_box(hop_camera_visible(&editor->camera)), by.x, by.y);
}

gboolean hop_editor_is_near(const HopEditor *editor, HopPoint a, HopPoint b)
{
    return MAX(fabs(a.x - b.x), fabs(a.y - b.y)) <=
           hop_editor_from_screen(editor, HOP_HANDLE_SIZE / 2.0 + 1);
}

HopPose hop_map_pose_cells(const HopMap *map, HopRect cells)
{
    HopPoint centre = hop_grid_centre(map, 0, 0);
    HopPoint across = hop_point_subtract(hop_grid_centre(map, 2, 0), centre);
    HopPoint down = hop_point_subtract(hop_grid_centre(map, 0, 2), centre);
    return (HopPose){{centre.x - (across.x + down.x) / 4, centre.y - (across.y + down.y) / 4},
                     {across.x / 2, across.y / 2},
                     {down.x / 2, down.y / 2},
                     {cells.x, cells.y, cells.width, cells.height}};
}

HopPose hop_editor_pose_cells(const HopEditor *editor, HopRect cells)
{
    HopPose pose = hop_map_pose_cells(editor->map, cells);
    pose.origin = hop_editor_from_layer(editor, pose.origin);
    return pose;
}
