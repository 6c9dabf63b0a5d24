#include "app/canvas-cursor.h"

#include "app/commands.h"
#include "app/place-text.h"
#include "edit/cursor.h"
#include "model/error.h"

#include <math.h>

#define LEAP 10        /* cells, with Shift */
#define VIEW_MARGIN 48 /* these in the widget's pixels */
#define MIN_RADIUS 8
#define DOT_RADIUS 2
#define INK 6

typedef struct {
    HopCanvas *canvas;
    HopEditor *editor;
    gboolean shows;
    HopPoint place;
    HopModifiers modifiers; /* of the press, which hold for its whole drag */
    guint held_key;         /* so that a key that repeats presses once */
} Cursor;

static Cursor *cursor_of(HopCanvas *canvas)
{
    return g_object_get_data(G_OBJECT(canvas), "cell-cursor");
}

gboolean hop_canvas_has_cursor(HopCanvas *canvas)
{
    return cursor_of(canvas)->shows && !hop_canvas_is_playing(canvas);
}

HopCoord hop_arrow_direction(guint key)
{
    return (HopCoord){(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                      (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
}

static HopPoint get_point(const Cursor *cursor)
{
    return hop_cursor_to_canvas(cursor->editor, cursor->place);
}

static void speak(const Cursor *cursor)
{
    HopEditor *editor = cursor->editor;
    const HopLayer *layer = hop_editor_get_layer(editor);
    g_autofree char *place = cursor->shows ? hop_editor_dup_spoken_place(editor) : NULL;
    g_autofree char *key = hop_command_dup_key_label("win.cell-cursor");
    g_autofree char *help = cursor->shows && layer
                                /* Translators: a tool's name, then a layer's. */
                                ? g_strdup_printf(_("%s on the layer “%s”"),
                                                  _(hop_tools[editor->tool].label), layer->name)
                                : g_strdup_printf(_("Press %s to edit it with the keyboard."), key);
    gtk_accessible_update_property(GTK_ACCESSIBLE(cursor->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   place ? place : _("Level"), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   help, -1);
}

static void point(const Cursor *cursor)
{
    HopPoint in_widget = hop_canvas_to_widget(cursor->canvas, get_point(cursor));
    hop_canvas_set_pointer(cursor->canvas, &in_widget);
    hop_tool_move(cursor->editor, get_point(cursor),
                  hop_tool_is_dragging(cursor->editor) ? cursor->modifiers : 0);
}

static double overshoot(double at, double size)
{
    double margin = MIN(VIEW_MARGIN, size / 4);
    return at - CLAMP(at, margin, size - margin);
}

static void bring_into_view(const Cursor *cursor)
{
    HopCamera camera = cursor->editor->camera;
    HopPoint at = hop_canvas_to_widget(cursor->canvas, get_point(cursor)),
             view = hop_point_from_vec(camera.view);
    HopPoint by = {overshoot(at.x, view.x), overshoot(at.y, view.y)};
    HopCamera unused;
    gboolean shows_all = hop_canvas_get_editing_view(cursor->canvas, &unused) &&
                         gtk_widget_contains(GTK_WIDGET(cursor->canvas), at.x, at.y);
    if (shows_all || (!by.x && !by.y))
        return;
    hop_camera_pan(&camera, hop_point_to_vec(by));
    hop_canvas_set_camera(cursor->canvas, camera);
}

static void move_to(Cursor *cursor, HopPoint place)
{
    cursor->place = place;
    bring_into_view(cursor);
    point(cursor);
    gtk_widget_queue_draw(GTK_WIDGET(cursor->canvas));
}

static void let_go(Cursor *cursor)
{
    if (cursor->shows && hop_tool_is_dragging(cursor->editor))
        hop_tool_release(cursor->editor, get_point(cursor), cursor->modifiers);
}

void hop_canvas_show_cursor(HopCanvas *canvas, const HopCoord *cell)
{
    Cursor *cursor = cursor_of(canvas);
    HopPoint start = hop_canvas_get_aim(canvas);
    gtk_widget_grab_focus(GTK_WIDGET(canvas));
    if (hop_canvas_is_playing(canvas))
        return;
    HopPoint place = cell            ? hop_cursor_in_cell(cursor->editor, *cell)
                     : cursor->shows ? cursor->place
                                     : hop_cursor_near(cursor->editor, start);
    cursor->shows = TRUE;
    move_to(cursor, place);
    hop_editor_notify(cursor->editor, HOP_CHANGED_TOOL);
}

void hop_canvas_hide_cursor(HopCanvas *canvas)
{
    Cursor *cursor = cursor_of(canvas);
    if (!cursor->shows)
        return;
    let_go(cursor);
    cursor->shows = FALSE;
    hop_canvas_set_pointer(canvas, NULL);
    hop_tool_leave(cursor->editor);
    hop_editor_notify(cursor->editor, HOP_CHANGED_TOOL);
    speak(cursor);
}

static void press(Cursor *cursor, HopModifiers modifiers, gboolean holds)
{
    if (hop_tool_is_dragging(cursor->editor)) {
        let_go(cursor);
        return;
    }
    cursor->modifiers = modifiers;
    bring_into_view(cursor);
    hop_tool_press(cursor->editor, get_point(cursor), modifiers);
    if (!holds)
        let_go(cursor);
}

static gboolean press_arrow(Cursor *cursor, HopCoord way, HopModifiers modifiers)
{
    int cells = modifiers & HOP_SHIFT ? LEAP : 1;
    if (modifiers & HOP_ALT)
        return hop_tool_nudge(cursor->editor, way.x, way.y, modifiers);
    move_to(cursor, modifiers & HOP_CONTROL
                        ? hop_cursor_step_finely(cursor->editor, cursor->place, way)
                        : hop_cursor_step(cursor->editor, cursor->place,
                                          (HopCoord){way.x * cells, way.y * cells}));
    return TRUE;
}

gboolean hop_canvas_cursor_handle_key(HopCanvas *canvas, guint key, HopModifiers modifiers,
                                      gboolean pressed)
{
    Cursor *cursor = cursor_of(canvas);
    key = gdk_keyval_to_lower(key);
    gboolean repeats = key == cursor->held_key;
    cursor->held_key = pressed ? key : 0;
    if (!pressed)
        return key == GDK_KEY_space;

    HopCoord way = hop_arrow_direction(key);
    if (way.x || way.y)
        return press_arrow(cursor, way, modifiers);
    switch (key) {
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
    case GDK_KEY_space:
        if (!repeats)
            press(cursor, modifiers, key == GDK_KEY_space);
        return TRUE;
    case GDK_KEY_q: /* with Shift it holds, to pick a block */
        if (!repeats)
            press(cursor, HOP_RIGHT_BUTTON, (modifiers & HOP_SHIFT) != 0);
        return TRUE;
    case GDK_KEY_n:
        move_to(cursor, hop_cursor_next_handle(cursor->editor, cursor->place));
        return TRUE;
    case GDK_KEY_Escape:
        if (!hop_tool_cancel(cursor->editor))
            hop_canvas_hide_cursor(canvas);
        return TRUE;
    default:
        return FALSE;
    }
}

/* The cell's outline, but never too small to find; and a dot at the very place. White on black
 * shows on any art, and a drag is told by dashes. */
void hop_canvas_draw_cursor(HopCanvas *canvas, GtkSnapshot *snapshot)
{
    if (!hop_canvas_has_cursor(canvas))
        return;
    const Cursor *cursor = cursor_of(canvas);
    const HopEditor *editor = cursor->editor;
    HopCoord cell = hop_grid_cell_at(editor->map, cursor->place);
    HopPoint corners[HOP_MAX_CORNERS + 1], middle = hop_grid_centre(editor->map, cell.x, cell.y);
    int count = hop_grid_outline(editor->map, cell.x, cell.y, corners);
    double side =
        MIN(editor->map->tile_width, editor->map->tile_height) * HOP_ZOOM_REAL(editor->camera.zoom);
    double grown = MAX(1, 2 * MIN_RADIUS / side);
    for (int i = 0; i < count; i++) {
        HopPoint corner = {middle.x + (corners[i].x - middle.x) * grown,
                           middle.y + (corners[i].y - middle.y) * grown};
        corner = hop_canvas_to_widget(canvas, hop_cursor_to_canvas(editor, corner));
        corners[i] = (HopPoint){round(corner.x), round(corner.y)};
    }
    HopPoint dot = corners[count] = hop_canvas_to_widget(canvas, get_point(cursor));
    HopArea area = hop_area_grow(hop_area_around(corners, count + 1), INK);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(canvas)),
                                                gtk_widget_get_height(GTK_WIDGET(canvas)));
    if (!graphene_rect_intersection(
            &bounds, &GRAPHENE_RECT_INIT(area.x, area.y, area.width, area.height), &bounds))
        return;

    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    for (int i = 0; i < count; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_close_path(cr);
    cairo_new_sub_path(cr);
    cairo_arc(cr, dot.x, dot.y, DOT_RADIUS, 0, 2 * G_PI);
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_set_line_width(cr, INK);
    cairo_stroke_preserve(cr);
    cairo_set_dash(cr, (double[]){4}, hop_tool_is_dragging(editor), 0);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

static void on_changed(HopCanvas *canvas, guint what)
{
    if (!hop_canvas_has_cursor(canvas))
        return;
    if (what & (HOP_CHANGED_VIEW | HOP_CHANGED_LAYER))
        point(cursor_of(canvas));
    if (what & (HOP_CHANGED_POINTER | HOP_CHANGED_HISTORY | HOP_CHANGED_LAYER | HOP_CHANGED_TOOL))
        speak(cursor_of(canvas));
}

static void on_focus_lost(Cursor *cursor)
{
    cursor->held_key = 0;
    let_go(cursor);
}

void hop_canvas_add_cursor(HopCanvas *canvas)
{
    Cursor *cursor = g_new(Cursor, 1);
    *cursor = (Cursor){canvas, hop_canvas_get_editor(canvas)};
    g_object_set_data_full(G_OBJECT(canvas), "cell-cursor", cursor, g_free);
    g_signal_connect_object(hop_canvas_get_document(canvas), "changed", G_CALLBACK(on_changed),
                            canvas, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(canvas), g_object_connect(gtk_event_controller_focus_new(),
                                                                   "swapped-signal::enter", speak,
                                                                   cursor, "swapped-signal::leave",
                                                                   on_focus_lost, cursor, NULL));
    speak(cursor);
}
