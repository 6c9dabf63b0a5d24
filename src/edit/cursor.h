/* Where the keyboard's cursor goes. It stands in for the pointer, so the tools know nothing of it.
 * Its place is in the pixels of the current layer, and so keeps its cell as parallax moves that. */
#pragma once

#include "edit/editor.h"
#include "model/geometry.h"

/* The place in a cell, or in the nearest one of the map. */
HopPoint hop_cursor_in_cell(const HopEditor *editor, HopCoord cell);
/* The same for the cell at a point of the canvas. */
HopPoint hop_cursor_near(const HopEditor *editor, HopPoint at);
HopPoint hop_cursor_to_canvas(const HopEditor *editor, HopPoint place);

/* During a drag these keep the place within the cell, and may leave the map, as a pointer may. With
 * the tool that selects objects a step lands on one in the new cell, however small that is. */
HopPoint hop_cursor_step(const HopEditor *editor, HopPoint place, HopCoord cells);
HopPoint hop_cursor_step_finely(const HopEditor *editor, HopPoint place, HopCoord quarters);

/* Goes round the handles that the tool shows. Stays, with a notice, if there are none. */
HopPoint hop_cursor_next_handle(HopEditor *editor, HopPoint place);
