#include "app/findings-painter.h"

#include "app/easel.h"

#include <math.h>

#define SIDE 256

typedef struct {
    gint64 column, row;
    gboolean is_drawn;
    cairo_surface_t *surface; /* NULL if it is blank */
    GskRenderNode *node;
} Square;

typedef struct {
    HopShown part;
    HopReport *report;
    HopFraming framing;
    int density;
    GArray *squares; /* those in view */
} Job;

struct HopFindingsPainter {
    HopShown part;
    HopCanvas *canvas; /* weak; the easel's */
    HopEasel *easel;
};

static void clear_square(gpointer data)
{
    Square *square = data;
    g_clear_pointer(&square->node, gsk_render_node_unref);
    cairo_surface_destroy(square->surface);
}

static GArray *new_squares(void)
{
    GArray *squares = g_array_new(FALSE, FALSE, sizeof(Square));
    g_array_set_clear_func(squares, clear_square);
    return squares;
}

static void free_job(gpointer data)
{
    Job *job = data;
    g_clear_pointer(&job->report, hop_report_unref);
    g_array_unref(job->squares);
    g_free(job);
}

HopFindingsPainter *hop_findings_painter_new(HopShown part)
{
    HopFindingsPainter *painter = g_new(HopFindingsPainter, 1);
    *painter = (HopFindingsPainter){part};
    return painter;
}

void hop_findings_painter_free(HopFindingsPainter *painter)
{
    g_clear_weak_pointer(&painter->canvas);
    g_clear_pointer(&painter->easel, hop_easel_free);
    g_free(painter);
}

/* Most edits leave the route as it was. */
static gboolean looks_the_same(const Job *job, const HopReport *report)
{
    if (!job->report || job->report == report || job->part != HOP_SHOW_ROUTE)
        return report == job->report;
    const GArray *was = job->report->findings.trail, *is = report->findings.trail;
    return !job->report->findings.has_gap && !report->findings.has_gap && is->len &&
           was->len == is->len && memcmp(was->data, is->data, is->len * sizeof(HopPoint)) == 0;
}

static gboolean is_blank(cairo_surface_t *surface)
{
    const guint8 *bytes = cairo_image_surface_get_data(surface);
    gsize size =
        (gsize)cairo_image_surface_get_stride(surface) * cairo_image_surface_get_height(surface);
    return !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void draw_square(const Job *job, Square *square)
{
    int side = SIDE * job->density;
    double zoom = job->framing.zoom;
    g_autoptr(cairo_surface_t) surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    cairo_surface_set_device_scale(surface, job->density, job->density);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    cairo_translate(cr, (double)(-square->column * SIDE), (double)(-square->row * SIDE));
    cairo_scale(cr, zoom, zoom);
    hop_findings_draw(&job->report->findings, job->part, cr, zoom);
    cairo_surface_flush(surface);
    square->surface = is_blank(surface) ? NULL : g_steal_pointer(&surface);
    square->is_drawn = TRUE;
}

static void draw(gpointer data)
{
    const Job *job = data;
    for (guint i = 0; i < job->squares->len; i++)
        if (!g_array_index(job->squares, Square, i).is_drawn)
            draw_square(job, &g_array_index(job->squares, Square, i));
}

static void show(gpointer data, GtkSnapshot *snapshot)
{
    const Job *job = data;
    HopPoint origin = job->framing.origin;
    for (guint i = 0; i < job->squares->len; i++) {
        Square *square = &g_array_index(job->squares, Square, i);
        if (!square->surface)
            continue;
        if (!square->node)
            square->node = hop_easel_make_node(square->surface);
        gtk_snapshot_save(snapshot);
        gtk_snapshot_translate(snapshot,
                               &GRAPHENE_POINT_INIT(origin.x + (double)square->column * SIDE,
                                                    origin.y + (double)square->row * SIDE));
        gtk_snapshot_append_node(snapshot, square->node);
        gtk_snapshot_restore(snapshot);
    }
}

static Square take_square(GArray *squares, gint64 column, gint64 row)
{
    Square taken = {column, row};
    for (guint i = 0; i < squares->len; i++) {
        Square *square = &g_array_index(squares, Square, i);
        if (square->is_drawn && square->column == column && square->row == row) {
            taken = *square;
            *square = (Square){0};
        }
    }
    return taken;
}

/* Keeps what it can of the last view. TRUE if that is all that this one needs. */
static gboolean list_squares(Job *job, HopPoint view)
{
    gint64 left = llround(job->framing.origin.x), top = llround(job->framing.origin.y);
    gboolean has_all = TRUE;
    g_autoptr(GArray) before = job->squares;
    job->squares = new_squares();
    for (gint64 y = hop_floor_div(-top, SIDE); top + y * SIDE < (gint64)view.y; y++)
        for (gint64 x = hop_floor_div(-left, SIDE); left + x * SIDE < (gint64)view.x; x++) {
            Square square = take_square(before, x, y);
            has_all &= square.is_drawn;
            g_array_append_val(job->squares, square);
        }
    return has_all;
}

static void move_to(HopFindingsPainter *painter, HopCanvas *canvas)
{
    static const HopEaselFuncs funcs = {draw, show, free_job};
    g_set_weak_pointer(&painter->canvas, canvas);
    g_clear_pointer(&painter->easel, hop_easel_free);
    if (!canvas)
        return;
    Job *job = g_new(Job, 1);
    *job = (Job){painter->part, .squares = new_squares()};
    painter->easel = hop_easel_new(canvas, &funcs, job);
}

void hop_findings_painter_snapshot(HopFindingsPainter *painter, HopReport *report,
                                   HopCanvas *canvas, GtkSnapshot *snapshot)
{
    if (!report || canvas != painter->canvas)
        move_to(painter, report ? canvas : NULL);
    if (!report)
        return;
    const HopCamera *camera = &hop_canvas_get_editor(canvas)->camera;
    HopFraming framing = hop_framing_of_camera(camera);
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(canvas));
    Job *job = hop_easel_get_job(painter->easel);
    if (job) {
        if (!looks_the_same(job, report) || framing.zoom != job->framing.zoom ||
            density != job->density)
            g_array_set_size(job->squares, 0);
        g_clear_pointer(&job->report, hop_report_unref);
        *job = (Job){job->part, hop_report_ref(report), framing, density, job->squares};
        hop_easel_draw(painter->easel, framing,
                       list_squares(job, hop_point_from_vec(camera->view)));
    }
    hop_easel_snapshot(painter->easel, snapshot, framing);
}
