#include "app/easel.h"

#include "render/art.h"

#include <math.h>

/* All the easels of a frame share the first or the second, and each gets the last in any case. */
#define PATIENCE (30 * G_TIME_SPAN_MILLISECOND)
#define FIRST_PATIENCE (50 * G_TIME_SPAN_MILLISECOND) /* while there is nothing to show instead */
#define LEAST_PATIENCE (3 * G_TIME_SPAN_MILLISECOND)

/* A picture that would have to be scaled or moved further is of no help, and overflows cairo. */
#define MAX_STRETCH 64
#define MAX_SHIFT 1e6

struct HopEasel {
    GtkWidget *widget; /* weak */
    const HopEaselFuncs *funcs;
    gpointer job;
    GskRenderNode *picture;
    HopFraming of_job, of_picture;
    gboolean is_drawn, is_late, is_dropped;
};

static GThreadPool *pool;
static GMutex lock;
static GCond was_drawn;

HopFraming hop_framing_of_camera(const HopCamera *camera)
{
    HopVec origin = hop_camera_to_screen(camera, (HopVec){0});
    return (HopFraming){{(double)hop_round(origin.x), (double)hop_round(origin.y)},
                        HOP_ZOOM_REAL(camera->zoom)};
}

GskRenderNode *hop_easel_make_node(cairo_surface_t *image)
{
    double scale_x, scale_y;
    cairo_surface_get_device_scale(image, &scale_x, &scale_y);
    HopRect size = hop_surface_get_rect(image);
    GskRenderNode *node =
        gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, size.width / scale_x, size.height / scale_y));
    g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    return node;
}

HopEasel *hop_easel_new(gpointer widget, const HopEaselFuncs *funcs, gpointer job)
{
    HopEasel *easel = g_new(HopEasel, 1);
    *easel = (HopEasel){NULL, funcs, job};
    g_set_weak_pointer(&easel->widget, widget);
    return easel;
}

void hop_easel_free(HopEasel *easel)
{
    g_clear_weak_pointer(&easel->widget);
    easel->is_dropped = TRUE;
    if (easel->is_late)
        return;
    g_clear_pointer(&easel->picture, gsk_render_node_unref);
    easel->funcs->free(easel->job);
    g_free(easel);
}

gpointer hop_easel_get_job(HopEasel *easel)
{
    return easel->is_late ? NULL : easel->job;
}

static void take_picture(HopEasel *easel)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();
    easel->funcs->show(easel->job, snapshot);
    g_clear_pointer(&easel->picture, gsk_render_node_unref);
    easel->picture = gtk_snapshot_free_to_node(snapshot);
    easel->of_picture = easel->of_job;
}

static gboolean on_drawn_late(gpointer data)
{
    HopEasel *easel = data;
    easel->is_late = FALSE;
    if (easel->is_dropped) {
        hop_easel_free(easel);
    } else if (easel->widget) {
        take_picture(easel);
        gtk_widget_queue_draw(easel->widget);
    }
    return G_SOURCE_REMOVE;
}

static void work(gpointer data, gpointer unused)
{
    HopEasel *easel = data;
    easel->funcs->draw(easel->job);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    easel->is_drawn = TRUE;
    if (easel->is_late)
        g_idle_add_full(G_PRIORITY_DEFAULT, on_drawn_late, easel, NULL);
    else
        g_cond_signal(&was_drawn);
}

static gint64 find_deadline(const HopEasel *easel)
{
    static gint64 last_frame, first_wait;
    GdkFrameClock *clock = gtk_widget_get_frame_clock(easel->widget);
    gint64 now = g_get_monotonic_time(),
           frame = clock ? gdk_frame_clock_get_frame_time(clock) : now;
    if (frame != last_frame)
        last_frame = frame, first_wait = now;
    return MAX(first_wait + (easel->picture ? PATIENCE : FIRST_PATIENCE), now + LEAST_PATIENCE);
}

static void draw_aside(HopEasel *easel)
{
    if (!pool)
        pool = g_thread_pool_new(work, NULL, -1, FALSE, NULL);
    gint64 give_up = find_deadline(easel);
    easel->is_drawn = FALSE;
    g_thread_pool_push(pool, easel, NULL);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    while (!easel->is_drawn && g_cond_wait_until(&was_drawn, &lock, give_up))
        continue;
    easel->is_late = !easel->is_drawn;
}

gboolean hop_easel_draw(HopEasel *easel, HopFraming framing, gboolean at_once)
{
    easel->of_job = framing;
    if (at_once)
        easel->funcs->draw(easel->job);
    else
        draw_aside(easel);
    if (!easel->is_late)
        take_picture(easel);
    return !easel->is_late;
}

void hop_easel_snapshot(HopEasel *easel, GtkSnapshot *snapshot, HopFraming framing)
{
    if (!easel->picture)
        return;
    double stretch = framing.zoom / easel->of_picture.zoom;
    double x = round(framing.origin.x - easel->of_picture.origin.x * stretch),
           y = round(framing.origin.y - easel->of_picture.origin.y * stretch);
    if (MAX(stretch, 1 / stretch) > MAX_STRETCH || MAX(fabs(x), fabs(y)) > MAX_SHIFT)
        return;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)x, (float)y));
    gtk_snapshot_scale(snapshot, (float)stretch, (float)stretch);
    gtk_snapshot_append_node(snapshot, easel->picture);
    gtk_snapshot_restore(snapshot);
}

void hop_easel_wait_for_all(void)
{
    if (pool)
        g_thread_pool_free(g_steal_pointer(&pool), FALSE, TRUE);
}
