/* The main window: tabs of canvases, with panels around them. It knows which level is current and
 * little else. Features add their own actions to it, and follow it through two signals:
 *
 *   "changed" (guint what)     the current level's changes; HOP_CHANGED_ALL for another level
 *   "canvas-added" (HopCanvas *)
 */
#pragma once

#include "app/canvas.h"
#include "app/widgets.h"

#define HOP_TYPE_WINDOW hop_window_get_type()
G_DECLARE_FINAL_TYPE(HopWindow, hop_window, HOP, WINDOW, AdwApplicationWindow)

HopWindow *hop_window_new(GtkApplication *application);

/* Of the current tab; NULL while there is none. */
HopCanvas *hop_window_get_canvas(HopWindow *self);
HopDocument *hop_window_get_document(HopWindow *self);
HopEditor *hop_window_get_editor(HopWindow *self);

AdwTabView *hop_window_get_tabs(HopWindow *self); /* each page's child is a HopCanvas */
HopCanvas *hop_window_get_nth_canvas(HopWindow *self, int index); /* NULL past the last */
void hop_window_add_document(HopWindow *self, HopDocument *document);

/* Counts files that are on their way in (1) or have arrived (-1), to show that it is busy. */
void hop_window_hold_loading(HopWindow *self, int by);

void hop_window_show_panel(HopWindow *self, const char *name); /* a page of the side bar */

/* A passing message, taken as plain text. Returns the toast, which may be given a button. */
AdwToast *hop_window_toast(HopWindow *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean hop_window_shows_toast(HopWindow *self);

/* An action that hop_window_add_actions() turns on only while a level is open and `applies` (which
 * may be NULL) says so. One with a parameter has an int, such as the 1 in "win.zoom(1)". */
typedef struct {
    const char *name;
    void (*run)(HopWindow *window, HopEditor *editor, int parameter);
    gboolean (*applies)(const HopEditor *editor);
    gboolean has_parameter;
    gboolean (*is_on)(const HopEditor *editor); /* makes it a switch */
    gboolean needs_no_level;                    /* `editor` may then be NULL */
} HopAction;

void hop_window_add_actions(HopWindow *self, const HopAction *actions); /* ended by an empty one */
