/* Putting the brush on the current layer, between begin and commit. These keep to the map and the
 * selection and do the mirroring, so a tool only has to say where. */
#pragma once

#include "edit/editor.h"
#include "edit/mask.h"

/* Whether there is a brush and a layer that takes it; if not, says why. */
gboolean hop_paint_check(HopEditor *editor);

/* A corner terrain is painted on the corners between cells, and masks then count those. */
gboolean hop_paint_is_on_corners(const HopEditor *editor);
HopCoord hop_paint_aim(const HopEditor *editor, HopPoint at); /* the cell, or the nearest corner */
HopRect hop_paint_widen(const HopEditor *editor, HopRect cells); /* to hold all their corners */
/* Where painting can reach: the selection, or else `area`. */
HopCells *hop_paint_dup_within(const HopEditor *editor, HopRect area);

/* Whether the brush fills each cell by itself, as all do but a stamp of several cells. */
gboolean hop_paint_is_by_cell(const HopEditor *editor);

/* A stamp repeats from `anchor`. */
void hop_paint_mask(HopEditor *editor, const HopCells *mask, HopCoord anchor, guint32 seed);
/* The whole stamp once, with its first cell at `at`. */
void hop_paint_stamp(HopEditor *editor, HopCoord at, gboolean with_objects);
/* Takes a mask of cells, never of corners. */
void hop_paint_erase(HopEditor *editor, const HopIds *layers, const HopCells *mask);

HopRect hop_paint_get_mirror(const HopEditor *editor); /* the cells about whose middle it is */
