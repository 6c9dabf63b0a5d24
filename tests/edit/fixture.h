/* A small level to edit, and ways to point at it and to read it as text. Tile n is the nth letter,
 * and rows are parted by "|". */
#pragma once

#include "edit/brush.h"
#include "edit/layers.h"
#include "edit/new-map.h"
#include "edit/objects.h"
#include "edit/overlay.h"
#include "edit/resize.h"
#include "edit/selection.h"
#include "edit/tilesets.h"
#include "edit/tools.h"

#include <string.h>

enum { TILES = 1, OBJECTS = 2 }; /* the layers' ids */

static inline HopTileset *new_sheet(const char *path, int columns, int rows)
{
    g_autoptr(HopImage) image = hop_image_new();
    HOP_SET_STRING(image, source, path);
    HOP_SET(image, width, 16 * columns);
    HOP_SET(image, height, 16 * rows);
    return hop_tileset_new_sheet(image, (HopCut){16, 16});
}

static inline HopEditor *new_editor_on(HopOrientation grid, int width, int height)
{
    g_autoptr(HopMap) map = hop_map_new_empty(grid, width, height, 16, 16);
    hop_map_add_tileset(map, new_sheet("/art/sheet.png", 12, 12));
    return hop_editor_new(map);
}

static inline HopEditor *new_editor(const char *rows)
{
    g_auto(GStrv) lines = g_strsplit(rows, "|", -1);
    g_autoptr(HopEditor) empty =
        new_editor_on(HOP_ORTHOGONAL, (int)strlen(lines[0]), (int)g_strv_length(lines));
    g_autoptr(HopMap) map = hop_ref(empty->map);
    HopLayer *layer = hop_map_edit_layer(hop_edit(&map), TILES);
    for (int y = 0; lines[y]; y++)
        for (int x = 0; lines[y][x]; x++)
            hop_cells_set(&layer->cells, x, y, lines[y][x] == '.' ? 0 : lines[y][x] - 'a' + 1);
    return hop_editor_new(map);
}

static inline const HopCells *cells_of(const HopEditor *editor)
{
    return hop_editor_get_layer(editor)->cells;
}

static inline char *show(const HopMap *map, const HopCells *cells)
{
    GString *text = g_string_new("");
    for (int y = 0; y < map->height; y++) {
        g_string_append(text, y ? "|" : "");
        for (int x = 0; x < map->width; x++) {
            HopCell gid = HOP_CELL_GID(hop_cells_get(cells, x, y));
            g_string_append_c(text, gid ? (char)('a' + (gid - 1) % 26) : '.');
        }
    }
    return g_string_free(text, FALSE);
}

#define assert_cells(editor, cells, rows)                                                          \
    do {                                                                                           \
        g_autofree char *shown = show((editor)->map, cells);                                       \
        g_assert_cmpstr(shown, ==, rows);                                                          \
    } while (0)
#define assert_layer(editor, rows) assert_cells(editor, cells_of(editor), rows)
#define assert_selection(editor, rows) assert_cells(editor, (editor)->selection, rows)

static inline void hold(HopEditor *editor, const char *rows)
{
    g_autoptr(HopEditor) source = new_editor(rows);
    hop_editor_select_all(source);
    g_autoptr(HopMap) piece = hop_editor_copy(source);
    hop_editor_set_stamp(editor, piece);
}

/* Takes the tool that has this letter on the current layer. */
static inline void take_tool(HopEditor *editor, char letter)
{
    HopTool tool = 0;
    while (hop_tools[tool].key != letter || !hop_editor_offers_tool(editor, tool))
        g_assert_cmpint(++tool, <, HOP_N_TOOLS);
    hop_editor_set_tool(editor, tool);
}

static inline void drag_pixels(HopEditor *editor, HopPoint from, HopPoint to,
                               HopModifiers modifiers)
{
    hop_tool_press(editor, from, modifiers);
    hop_tool_move(editor, (HopPoint){(from.x + to.x) / 2, (from.y + to.y) / 2}, modifiers);
    hop_tool_release(editor, to, modifiers);
}

static inline void drag(HopEditor *editor, int x0, int y0, int x1, int y1, HopModifiers modifiers)
{
    hop_tool_press(editor, hop_grid_centre(editor->map, x0, y0), modifiers);
    hop_tool_release(editor, hop_grid_centre(editor->map, x1, y1), modifiers);
}

static inline void click(HopEditor *editor, int x, int y, HopModifiers modifiers)
{
    drag(editor, x, y, x, y, modifiers);
}

static inline int count_cells(const HopCells *cells, HopCell cell)
{
    int count = 0;
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);)
        for (int i = 0; i < HOP_CHUNK_CELLS; i++)
            count += at.chunk->cells[i] == cell;
    return count;
}

static inline int undo_all(HopEditor *editor)
{
    int steps = 0;
    for (; hop_editor_get_undo_label(editor); steps++)
        hop_editor_undo(editor);
    return steps;
}

#define ADD_TEST(folder, name) g_test_add_func("/" folder "/" #name, test_##name)
