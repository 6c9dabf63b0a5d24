#include "app/checker.h"

#include "app/findings-painter.h"
#include "app/play-actions.h"
#include "edit/selection.h"
#include "model/error.h"

#define RING_MILLISECONDS 2500
#define RING_MARGIN 7
/* A problem is shown with cells of at least this many pixels. */
#define LEGIBLE_CELL 12.0

struct _HopChecker {
    GObject parent;
    HopWindow *window;
    HopDocument *document;
    guint64 serial; /* of the map when the check was last restarted */
    HopWatch *watch;
    GSimpleAction *show_route, *show_reach, *watch_route, *next_problem;
    HopFindingsPainter *route_painter, *reach_painter;
    gboolean awaits_reach; /* it was just asked for */
    AdwToast *toast;
    HopArea ringed;
    guint ring_timer, next_index;
};

G_DEFINE_FINAL_TYPE(HopChecker, hop_checker, G_TYPE_OBJECT)

static guint changed_signal;

HopChecker *hop_checker_of(HopWindow *window)
{
    return g_object_get_data(G_OBJECT(window), "checker");
}

const HopWatch *hop_checker_get_watch(HopChecker *self)
{
    return self->watch;
}

static gboolean is_on(GSimpleAction *action)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(action));
    return g_variant_get_boolean(state);
}

static void redraw(HopChecker *self)
{
    HopCanvas *canvas = self->watch ? hop_window_get_canvas(self->window) : NULL;
    if (canvas)
        gtk_widget_queue_draw(GTK_WIDGET(canvas));
}

static const GArray *get_problems(HopChecker *self)
{
    return self->watch && self->watch->surveyed ? self->watch->surveyed->findings.problems : NULL;
}

static void on_report(gpointer data)
{
    HopChecker *self = data;
    const GArray *problems = get_problems(self);
    g_simple_action_set_enabled(self->next_problem, problems && problems->len);
    g_simple_action_set_enabled(self->watch_route,
                                self->watch && self->watch->judged && self->watch->judged->inputs);
    const HopReport *surveyed = self->watch ? self->watch->surveyed : NULL;
    if (self->awaits_reach && surveyed && hop_watch_is_settled(self->watch)) {
        self->awaits_reach = FALSE;
        if (surveyed->is_partial)
            hop_window_toast(self->window,
                             _("This level is too large to show all that can be reached"));
    }
    if (is_on(self->show_route) || is_on(self->show_reach))
        redraw(self);
    g_signal_emit(self, changed_signal, 0);
}

static void on_window_changed(HopChecker *self, guint what)
{
    HopDocument *document = hop_window_get_document(self->window);
    HopEditor *editor = hop_window_get_editor(self->window);
    if (document != self->document) {
        g_clear_pointer(&self->watch, hop_watch_free);
        g_clear_handle_id(&self->ring_timer, g_source_remove);
        g_set_object(&self->document, document);
        if (document) {
            self->watch = hop_watch_new(&editor->map, on_report, self);
            hop_watch_set_picture(self->watch, is_on(self->show_reach));
        }
        on_report(self);
    } else if (editor && (self->serial != hop_serial(editor->map) || what & HOP_CHANGED_ART)) {
        hop_watch_restart(self->watch);
    }
    self->serial = editor ? hop_serial(editor->map) : 0;
}

static void append_ring(HopChecker *self, HopCanvas *canvas, GtkSnapshot *snapshot)
{
    static const struct {
        HopColor color;
        float inset, width;
    } lines[] = {{0xffffffff, 0, 6}, {0xffe01b24, 1.5f, 3}};
    HopArea place = self->ringed;
    HopPoint from = hop_canvas_to_widget(canvas, (HopPoint){place.x, place.y});
    HopPoint to =
        hop_canvas_to_widget(canvas, (HopPoint){place.x + place.width, place.y + place.height});
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        float margin = RING_MARGIN + lines[0].width - lines[i].inset, width = lines[i].width;
        graphene_rect_t bounds = GRAPHENE_RECT_INIT(from.x, from.y, to.x - from.x, to.y - from.y);
        graphene_rect_inset(&bounds, -margin, -margin);
        GskRoundedRect ring;
        GdkRGBA color = hop_color_to_rgba(lines[i].color);
        gtk_snapshot_append_border(
            snapshot, gsk_rounded_rect_init_from_rect(&ring, &bounds, margin),
            (float[]){width, width, width, width}, (GdkRGBA[]){color, color, color, color});
    }
}

static void on_overlay(HopCanvas *canvas, GtkSnapshot *snapshot, HopChecker *self)
{
    if (hop_canvas_get_document(canvas) != self->document)
        return;
    gboolean editing = !hop_canvas_is_playing(canvas);
    gboolean route = editing && is_on(self->show_route), reach = editing && is_on(self->show_reach);
    HopReport *judged = self->watch->judged, *surveyed = self->watch->surveyed;
    /* The gap comes with the survey, and belongs to both pictures. */
    gboolean blocked =
        judged && judged->verdict == HOP_VERDICT_NO_ROUTE && surveyed && surveyed->findings.has_gap;
    HopReport *trail = blocked && (route || reach) ? surveyed : route ? judged : NULL;
    hop_findings_painter_snapshot(self->reach_painter,
                                  reach || (route && blocked) ? surveyed : NULL, canvas, snapshot);
    hop_findings_painter_snapshot(self->route_painter, trail, canvas, snapshot);
    if (self->ring_timer && editing)
        append_ring(self, canvas, snapshot);
}

