#include "app/panel.h"

typedef struct {
    HopWindow *window;
    guint pending, idle;
    gboolean is_updating;
} HopPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(HopPanel, hop_panel, ADW_TYPE_BIN)

HopWindow *hop_panel_get_window(gpointer panel)
{
    return ((HopPanelPrivate *)hop_panel_get_instance_private(panel))->window;
}

HopEditor *hop_panel_get_editor(gpointer panel)
{
    HopPanelPrivate *priv = hop_panel_get_instance_private(panel);
    return priv->window && !priv->is_updating ? hop_window_get_editor(priv->window) : NULL;
}

static void update(HopPanel *self)
{
    HopPanelPrivate *priv = hop_panel_get_instance_private(self);
    HopEditor *editor = hop_panel_get_editor(self);
    g_clear_handle_id(&priv->idle, g_source_remove);
    if (!editor || !priv->pending)
        return;
    guint what = priv->pending;
    priv->pending = 0;
    priv->is_updating = TRUE;
    HOP_PANEL_GET_CLASS(self)->update(self, editor, what);
    priv->is_updating = FALSE;
}

static gboolean on_idle(gpointer self)
{
    update(self);
    return G_SOURCE_REMOVE;
}

void hop_panel_queue_update(gpointer panel, guint what)
{
    HopPanelPrivate *priv = hop_panel_get_instance_private(panel);
    priv->pending |= what;
    if (what && !priv->idle && gtk_widget_get_mapped(panel))
        priv->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_idle, panel, NULL);
}

static void on_window_changed(HopPanel *self, guint what)
{
    hop_panel_queue_update(self, what & HOP_PANEL_GET_CLASS(self)->interests);
}

static void map(GtkWidget *widget)
{
    HopPanelPrivate *priv = hop_panel_get_instance_private(HOP_PANEL(widget));
    if (!priv->window) { /* not when it is rooted: a dialog learns its parent after that */
        GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
        while (!HOP_IS_WINDOW(window))
            window = gtk_window_get_transient_for(window);
        g_set_weak_pointer(&priv->window, HOP_WINDOW(window));
        g_signal_connect_object(window, "changed", G_CALLBACK(on_window_changed), widget,
                                G_CONNECT_SWAPPED);
        priv->pending = HOP_CHANGED_ALL;
    }
    GTK_WIDGET_CLASS(hop_panel_parent_class)->map(widget);
    hop_panel_queue_update(widget, priv->pending);
}

/* A list that has been out of sight would hand the focus to a stale row, and so choose it. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction)
{
    update(HOP_PANEL(widget));
    return GTK_WIDGET_CLASS(hop_panel_parent_class)->focus(widget, direction);
}

static void dispose(GObject *object)
{
    HopPanelPrivate *priv = hop_panel_get_instance_private(HOP_PANEL(object));
    g_clear_handle_id(&priv->idle, g_source_remove);
    g_clear_weak_pointer(&priv->window);
    G_OBJECT_CLASS(hop_panel_parent_class)->dispose(object);
}

static void hop_panel_class_init(HopPanelClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->map = map;
    GTK_WIDGET_CLASS(class)->focus = focus;
}

static void hop_panel_init(HopPanel *self)
{
}
