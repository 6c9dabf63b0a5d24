#include "app/map-painter.h"

#include "app/backdrop.h"
#include "app/easel.h"
#include "app/widgets.h"

typedef struct {
    HopMap *map;
    HopCamera camera, camera_shown;
    HopPaintOptions options;
    HopSquares *squares;
    const GArray *patches;
    gint64 until;
    gboolean has_clear_frames;
    GPtrArray *on_show; /* surfaces; cairo cannot have one freed while another thread paints it */
} Job;

struct HopMapPainter {
    HopEasel *easel;
};

static void append_color(GtkSnapshot *snapshot, HopColor color, HopRect rect)
{
    GdkRGBA rgba = hop_color_to_rgba(color);
    if (!hop_rect_is_empty(rect))
        gtk_snapshot_append_color(snapshot, &rgba,
                                  &GRAPHENE_RECT_INIT(rect.x, rect.y, rect.width, rect.height));
}

/* The node lies at the origin and is moved into place, so that it outlasts a pan. */
static void append_patch(GtkSnapshot *snapshot, const HopPatch *patch)
{
    HopRect used = patch->coverage.used, clip = patch->clip;
    if (!*patch->kept) {
        *patch->kept =
            gsk_cairo_node_new(&GRAPHENE_RECT_INIT(used.x, used.y, used.width, used.height));
        g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(*patch->kept);
        hop_patch_paint(&(HopPatch){patch->surface, .clip = used}, cr);
    }
    gboolean is_clipped = clip.width < used.width || clip.height < used.height;
    if (is_clipped)
        gtk_snapshot_push_clip(snapshot,
                               &GRAPHENE_RECT_INIT(clip.x, clip.y, clip.width, clip.height));
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)patch->x, (float)patch->y));
    gtk_snapshot_append_node(snapshot, *patch->kept);
    gtk_snapshot_restore(snapshot);
    if (is_clipped)
        gtk_snapshot_pop(snapshot);
}

static void draw(gpointer data)
{
    Job *job = data;
    job->patches =
        hop_squares_update(job->squares, job->map, &job->camera, &job->options, &job->until);
}

static void append_apart(GtkSnapshot *snapshot, const HopPatch *patch, const HopPatch *end)
{
    for (; patch < end; patch++)
        if (patch->coverage.color)
            append_color(snapshot, patch->coverage.color, patch->clip);
        else
            append_patch(snapshot, patch);
}

static void append_joined(GtkSnapshot *snapshot, const HopPatch *patch, const HopPatch *end,
                          HopVec view)
{
    if (patch == end)
        return;
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, HOP_REAL(view.x), HOP_REAL(view.y)));
    for (; patch < end; patch++)
        hop_patch_paint(patch, cr);
}

static gboolean has_only_moved(const HopCamera *now, const HopCamera *then)
{
    return memcmp(now, then, sizeof *now) != 0 &&
           memcmp(&now->view, &then->view, sizeof now->view) == 0;
}

static void show(gpointer data, GtkSnapshot *snapshot)
{
    Job *job = data;
    const HopPatch *all = (void *)job->patches->data, *end = all + job->patches->len;
    const HopPatch *first_joined = all, *end_joined = all;
    g_ptr_array_set_size(job->on_show, 0);
    for (const HopPatch *patch = all; patch < end; patch++) {
        g_ptr_array_add(job->on_show, cairo_surface_reference(patch->surface));
        if (patch->blend != HOP_BLEND_NORMAL)
            end_joined = patch + 1;
    }

    if (end_joined > all) {
        /* GTK lacks some blend modes, so cairo puts these together, but not with the desk. */
        first_joined += all->kept == NULL;
    } else if (job->has_clear_frames && has_only_moved(&job->camera, &job->camera_shown)) {
        /* No square can be left as it is, and one node is quicker (app/backdrop.h). */
        end_joined = end;
    }
    job->camera_shown = job->camera;
    append_apart(snapshot, all, first_joined);
    append_joined(snapshot, first_joined, end_joined, job->camera.view);
    append_apart(snapshot, end_joined, end);
}

static void free_job(gpointer data)
{
    Job *job = data;
    hop_squares_free(job->squares);
    g_ptr_array_unref(job->on_show);
    hop_unref(job->map);
    g_free(job);
}

HopMapPainter *hop_map_painter_new(GtkWidget *widget)
{
    static const HopEaselFuncs funcs = {draw, show, free_job};
    Job *job = g_new0(Job, 1);
    job->has_clear_frames = hop_widget_has_clear_frames(widget);
    job->squares = hop_squares_new((GDestroyNotify)gsk_render_node_unref);
    job->on_show = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
    HopMapPainter *painter = g_new(HopMapPainter, 1);
    painter->easel = hop_easel_new(widget, &funcs, job);
    return painter;
}

void hop_map_painter_free(HopMapPainter *painter)
{
    hop_easel_free(painter->easel);
    g_free(painter);
}

gint64 hop_map_painter_snapshot(HopMapPainter *painter, GtkSnapshot *snapshot, const HopMap *map,
                                const HopCamera *camera, int scale, const HopPaintOptions *options)
{
    HopFraming framing = hop_framing_of_camera(camera);
    Job *job = hop_easel_get_job(painter->easel);
    if (job) {
        hop_replace(&job->map, hop_ref(map));
        job->camera = *camera;
        job->options = *options;
        job->options.render.density = scale;
    }
    /* A game is no use without its frames, so it waits for them. */
    gboolean is_drawn = job && hop_easel_draw(painter->easel, framing, options->fill_view);
    HopRect view = {0, 0, (int)hop_round(camera->view.x), (int)hop_round(camera->view.y)};
    if (!is_drawn)
        append_color(snapshot, options->desk, view);
    hop_easel_snapshot(painter->easel, snapshot, framing);
    return is_drawn ? job->until : HOP_NEVER;
}
