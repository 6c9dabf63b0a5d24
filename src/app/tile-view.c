#include "app/tile-view.h"

#include "app/tile-painter.h"
#include "render/art.h"

#include <math.h>

#define MIN_FITTED 16 /* the width of a tile on the screen, until the user zooms */
#define MAX_FITTED 48
#define LOOSE_FITTED 40 /* for a collection */
#define MIN_SIDE 8
#define MAX_SIDE 256

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

struct _HopTileView {
    GtkWidget parent;
    GtkAdjustment *adjustments[2]; /* across, down */
    HopEasel *painter;
    HopTileset *tileset;
    GArray *ids;   /* in the order shown */
    double zoomed; /* the width that the user chose, or 0 */
    int columns;
    HopPoint step; /* from one tile to the next */
    HopCoord anchor, cursor;
    HopPoint pointed;
    gboolean dragging, marks_block, pointing;
};

G_DEFINE_FINAL_TYPE_WITH_CODE(HopTileView, hop_tile_view, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

static guint chosen_signal, draw_tile_signal, pointed_signal, released_signal;

static int by_order(gconstpointer a, gconstpointer b, gpointer tileset)
{
    const HopTile *one = hop_tileset_find_tile(tileset, *(const int *)a),
                  *other = hop_tileset_find_tile(tileset, *(const int *)b);
    return one->order - other->order;
}

void hop_tile_view_set_tileset(HopTileView *self, const HopTileset *tileset)
{
    if (tileset == self->tileset)
        return;
    hop_replace(&self->tileset, hop_ref(tileset));
    g_array_unref(self->ids); /* the painter may be reading it */
    self->ids = g_array_new(FALSE, FALSE, sizeof(int));
    for (int id = 0; tileset && tileset->image && id < tileset->tile_count; id++)
        g_array_append_val(self->ids, id);
    if (tileset && !tileset->image) {
        HOP_FOREACH (HopTile, tile, tileset->tiles)
            g_array_append_val(self->ids, tile->id);
        g_array_sort_with_data(self->ids, by_order, self->tileset);
    }
    /* Scroll bars may come or go, which their window allows only while it is laid out too. */
    gtk_widget_queue_resize(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static int count_rows(HopTileView *self)
{
    return ((int)self->ids->len + self->columns - 1) / self->columns;
}

int hop_tile_view_get_id(HopTileView *self, int column, int row)
{
    guint place = row * self->columns + column;
    return column < self->columns && place < self->ids->len ? g_array_index(self->ids, int, place)
                                                            : -1;
}

HopRect hop_tile_view_get_block(HopTileView *self)
{
    return hop_rect_between(self->anchor.x, self->anchor.y, self->cursor.x, self->cursor.y);
}

GArray *hop_tile_view_list_chosen(HopTileView *self)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(int));
    HopRect block = hop_tile_view_get_block(self);
    for (int i = 0; i < block.width * block.height; i++) {
        int id = hop_tile_view_get_id(self, block.x + i % block.width, block.y + i / block.width);
        if (id >= 0)
            g_array_append_val(ids, id);
    }
    return ids;
}

int hop_tile_view_get_first(HopTileView *self)
{
    HopRect block = hop_tile_view_get_block(self);
    return hop_tile_view_get_id(self, block.x, block.y);
}

static HopCoord find_place(HopTileView *self, int id)
{
    for (int place = 0; place < (int)self->ids->len; place++)
        if (g_array_index(self->ids, int, place) == id)
            return (HopCoord){place % self->columns, place / self->columns};
    return (HopCoord){0};
}

void hop_tile_view_choose(HopTileView *self, int id)
{
    self->anchor = self->cursor = find_place(self, id);
}

void hop_tile_view_mark_block(HopTileView *self)
{
    self->marks_block = TRUE;
}

void hop_tile_view_set_pointing(HopTileView *self, gboolean pointing)
{
    self->pointing = pointing;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), pointing ? "crosshair" : NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static HopPoint get_scroll(HopTileView *self)
{
    return (HopPoint){round(gtk_adjustment_get_value(self->adjustments[0])),
                      round(gtk_adjustment_get_value(self->adjustments[1]))};
}

static HopCoord coord_at(HopTileView *self, double x, double y)
{
    HopPoint scroll = get_scroll(self);
    int column = (int)((x + scroll.x) / self->step.x), row = (int)((y + scroll.y) / self->step.y);
    return (HopCoord){CLAMP(column, 0, self->columns - 1),
                      CLAMP(row, 0, MAX(count_rows(self) - 1, 0))};
}

static void reveal(HopTileView *self, HopCoord at)
{
    gtk_adjustment_clamp_page(self->adjustments[0], at.x * self->step.x, (at.x + 1) * self->step.x);
    gtk_adjustment_clamp_page(self->adjustments[1], at.y * self->step.y, (at.y + 1) * self->step.y);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void lay_out(HopTileView *self, int width, int height)
{
    const HopTileset *sheet =
        self->tileset && self->tileset->image && self->tileset->columns ? self->tileset : NULL;
    int room = self->marks_block ? 2 : 1; /* such a view is there to be marked on */
    int fitted =
        sheet ? CLAMP(width / sheet->columns - HOP_TILE_GAP, room * MIN_FITTED, room * MAX_FITTED)
              : room * LOOSE_FITTED;
    double side = self->zoomed ? round(self->zoomed) : fitted;
    double shape = sheet ? (double)sheet->tile_height / MAX(sheet->tile_width, 1) : 1;
    self->step =
        (HopPoint){side + HOP_TILE_GAP, round(side * CLAMP(shape, 0.25, 4)) + HOP_TILE_GAP};
    int columns = sheet ? sheet->columns : MAX(1, (int)(width / self->step.x));
    if (columns != self->columns) { /* the block no longer holds the same tiles */
        int first = hop_tile_view_get_first(self);
        self->columns = columns;
        hop_tile_view_choose(self, first);
    }

    const double pages[] = {width, height},
                 sizes[] = {self->columns * self->step.x, count_rows(self) * self->step.y};
    for (int i = 0; i < 2; i++)
        gtk_adjustment_configure(self->adjustments[i],
                                 gtk_adjustment_get_value(self->adjustments[i]), 0,
                                 MAX(sizes[i], pages[i]), side, pages[i], pages[i]);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    lay_out(HOP_TILE_VIEW(widget), width, height);
}

void hop_tile_view_scroll_to(HopTileView *self, int id)
{
    int width = gtk_widget_get_width(GTK_WIDGET(self));
    if (!width)
        return;
    lay_out(self, width, gtk_widget_get_height(GTK_WIDGET(self)));
    reveal(self, find_place(self, id));
}

void hop_tile_view_zoom(HopTileView *self, int steps)
{
    self->zoomed = CLAMP((self->step.x - HOP_TILE_GAP) * pow(1.25, steps), MIN_SIDE, MAX_SIDE);
    gtk_widget_queue_resize(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void hop_draw_chosen_mark(cairo_t *cr, HopArea box)
{
    cairo_rectangle(cr, box.x + 1, box.y + 1, box.width - 2, box.height - 2);
    hop_set_source_color(cr, 0x503584e4);
    cairo_fill_preserve(cr);
    hop_set_source_color(cr, 0xffffffff);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

typedef struct {
    HopTileView *view;
    cairo_t *cr;
} Marking;

static void mark_tile(int id, HopCoord place, HopArea box, gpointer data)
{
    const Marking *marking = data;
    HopTileView *self = marking->view;
    g_signal_emit(self, draw_tile_signal, 0, marking->cr, id, &box);
    if ((self->dragging || (self->marks_block && !self->pointing)) &&
        hop_rect_contains(hop_tile_view_get_block(self), place.x, place.y))
        hop_draw_chosen_mark(marking->cr, box);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    HopTileView *self = HOP_TILE_VIEW(widget);
    HopPoint scroll = get_scroll(self);
    HopArea view = {scroll.x, scroll.y, gtk_widget_get_width(widget),
                    gtk_widget_get_height(widget)};
    HopTileRows rows = {self->tileset, self->ids, self->columns, self->step};
    hop_tile_painter_snapshot(self->painter, snapshot, &rows, view,
                              gtk_widget_get_scale_factor(widget));
    g_autoptr(cairo_t) cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, view.width, view.height));
    hop_tile_rows_walk(&rows, view, mark_tile, &(Marking){self, cr});
}

static void point_at(HopTileView *self, GtkGestureDrag *gesture, HopPoint place)
{
    HopPoint scroll = get_scroll(self);
    HopCoord at = coord_at(self, place.x, place.y);
    HopPoint within = {(place.x + scroll.x) / self->step.x - at.x,
                       (place.y + scroll.y) / self->step.y - at.y};
    int id = hop_tile_view_get_id(self, at.x, at.y);
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    if (id >= 0 && MIN(within.x, within.y) >= 0 && MAX(within.x, within.y) < 1)
        g_signal_emit(self, pointed_signal, 0, id, &within, button == GDK_BUTTON_SECONDARY);
    self->pointed = place;
}

/* Through all that lies between, however far the pointer has jumped. */
static void point_along(HopTileView *self, GtkGestureDrag *gesture, HopPoint to)
{
    HopPoint from = self->pointed;
    int steps = (int)(hypot(to.x - from.x, to.y - from.y) * 8 / self->step.x) + 1;
    for (int i = 1; i <= steps; i++)
        point_at(
            self, gesture,
            (HopPoint){from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps});
}

static void on_drag_update(GtkGestureDrag *gesture, double dx, double dy, HopTileView *self)
{
    double x, y;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    if (self->pointing) {
        point_along(self, gesture, (HopPoint){x + dx, y + dy});
        return;
    }
    self->cursor = coord_at(self, x + dx, y + dy);
    reveal(self, self->cursor);
}

static void on_drag_begin(GtkGestureDrag *gesture, double x, double y, HopTileView *self)
{
    if (self->marks_block) /* what was being typed is for the old block */
        gtk_widget_grab_focus(GTK_WIDGET(self));
    if (self->pointing) {
        point_at(self, gesture, (HopPoint){x, y});
        return;
    }
    self->anchor = self->cursor = coord_at(self, x, y);
    self->dragging = TRUE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void choose(HopTileView *self)
{
    self->dragging = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (hop_tile_view_get_first(self) >= 0)
        g_signal_emit(self, chosen_signal, 0);
}

static void on_drag_end(HopTileView *self)
{
    if (self->pointing)
        g_signal_emit(self, released_signal, 0);
    else
        choose(self);
}

static gboolean on_key(HopTileView *self, guint key, guint code, GdkModifierType state)
{
    HopCoord to = {self->cursor.x + (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                   self->cursor.y + (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    if ((to.x == self->cursor.x && to.y == self->cursor.y) || to.x < 0 || to.y < 0 ||
        hop_tile_view_get_id(self, to.x, to.y) < 0)
        return FALSE;
    self->cursor = to;
    if (!(state & GDK_SHIFT_MASK))
        self->anchor = to;
    reveal(self, to);
    choose(self);
    return TRUE;
}

static gboolean on_scroll(GtkEventController *scroll, double dx, double dy, HopTileView *self)
{
    gboolean zooms =
        gtk_event_controller_get_current_event_state(scroll) & GDK_CONTROL_MASK && dy != 0;
    if (zooms)
        hop_tile_view_zoom(self, dy < 0 ? 1 : -1);
    return zooms;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, HOP_TILE_VIEW(object)->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    if (id > PROP_VADJUSTMENT)
        return;
    GtkAdjustment **slot = &HOP_TILE_VIEW(object)->adjustments[id - PROP_HADJUSTMENT];
    GtkAdjustment *given = g_value_get_object(value);
    g_clear_object(slot);
    *slot = g_object_ref_sink(given ? given : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    g_signal_connect_object(*slot, "value-changed", G_CALLBACK(gtk_widget_queue_draw), object,
                            G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
    HopTileView *self = HOP_TILE_VIEW(object);
    g_object_unref(self->adjustments[0]);
    g_object_unref(self->adjustments[1]);
    hop_easel_free(self->painter);
    hop_unref(self->tileset);
    g_array_unref(self->ids);
    G_OBJECT_CLASS(hop_tile_view_parent_class)->finalize(object);
}

static void hop_tile_view_class_init(HopTileViewClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GRID);
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    chosen_signal = g_signal_new("chosen", HOP_TYPE_TILE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
    released_signal = g_signal_new("released", HOP_TYPE_TILE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
    pointed_signal = g_signal_new("pointed", HOP_TYPE_TILE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 3, G_TYPE_INT, G_TYPE_POINTER, G_TYPE_BOOLEAN);
    draw_tile_signal =
        g_signal_new("draw-tile", HOP_TYPE_TILE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_INT, G_TYPE_POINTER);
}

static void hop_tile_view_init(HopTileView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->ids = g_array_new(FALSE, FALSE, sizeof(int));
    self->painter = hop_tile_painter_new(widget);
    self->columns = 1;
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    self->step = (HopPoint){MIN_FITTED, MIN_FITTED};
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_add_css_class(widget, "art-well");
    gtk_widget_add_controller(
        widget, g_object_connect(g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL),
                                 "signal::drag-begin", on_drag_begin, self, "signal::drag-update",
                                 on_drag_update, self, "swapped-signal::drag-end", on_drag_end,
                                 self, NULL));
    gtk_widget_add_controller(widget,
                              g_object_connect(gtk_event_controller_key_new(),
                                               "swapped-signal::key-pressed", on_key, self, NULL));
    gtk_widget_add_controller(widget, g_object_connect(gtk_event_controller_scroll_new(
                                                           GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                           GTK_EVENT_CONTROLLER_SCROLL_DISCRETE),
                                                       "signal::scroll", on_scroll, self, NULL));
}
