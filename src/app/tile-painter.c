#include "app/tile-painter.h"

#include "render/tile.h"

#define BACKING 0x24808080

typedef struct {
    HopTileRows rows;
    HopArea view;
    int scale;
    guint generation; /* of the art */
    cairo_surface_t *surface;
    cairo_t *cr;
} Job;

void hop_tile_rows_walk(const HopTileRows *rows, HopArea view, HopTileBoxFunc func, gpointer data)
{
    HopPoint step = rows->step;
    int end = MIN((int)((view.x + view.width) / step.x) + 1, rows->columns);
    for (int y = (int)(view.y / step.y); y * step.y < view.y + view.height; y++)
        for (int x = (int)(view.x / step.x); x < end; x++) {
            guint place = y * rows->columns + x;
            if (place < rows->ids->len)
                func(g_array_index(rows->ids, int, place), (HopCoord){x, y},
                     (HopArea){x * step.x - view.x, y * step.y - view.y, step.x - HOP_TILE_GAP,
                               step.y - HOP_TILE_GAP},
                     data);
        }
}

static void draw_tile(int id, HopCoord place, HopArea box, gpointer data)
{
    const Job *job = data;
    hop_set_source_color(job->cr, BACKING);
    cairo_rectangle(job->cr, box.x, box.y, box.width, box.height);
    cairo_fill(job->cr);
    hop_draw_tile(job->cr, job->rows.tileset, id, box, 0);
}

static void draw(gpointer data)
{
    Job *job = data;
    job->surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)job->view.width * job->scale, (int)job->view.height * job->scale);
    cairo_surface_set_device_scale(job->surface, job->scale, job->scale);
    job->cr = cairo_create(job->surface);
    hop_tile_rows_walk(&job->rows, job->view, draw_tile, job);
    g_clear_pointer(&job->cr, cairo_destroy);
}

static void show(gpointer data, GtkSnapshot *snapshot)
{
    const Job *job = data;
    g_autoptr(GskRenderNode) node = hop_easel_make_node(job->surface);
    gtk_snapshot_append_node(snapshot, node);
}

static void clear_job(Job *job)
{
    hop_unref(job->rows.tileset);
    g_clear_pointer(&job->rows.ids, g_array_unref);
    cairo_surface_destroy(job->surface);
}

static void free_job(gpointer job)
{
    clear_job(job);
    g_free(job);
}

HopEasel *hop_tile_painter_new(GtkWidget *widget)
{
    static const HopEaselFuncs funcs = {draw, show, free_job};
    return hop_easel_new(widget, &funcs, g_new0(Job, 1));
}

static gboolean is_same(const Job *a, const Job *b)
{
    return a->rows.ids == b->rows.ids && a->rows.columns == b->rows.columns &&
           a->rows.step.x == b->rows.step.x && a->view.x == b->view.x && a->view.y == b->view.y &&
           a->view.width == b->view.width && a->view.height == b->view.height &&
           a->scale == b->scale && a->generation == b->generation;
}

void hop_tile_painter_snapshot(HopEasel *painter, GtkSnapshot *snapshot, const HopTileRows *rows,
                               HopArea view, int scale)
{
    HopFraming framing = {{-view.x, -view.y}, rows->step.x};
    Job *job = hop_easel_get_job(painter), wanted = {*rows, view, scale, hop_art_get_generation()};
    if (job && !is_same(job, &wanted)) {
        clear_job(job);
        *job = wanted;
        hop_ref(rows->tileset);
        g_array_ref(rows->ids);
        hop_easel_draw(painter, framing, FALSE);
    }
    hop_easel_snapshot(painter, snapshot, framing);
}
