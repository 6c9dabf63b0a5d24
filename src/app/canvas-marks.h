/* Draws what the tools show over the map: selection, handles, the brush's ghost. The selection's
 * part is kept between frames and the pointer's is small, so neither repaints the whole canvas. */
#pragma once

#include "app/canvas.h"

typedef struct HopMarks HopMarks;

HopMarks *hop_marks_new(HopCanvas *canvas);
void hop_marks_free(HopMarks *marks);
void hop_marks_invalidate(HopMarks *marks, guint what);
void hop_marks_snapshot(HopMarks *marks, GtkSnapshot *snapshot);
