/* Shows one level through the engine's camera, for editing and for play alike. What else is drawn
 * or typed on it joins through its signals:
 *
 *   "prepare" (HopPaintOptions *)   before the map is drawn; may also set the camera
 *   "overlay" (GtkSnapshot *)       after the map and before the tools' marks, in widget pixels
 *   "key" (GdkEvent *) -> gboolean  presses and releases, before commands, unless the user is
 * typing
 */
#pragma once

#include "app/document.h"
#include "app/map-painter.h"

#define HOP_TYPE_CANVAS hop_canvas_get_type()
G_DECLARE_FINAL_TYPE(HopCanvas, hop_canvas, HOP, CANVAS, GtkWidget)

HopCanvas *hop_canvas_new(HopDocument *document);
HopDocument *hop_canvas_get_document(HopCanvas *self);
HopEditor *hop_canvas_get_editor(HopCanvas *self);

/* The camera is the editor's `camera`. Setting it keeps the view's size, and notifies
 * HOP_CHANGED_VIEW. */
void hop_canvas_set_camera(HopCanvas *self, HopCamera camera);
/* And goes on fitting, as window or map change, until the view is moved. */
void hop_canvas_fit(HopCanvas *self);
void hop_canvas_centre_on(HopCanvas *self, HopPoint pixel);
void hop_canvas_zoom_to(HopCanvas *self, double zoom); /* about the pointer, or else the middle */
void hop_canvas_zoom_by_steps(HopCanvas *self, int steps);

/* Between the map's pixels and the widget's, rounded as the map is when it is drawn. */
HopPoint hop_canvas_to_widget(HopCanvas *self, HopPoint pixel);
HopPoint hop_canvas_to_map(HopCanvas *self, HopPoint place);

/* In the widget's pixels; NULL while the pointer is elsewhere. */
const HopPoint *hop_canvas_get_pointer(HopCanvas *self);
void hop_canvas_set_pointer(HopCanvas *self, const HopPoint *place);
HopPoint hop_canvas_get_aim(HopCanvas *self); /* the map's pixel there, or else in the middle */

/* Not in play while the pointer rests: the brush would pass for a part of the game. */
gboolean hop_canvas_shows_tool(HopCanvas *self);

/* Starting puts the editing view aside and stopping brings it back. In between, the camera is the
 * game's: the user cannot pan or zoom, and no grid or selection is drawn. */
void hop_canvas_set_playing(HopCanvas *self, gboolean playing);
gboolean hop_canvas_is_playing(HopCanvas *self);
gboolean hop_canvas_get_editing_view(HopCanvas *self, HopCamera *camera); /* TRUE if it fits */
/* Draws this map, which it borrows, in place of the editor's; NULL for that again. */
void hop_canvas_show_instead(HopCanvas *self, const HopMap *map);

gboolean hop_canvas_offer_key(HopCanvas *self, GdkEvent *event); /* emits "key" */
