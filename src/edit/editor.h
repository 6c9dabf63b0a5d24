/* One open map with all that editing it needs: history, selection, brush and tool. It knows no
 * window and no file. Read its members freely, change them through the functions of this folder,
 * and learn of every change from the one callback.
 *
 * A step of history is the state before and after, which costs a few references, so anything that
 * can be done to a map can be undone without code of its own. */
#pragma once

#include "edit/ids.h"
#include "engine/camera.h"
#include "model/gids.h"

typedef enum {
    HOP_CHANGED_MAP = 1 << 0,       /* also at each step of a drag */
    HOP_CHANGED_HISTORY = 1 << 1,   /* a step was made, undone or redone, or the map was saved */
    HOP_CHANGED_LAYER = 1 << 2,     /* which one is current */
    HOP_CHANGED_SELECTION = 1 << 3, /* of cells or of objects */
    HOP_CHANGED_BRUSH = 1 << 4,
    HOP_CHANGED_TOOL = 1 << 5,    /* or its options */
    HOP_CHANGED_POINTER = 1 << 6, /* what hop_overlay_of_pointer() gives */
    HOP_CHANGED_NOTICE = 1 << 7,  /* `notice` says why nothing happened */
    HOP_CHANGED_TILESET = 1 << 8, /* which one the palette shows */
} HopChange;

typedef enum {
    HOP_TOOL_BRUSH,
    HOP_TOOL_TERRAIN,
    HOP_TOOL_ERASER,
    HOP_TOOL_FILL,
    HOP_TOOL_SHAPE,
    HOP_TOOL_LINE,
    HOP_TOOL_PICK,
    HOP_TOOL_SELECT,
    HOP_TOOL_WAND,
    HOP_TOOL_SAME_TILE,
    HOP_TOOL_OBJECT_SELECT,
    HOP_TOOL_OBJECT_POINTS,
    HOP_TOOL_TILE_OBJECT,
    HOP_TOOL_RECTANGLE,
    HOP_TOOL_ELLIPSE,
    HOP_TOOL_CAPSULE,
    HOP_TOOL_POINT,
    HOP_TOOL_POLYGON,
    HOP_TOOL_POLYLINE,
    HOP_TOOL_TEXT,
    HOP_TOOL_RESIZE,
    HOP_N_TOOLS
} HopTool;

typedef enum { HOP_SNAP_GRID, HOP_SNAP_FINE, HOP_SNAP_PIXELS, HOP_SNAP_NONE } HopSnap;

typedef struct {
    int size;                    /* of the brush and the eraser, in cells; 1 or more */
    gboolean random;             /* paint single tiles of the stamp, by their probability */
    gboolean mirror_x, mirror_y; /* about the middle of the selection, or else of the map */
    gboolean ellipse, outline;   /* what the shape tool draws */
    gboolean everywhere;         /* fill replaces the tile wherever it is */
    gboolean all_layers;         /* pick, erase, move, copy and delete reach every open layer */
    gboolean right_erases;       /* rather than picks */
    HopSnap snap;                /* of objects; Ctrl turns the grid on or off */
} HopToolOptions;

/* A colour of one of the map's Wang sets. Colours count from 1, and 0 is no terrain. */
typedef struct {
    int tileset, set, color;
} HopTerrain;

#define HOP_STAMP_SLOTS 9

typedef struct HopEditor HopEditor;
typedef void (*HopEditorChanged)(HopEditor *editor, HopChange what, gpointer data);

struct HopEditor {
    HopMap *map;
    HopMap *saved;       /* as it was opened or last saved */
    int layer;           /* the current one's id; 0 only while the map has none */
    HopCells *selection; /* a cell that is not 0 is selected; NULL for no selection */
    HopIds *objects;     /* the selected ones */

    int tileset;           /* the index of the one that the palette shows */
    HopMap *stamp;         /* a piece (piece.h), or NULL */
    HopTerrain terrain;    /* the last one chosen */
    gboolean uses_terrain; /* which of those two the tools paint */
    HopMap *slots[HOP_STAMP_SLOTS];
    HopCell blank; /* what erasing writes; a plain grid's owner sets it */

    HopTool tool;
    HopToolOptions options;
    char *notice;

    /* The canvas keeps these two up to date, for the size of handles and the place of layers. */
    HopCamera camera;
    gboolean shows_parallax;

    HopEditorChanged changed;
    gpointer changed_data;

    struct HopSteps *history;
    struct HopGesture *gesture;
};

/* Takes a reference of its own. The first brush is the terrain of the first current layer, or else
 * a tile. */
HopEditor *hop_editor_new(const HopMap *map);
void hop_editor_free(HopEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopEditor, hop_editor_free)

/* Any change: write to the map that begin returns, then commit or cancel. Steps in a row with the
 * same `run` (NULL for none) are one, as for a slider's drag. Commit returns FALSE, and makes no
 * step, if nothing changed or the map has passed a limit. */
HopMap *hop_editor_begin(HopEditor *editor);
gboolean hop_editor_commit(HopEditor *editor, const char *label, const char *run);
void hop_editor_cancel(HopEditor *editor);
void hop_editor_end_run(HopEditor *editor); /* the next commit is a step of its own */
/* All of that at once, for a map that was made elsewhere. FALSE if it is past a limit. */
gboolean hop_editor_replace_map(HopEditor *editor, const HopMap *map, const char *label);

/* Every command starts with this, or with begin: it ends a drag and drops a preview. */
void hop_editor_settle(HopEditor *editor);

/* The labels are NULL when there is nothing to undo or redo. */
const char *hop_editor_get_undo_label(const HopEditor *editor);
const char *hop_editor_get_redo_label(const HopEditor *editor);
void hop_editor_undo(HopEditor *editor);
void hop_editor_redo(HopEditor *editor);

gboolean hop_editor_is_modified(const HopEditor *editor); /* the map or its project, by content */
void hop_editor_mark_saved(HopEditor *editor, const HopMap *saved);
/* The map differs from the saved one only by the program's own guesses. A save writes them, but
 * they are no work of the user's, so it does not count as modified. */
void hop_editor_mark_guessed(HopEditor *editor);

const HopLayer *hop_editor_get_layer(const HopEditor *editor); /* the current one, or NULL */
void hop_editor_set_layer(HopEditor *editor, int id);          /* and a tool that suits it */
void hop_editor_step_layer(HopEditor *editor, int by);         /* 1 is the one above */

const HopTileset *hop_editor_get_shown_tileset(const HopEditor *editor); /* or NULL */
void hop_editor_show_tileset(HopEditor *editor, int index);

HopPoint hop_editor_get_view_centre(const HopEditor *editor); /* on the canvas */

/* Calls back with these flags, and with those of whatever has changed since the last call. */
void hop_editor_notify(HopEditor *editor, HopChange what);
/* Sets the notice, and returns FALSE. */
gboolean hop_editor_refuse(HopEditor *editor, const char *format, ...) G_GNUC_PRINTF(2, 3);
