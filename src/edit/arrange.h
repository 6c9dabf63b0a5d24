/* Moving, scaling, rotating and flipping objects. Each function gives only the fields that change,
 * so a template's instance keeps following its template in the rest. Numbers are rounded to a
 * thousandth, which keeps the noise of sines out of files. */
#pragma once

#include "edit/objects.h"
#include "edit/transform.h"
#include "model/object-geometry.h"

/* Passes each of these objects, writable, to `change`. */
void hop_map_change_objects(HopMap *map, const HopIds *ids, HopObjectChange change, gpointer data);
void hop_map_remove_objects(HopMap *map, const HopIds *ids);

/* Places and distances are in the space of objects. */
HopPoint hop_object_get_centre(const HopMap *map, const HopObject *object);
HopCoord hop_object_get_cell(const HopMap *map, const HopObject *object); /* under that centre */
void hop_object_move(HopObject *object, HopPoint by);
void hop_object_centre_on(const HopMap *map, HopObject *object, HopPoint centre);
void hop_map_move_objects(HopMap *map, const HopIds *ids, HopPoint by);

/* These leave the position, so follow them with hop_object_centre_on(). */
void hop_object_scale(const HopMap *map, HopObject *object,
                      HopPoint factor); /* along its own sides */
void hop_object_rotate(HopObject *object, double degrees);

void hop_object_set_points(HopObject *object, const HopPoint *points, gsize length);

/* About `pivot`, which ends at `to`. */
void hop_map_turn_objects(HopMap *map, const HopIds *ids, HopTurn turn, HopPoint pivot,
                          HopPoint to);

HopPoint hop_map_get_cell_step(const HopMap *map); /* what one column and one row add */
/* By the editor's option, or the other way if Ctrl is held. */
gboolean hop_editor_snaps_to_grid(const HopEditor *editor);
HopPoint hop_editor_snap(const HopEditor *editor, HopPoint position);
/* A point of the canvas as a position in the current layer. */
HopPoint hop_editor_position_at(const HopEditor *editor, HopPoint at);

/* The box around the selected objects, on the canvas: one object's own, or else an upright one. */
gboolean hop_editor_get_frame(HopEditor *editor, HopPose *frame);
/* Whether all the selected objects are on layers that can be changed; if not, says why. */
gboolean hop_editor_check_objects(HopEditor *editor);
/* Between begin and commit: copies the selected objects where they are, and selects the copies. */
void hop_editor_copy_objects_in_place(HopEditor *editor);
