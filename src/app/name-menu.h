/* A button beside a text field that lists the names which the field may hold. It types for the
 * user, so the field stays the one place where a value is checked and kept. */
#pragma once

#include <gtk/gtk.h>

/* With `takes_several`, the field holds names joined by commas. */
GtkWidget *hop_name_menu_new(GtkEntry *field, GStrv names, gboolean takes_several);
