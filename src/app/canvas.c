#include "app/canvas.h"

#include "app/canvas-input.h"
#include "app/canvas-marks.h"
#include "app/easel.h"
#include "app/settings.h"
#include "model/error.h"

#include <adwaita.h>
#include <math.h>

#define FIT_MARGIN 16
#define MAX_FIT_ZOOM 8
#define POINTER_REST (2 * G_TIME_SPAN_SECOND)

typedef struct {
    HopCamera camera;
    gboolean fits;
} View;

struct _HopCanvas {
    GtkWidget parent;
    HopDocument *document;
    HopEditor *editor;
    HopMapPainter *painter;
    HopMarks *marks;
    const HopMap *instead;
    gboolean fits, playing, has_pointer;
    HopPoint pointer;
    View editing_view; /* put aside during play */
    gint64 start_time, pointer_time;
    guint animation;
};

G_DEFINE_FINAL_TYPE(HopCanvas, hop_canvas, GTK_TYPE_WIDGET)

static guint prepare_signal, overlay_signal, key_signal;

static double get_zoom(HopCanvas *self)
{
    return HOP_ZOOM_REAL(self->editor->camera.zoom);
}

void hop_canvas_set_camera(HopCanvas *self, HopCamera camera)
{
    self->fits = FALSE;
    camera.view = self->editor->camera.view;
    if (memcmp(&camera, &self->editor->camera, sizeof camera) == 0)
        return;
    self->editor->camera = camera;
    hop_editor_notify(self->editor, HOP_CHANGED_VIEW);
}

static void zoom_about(HopCamera *camera, double zoom, HopPoint place)
{
    hop_camera_zoom_about(camera, HOP_ZOOM(zoom), hop_point_to_vec(place));
}

static HopPoint get_middle(HopCanvas *self)
{
    HopPoint size = hop_point_from_vec(self->editor->camera.view);
    return (HopPoint){size.x / 2, size.y / 2};
}

void hop_canvas_fit(HopCanvas *self)
{
    if (self->playing)
        return;
    HopCamera camera = self->editor->camera;
    const HopMap *map = self->editor->map;
    HopRect cells = hop_map_used_area(map);
    if (hop_rect_is_empty(cells))
        cells = (HopRect){0, 0, MAX(map->width, 16), MAX(map->height, 16)};
    hop_camera_fit(&camera, hop_area_to_box(hop_grid_bounds(map, cells)), HOP_INT(FIT_MARGIN));
    double zoom = HOP_ZOOM_REAL(camera.zoom);
    if (zoom > 2) /* pixel art looks best at whole steps */
        zoom_about(&camera, MIN(floor(zoom), MAX_FIT_ZOOM), get_middle(self));
    hop_canvas_set_camera(self, camera);
    self->fits = TRUE;
}

void hop_canvas_centre_on(HopCanvas *self, HopPoint pixel)
{
    HopCamera camera = self->editor->camera;
    hop_camera_centre_on(&camera, hop_point_to_vec(pixel));
    if (!self->playing)
        hop_canvas_set_camera(self, camera);
}

void hop_canvas_zoom_to(HopCanvas *self, double zoom)
{
    HopCamera camera = self->editor->camera;
    zoom_about(&camera, zoom, self->has_pointer ? self->pointer : get_middle(self));
    if (!self->playing)
        hop_canvas_set_camera(self, camera);
}

/* The steps are powers of two and halfway between: 1/2, 3/4, 1, 3/2, 2, 3, 4, 6. */
static double zoom_of_step(int step)
{
    return ldexp(step & 1 ? 1.5 : 1, step >> 1);
}

void hop_canvas_zoom_by_steps(HopCanvas *self, int steps)
{
    double zoom = get_zoom(self) * (steps > 0 ? 1.02 : 0.98);
    int below = (int)floor(log2(zoom)) * 2;
    below += zoom_of_step(below + 1) <= zoom;
    hop_canvas_zoom_to(self, zoom_of_step(below + steps + (steps < 0)));
}

