/* How roles are shown to the user: a name in their language, and a badge that does not rest on its
 * colour alone. */
#pragma once

#include "model/roles.h"

#include <gtk/gtk.h>

const char *hop_role_get_label(HopRole role); /* also of HOP_ROLE_UNSET */
HopColor hop_role_get_color(HopRole role);

/* Lists "no role" first and then the roles, with scenery last. */
GtkWidget *hop_role_chooser_new(void);
HopRole hop_role_chooser_get(gpointer chooser);
void hop_role_chooser_set(gpointer chooser, HopRole role);

/* In a square of `size` with its top left at (x, y). Nothing for scenery or no role. */
void hop_draw_role_badge(cairo_t *cr, HopRole role, double x, double y, double size);
