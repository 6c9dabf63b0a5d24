#include "app/canvas-marks.h"

#include "app/canvas-cursor.h"
#include "app/canvas-input.h"
#include "app/ghost-painter.h"
#include "edit/overlay.h"

#include <math.h>

#define ACCENT 0xff3584e4
#define WHITE 0xffffffff
#define SHADE 0xa0000000
#define REACH (HOP_HANDLE_SIZE) /* of ink, past the place that it marks */

/* Each line is a thin one on a wider one, so that it shows on any art. */
static const struct {
    HopColor line, edge;
    double dash;
} styles[HOP_N_MARKS] = {
    [HOP_MARK_GUIDE] = {WHITE, 0x60000000, 3}, [HOP_MARK_LINK] = {0xffffd24a, SHADE},
    [HOP_MARK_SELECTION] = {WHITE, ACCENT},    [HOP_MARK_HOVER] = {WHITE, SHADE},
    [HOP_MARK_BAND] = {WHITE, ACCENT, 5},
};

struct HopMarks {
    HopCanvas *canvas;
    HopEasel *ghost;
    GskRenderNode *selection, *pointer;
    gboolean selection_is_stale, pointer_is_stale, has_ghost;
};

HopMarks *hop_marks_new(HopCanvas *canvas)
{
    HopMarks *marks = g_new(HopMarks, 1);
    *marks =
        (HopMarks){canvas, hop_ghost_painter_new(GTK_WIDGET(canvas)), .selection_is_stale = TRUE};
    return marks;
}

void hop_marks_free(HopMarks *marks)
{
    g_clear_pointer(&marks->selection, gsk_render_node_unref);
    g_clear_pointer(&marks->pointer, gsk_render_node_unref);
    hop_easel_free(marks->ghost);
    g_free(marks);
}

void hop_marks_invalidate(HopMarks *marks, guint what)
{
    /* A stroke changes the map at every step, and what is drawn here only on an object layer. */
    const HopLayer *layer = hop_editor_get_layer(hop_canvas_get_editor(marks->canvas));
    guint moves_selection = HOP_CHANGED_VIEW | HOP_CHANGED_HISTORY | HOP_CHANGED_LAYER |
                            HOP_CHANGED_SELECTION | HOP_CHANGED_TOOL;
    if (what & moves_selection ||
        (what & HOP_CHANGED_MAP && layer && layer->kind != HOP_LAYER_TILES))
        marks->selection_is_stale = TRUE;
    marks->pointer_is_stale = TRUE;
}

/* On the middle of a pixel, where a thin line is sharp. */
static HopPoint place(HopCanvas *canvas, HopPoint pixel)
{
    HopPoint at = hop_canvas_to_widget(canvas, pixel);
    return (HopPoint){CLAMP(round(at.x), -1e6, 1e6) + 0.5, CLAMP(round(at.y), -1e6, 1e6) + 0.5};
}

static void stroke_lines(cairo_t *cr, const GArray *ends, HopMark mark)
{
    for (guint i = 0; i < ends->len; i += 2) {
        cairo_move_to(cr, g_array_index(ends, HopPoint, i).x, g_array_index(ends, HopPoint, i).y);
        cairo_line_to(cr, g_array_index(ends, HopPoint, i + 1).x,
                      g_array_index(ends, HopPoint, i + 1).y);
    }
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
    cairo_set_line_width(cr, 3);
    hop_set_source_color(cr, styles[mark].edge);
    cairo_stroke_preserve(cr);
    cairo_set_dash(cr, &styles[mark].dash, styles[mark].dash ? 1 : 0, 0);
    cairo_set_line_width(cr, 1);
    hop_set_source_color(cr, styles[mark].line);
    cairo_stroke(cr);
}

static graphene_rect_t to_rect(HopArea area)
{
    return GRAPHENE_RECT_INIT(area.x, area.y, area.width, area.height);
}

static HopArea within_view(HopCanvas *canvas, HopArea area)
{
    HopPoint view = hop_point_from_vec(hop_canvas_get_editor(canvas)->camera.view);
    double left = CLAMP(floor(area.x), 0, view.x),
           right = CLAMP(ceil(area.x + area.width), 0, view.x);
    double top = CLAMP(floor(area.y), 0, view.y),
           bottom = CLAMP(ceil(area.y + area.height), 0, view.y);
    return (HopArea){left, top, right - left, bottom - top};
}

