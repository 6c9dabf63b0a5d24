#include "app/tool-actions.h"

#include "app/canvas-cursor.h"

static void choose_tool(HopWindow *window, HopEditor *editor, int tool)
{
    /* From an object layer the brush's key goes back to painting, with what was last in hand. */
    gboolean back_to_terrain =
        tool == HOP_TOOL_BRUSH && editor->uses_terrain && !hop_editor_offers_tool(editor, tool);
    hop_editor_set_tool(editor, back_to_terrain ? HOP_TOOL_TERRAIN : tool);
}

static void toggle_random(HopWindow *window, HopEditor *editor, int parameter)
{
    HopToolOptions options = editor->options;
    options.random = !options.random;
    hop_editor_set_options(editor, options);
}

static void change_size(HopWindow *window, HopEditor *editor, int by)
{
    HopToolOptions options = editor->options;
    options.size += by;
    hop_editor_set_options(editor, options);
}

static void show_cursor(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_canvas_show_cursor(hop_window_get_canvas(window), NULL);
}

static const HopAction actions[] = {
    {"tool", choose_tool, .has_parameter = TRUE},
    {"random", toggle_random},
    {"brush-size", change_size, .has_parameter = TRUE},
    {"cell-cursor", show_cursor},
    {0},
};

void hop_tool_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
