#include "app/layer-row.h"

#include "app/commands.h"
#include "app/role-look.h"
#include "edit/layers.h"
#include "model/error.h"

#define INDENT 16

struct _HopLayerRow {
    GtkListBoxRow parent;
    GtkImage *icon;
    GtkLabel *name, *role;
    GtkButton *fold, *eye, *lock;
    GtkWidget *content;
    int id;
    gboolean is_group;
};

G_DEFINE_FINAL_TYPE(HopLayerRow, hop_layer_row, GTK_TYPE_LIST_BOX_ROW)

static guint fold_signal;

int hop_layer_row_get_id(HopLayerRow *self)
{
    return self->id;
}

static void show_switch(GtkButton *button, gboolean unusual, const char *icon, const char *name,
                        const char *action)
{
    if (g_strcmp0(gtk_button_get_icon_name(button), icon) == 0)
        return;
    gtk_button_set_icon_name(button, icon);
    if (action)
        hop_command_describe_control(hop_command_find(action), button, name);
    else
        hop_widget_describe(button, name, NULL);
    (unusual ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(GTK_WIDGET(button), "quiet");
}

void hop_layer_row_show(HopLayerRow *self, const HopMap *map, const HopPlacedLayer *placed,
                        gboolean folded)
{
    static const char *const icons[] = {"hop-layer-tiles-symbolic", "hop-layer-objects-symbolic",
                                        "hop-layer-image-symbolic", "hop-layer-group-symbolic"};
    const HopLayer *layer = placed->layer;
    HopRole role = hop_layer_role(map, layer);
    self->id = layer->id;
    self->is_group = layer->kind == HOP_LAYER_GROUP;
    if (g_strcmp0(gtk_image_get_icon_name(self->icon), icons[layer->kind]) != 0)
        gtk_image_set_from_icon_name(self->icon, icons[layer->kind]);
    gtk_label_set_label(self->name, *layer->name ? layer->name : _("Unnamed"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   gtk_label_get_label(self->name), -1);
    gtk_label_set_label(self->role, role == HOP_ROLE_UNSET ? "" : hop_role_get_label(role));
    gtk_widget_set_margin_start(self->content, INDENT * MIN(placed->depth, 6));
    gtk_widget_set_opacity(GTK_WIDGET(self->name), placed->visible ? 1 : 0.5);
    gtk_widget_set_visible(GTK_WIDGET(self->fold), self->is_group);
    show_switch(self->fold, TRUE, folded ? "pan-end-symbolic" : "pan-down-symbolic",
                folded ? _("Unfold") : _("Fold"), NULL);
    show_switch(self->eye, !layer->visible,
                layer->visible ? "view-reveal-symbolic" : "view-conceal-symbolic",
                layer->visible ? _("Hide Layer") : _("Show Layer"), "win.hide-layer(0)");
    show_switch(self->lock, layer->locked,
                layer->locked ? "hop-locked-symbolic" : "hop-unlocked-symbolic",
                layer->locked ? _("Unlock Layer") : _("Lock Layer"), "win.lock-layer(0)");
}

static void on_button_clicked(GtkButton *button, HopLayerRow *self)
{
    if (button == self->fold)
        g_signal_emit(self, fold_signal, 0);
    else
        gtk_widget_activate_action(GTK_WIDGET(self),
                                   button == self->eye ? "win.hide-layer" : "win.lock-layer", "i",
                                   self->id);
}

static GdkContentProvider *on_drag_prepare(GtkDragSource *source, double x, double y,
                                           HopLayerRow *self)
{
    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(GTK_WIDGET(self));
    g_autoptr(GdkPaintable) picture = gdk_paintable_get_current_image(live);
    gtk_drag_source_set_icon(source, picture, (int)x, (int)y);
    return gdk_content_provider_new_typed(HOP_TYPE_LAYER_ROW, self);
}

typedef enum { ABOVE, INTO, BELOW, NOWHERE } Drop;

static Drop drop_at(HopLayerRow *self, double y)
{
    double down = y / gtk_widget_get_height(GTK_WIDGET(self));
    return self->is_group && down > 0.3 && down < 0.8 ? INTO : down < 0.5 ? ABOVE : BELOW;
}

static void mark_drop(HopLayerRow *self, Drop drop)
{
    static const char *const classes[] = {"drop-above", "drop-into", "drop-below"};
    for (Drop place = ABOVE; place < NOWHERE; place++)
        (place == drop ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self),
                                                                                 classes[place]);
}

static GdkDragAction on_drag_motion(HopLayerRow *self, double x, double y)
{
    mark_drop(self, drop_at(self, y));
    return GDK_ACTION_MOVE;
}

static void on_drag_leave(HopLayerRow *self)
{
    mark_drop(self, NOWHERE);
}

static gboolean on_drop(HopLayerRow *self, const GValue *value, double x, double y)
{
    HopEditor *editor = hop_window_get_editor(HOP_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
    int moved = HOP_LAYER_ROW(g_value_get_object(value))->id;
    guint index = 0;
    int parent = hop_map_find_parent(editor->map, self->id, &index);
    Drop drop = drop_at(self, y);
    mark_drop(self, NOWHERE);
    if (drop == INTO)
        hop_editor_move_layer(editor, moved, self->id, G_MAXUINT);
    else
        hop_editor_move_layer(editor, moved, parent, index + (drop == ABOVE));
    return TRUE;
}

static void hop_layer_row_class_init(HopLayerRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    fold_signal = g_signal_new("fold", HOP_TYPE_LAYER_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("layer-row"));
    gtk_widget_class_bind_template_child(widget_class, HopLayerRow, content);
    gtk_widget_class_bind_template_child(widget_class, HopLayerRow, icon);
    gtk_widget_class_bind_template_child(widget_class, HopLayerRow, name);
    gtk_widget_class_bind_template_child(widget_class, HopLayerRow, role);
    gtk_widget_class_bind_template_child(widget_class, HopLayerRow, fold);
    gtk_widget_class_bind_template_child(widget_class, HopLayerRow, eye);
    gtk_widget_class_bind_template_child(widget_class, HopLayerRow, lock);
    gtk_widget_class_bind_template_callback(widget_class, on_button_clicked);
}

static void hop_layer_row_init(HopLayerRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gpointer source = g_object_new(GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE, NULL);
    gpointer target = gtk_drop_target_new(HOP_TYPE_LAYER_ROW, GDK_ACTION_MOVE);
    g_signal_connect(source, "prepare", G_CALLBACK(on_drag_prepare), self);
    g_object_connect(target, "swapped-signal::motion", on_drag_motion, self,
                     "swapped-signal::leave", on_drag_leave, self, "swapped-signal::drop", on_drop,
                     self, NULL);
    gtk_widget_add_controller(GTK_WIDGET(self), source);
    gtk_widget_add_controller(GTK_WIDGET(self), target);
}
