/* What the tools share: the state of the pointer, and the drag in progress. A press looks at what
 * is under the pointer and starts one of the drags, each a few functions in its tool's file. */
#pragma once

#include "edit/history.h"
#include "edit/overlay.h"
#include "edit/tools.h"
#include "edit/transform.h"
#include "model/error.h"
#include "model/object-index.h"

typedef struct {
    void (*move)(HopEditor *editor);   /* also at the press */
    void (*finish)(HopEditor *editor); /* any of the three may be NULL */
    void (*mark)(HopEditor *editor, HopOverlay *overlay);
    const char *cursor;
} HopDrag;

typedef struct {
    void (*press)(HopEditor *editor);
    void (*hover)(HopEditor *editor, HopOverlay *overlay);    /* while nothing is dragged */
    void (*decorate)(HopEditor *editor, HopOverlay *overlay); /* the selection's part; or NULL */
} HopToolKind;

extern const HopToolKind hop_paint_tool, hop_select_tool, hop_resize_tool, hop_object_tool,
    hop_points_tool, hop_create_tool;

extern const HopDrag hop_pick_drag;

const HopToolKind *hop_editor_get_tool_kind(const HopEditor *editor);

/* What the callback last heard of. */
typedef struct {
    guint64 map, selection, objects, stamp;
    int layer;
    HopTerrain terrain;
    gboolean uses_terrain;
    HopTool tool;
} HopTold;

/* The box around the selected objects, and what it was found for. */
typedef struct {
    guint64 map, objects;
    HopPoint offset;
    gboolean exists;
    HopPose pose;
} HopKnownFrame;

/* The map's tiles that are in the stamp, and what they were found for. */
typedef struct {
    guint64 stamp, tilesets;
    GHashTable *gids;
} HopKnownTiles;

typedef struct HopGesture {
    HopTold told;
    HopTool tile_tool, object_tool; /* the last of each kind */
    int last_layers[HOP_N_LAYER_KINDS];

    gboolean is_over_canvas;
    HopPoint at, start;
    HopModifiers modifiers, pressed_with;
    const HopDrag *drag;
    const char *label;  /* of the step that the drag will be; NULL if it changes nothing */
    gboolean has_moved; /* further than a click's slip */

    HopCoord first, last; /* the cells at the press, and where the last stroke has got to */
    HopCoord placed;      /* where a stroke last put a stamp */
    gboolean has_stroke;
    guint32 seed; /* of random painting; each stroke has the next */

    HopCoord side;     /* the handle being dragged: -1, 0 or 1 across and down */
    HopPose frame;     /* the box with the handles, at the press */
    int object, point; /* the id of what was pressed, and which of its points; -1 for none */
    gboolean was_selected;
    HopPoint grabbed; /* its position at the press */
    GArray *draft;    /* of HopPoint, in the space of objects: a polygon in progress */

    HopObjectIndex *index;
    HopKnownFrame known_frame;
    HopKnownTiles known_tiles;
} HopGesture;

/* With a label, to be translated, it also begins a change, which the drag's end commits. */
void hop_gesture_start(HopEditor *editor, const HopDrag *drag, const char *label);
void hop_gesture_finish(HopEditor *editor); /* as a release or Enter would */
gboolean hop_gesture_finish_draft(HopEditor *editor);
gboolean hop_gesture_delete_point(HopEditor *editor);

/* The cells of the map between the press and the pointer, and a drag's `mark` that shows them. */
HopRect hop_gesture_get_band(const HopEditor *editor);
void hop_gesture_mark_band(HopEditor *editor, HopOverlay *overlay);

/* Shift adds, Ctrl subtracts, and both keep what is common. */
HopCombine hop_gesture_get_combine(const HopGesture *gesture);

/* A length on the screen, in map pixels. */
static inline double hop_editor_from_screen(const HopEditor *editor, double length)
{
    return length / HOP_ZOOM_REAL(editor->camera.zoom);
}

gboolean hop_editor_is_near(const HopEditor *editor, HopPoint a, HopPoint b); /* to grab a handle */

/* Where a layer is drawn: its offset and that of its groups, and its parallax. */
HopPoint hop_editor_place_layer(const HopEditor *editor, const HopPlacedLayer *placed);
HopPlacedLayer hop_map_get_placed(const HopMap *map, int layer); /* no `layer` if there is none */

/* Between the canvas and the current layer. */
HopPoint hop_editor_to_layer(const HopEditor *editor, HopPoint at);
HopPoint hop_editor_from_layer(const HopEditor *editor, HopPoint at);
HopCoord hop_editor_cell_at(const HopEditor *editor, HopPoint at);
HopArea hop_editor_get_view(const HopEditor *editor); /* in the current layer */
/* A space that counts cells, with `cells` as its box; on staggered grids only near enough. */
HopPose hop_map_pose_cells(const HopMap *map, HopRect cells);
HopPose hop_editor_pose_cells(const HopEditor *editor, HopRect cells); /* on the canvas */

static inline gboolean hop_layer_is_open(const HopPlacedLayer *placed)
{
    return placed->visible && !placed->locked;
}

gboolean hop_editor_is_on_objects(const HopEditor *editor); /* an object layer is current */

/* Whether the current layer is of this kind and can be changed; if not, says why. */
gboolean hop_editor_check_layer(HopEditor *editor, HopLayerKind kind);
gboolean hop_editor_refuse_locked(HopEditor *editor, const HopLayer *layer);
/* The tile layers that a command changes, by `all_layers`. NULL, with a notice, for none. */
HopIds *hop_editor_dup_targets(HopEditor *editor);

/* The cells that "all" means: the map, or of an infinite one what is in use or else in view. */
HopRect hop_editor_get_whole(const HopEditor *editor);
/* The same for a flood from `start`, which in an infinite map may lie outside what is in use. */
HopRect hop_editor_get_flood_area(const HopEditor *editor, HopCoord start);

/* Drawing into an overlay. Cells and objects are those of the current layer. */
void hop_overlay_add_line(HopOverlay *overlay, HopMark mark, HopPoint from, HopPoint to);
void hop_overlay_add_box(HopOverlay *overlay, HopMark mark, const HopPose *pose);
void hop_overlay_add_handle(HopOverlay *overlay, HopPoint at, HopHandleLook look);
void hop_overlay_add_cells(HopOverlay *overlay, HopMark mark, const HopEditor *editor,
                           HopRect area);
void hop_overlay_add_object(HopOverlay *overlay, HopMark mark, const HopEditor *editor,
                            const HopObject *object, HopPoint offset);
void hop_overlay_say_size(HopOverlay *overlay, double width, double height);
const char *hop_resize_cursor(const HopPose *frame, HopCoord side);

/* A ghost is made by doing the real thing to a copy of the editor whose layers are empty. */
HopEditor hop_ghost_begin(const HopEditor *editor);
void hop_ghost_finish(HopEditor *ghost, HopOverlay *overlay);

static inline HopPose hop_pose_of_area(HopArea area)
{
    return (HopPose){{0, 0}, {1, 0}, {0, 1}, area};
}

static inline HopPoint hop_point_add(HopPoint a, HopPoint b)
{
    return (HopPoint){a.x + b.x, a.y + b.y};
}

static inline HopPoint hop_point_subtract(HopPoint a, HopPoint b)
{
    return (HopPoint){a.x - b.x, a.y - b.y};
}

static inline HopRect hop_rect_of_cells(HopCoord a, HopCoord b)
{
    return hop_rect_between(a.x, a.y, b.x, b.y);
}
