/* Generators: they paint the brush over the selection, or else the whole current layer, in a
 * pattern that depends on their settings alone. */
#pragma once

#include "edit/editor.h"

typedef enum { HOP_GENERATE_SCATTER, HOP_GENERATE_CAVES } HopGeneratorKind;

typedef struct {
    HopGeneratorKind kind;
    guint32 seed;
    double density;      /* the share of cells that are walls, 0 to 1; caves want about 0.45 */
    gboolean border;     /* a wall all round */
    gboolean free_start; /* room around the start and the goal; else in the top left corner */
    gboolean erases;     /* what lies between the walls */
} HopGenerator;

gboolean hop_editor_check_generator(HopEditor *editor); /* tells the user why not */

/* Shows the result in the map, in place of the last preview. Finish with hop_editor_commit() to
 * keep it or hop_editor_cancel() to drop it; any other command drops it too. */
gboolean hop_editor_preview_generator(HopEditor *editor, HopGenerator generator);
