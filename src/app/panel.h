/* The base of every widget that shows something of the current level.
 *
 * Put anywhere in the window, or in a dialog of it, a panel finds the window by itself. Changes are
 * gathered, and `update` is called once before the next frame, and only while the panel is on show
 * and a level is open. */
#pragma once

#include "app/window.h"

#define HOP_TYPE_PANEL hop_panel_get_type()
G_DECLARE_DERIVABLE_TYPE(HopPanel, hop_panel, HOP, PANEL, AdwBin)

struct _HopPanelClass {
    AdwBinClass parent;
    guint interests; /* the changes that it wants. HOP_CHANGED_MAP comes at each step of a drag */
    void (*update)(HopPanel *self, HopEditor *editor, guint what);
};

HopWindow *hop_panel_get_window(gpointer panel);

/* The editor for a control's handler to change. It is NULL during `update`, so handlers can tell
 * the user's doing from the panel's own; and also while no level is open. */
HopEditor *hop_panel_get_editor(gpointer panel);

void hop_panel_queue_update(gpointer panel, guint what);
