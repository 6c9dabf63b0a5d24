/* Selecting, and the commands that act on what is selected: objects while an object layer is
 * current, and cells otherwise. Selecting is no step of history, but undo brings it back. */
#pragma once

#include "edit/editor.h"
#include "edit/piece.h"

void hop_editor_select_cells(HopEditor *editor, const HopCells *mask, HopCombine how);
/* Also makes their layer current, unless the current one has some of them. */
void hop_editor_select_objects(HopEditor *editor, const HopIds *ids, HopCombine how);
void hop_editor_select_all(HopEditor *editor);
void hop_editor_select_none(HopEditor *editor);
void hop_editor_invert_selection(HopEditor *editor);
gboolean hop_editor_has_selection(const HopEditor *editor);

/* These two give NULL when nothing is selected. */
HopMap *hop_editor_copy(HopEditor *editor);
HopMap *hop_editor_cut(HopEditor *editor);
void hop_editor_delete(HopEditor *editor);

/* Takes any map as a piece. Tiles become the stamp, to be put down with a click; objects alone go
 * under the pointer, or in the middle of the view. */
void hop_editor_paste(HopEditor *editor, const HopMap *piece);

/* Flips or turns the selection while a selecting tool is in hand, and otherwise the stamp. */
void hop_editor_turn(HopEditor *editor, HopTurn turn);
