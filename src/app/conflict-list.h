/* The conflicts that a merge left in the current level. A click on one goes to it, and its buttons
 * choose a side. */
#pragma once

#include "app/window.h"
#include "edit/conflicts.h"

#define HOP_TYPE_CONFLICT_LIST hop_conflict_list_get_type()
G_DECLARE_FINAL_TYPE(HopConflictList, hop_conflict_list, HOP, CONFLICT_LIST, GtkBox)

void hop_conflict_list_show(HopConflictList *self, GArray *conflicts);
