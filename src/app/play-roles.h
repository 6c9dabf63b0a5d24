/* The roles sheet: says what a map made elsewhere means, by rules of the project, so that the map's
 * own file need not change. */
#pragma once

#include "app/window.h"

#define HOP_TYPE_ROLES_SHEET hop_roles_sheet_get_type()
G_DECLARE_FINAL_TYPE(HopRolesSheet, hop_roles_sheet, HOP, ROLES_SHEET, AdwWindow)

/* For the current level. `play` is called once the user has accepted. */
void hop_roles_sheet_show(HopWindow *window, void (*play)(HopWindow *window));
