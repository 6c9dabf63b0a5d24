#include "app/thumbnail.h"

#include "formats/format.h"
#include "render/renderer.h"

typedef struct {
    GWeakRef widget;
    HopMap *map;
    char *path;
    int width, height;
    HopThumbnailReady ready;
    cairo_surface_t *picture;
} Job;

static void deliver(gpointer data)
{
    Job *job = data;
    g_autoptr(GtkWidget) widget = g_weak_ref_get(&job->widget);
    if (widget && gtk_widget_get_root(widget))
        job->ready(widget, job->picture);
    g_weak_ref_clear(&job->widget);
    g_clear_pointer(&job->picture, cairo_surface_destroy);
    g_free(job->path);
    g_free(job);
}

static void draw(gpointer data, gpointer unused)
{
    Job *job = data;
    g_autoptr(HopMap) map = job->map ? job->map : hop_load_map(job->path, NULL, NULL);
    if (map) {
        g_autoptr(HopRenderer) renderer = hop_renderer_new();
        job->picture = hop_renderer_draw_thumbnail(renderer, map, job->width, job->height, FALSE);
    }
    g_idle_add_once(deliver, job);
}

void hop_draw_thumbnail(gpointer widget, const HopMap *map, const char *path, int width, int height,
                        HopThumbnailReady ready)
{
    static GThreadPool *pool;
    if (!pool)
        pool = g_thread_pool_new(draw, NULL, 1, FALSE, NULL);
    int scale = gtk_widget_get_scale_factor(widget);
    Job *job = g_new(Job, 1);
    *job = (Job){.map = hop_ref(map), g_strdup(path), width * scale, height * scale, ready};
    g_weak_ref_init(&job->widget, widget);
    g_thread_pool_push(pool, job, NULL);
}