static void on_canvas_added(HopChecker *self, HopCanvas *canvas)
{
    g_signal_connect_object(canvas, "overlay", G_CALLBACK(on_overlay), self, 0);
}

static void on_ring_over(gpointer data)
{
    HopChecker *self = data;
    self->ring_timer = 0;
    redraw(self);
}

void hop_checker_go_to(HopChecker *self, const HopProblem *problem)
{
    HopCanvas *canvas = hop_window_get_canvas(self->window);
    HopEditor *editor = hop_canvas_get_editor(canvas);
    if (hop_map_find_layer(editor->map, problem->layer_id))
        hop_editor_set_layer(editor, problem->layer_id);
    if (problem->object_id && hop_map_find_object(editor->map, problem->object_id, NULL)) {
        g_autoptr(HopIds) ids = hop_ids_new(&problem->object_id, 1);
        hop_editor_select_objects(editor, ids, HOP_REPLACE);
    }
    if (problem->kind >= HOP_PROBLEM_GAP && problem->kind <= HOP_PROBLEM_UNREACHABLE_COIN)
        g_action_change_state(G_ACTION(self->show_reach), g_variant_new_boolean(TRUE));
    if (!problem->has_place)
        return;
    HopArea place = self->ringed = problem->place;
    double legible = LEGIBLE_CELL / MAX(editor->map->tile_width, 1);
    if (HOP_ZOOM_REAL(editor->camera.zoom) < legible)
        hop_canvas_zoom_to(canvas, legible * 8 / 3);
    hop_canvas_centre_on(canvas, (HopPoint){place.x + place.width / 2, place.y + place.height / 2});
    g_clear_handle_id(&self->ring_timer, g_source_remove);
    self->ring_timer = g_timeout_add_once(RING_MILLISECONDS, on_ring_over, self);
    redraw(self);
}

static void on_next_problem(HopChecker *self)
{
    const GArray *problems = get_problems(self);
    const HopProblem *problem =
        &g_array_index(problems, HopProblem, self->next_index++ % problems->len);
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_set_weak_pointer(&self->toast, hop_window_toast(self->window, "%s", problem->message));
    adw_toast_set_timeout(self->toast, 2);
    hop_checker_go_to(self, problem);
}

static void on_watch_route(HopChecker *self)
{
    hop_window_watch(self->window, self->watch->judged->inputs);
}

static void on_reach_switched(HopChecker *self)
{
    self->awaits_reach = is_on(self->show_reach);
    if (self->watch)
        hop_watch_set_picture(self->watch, is_on(self->show_reach));
    redraw(self);
}

/* Without a route, what there is to see is where the way ends. */
static void on_route_switched(HopChecker *self)
{
    const HopReport *report = self->watch ? self->watch->surveyed : NULL;
    if (report && report->findings.has_gap && is_on(self->show_route)) {
        HopCanvas *canvas = hop_window_get_canvas(self->window);
        HopPoint at = hop_canvas_to_widget(canvas, report->findings.gap_end);
        if (!gtk_widget_contains(GTK_WIDGET(canvas), at.x, at.y))
            hop_canvas_centre_on(canvas, report->findings.gap_end);
    }
    redraw(self);
}

/* The window keeps the action. */
static GSimpleAction *add_action(HopChecker *self, const char *name, gboolean is_switch,
                                 void (*run)(HopChecker *))
{
    g_autoptr(GSimpleAction) action =
        is_switch ? g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(FALSE))
                  : g_simple_action_new(name, NULL);
    g_signal_connect_object(action, is_switch ? "notify::state" : "activate", G_CALLBACK(run), self,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(self->window), G_ACTION(action));
    return action;
}

void hop_checker_install(HopWindow *window)
{
    HopChecker *self = g_object_new(HOP_TYPE_CHECKER, NULL);
    g_object_set_data_full(G_OBJECT(window), "checker", self, g_object_unref);
    self->window = window;
    self->show_route = add_action(self, "show-route", TRUE, on_route_switched);
    self->show_reach = add_action(self, "show-reach", TRUE, on_reach_switched);
    self->watch_route = add_action(self, "watch-route", FALSE, on_watch_route);
    self->next_problem = add_action(self, "next-problem", FALSE, on_next_problem);
    g_signal_connect_object(window, "changed", G_CALLBACK(on_window_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(window, "canvas-added", G_CALLBACK(on_canvas_added), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(window, "unrealize", G_CALLBACK(g_object_run_dispose), self,
                            G_CONNECT_SWAPPED);
    on_report(self);
}

static void dispose(GObject *object)
{
    HopChecker *self = HOP_CHECKER(object);
    g_clear_handle_id(&self->ring_timer, g_source_remove);
    g_clear_pointer(&self->watch, hop_watch_free);
    g_clear_pointer(&self->route_painter, hop_findings_painter_free);
    g_clear_pointer(&self->reach_painter, hop_findings_painter_free);
    g_clear_weak_pointer(&self->toast);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(hop_checker_parent_class)->dispose(object);
}

static void hop_checker_class_init(HopCheckerClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = g_signal_new("changed", HOP_TYPE_CHECKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void hop_checker_init(HopChecker *self)
{
    self->route_painter = hop_findings_painter_new(HOP_SHOW_ROUTE);
    self->reach_painter = hop_findings_painter_new(HOP_SHOW_REACH);
}
