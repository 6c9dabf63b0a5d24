#include "app/tool-options.h"

#include "app/canvas-cursor.h"
#include "app/commands.h"
#include "app/settings.h"
#include "model/error.h"

/* The switches among the options, by their ids in the template. */
static const struct {
    const char *id;
    gsize offset;
    HopOptionFlags option;
} switches[] = {
    {"random", offsetof(HopToolOptions, random), HOP_OPTION_STAMP},
    {"mirror_x", offsetof(HopToolOptions, mirror_x), HOP_OPTION_MIRROR},
    {"mirror_y", offsetof(HopToolOptions, mirror_y), HOP_OPTION_MIRROR},
    {"ellipse", offsetof(HopToolOptions, ellipse), HOP_OPTION_SHAPE},
    {"outline", offsetof(HopToolOptions, outline), HOP_OPTION_SHAPE},
    {"everywhere", offsetof(HopToolOptions, everywhere), HOP_OPTION_EVERYWHERE},
    {"all_layers", offsetof(HopToolOptions, all_layers), HOP_OPTION_ALL_LAYERS},
};

struct _HopToolOptionsBar {
    HopPanel parent;
    GtkLabel *name;
    GtkInscription *hint;
    GtkWidget *turns, *size, *snap;
    GtkToggleButton *switches[G_N_ELEMENTS(switches)];
};

G_DEFINE_FINAL_TYPE(HopToolOptionsBar, hop_tool_options_bar, HOP_TYPE_PANEL)

static void on_option_changed(HopToolOptionsBar *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (!editor)
        return;
    HopToolOptions options = editor->options;
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
        G_STRUCT_MEMBER(gboolean, &options, switches[i].offset) =
            gtk_toggle_button_get_active(self->switches[i]);
    options.size = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->size));
    options.snap = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->snap));
    hop_editor_set_options(editor, options);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopToolOptionsBar *self = HOP_TOOL_OPTIONS_BAR(panel);
    const HopToolInfo *tool = &hop_tools[editor->tool];
    gtk_label_set_text(self->name, _(tool->label));
    const char *hint = hop_canvas_has_cursor(hop_window_get_canvas(hop_panel_get_window(self)))
                           ? _("Enter clicks, Space drags, Q picks, Esc leaves.")
                           : _(tool->hint);
    gtk_inscription_set_text(self->hint, hint);
    hop_widget_set_tooltip(self->hint, hint);
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
        gtk_widget_set_visible(GTK_WIDGET(self->switches[i]), tool->options & switches[i].option);
        gtk_toggle_button_set_active(
            self->switches[i], G_STRUCT_MEMBER(gboolean, &editor->options, switches[i].offset));
    }
    gtk_widget_set_visible(self->turns, tool->options & HOP_OPTION_STAMP);
    gtk_widget_set_visible(self->size, tool->options & HOP_OPTION_SIZE);
    gtk_widget_set_visible(self->snap, tool->options & HOP_OPTION_SNAP);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->size), editor->options.size);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->snap), editor->options.snap);
}

static void show_size_keys(HopToolOptionsBar *self)
{
    g_autofree char *smaller = hop_command_dup_key_label("win.brush-size(-1)"),
                    *larger = hop_command_dup_key_label("win.brush-size(1)");
    /* Translators: the keys that make the brush smaller and larger. */
    g_autofree char *tooltip = g_strdup_printf(_("Size in Cells (%s and %s)"), smaller, larger);
    hop_widget_describe(self->size, _("Size in Cells"), NULL);
    if (*smaller && *larger)
        hop_widget_set_tooltip(self->size, tooltip);
}

static void hop_tool_options_bar_class_init(HopToolOptionsBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_TOOL | HOP_CHANGED_LAYER;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("tool-options"));
    gtk_widget_class_bind_template_child(widget_class, HopToolOptionsBar, name);
    gtk_widget_class_bind_template_child(widget_class, HopToolOptionsBar, hint);
    gtk_widget_class_bind_template_child(widget_class, HopToolOptionsBar, turns);
    gtk_widget_class_bind_template_child(widget_class, HopToolOptionsBar, size);
    gtk_widget_class_bind_template_child(widget_class, HopToolOptionsBar, snap);
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
        gtk_widget_class_bind_template_child_full(
            widget_class, switches[i].id, FALSE,
            (gssize)(offsetof(HopToolOptionsBar, switches) + i * sizeof(gpointer)));
    gtk_widget_class_bind_template_callback(widget_class, on_option_changed);
}

static void hop_tool_options_bar_init(HopToolOptionsBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    hop_command_describe_control(hop_command_find("win.random"), self->switches[0], NULL);
    show_size_keys(self);
    g_signal_connect_object(hop_get_settings(), "changed::keys", G_CALLBACK(show_size_keys), self,
                            G_CONNECT_SWAPPED);
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
        g_signal_connect_swapped(self->switches[i], "toggled", G_CALLBACK(on_option_changed), self);
}
