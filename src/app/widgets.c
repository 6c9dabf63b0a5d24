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

char *hop_keys_dup_label(const char *keys)
{
    g_autofree char *first = g_strndup(keys, strcspn(keys, "|"));
    guint keyval;
    GdkModifierType modifiers;
    return gtk_accelerator_parse(first, &keyval, &modifiers)
               ? gtk_accelerator_get_label(keyval, modifiers)
               : g_strdup("");
}

void hop_widget_capture_keys(gpointer widget, GCallback on_key, gpointer data)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", on_key, data);
    gtk_widget_add_controller(widget, keys);
}

static GtkWidget *get_field_in_use(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    return GTK_IS_TEXT(focus)        ? gtk_widget_get_parent(focus)
           : GTK_IS_TEXT_VIEW(focus) ? focus
                                     : NULL;
}

static gboolean finish_typing(GtkWindow *window)
{
    if (get_field_in_use(window))
        gtk_window_set_focus(window, NULL);
    return GDK_EVENT_PROPAGATE;
}

static void on_window_pressed(GtkWindow *window, int count, double x, double y, GtkGesture *click)
{
    GtkWidget *field = get_field_in_use(window);
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(click));
    gboolean is_in_popover =
        gdk_event_get_surface(event) != gtk_native_get_surface(GTK_NATIVE(window));
    graphene_rect_t bounds;
    if (field && !is_in_popover && gtk_widget_compute_bounds(field, GTK_WIDGET(window), &bounds) &&
        !graphene_rect_contains_point(&bounds, &GRAPHENE_POINT_INIT(x, y)))
        finish_typing(window);
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_DENIED);
}

void hop_finish_typing_first(GtkWindow *window)
{
    gpointer click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase",
                                  GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_window_pressed), window);
    gtk_widget_add_controller(GTK_WIDGET(window), click);
    g_signal_connect(window, "close-request", G_CALLBACK(finish_typing), NULL);
}

gboolean hop_widget_is_on_wayland(gpointer widget)
{
    return g_str_equal(G_OBJECT_TYPE_NAME(gtk_widget_get_display(widget)), "GdkWaylandDisplay");
}

int hop_widget_find_around(gpointer widget, graphene_rect_t hole, graphene_rect_t around[4])
{
    float width = (float)gtk_widget_get_width(widget),
          height = (float)gtk_widget_get_height(widget);
    graphene_rect_intersection(&hole, &GRAPHENE_RECT_INIT(0, 0, width, height), &hole);
    float left = hole.origin.x, right = left + hole.size.width;
    float top = hole.origin.y, bottom = top + hole.size.height;
    const graphene_rect_t sides[] = {
        GRAPHENE_RECT_INIT(0, 0, width, top),
        GRAPHENE_RECT_INIT(0, top, left, bottom - top),
        GRAPHENE_RECT_INIT(right, top, width - right, bottom - top),
        GRAPHENE_RECT_INIT(0, bottom, width, height - bottom),
    };
    int count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        if (graphene_rect_get_area(&sides[i]) > 0)
            around[count++] = sides[i];
    return count;
}

void hop_widget_show_refusal(GtkWidget *control, GtkLabel *reason, const GError *error)
{
    gtk_label_set_text(reason, error ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(reason), error != NULL);
    (error ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(control, "error");
}

void hop_list_box_truncate(GtkListBox *list, guint length)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, (int)length));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

void hop_list_box_reveal_selected(GtkListBox *list)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(list);
    GtkScrollable *viewport = GTK_SCROLLABLE(gtk_widget_get_parent(GTK_WIDGET(list)));
    graphene_rect_t bounds;
    if (row && gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(list), &bounds))
        gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(viewport), bounds.origin.y,
                                  bounds.origin.y + bounds.size.height);
}

static gboolean on_tooltip_wanted(GObject *widget, int x, int y, gboolean by_keys,
                                  GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, g_object_get_data(widget, "tooltip"));
    return TRUE;
}

void hop_widget_set_tooltip(gpointer widget, const char *text)
{
    if (!hop_widget_is_described(widget))
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_tooltip_wanted), NULL);
    g_object_set_data_full(widget, "tooltip", g_strdup(text), g_free);
    gtk_widget_set_has_tooltip(widget, TRUE);
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

void hop_widget_describe(gpointer widget, const char *name, const char *key)
{
    g_autofree char *key_name = hop_keys_dup_label(key ? key : "");
    g_autofree char *tooltip =
        *key_name ? g_strdup_printf("%s (%s)", name, key_name) : g_strdup(name);
    hop_widget_set_tooltip(widget, tooltip);
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    gtk_accessible_reset_relation(widget,
                                  GTK_ACCESSIBLE_RELATION_LABELLED_BY); /* or both are read */
}

gboolean hop_widget_is_described(gpointer widget)
{
    return g_object_get_data(widget, "tooltip") != NULL;
}

double hop_form_get(GtkBuilder *form, const char *id)
{
    gpointer control = gtk_builder_get_object(form, id);
    if (GTK_IS_DROP_DOWN(control))
        return gtk_drop_down_get_selected(control);
    if (GTK_IS_CHECK_BUTTON(control))
        return gtk_check_button_get_active(control);
    gtk_spin_button_update(control);
    return gtk_spin_button_get_value(control);
}

void hop_form_set(GtkBuilder *form, const char *id, double value)
{
    gpointer control = gtk_builder_get_object(form, id);
    if (GTK_IS_DROP_DOWN(control))
        gtk_drop_down_set_selected(control, (guint)value);
    else if (GTK_IS_CHECK_BUTTON(control))
        gtk_check_button_set_active(control, value != 0);
    else
        gtk_spin_button_set_value(control, value);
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

GtkWindow *hop_dialog_new(gpointer parent, const char *title, GtkWidget *content, int width,
                          int height)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    if (title)
        gtk_box_append(box, adw_header_bar_new());
    gtk_box_append(box, content);
    GtkWidget *dialog = g_object_new(ADW_TYPE_WINDOW, "title", title, "transient-for", parent,
                                     "modal", TRUE, "destroy-with-parent", TRUE, "default-width",
                                     width, "default-height", height, "content", box, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(dialog, keys);
    return GTK_WINDOW(dialog);
}
