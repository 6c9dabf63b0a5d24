/* Holds a window's content, and paints the window's background everywhere but under the canvas.
 *
 * Cairo plays a node straight into a frame that nothing has been drawn on, and otherwise into a
 * scratch surface that it then blends. So a moving canvas is cheapest if it is drawn first. */
#pragma once

#include <adwaita.h>

#define HOP_TYPE_BACKDROP hop_backdrop_get_type()
G_DECLARE_FINAL_TYPE(HopBackdrop, hop_backdrop, HOP, BACKDROP, AdwBin)

/* Not under Wayland, which draws each frame over an old one. There the window keeps its own
 * background, by which the compositor knows that it is opaque. */
gboolean hop_widget_has_clear_frames(gpointer widget);
