/* Commands on the selected objects. Links between objects are properties of type object. */
#pragma once

#include "edit/editor.h"

/* Between begin and commit: passes each selected object, writable, to `change`. HOP_SET() and
 * hop_field_parse() make a field an override of its template. */
typedef void (*HopObjectChange)(HopObject *object, gpointer data);
void hop_editor_change_objects(HopEditor *editor, HopObjectChange change, gpointer data);

/* The selected objects, as `const HopObject *`, good until the map changes. */
GPtrArray *hop_editor_list_objects(const HopEditor *editor);

/* The copies have new ids, and links among the originals become links among the copies. */
void hop_editor_duplicate_objects(HopEditor *editor);
void hop_editor_move_objects_to_layer(HopEditor *editor, int layer);

typedef enum { HOP_TO_BOTTOM, HOP_LOWER, HOP_RAISE, HOP_TO_TOP } HopRestack;

/* Also has their layer drawn in that order, rather than from the top down. */
void hop_editor_restack_objects(HopEditor *editor, HopRestack how);

/* The id of the object that a click there would pick, the current layer's first; or 0. */
int hop_editor_object_at(HopEditor *editor, HopPoint at);
