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

/* Lets a drop-down of strings cut a long one short, rather than grow. */
void hop_drop_down_shorten(GtkDropDown *drop_down);
