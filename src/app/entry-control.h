/* The control for one entry of the inspector. It sets the value itself, and shows a refusal in
 * place. */
#pragma once

#include "app/canvas.h"
#include "edit/entry.h"

#include <adwaita.h>

#define HOP_TYPE_ENTRY_CONTROL hop_entry_control_get_type()
G_DECLARE_FINAL_TYPE(HopEntryControl, hop_entry_control, HOP, ENTRY_CONTROL, GtkBox)

/* A further test of a value, beyond its type. */
typedef gboolean (*HopValueCheck)(const HopEditor *editor, const char *text, gconstpointer data,
                                  GError **error);

/* `reason` is a label, hidden until there is a refusal to show. */
HopEntryControl *hop_entry_control_new(HopCanvas *canvas, const HopEntry *entry, GtkLabel *reason);
void hop_entry_control_set_check(HopEntryControl *self, HopValueCheck check, gconstpointer data);

/* The entry is borrowed, and of the same kind as the last; NULL retires the control. */
void hop_entry_control_show(HopEntryControl *self, const HopEntry *entry);
