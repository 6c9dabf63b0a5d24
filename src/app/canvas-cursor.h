/* The cell cursor: a pointer that is moved and pressed with keys, so that every tool works without
 * a mouse. The canvas's accessible name says where it is and what is there, because a screen reader
 * speaks each new name of what has the focus. */
#pragma once

#include "app/canvas.h"
#include "edit/tools.h"

void hop_canvas_add_cursor(HopCanvas *canvas);

gboolean hop_canvas_has_cursor(HopCanvas *canvas);
/* Takes the focus. With no cell it stays, or starts at the pointer or else in the view's middle. */
void hop_canvas_show_cursor(HopCanvas *canvas, const HopCoord *cell);
void hop_canvas_hide_cursor(HopCanvas *canvas); /* which ends its drag */

void hop_canvas_draw_cursor(HopCanvas *canvas, GtkSnapshot *snapshot);

/* For a press or a release while it shows. Returns whether it had a use. */
gboolean hop_canvas_cursor_handle_key(HopCanvas *canvas, guint key, HopModifiers modifiers,
                                      gboolean pressed);

HopCoord hop_arrow_direction(guint key); /* 0, 0 for any other key */
