/* The canvas's pointer, touchpad and bare keys: they pan and zoom, or go to the editor's tool. */
#pragma once

#include "app/canvas.h"

void hop_canvas_add_input(HopCanvas *canvas);

/* For a press or a release that no command has taken. Returns whether it had a use. */
gboolean hop_canvas_handle_key(HopCanvas *canvas, GdkEvent *event);

gboolean hop_canvas_is_panning(HopCanvas *canvas); /* or about to, with Space held */
