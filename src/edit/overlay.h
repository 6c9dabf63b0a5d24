/* What the canvas draws over the map, in map pixels, and only as far as the camera sees. It comes
 * in two parts, so that the one which follows the pointer stays small. */
#pragma once

#include "edit/editor.h"

typedef enum {
    HOP_MARK_GUIDE,     /* mirror axes, and the box around several objects */
    HOP_MARK_LINK,      /* arrows between objects, with their heads */
    HOP_MARK_SELECTION, /* around selected cells and objects */
    HOP_MARK_HOVER,     /* around what a click would touch */
    HOP_MARK_BAND,      /* a rubber band, a polygon in progress, the map's new edges */
    HOP_N_MARKS
} HopMark;

typedef struct {
    HopPoint from, to;
} HopSegment;

#define HOP_HANDLE_SIZE 9 /* on the screen */

typedef enum { HOP_HANDLE_SQUARE, HOP_HANDLE_ROUND, HOP_HANDLE_CHOSEN } HopHandleLook;

typedef struct {
    HopPoint at;
    HopHandleLook look;
} HopHandle;

typedef struct {
    GArray *lines[HOP_N_MARKS]; /* of HopSegment */
    GArray *handles;            /* of HopHandle */

    /* The rest is in the pointer's part alone. */
    HopMap *ghost;      /* what a click would paint, to draw half clear over the map; or NULL */
    HopBox ghost_box;   /* holds all of that */
    const char *cursor; /* a CSS name */
    char *status;       /* such as the size of a drag; or NULL */
} HopOverlay;

/* Changes with the camera and with HOP_CHANGED_MAP, _LAYER, _SELECTION and _TOOL. */
HopOverlay *hop_overlay_of_selection(HopEditor *editor);
/* Changes with the camera and with any HopChange. */
HopOverlay *hop_overlay_of_pointer(HopEditor *editor);

void hop_overlay_free(HopOverlay *overlay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopOverlay, hop_overlay_free)
