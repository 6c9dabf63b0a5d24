#include "app/minimap.h"

#include "app/easel.h"
#include "app/settings.h"
#include "app/thumbnail.h"
#include "model/error.h"
#include "render/art.h"

#define WIDTH 220
#define HEIGHT 140
#define REST_MS 300 /* after an edit, before the picture is drawn again */

struct _HopMinimap {
    HopPanel parent;
    GtkWidget *area;
    GskRenderNode *picture;          /* GTK would convert a texture anew for each frame */
    HopArea bounds, pictured_bounds; /* of the map as it is, and as it is in the picture */
    gboolean is_stale, is_drawing;
    guint rest;
};

G_DEFINE_FINAL_TYPE(HopMinimap, hop_minimap, HOP_TYPE_PANEL)

static void on_drawn(GtkWidget *widget, cairo_surface_t *picture)
{
    HopMinimap *self = HOP_MINIMAP(widget);
    int scale = gtk_widget_get_scale_factor(widget);
    HopRect size = hop_surface_get_rect(picture);
    self->is_drawing = FALSE;
    cairo_surface_set_device_scale(picture, scale, scale);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    self->picture = hop_easel_make_node(picture);
    gtk_widget_set_size_request(self->area, size.width / scale, size.height / scale);
    hop_panel_queue_update(self, HOP_CHANGED_VIEW);
}

static void start_drawing(gpointer data)
{
    HopMinimap *self = data;
    HopEditor *editor = hop_panel_get_editor(self);
    self->rest = 0;
    if (!editor)
        return;
    self->is_stale = FALSE;
    self->pictured_bounds = hop_render_get_bounds(editor->map);
    self->is_drawing = TRUE;
    hop_draw_thumbnail(self, editor->map, NULL, WIDTH, HEIGHT, on_drawn);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopMinimap *self = HOP_MINIMAP(panel);
    if (what & (HOP_CHANGED_HISTORY | HOP_CHANGED_ART)) {
        self->bounds = hop_grid_map_bounds(editor->map);
        self->is_stale = TRUE;
    }
    if (what & HOP_CHANGED_ART) /* as on a change of tab */
        g_clear_pointer(&self->picture, gsk_render_node_unref);
    HopArea view = hop_area_from_box(hop_camera_visible(&editor->camera));
    gboolean is_wanted = (view.width < self->bounds.width || view.height < self->bounds.height) &&
                         g_settings_get_boolean(hop_get_settings(), "show-minimap") &&
                         !hop_canvas_is_playing(hop_window_get_canvas(hop_panel_get_window(self)));
    if (is_wanted && self->is_stale && !self->is_drawing && !self->rest)
        self->rest = g_timeout_add_once(self->picture ? REST_MS : 0, start_drawing, self);
    gtk_widget_set_visible(self->area, is_wanted && self->picture);
    if (is_wanted)
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    HopMinimap *self = HOP_MINIMAP(widget);
    HopEditor *editor = hop_panel_get_editor(self);
    if (!editor || !self->picture || !gtk_widget_get_visible(self->area))
        return;
    graphene_rect_t whole =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    gtk_snapshot_append_color(
        snapshot, &(GdkRGBA){0.16f, 0.16f, 0.18f, 1},
        graphene_rect_inset(graphene_rect_init_from_rect(&(graphene_rect_t){0}, &whole), -2, -2));
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.5f, 0.5f, 0.52f, 1}, &whole);
    gtk_snapshot_append_node(snapshot, self->picture);

    HopArea view = hop_area_from_box(hop_camera_visible(&editor->camera)),
            bounds = self->pictured_bounds;
    double scale = whole.size.width / bounds.width;
    graphene_rect_t frame =
        GRAPHENE_RECT_INIT((view.x - bounds.x) * scale, (view.y - bounds.y) * scale,
                           MAX(view.width * scale, 5), MAX(view.height * scale, 5));
    if (!graphene_rect_intersection(&frame, &whole, &frame))
        return;
    graphene_rect_round_extents(&frame, &frame);
    const GdkRGBA white = {1, 1, 1, 1}, black = {0, 0, 0, 0.7f};
    for (int inset = -1; inset <= 0; inset++) {
        GskRoundedRect outline;
        GdkRGBA color = inset ? black : white;
        gsk_rounded_rect_shrink(gsk_rounded_rect_init_from_rect(&outline, &frame, 0), inset, inset,
                                inset, inset);
        gtk_snapshot_append_border(snapshot, &outline, (float[]){1, 1, 1, 1},
                                   (GdkRGBA[]){color, color, color, color});
    }
}

static void on_drag(GtkGestureDrag *gesture, double unused_x, double unused_y, HopMinimap *self)
{
    HopPoint at;
    gtk_gesture_get_point(GTK_GESTURE(gesture),
                          gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)),
                          &at.x, &at.y);
    HopArea bounds = self->pictured_bounds;
    double across = at.x / gtk_widget_get_width(self->area),
           down = at.y / gtk_widget_get_height(self->area);
    HopPoint pixel = {bounds.x + CLAMP(across, 0, 1) * bounds.width,
                      bounds.y + CLAMP(down, 0, 1) * bounds.height};
    hop_canvas_centre_on(hop_window_get_canvas(hop_panel_get_window(self)), pixel);
}

static void on_switched(HopMinimap *self)
{
    hop_panel_queue_update(self, HOP_CHANGED_VIEW);
}

static void dispose(GObject *object)
{
    HopMinimap *self = HOP_MINIMAP(object);
    g_clear_handle_id(&self->rest, g_source_remove);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    G_OBJECT_CLASS(hop_minimap_parent_class)->dispose(object);
}

static void hop_minimap_class_init(HopMinimapClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_HISTORY | HOP_CHANGED_VIEW | HOP_CHANGED_ART;
    HOP_PANEL_CLASS(class)->update = update;
}

/* The panel stays mapped, so that it hears of changes; its child gives it a size or none. */
static void hop_minimap_init(HopMinimap *self)
{
    g_object_set(self, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, "margin-end", 12,
                 "margin-bottom", 12, NULL);
    self->area = g_object_new(ADW_TYPE_BIN, "visible", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Minimap"), -1);
    gtk_widget_add_controller(
        self->area, g_object_connect(gtk_gesture_drag_new(), "signal::drag-begin", on_drag, self,
                                     "signal::drag-update", on_drag, self, NULL));
    adw_bin_set_child(ADW_BIN(self), self->area);
    g_signal_connect_object(hop_get_settings(), "changed::show-minimap", G_CALLBACK(on_switched),
                            self, G_CONNECT_SWAPPED);
}
