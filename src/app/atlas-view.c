#include "app/atlas-view.h"

#include "app/easel.h"
#include "render/art.h"

#include <math.h>

#define MAX_SIDE 16384 /* of the widget */

struct _HopAtlasView {
    GtkDrawingArea parent;
    HopTileset *sheet;
    double zoom;
    HopEasel *easel;
};

/* A large image takes a while to read, and is read again for each colour key. */
typedef struct {
    HopTileset *sheet;
    double zoom;
    cairo_surface_t *art;
    cairo_surface_t *on_show; /* cairo cannot have it freed while another thread paints it */
} Job;

G_DEFINE_FINAL_TYPE(HopAtlasView, hop_atlas_view, GTK_TYPE_DRAWING_AREA)

static guint clicked_signal;

static void set_zoom(HopAtlasView *self, double zoom)
{
    const HopImage *image = self->sheet->image;
    self->zoom =
        CLAMP(zoom, 1.0 / 32, MIN(16, (double)MAX_SIDE / MAX(image->width, image->height)));
    g_object_set(self, "content-width", (int)ceil(image->width * self->zoom), "content-height",
                 (int)ceil(image->height * self->zoom), NULL);
}

void hop_atlas_view_set_sheet(HopAtlasView *self, const HopTileset *sheet)
{
    hop_replace(&self->sheet, hop_ref(sheet));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void hop_atlas_view_fit(HopAtlasView *self, int width, int height)
{
    double zoom =
        MIN((double)width / self->sheet->image->width, (double)height / self->sheet->image->height);
    set_zoom(self, zoom > 1 ? floor(zoom) : MAX(zoom, 8.0 / MAX(self->sheet->tile_width, 8)));
}

void hop_atlas_view_zoom(HopAtlasView *self, int steps)
{
    set_zoom(self, ldexp(self->zoom, steps));
}

static void read_art(gpointer data)
{
    Job *job = data;
    job->art = hop_art_dup(job->sheet->image);
}

/* Adds to the path the bands, across or down, that belong to no tile; a line where tiles meet. */
static void add_gaps(cairo_t *cr, const Job *job, gboolean down, int count, int tile, double length,
                     double breadth)
{
    const HopTileset *sheet = job->sheet;
    for (int i = 0; i <= count; i++) {
        int start = sheet->margin + i * (tile + sheet->spacing);
        double from = i ? round((start - sheet->spacing) * job->zoom) : 0;
        double size = MAX((i < count ? round(start * job->zoom) : length) - from, 1);
        cairo_rectangle(cr, down ? 0 : from, down ? from : 0, down ? breadth : size,
                        down ? size : breadth);
    }
}

static void show_art(gpointer data, GtkSnapshot *snapshot)
{
    Job *job = data;
    const HopTileset *sheet = job->sheet;
    cairo_surface_destroy(job->on_show);
    job->on_show = g_steal_pointer(&job->art);
    if (!job->on_show)
        return;
    double width = ceil(sheet->image->width * job->zoom),
           height = ceil(sheet->image->height * job->zoom);
    g_autoptr(cairo_t) cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));
    cairo_save(cr);
    cairo_scale(cr, job->zoom, job->zoom);
    cairo_set_source_surface(cr, job->on_show, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             job->zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_paint(cr);
    cairo_restore(cr);

    add_gaps(cr, job, FALSE, sheet->columns, sheet->tile_width, width, height);
    add_gaps(cr, job, TRUE, sheet->tile_count / MAX(sheet->columns, 1), sheet->tile_height, height,
             width);
    hop_set_source_color(cr, 0xb0e01b7a);
    cairo_fill(cr);
}

static void free_job(gpointer data)
{
    Job *job = data;
    hop_unref(job->sheet);
    cairo_surface_destroy(job->art);
    cairo_surface_destroy(job->on_show);
    g_free(job);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    HopAtlasView *self = HOP_ATLAS_VIEW(widget);
    HopFraming framing = {.zoom = self->zoom};
    Job *job = hop_easel_get_job(self->easel);
    if (job && self->sheet) {
        hop_replace(&job->sheet, hop_ref(self->sheet));
        job->zoom = self->zoom;
        hop_easel_draw(self->easel, framing, FALSE);
    }
    hop_easel_snapshot(self->easel, snapshot, framing);
}

static void on_pressed(HopAtlasView *self, int count, double x, double y)
{
    g_signal_emit(self, clicked_signal, 0, (int)(x / self->zoom), (int)(y / self->zoom));
}

static void finalize(GObject *object)
{
    hop_easel_free(HOP_ATLAS_VIEW(object)->easel);
    hop_unref(HOP_ATLAS_VIEW(object)->sheet);
    G_OBJECT_CLASS(hop_atlas_view_parent_class)->finalize(object);
}

static void hop_atlas_view_class_init(HopAtlasViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    clicked_signal = g_signal_new("clicked", HOP_TYPE_ATLAS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void hop_atlas_view_init(HopAtlasView *self)
{
    static const HopEaselFuncs funcs = {read_art, show_art, free_job};
    self->zoom = 1;
    self->easel = hop_easel_new(self, &funcs, g_new0(Job, 1));
    gtk_widget_add_controller(GTK_WIDGET(self),
                              g_object_connect(gtk_gesture_click_new(), "swapped-signal::pressed",
                                               on_pressed, self, NULL));
}
