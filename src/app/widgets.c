#include "app/widgets.h"

#include <math.h>

GdkRGBA hop_color_to_rgba(HopColor color)
{
    return (GdkRGBA){(color >> 16 & 0xff) / 255.f, (color >> 8 & 0xff) / 255.f,
                     (color & 0xff) / 255.f, (color >> 24) / 255.f};
}

HopColor hop_color_from_rgba(const GdkRGBA *rgba)
{
    const float channels[] = {rgba->alpha, rgba->red, rgba->green, rgba->blue};
    HopColor color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (HopColor)lroundf(channels[i] * 255);
    return color;
}

void hop_widget_describe(gpointer widget, const char *name, const char *key)
{
    guint keyval;
    GdkModifierType modifiers;
    g_autofree char *key_name = key && gtk_accelerator_parse(key, &keyval, &modifiers)
                                    ? gtk_accelerator_get_label(keyval, modifiers)
                                    : NULL;
    g_autofree char *tooltip =
        key_name ? g_strdup_printf("%s (%s)", name, key_name) : g_strdup(name);
    gtk_widget_set_tooltip_text(widget, tooltip);
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void set_up_label(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.f, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars", 30, NULL));
}

static void bind_label(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void hop_drop_down_shorten(GtkDropDown *drop_down)
{
    g_autoptr(GtkListItemFactory) factory =
        g_object_connect(gtk_signal_list_item_factory_new(), "signal::setup", set_up_label, NULL,
                         "signal::bind", bind_label, NULL, NULL);
    gtk_drop_down_set_list_factory(drop_down, gtk_drop_down_get_factory(drop_down));
    gtk_drop_down_set_factory(drop_down, factory);
}
