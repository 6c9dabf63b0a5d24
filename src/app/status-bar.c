#include "app/status-bar.h"

#include "app/place-text.h"
#include "model/error.h"

struct _HopStatusBar {
    HopPanel parent;
    GtkInscription *place, *zoom; /* unlike labels, these change without a new layout */
    AdwToast *notice;
};

G_DEFINE_FINAL_TYPE(HopStatusBar, hop_status_bar, HOP_TYPE_PANEL)

static void show_place(HopStatusBar *self, HopEditor *editor)
{
    const HopMap *map = editor->map;
    g_autofree char *text = hop_canvas_shows_tool(hop_window_get_canvas(hop_panel_get_window(self)))
                                ? hop_editor_dup_place(editor)
                                : NULL;
    if (!text)
        text = map->infinite ? g_strdup(_("Infinite"))
                             : g_strdup_printf(_("%d × %d cells"), map->width, map->height);
    gtk_inscription_set_text(self->place, text);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopStatusBar *self = HOP_STATUS_BAR(panel);
    show_place(self, editor);
    double percent = 100 * HOP_ZOOM_REAL(editor->camera.zoom);
    g_autofree char *zoom = g_strdup_printf("%.*f%%", percent < 10, percent);
    gtk_inscription_set_text(self->zoom, zoom);

    if (what & HOP_CHANGED_NOTICE && editor->notice) {
        if (self->notice)
            adw_toast_dismiss(self->notice);
        g_set_weak_pointer(&self->notice,
                           hop_window_toast(hop_panel_get_window(self), "%s", editor->notice));
        adw_toast_set_timeout(self->notice, 3);
    }
}

static void dispose(GObject *object)
{
    g_clear_weak_pointer(&HOP_STATUS_BAR(object)->notice);
    G_OBJECT_CLASS(hop_status_bar_parent_class)->dispose(object);
}

static void hop_status_bar_class_init(HopStatusBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_POINTER | HOP_CHANGED_HISTORY |
                                        HOP_CHANGED_LAYER | HOP_CHANGED_VIEW | HOP_CHANGED_NOTICE;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("status-bar"));
    gtk_widget_class_bind_template_child(widget_class, HopStatusBar, place);
    gtk_widget_class_bind_template_child(widget_class, HopStatusBar, zoom);
}

static void hop_status_bar_init(HopStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
