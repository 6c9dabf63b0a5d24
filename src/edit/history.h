/* The parts of history that only this folder uses. */
#pragma once

#include "edit/editor.h"

typedef struct HopSteps HopSteps;

HopSteps *hop_steps_new(void);
void hop_steps_free(HopSteps *history);

/* Between begin and commit: the map as it was; and a way back to it, from which a drag that shows
 * its result as it goes starts afresh at each move. */
const HopMap *hop_editor_get_before(const HopEditor *editor);
HopMap *hop_editor_rewind(HopEditor *editor);

/* Begins a change that the next command drops, unless it has been committed. */
HopMap *hop_editor_begin_preview(HopEditor *editor);

/* A change that is no step, because it came from outside: the map, the saved map and every state
 * that undo and redo go to all get it, the last when they are reached. */
typedef struct {
    void (*apply)(HopMap **map, gconstpointer data);
    gpointer data;
    GDestroyNotify free;
} HopAmendment;

void hop_editor_amend(HopEditor *editor, HopAmendment amendment);

/* Drops from the current layer, the selection and the brush what the map no longer has. */
void hop_editor_repair(HopEditor *editor);

/* Refuses a mask that could not be painted within the limit of cells. */
gboolean hop_editor_check_room(HopEditor *editor, gint64 cells);