/* The editor's camera, moved by the part of a pixel that drawing rounds away. */
static HopCamera get_drawn_camera(HopCanvas *self)
{
    HopCamera camera = self->editor->camera;
    HopVec exact = hop_camera_to_screen(&camera, (HopVec){0}),
           drawn = hop_point_to_vec(hop_framing_of_camera(&camera).origin);
    hop_camera_pan(&camera, (HopVec){exact.x - drawn.x, exact.y - drawn.y});
    return camera;
}

HopPoint hop_canvas_to_widget(HopCanvas *self, HopPoint pixel)
{
    HopCamera camera = get_drawn_camera(self);
    return hop_point_from_vec(hop_camera_to_screen(&camera, hop_point_to_vec(pixel)));
}

HopPoint hop_canvas_to_map(HopCanvas *self, HopPoint place)
{
    HopCamera camera = get_drawn_camera(self);
    return hop_point_from_vec(hop_camera_to_world(&camera, hop_point_to_vec(place)));
}

const HopPoint *hop_canvas_get_pointer(HopCanvas *self)
{
    return self->has_pointer ? &self->pointer : NULL;
}

void hop_canvas_set_pointer(HopCanvas *self, const HopPoint *place)
{
    if (place && self->has_pointer && (place->x != self->pointer.x || place->y != self->pointer.y))
        self->pointer_time = g_get_monotonic_time();
    self->has_pointer = place != NULL;
    if (place)
        self->pointer = *place;
}

HopPoint hop_canvas_get_aim(HopCanvas *self)
{
    return self->has_pointer ? hop_canvas_to_map(self, self->pointer)
                             : hop_editor_get_view_centre(self->editor);
}

gboolean hop_canvas_shows_tool(HopCanvas *self)
{
    return !self->playing || g_get_monotonic_time() - self->pointer_time < POINTER_REST;
}

void hop_canvas_set_playing(HopCanvas *self, gboolean playing)
{
    if (playing == self->playing)
        return;
    self->playing = playing;
    if (playing) {
        self->pointer_time = 0;
        self->editing_view = (View){self->editor->camera, self->fits};
        self->fits = FALSE;
    } else if (self->editing_view.fits) {
        hop_canvas_fit(self);
    } else {
        hop_canvas_set_camera(self, self->editing_view.camera);
    }
    hop_editor_notify(self->editor, HOP_CHANGED_VIEW);
}

gboolean hop_canvas_is_playing(HopCanvas *self)
{
    return self->playing;
}

gboolean hop_canvas_get_editing_view(HopCanvas *self, HopCamera *camera)
{
    *camera = self->playing ? self->editing_view.camera : self->editor->camera;
    return self->playing ? self->editing_view.fits : self->fits;
}

void hop_canvas_show_instead(HopCanvas *self, const HopMap *map)
{
    self->instead = map;
}

gboolean hop_canvas_offer_key(HopCanvas *self, GdkEvent *event)
{
    gboolean used = FALSE;
    g_signal_emit(self, key_signal, 0, event, &used);
    return used;
}

