#include "app/thumbnail.h"

#include "formats/format.h"
#include "render/renderer.h"

typedef struct {
    GWeakRef widget;
    HopMap *map;
    char *path;
    int width, height;
    HopThumbnailReady ready;
    GdkTexture *picture;
} Job;

static GdkTexture *to_texture(cairo_surface_t *surface)
{
    int height = cairo_image_surface_get_height(surface),
        stride = cairo_image_surface_get_stride(surface);
    cairo_surface_flush(surface);
    g_autoptr(GBytes) pixels =
        g_bytes_new(cairo_image_surface_get_data(surface), (gsize)stride * height);
    return gdk_memory_texture_new(cairo_image_surface_get_width(surface), height,
                                  GDK_MEMORY_DEFAULT, pixels, stride);
}

static void deliver(gpointer data)
{
    Job *job = data;
    g_autoptr(GtkWidget) widget = g_weak_ref_get(&job->widget);
    if (widget && gtk_widget_get_root(widget))
        job->ready(widget, job->picture);
    g_weak_ref_clear(&job->widget);
    g_clear_object(&job->picture);
    g_free(job->path);
    g_free(job);
}

static void draw(gpointer data, gpointer unused)
{
    Job *job = data;
    g_autoptr(HopMap) map = job->map ? job->map : hop_load_map(job->path, NULL, NULL);
    if (map) {
        g_autoptr(HopRenderer) renderer = hop_renderer_new();
        g_autoptr(cairo_surface_t) surface =
            hop_renderer_draw_thumbnail(renderer, map, job->width, job->height, FALSE);
        job->picture = to_texture(surface);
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
