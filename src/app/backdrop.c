#include "app/backdrop.h"

#include "app/widgets.h"
#include "app/window.h"

struct _HopBackdrop {
    AdwBin parent;
    GtkWidget *background; /* NULL if the window paints its own */
};

G_DEFINE_FINAL_TYPE(HopBackdrop, hop_backdrop, ADW_TYPE_BIN)

gboolean hop_widget_has_clear_frames(gpointer widget)
{
    return !hop_widget_is_on_wayland(widget);
}

static void snapshot_background(GtkWidget *widget, GtkSnapshot *snapshot)
{
    HopCanvas *canvas = hop_window_get_canvas(HOP_WINDOW(gtk_widget_get_root(widget)));
    graphene_rect_t hole, around[4];
    if (!canvas || !gtk_widget_get_mapped(GTK_WIDGET(canvas)) ||
        !gtk_widget_compute_bounds(GTK_WIDGET(canvas), widget, &hole))
        hole = *graphene_rect_zero();
    for (int i = hop_widget_find_around(widget, hole, around); i--;) {
        gtk_snapshot_push_clip(snapshot, &around[i]);
        gtk_widget_snapshot_child(widget, HOP_BACKDROP(widget)->background, snapshot);
        gtk_snapshot_pop(snapshot);
    }
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    if (HOP_BACKDROP(widget)->background)
        snapshot_background(widget, snapshot);
    gtk_widget_snapshot_child(widget, adw_bin_get_child(ADW_BIN(widget)), snapshot);
}

static void root(GtkWidget *widget)
{
    HopBackdrop *self = HOP_BACKDROP(widget);
    GTK_WIDGET_CLASS(hop_backdrop_parent_class)->root(widget);
    if (!hop_widget_has_clear_frames(widget))
        return;
    gtk_widget_add_css_class(GTK_WIDGET(gtk_widget_get_root(widget)), "with-backdrop");
    self->background = g_object_new(ADW_TYPE_BIN, "can-target", FALSE, NULL);
    gtk_widget_add_css_class(self->background, "background");
    gtk_widget_insert_after(self->background, widget, NULL);
}

static void unroot(GtkWidget *widget)
{
    g_clear_pointer(&HOP_BACKDROP(widget)->background, gtk_widget_unparent);
    GTK_WIDGET_CLASS(hop_backdrop_parent_class)->unroot(widget);
}

static void hop_backdrop_class_init(HopBackdropClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    GTK_WIDGET_CLASS(class)->root = root;
    GTK_WIDGET_CLASS(class)->unroot = unroot;
}

static void hop_backdrop_init(HopBackdrop *self)
{
}