static void add_lines(HopCanvas *canvas, GtkSnapshot *snapshot, const GArray *lines, HopMark mark)
{
    if (!lines->len)
        return;
    g_autoptr(GArray) ends = g_array_sized_new(FALSE, FALSE, sizeof(HopPoint), 2 * lines->len);
    for (guint i = 0; i < lines->len; i++) {
        HopSegment line = g_array_index(lines, HopSegment, i);
        g_array_append_vals(ends, (HopPoint[]){place(canvas, line.from), place(canvas, line.to)},
                            2);
    }
    graphene_rect_t bounds = to_rect(
        within_view(canvas, hop_area_grow(hop_area_around((HopPoint *)ends->data, ends->len), 3)));
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
    stroke_lines(cr, ends, mark);
}

static void add_handle(HopCanvas *canvas, GtkSnapshot *snapshot, HopHandle handle)
{
    HopPoint at = place(canvas, handle.at);
    double half = (HOP_HANDLE_SIZE - 1) / 2.0;
    graphene_rect_t bounds =
        to_rect(within_view(canvas, hop_area_grow((HopArea){at.x, at.y}, REACH)));
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    if (handle.look == HOP_HANDLE_SQUARE)
        cairo_rectangle(cr, at.x - half, at.y - half, 2 * half, 2 * half);
    else
        cairo_arc(cr, at.x, at.y, half + 0.5, 0, 2 * G_PI);
    hop_set_source_color(cr, handle.look == HOP_HANDLE_CHOSEN ? ACCENT : WHITE);
    cairo_fill_preserve(cr);
    hop_set_source_color(cr, handle.look == HOP_HANDLE_CHOSEN ? WHITE : 0xff1c3a66);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

/* FALSE if it has to be asked again. */
static gboolean draw_ghost(HopMarks *marks, const HopOverlay *overlay, HopFraming framing)
{
    HopCanvas *canvas = marks->canvas;
    HopArea box = hop_area_from_box(overlay->ghost_box);
    HopPoint corner = hop_canvas_to_widget(canvas, (HopPoint){box.x, box.y});
    HopArea area = within_view(
        canvas, (HopArea){corner.x, corner.y, box.width * framing.zoom, box.height * framing.zoom});
    marks->has_ghost = overlay->ghost && area.width >= 1 && area.height >= 1;
    return !marks->has_ghost ||
           hop_ghost_painter_draw(marks->ghost, overlay->ghost, framing, area,
                                  gtk_widget_get_scale_factor(GTK_WIDGET(canvas)));
}

static void draw_into(HopMarks *marks, GskRenderNode **node, const HopOverlay *overlay)
{
    g_clear_pointer(node, gsk_render_node_unref);
    if (!overlay)
        return;
    GtkSnapshot *snapshot = gtk_snapshot_new();
    for (HopMark mark = 0; mark < HOP_N_MARKS; mark++)
        add_lines(marks->canvas, snapshot, overlay->lines[mark], mark);
    for (guint i = 0; i < overlay->handles->len; i++)
        add_handle(marks->canvas, snapshot, g_array_index(overlay->handles, HopHandle, i));
    *node = gtk_snapshot_free_to_node(snapshot);
}

static void show_cursor(GtkWidget *widget, const char *name)
{
    GdkCursor *cursor = gtk_widget_get_cursor(widget);
    if (g_strcmp0(cursor ? gdk_cursor_get_name(cursor) : NULL, name) != 0)
        gtk_widget_set_cursor_from_name(widget, name);
}

void hop_marks_snapshot(HopMarks *marks, GtkSnapshot *snapshot)
{
    HopEditor *editor = hop_canvas_get_editor(marks->canvas);
    HopFraming framing = hop_framing_of_camera(&editor->camera);
    if (marks->selection_is_stale) {
        g_autoptr(HopOverlay) overlay =
            hop_canvas_is_playing(marks->canvas) ? NULL : hop_overlay_of_selection(editor);
        draw_into(marks, &marks->selection, overlay);
    }
    if (marks->pointer_is_stale) {
        g_autoptr(HopOverlay) overlay = hop_overlay_of_pointer(editor);
        draw_into(marks, &marks->pointer, overlay);
        marks->pointer_is_stale = !draw_ghost(marks, overlay, framing);
        show_cursor(GTK_WIDGET(marks->canvas),
                    hop_canvas_is_panning(marks->canvas) ? "grab" : overlay->cursor);
    }
    marks->selection_is_stale = FALSE;
    if (marks->selection)
        gtk_snapshot_append_node(snapshot, marks->selection);
    if (marks->has_ghost)
        hop_easel_snapshot(marks->ghost, snapshot, framing);
    if (marks->pointer)
        gtk_snapshot_append_node(snapshot, marks->pointer);
    hop_canvas_draw_cursor(marks->canvas, snapshot);
}
