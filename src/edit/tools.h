/* The tools: state machines that the canvas feeds with pointer events, in map pixels. A drag edits
 * the map as it goes and becomes one step when it ends. Any other command ends it first. */
#pragma once

#include "edit/editor.h"

/* Which of HopToolOptions a tool heeds, for the bar that shows them. */
typedef enum {
    HOP_OPTION_SIZE = 1 << 0,
    HOP_OPTION_STAMP = 1 << 1, /* `random`, and flipping and turning */
    HOP_OPTION_MIRROR = 1 << 2,
    HOP_OPTION_SHAPE = 1 << 3,
    HOP_OPTION_EVERYWHERE = 1 << 4,
    HOP_OPTION_ALL_LAYERS = 1 << 5,
    HOP_OPTION_SNAP = 1 << 6,
} HopOptionFlags;

typedef struct {
    const char *name;         /* for actions */
    const char *label, *hint; /* to be translated */
    const char *icon;
    char key; /* its usual letter, in capitals if it needs Shift */
    gboolean for_tiles, for_objects;
    HopOptionFlags options;
} HopToolInfo;

extern const HopToolInfo hop_tools[HOP_N_TOOLS];

gboolean hop_editor_offers_tool(const HopEditor *editor, HopTool tool); /* on the current layer */
void hop_editor_set_tool(HopEditor *editor, HopTool tool); /* and a layer that suits it, if any */
void hop_editor_set_options(HopEditor *editor, HopToolOptions options);

typedef enum {
    HOP_SHIFT = 1 << 0,
    HOP_CONTROL = 1 << 1,
    HOP_ALT = 1 << 2,
    HOP_RIGHT_BUTTON = 1 << 3, /* these two matter to a press alone */
    HOP_DOUBLE_CLICK = 1 << 4,
} HopModifiers;

void hop_tool_press(HopEditor *editor, HopPoint at, HopModifiers modifiers);
void hop_tool_move(HopEditor *editor, HopPoint at, HopModifiers modifiers); /* pressed or not */
void hop_tool_release(HopEditor *editor, HopPoint at, HopModifiers modifiers);
void hop_tool_leave(HopEditor *editor); /* the pointer has left the canvas */

/* The keys below return whether they had a use. */

/* Escape: takes back the drag or the polygon in progress, or else drops the selection. */
gboolean hop_tool_cancel(HopEditor *editor);
/* Enter: finishes the polygon or path in progress. */
gboolean hop_tool_confirm(HopEditor *editor);
/* Arrows: move the selected cells by one, or the selected objects by a pixel (Shift: a cell). */
gboolean hop_tool_nudge(HopEditor *editor, int dx, int dy, HopModifiers modifiers);

/* The current layer's cell under the pointer. FALSE while that is off the canvas. */
gboolean hop_tool_get_cell(const HopEditor *editor, int *x, int *y);
int hop_tool_get_object(HopEditor *editor); /* the id of the one under the pointer, or 0 */
gboolean hop_tool_is_dragging(const HopEditor *editor);
