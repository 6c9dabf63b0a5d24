#include "app/ghost-painter.h"

#include "render/renderer.h"

#include <math.h>

#define OPACITY 0.7

typedef struct {
    HopRenderer *renderer;
    HopMap *ghost;
    HopFraming framing;
    HopArea area;
    int scale;
    cairo_surface_t *surface;
} Job;

static void draw(gpointer data)
{
    Job *job = data;
    HopArea area = job->area;
    int scale = job->scale;
    job->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)area.width * scale,
                                              (int)area.height * scale);
    hop_renderer_prepare(job->renderer, job->ghost, job->framing.zoom * scale, NULL);
    hop_renderer_draw(job->renderer, job->surface, llround(area.x - job->framing.origin.x) * scale,
                      llround(area.y - job->framing.origin.y) * scale);
    cairo_surface_set_device_scale(job->surface, scale, scale);
}

static void show(gpointer data, GtkSnapshot *snapshot)
{
    const Job *job = data;
    HopArea area = job->area;
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(area.x, area.y, area.width, area.height));
    cairo_set_source_surface(cr, job->surface, area.x, area.y);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cr, OPACITY);
}

static void clear_job(Job *job)
{
    hop_unref(job->ghost);
    cairo_surface_destroy(job->surface);
}

static void free_job(gpointer data)
{
    Job *job = data;
    clear_job(job);
    hop_renderer_free(job->renderer);
    g_free(job);
}

HopEasel *hop_ghost_painter_new(GtkWidget *widget)
{
    static const HopEaselFuncs funcs = {draw, show, free_job};
    Job *job = g_new(Job, 1);
    *job = (Job){hop_renderer_new()};
    return hop_easel_new(widget, &funcs, job);
}

gboolean hop_ghost_painter_draw(HopEasel *painter, const HopMap *ghost, HopFraming framing,
                                HopArea area, int scale)
{
    Job *job = hop_easel_get_job(painter);
    if (!job)
        return FALSE;
    clear_job(job);
    *job = (Job){job->renderer, hop_ref(ghost), framing, area, scale};
    hop_easel_draw(painter, framing, FALSE);
    return TRUE;
}