static void on_changed(HopCanvas *self, guint what)
{
    if (what & HOP_CHANGED_HISTORY && self->fits && !self->editor->map->infinite)
        hop_canvas_fit(self);
    hop_marks_invalidate(self->marks, what);
    if (what & ~(HOP_CHANGED_FILE | HOP_CHANGED_NOTICE))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void follow_settings(HopCanvas *self)
{
    self->editor->shows_parallax = g_settings_get_boolean(hop_get_settings(), "show-parallax");
    self->editor->options.right_erases = g_settings_get_boolean(hop_get_settings(), "right-erases");
    on_changed(self, HOP_CHANGED_VIEW);
}

static gboolean on_next_frame_due(gpointer data)
{
    HopCanvas *self = data;
    self->animation = 0;
    gtk_widget_queue_draw(data);
    return G_SOURCE_REMOVE;
}

static HopPaintOptions get_paint_options(HopCanvas *self)
{
    GSettings *settings = hop_get_settings();
    gboolean editing = !self->playing;
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    return (HopPaintOptions){
        .render.time = g_settings_get_boolean(settings, "show-animations")
                           ? (g_get_monotonic_time() - self->start_time) / 1000
                           : 0,
        .render.current_layer = self->editor->layer,
        .render.dim_others = editing && g_settings_get_boolean(settings, "dim-others"),
        .render.grid = editing && g_settings_get_boolean(settings, "show-grid") ? 0x38404860 : 0,
        .render.symbols = editing,
        .parallax = !editing || self->editor->shows_parallax,
        .desk = dark ? 0xff202020 : 0xffdcdcdc,
        .paper = dark ? 0xff34363c : 0xfffafafa,
        .fill_view = !editing,
    };
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    HopCanvas *self = HOP_CANVAS(widget);
    HopPaintOptions options = get_paint_options(self);
    g_signal_emit(self, prepare_signal, 0, &options);
    if (!self->painter)
        self->painter = hop_map_painter_new(widget);
    gint64 due = hop_map_painter_snapshot(
        self->painter, snapshot, self->instead ? self->instead : self->editor->map,
        &self->editor->camera, gtk_widget_get_scale_factor(widget), &options);
    g_signal_emit(self, overlay_signal, 0, snapshot);
    if (hop_canvas_shows_tool(self))
        hop_marks_snapshot(self->marks, snapshot);

    g_clear_handle_id(&self->animation, g_source_remove);
    if (due != HOP_NEVER && !self->playing &&
        g_settings_get_boolean(hop_get_settings(), "show-animations"))
        self->animation =
            g_timeout_add(CLAMP(due - options.render.time, 1, G_MAXINT), on_next_frame_due, self);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    HopCanvas *self = HOP_CANVAS(widget);
    HopVec view = {HOP_INT(MAX(width, 1)), HOP_INT(MAX(height, 1))};
    if (memcmp(&view, &self->editor->camera.view, sizeof view) == 0)
        return;
    self->editor->camera.view = view;
    if (self->fits)
        hop_canvas_fit(self);
    hop_editor_notify(self->editor, HOP_CHANGED_VIEW);
}

/* A tab out of sight keeps no pictures. */
static void unmap(GtkWidget *widget)
{
    g_clear_pointer(&HOP_CANVAS(widget)->painter, hop_map_painter_free);
    GTK_WIDGET_CLASS(hop_canvas_parent_class)->unmap(widget);
}

HopCanvas *hop_canvas_new(HopDocument *document)
{
    HopCanvas *self = g_object_new(HOP_TYPE_CANVAS, "focusable", TRUE, "overflow",
                                   GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, "vexpand", TRUE, NULL);
    self->document = g_object_ref(document);
    self->editor = hop_document_get_editor(document);
    self->marks = hop_marks_new(self);
    self->start_time = g_get_monotonic_time();
    self->fits = TRUE;
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(hop_get_settings(), "changed", G_CALLBACK(follow_settings), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_settings), self, G_CONNECT_SWAPPED);
    follow_settings(self);
    hop_canvas_add_input(self);
    return self;
}

HopDocument *hop_canvas_get_document(HopCanvas *self)
{
    return self->document;
}

HopEditor *hop_canvas_get_editor(HopCanvas *self)
{
    return self->editor;
}

static void finalize(GObject *object)
{
    HopCanvas *self = HOP_CANVAS(object);
    g_clear_handle_id(&self->animation, g_source_remove);
    g_clear_pointer(&self->painter, hop_map_painter_free);
    hop_marks_free(self->marks);
    g_object_unref(self->document);
    G_OBJECT_CLASS(hop_canvas_parent_class)->finalize(object);
}

static void hop_canvas_class_init(HopCanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->snapshot = snapshot;
    widget_class->size_allocate = size_allocate;
    widget_class->unmap = unmap;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    prepare_signal = g_signal_new("prepare", HOP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    overlay_signal = g_signal_new("overlay", HOP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, GTK_TYPE_SNAPSHOT);
    key_signal = g_signal_new("key", HOP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0,
                              g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1,
                              G_TYPE_POINTER);
}

static void hop_canvas_init(HopCanvas *self)
{
}
