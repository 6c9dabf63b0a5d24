#include "app/findings-painter.h"

#include <math.h>

#define SIDE 256

struct HopFindingsPainter {
    HopShown part;
    HopReport *report;
    double zoom;
    int density;
    GHashTable *squares; /* of the last frame, by place: a render node, or NULL if it is blank */
};

static void free_node(gpointer node)
{
    if (node)
        gsk_render_node_unref(node);
}

static GHashTable *new_squares(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, free_node);
}

HopFindingsPainter *hop_findings_painter_new(HopShown part)
{
    HopFindingsPainter *painter = g_new(HopFindingsPainter, 1);
    *painter = (HopFindingsPainter){part, .squares = new_squares()};
    return painter;
}

void hop_findings_painter_free(HopFindingsPainter *painter)
{
    g_clear_pointer(&painter->report, hop_report_unref);
    g_hash_table_unref(painter->squares);
    g_free(painter);
}

/* Most edits leave the route as it was. */
static gboolean looks_the_same(const HopFindingsPainter *painter, const HopReport *report)
{
    if (!report || !painter->report || painter->part != HOP_SHOW_ROUTE)
        return report == painter->report;
    const HopFindings *old = &painter->report->findings, *new = &report->findings;
    return report == painter->report ||
           (!old->has_gap && !new->has_gap &&new->trail->len &&
            old->trail->len ==
                new->trail->len &&memcmp(old->trail->data, new->trail->data,
                                         new->trail->len * sizeof(HopPoint)) == 0);
}

static gboolean is_blank(cairo_surface_t *surface)
{
    const guint8 *bytes = cairo_image_surface_get_data(surface);
    gsize size =
        (gsize)cairo_image_surface_get_stride(surface) * cairo_image_surface_get_height(surface);
    return !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static GskRenderNode *draw_square(const HopFindingsPainter *painter, gint64 column, gint64 row)
{
    int side = SIDE * painter->density;
    g_autoptr(cairo_surface_t) surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    cairo_surface_set_device_scale(surface, painter->density, painter->density);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    cairo_translate(cr, (double)(-column * SIDE), (double)(-row * SIDE));
    cairo_scale(cr, painter->zoom, painter->zoom);
    hop_findings_draw(&painter->report->findings, painter->part, cr, painter->zoom);
    cairo_surface_flush(surface);
    if (is_blank(surface))
        return NULL;
    GskRenderNode *node = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, SIDE, SIDE));
    g_autoptr(cairo_t) target = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(target, surface, 0, 0);
    cairo_paint(target);
    return node;
}

static void append_squares(HopFindingsPainter *painter, HopCanvas *canvas, GtkSnapshot *snapshot)
{
    HopPoint origin = hop_canvas_to_widget(canvas, (HopPoint){0});
    HopPoint view = hop_point_from_vec(hop_canvas_get_editor(canvas)->camera.view);
    gint64 left = llround(origin.x), top = llround(origin.y);
    g_autoptr(GHashTable) before = painter->squares;
    painter->squares = new_squares();
    for (gint64 y = hop_floor_div(-top, SIDE); top + y * SIDE < (gint64)view.y; y++) {
        for (gint64 x = hop_floor_div(-left, SIDE); left + x * SIDE < (gint64)view.x; x++) {
            gpointer place = GSIZE_TO_POINTER((gsize)y << 32 | (guint32)x), node;
            if (!g_hash_table_steal_extended(before, place, NULL, &node))
                node = draw_square(painter, x, y);
            g_hash_table_insert(painter->squares, place, node);
            if (!node)
                continue;
            gtk_snapshot_save(snapshot);
            gtk_snapshot_translate(
                snapshot, &GRAPHENE_POINT_INIT((float)(left + x * SIDE), (float)(top + y * SIDE)));
            gtk_snapshot_append_node(snapshot, node);
            gtk_snapshot_restore(snapshot);
        }
    }
}

void hop_findings_painter_snapshot(HopFindingsPainter *painter, HopReport *report,
                                   HopCanvas *canvas, GtkSnapshot *snapshot)
{
    double zoom = HOP_ZOOM_REAL(hop_canvas_get_editor(canvas)->camera.zoom);
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(canvas));
    if (!looks_the_same(painter, report) || zoom != painter->zoom || density != painter->density)
        g_hash_table_remove_all(painter->squares);
    g_clear_pointer(&painter->report, hop_report_unref);
    painter->report = report ? hop_report_ref(report) : NULL;
    painter->zoom = zoom;
    painter->density = density;
    if (report)
        append_squares(painter, canvas, snapshot);
}
