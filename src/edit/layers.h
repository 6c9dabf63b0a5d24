/* Commands on layers, each one step. For a field such as the name, the opacity or the image, use
 * hop_editor_begin() with hop_map_edit_layer(). */
#pragma once

#include "edit/editor.h"

/* Above the current layer, and current from then on. A NULL name gets an unused one. */
void hop_editor_add_layer(HopEditor *editor, HopLayerKind kind, const char *name);
void hop_editor_duplicate_layer(HopEditor *editor, int id);
void hop_editor_remove_layer(HopEditor *editor, int id);

/* Into the one below, if both hold tiles or both objects. */
gboolean hop_map_can_merge_down(const HopMap *map, int id);
void hop_editor_merge_down(HopEditor *editor, int id);

/* To stand below the layer that is now at `index` in the group `parent` (0 for the map); on top
 * if `index` is past the end. */
void hop_editor_move_layer(HopEditor *editor, int id, int parent, guint index);
/* One place up (1) or down (-1), into and out of groups on the way. */
void hop_editor_raise_layer(HopEditor *editor, int id, int by);
