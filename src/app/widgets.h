/* Small things that many widgets need. */
#pragma once

#include "model/record.h"

#include <adwaita.h>

#define HOP_UI(name) "/app/tilehop/Tilehop/" name ".ui"

GdkRGBA hop_color_to_rgba(HopColor color);
HopColor hop_color_from_rgba(const GdkRGBA *rgba);

/* Gives a control that shows no text its name for screen readers, and a tooltip with the key
 * (as gtk_accelerator_parse() takes it, or NULL). */
void hop_widget_describe(gpointer widget, const char *name, const char *key);
gboolean hop_widget_is_described(gpointer widget);
/* As GTK's own, which asks the display server where the pointer is, and so slows the start. */
void hop_widget_set_tooltip(gpointer widget, const char *text);

gboolean hop_widget_is_on_wayland(gpointer widget);

/* The parts of a widget that lie outside a rectangle, and how many there are. */
int hop_widget_find_around(gpointer widget, graphene_rect_t hole, graphene_rect_t around[4]);

/* Marks a control's value as refused, and has a label say why. NULL takes both away. */
void hop_widget_show_refusal(GtkWidget *control, GtkLabel *reason, const GError *error);

/* The value of a form's spin button, drop-down or check button, by its id. */
double hop_form_get(GtkBuilder *form, const char *id);
void hop_form_set(GtkBuilder *form, const char *id, double value);

/* Names the first of some accelerators with "|" between; gives "" for none. */
char *hop_keys_dup_label(const char *keys);

/* Calls `on_key (data, keyval, keycode, state)` for a press, before the focus gets it. */
void hop_widget_capture_keys(gpointer widget, GCallback on_key, gpointer data);

/* A field keeps what was typed when it loses the focus, but most buttons leave the focus alone.
 * This takes it away before any click beside the field, and before the window closes. */
void hop_finish_typing_first(GtkWindow *window);

void hop_list_box_truncate(GtkListBox *list, guint length);
void hop_list_box_reveal_selected(GtkListBox *list); /* by scrolling its viewport */

/* Lets a drop-down of strings cut a long one short, rather than grow. */
void hop_drop_down_shorten(GtkDropDown *drop_down);

/* A modal window that Escape closes; with a header bar unless `title` is NULL. */
GtkWindow *hop_dialog_new(gpointer parent, const char *title, GtkWidget *content, int width,
                          int height);
