#include "app/canvas-input.h"

#include "app/canvas-cursor.h"
#include "edit/brush.h"

#include <math.h>

#define WHEEL_STEP 64        /* widget pixels to a click of the wheel, or a press of an arrow */
#define PIXELS_TO_DOUBLE 150 /* of the zoom, when scrolling with Ctrl on a touchpad */
#define DOUBLE_CLICK_DISTANCE 5

typedef enum { DRAG_NONE, DRAG_PAN, DRAG_TOOL } Drag;

typedef struct {
    HopCanvas *canvas;
    HopEditor *editor;
    Drag drag;
    gboolean space_held;
    gboolean is_pointed_at; /* since it last lost the focus, so Space is meant for it */
    HopModifiers modifiers;
    HopPoint mouse;       /* where that was last seen */
    HopPoint start, last; /* of the drag, in the widget */
    guint32 start_time;
    double wheel, pinched_zoom;
} Input;

static Input *input_of(HopCanvas *canvas)
{
    return g_object_get_data(G_OBJECT(canvas), "input");
}

gboolean hop_canvas_is_panning(HopCanvas *canvas)
{
    return input_of(canvas)->drag == DRAG_PAN || input_of(canvas)->space_held;
}

static HopModifiers modifiers_of(GdkModifierType state)
{
    return (state & GDK_SHIFT_MASK ? HOP_SHIFT : 0) | (state & GDK_CONTROL_MASK ? HOP_CONTROL : 0) |
           (state & GDK_ALT_MASK ? HOP_ALT : 0);
}

static void tell_tool(Input *input)
{
    const HopPoint *pointer = hop_canvas_get_pointer(input->canvas);
    if (hop_canvas_has_cursor(input->canvas))
        return;
    if (pointer && (input->drag == DRAG_TOOL || !hop_canvas_is_panning(input->canvas)))
        hop_tool_move(input->editor, hop_canvas_to_map(input->canvas, *pointer), input->modifiers);
    else
        hop_tool_leave(input->editor);
}

static void point_at(Input *input, gpointer controller, HopPoint place)
{
    hop_canvas_hide_cursor(input->canvas);
    input->mouse = place;
    input->is_pointed_at = TRUE;
    input->modifiers = modifiers_of(gtk_event_controller_get_current_event_state(controller));
    hop_canvas_set_pointer(input->canvas, &place);
    tell_tool(input);
}

static void pan(Input *input, double dx, double dy)
{
    HopCamera camera = input->editor->camera;
    hop_camera_pan(&camera, hop_point_to_vec((HopPoint){dx, dy}));
    if (!hop_canvas_is_playing(input->canvas))
        hop_canvas_set_camera(input->canvas, camera);
}

static void on_motion(GtkEventController *motion, double x, double y, Input *input)
{
    /* GTK repeats the last motion, without its modifiers, whenever the layout has changed. */
    gboolean is_repeat =
        hop_canvas_get_pointer(input->canvas) && input->mouse.x == x && input->mouse.y == y;
    /* Only a hand that moves the mouse takes over from the keys: those repeats have no time. */
    gboolean is_for_keys =
        hop_canvas_has_cursor(input->canvas) &&
        (gtk_event_controller_get_current_event_time(motion) == GDK_CURRENT_TIME ||
         hop_tool_is_dragging(input->editor));
    if (input->drag == DRAG_NONE && !is_repeat && !is_for_keys)
        point_at(input, motion, (HopPoint){x, y});
}

static void on_leave(Input *input)
{
    input->is_pointed_at = FALSE;
    if (input->drag != DRAG_NONE || hop_canvas_has_cursor(input->canvas))
        return;
    hop_canvas_set_pointer(input->canvas, NULL);
    tell_tool(input);
}

static gboolean is_double_click(Input *input, HopPoint place, guint32 time)
{
    int limit;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(input->canvas)), "gtk-double-click-time",
                 &limit, NULL);
    return time - input->start_time < (guint32)limit &&
           hypot(place.x - input->start.x, place.y - input->start.y) < DOUBLE_CLICK_DISTANCE;
}

static void on_drag_begin(GtkGestureSingle *gesture, double x, double y, Input *input)
{
    guint button = gtk_gesture_single_get_current_button(gesture);
    guint32 time = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(gesture));
    HopPoint place = {x, y};
    gboolean twice = is_double_click(input, place, time);
    input->start = input->last = place;
    input->start_time = twice ? 0 : time;
    gtk_widget_grab_focus(GTK_WIDGET(input->canvas));
    if (button > GDK_BUTTON_SECONDARY)
        return;

    input->drag = button == GDK_BUTTON_MIDDLE || input->space_held ? DRAG_PAN : DRAG_TOOL;
    point_at(input, gesture, place);
    if (input->drag == DRAG_TOOL)
        hop_tool_press(input->editor, hop_canvas_to_map(input->canvas, place),
                       input->modifiers | (button == GDK_BUTTON_SECONDARY ? HOP_RIGHT_BUTTON : 0) |
                           (twice ? HOP_DOUBLE_CLICK : 0));
}

static void on_drag_update(GtkGesture *gesture, double dx, double dy, Input *input)
{
    HopPoint place = {input->start.x + dx, input->start.y + dy};
    point_at(input, gesture, place);
    if (input->drag == DRAG_PAN)
        pan(input, input->last.x - place.x, input->last.y - place.y);
    input->last = place;
}

static void on_drag_end(GtkGesture *gesture, double dx, double dy, Input *input)
{
    Drag drag = input->drag;
    input->drag = DRAG_NONE;
    if (drag == DRAG_TOOL)
        hop_tool_release(input->editor, hop_canvas_to_map(input->canvas, input->last),
                         input->modifiers);
    if (!gtk_widget_contains(GTK_WIDGET(input->canvas), input->last.x, input->last.y))
        hop_canvas_set_pointer(input->canvas, NULL);
    tell_tool(input);
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx, double dy, Input *input)
{
    HopModifiers modifiers =
        modifiers_of(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll)));
    gboolean is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    double step = is_wheel ? WHEEL_STEP : 1;
    if (modifiers & HOP_CONTROL && is_wheel) {
        int steps = (int)(input->wheel -= dy); /* some wheels send parts of a click */
        input->wheel -= steps;
        if (steps)
            hop_canvas_zoom_by_steps(input->canvas, steps);
    } else if (modifiers & HOP_CONTROL) {
        hop_canvas_zoom_to(input->canvas, HOP_ZOOM_REAL(input->editor->camera.zoom) *
                                              exp2(-dy / PIXELS_TO_DOUBLE));
    } else if (modifiers & HOP_SHIFT && is_wheel) {
        pan(input, dy * step, dx * step);
    } else {
        pan(input, dx * step, dy * step);
    }
    return TRUE;
}

static void on_pinch_begin(Input *input)
{
    input->pinched_zoom = HOP_ZOOM_REAL(input->editor->camera.zoom);
    if (input->drag == DRAG_TOOL) /* the first finger was not meant to paint */
        hop_tool_cancel(input->editor);
    input->drag = DRAG_NONE;
}

static void on_pinch(GtkGesture *gesture, double scale, Input *input)
{
    HopPoint middle;
    if (gtk_gesture_get_bounding_box_center(gesture, &middle.x, &middle.y))
        hop_canvas_set_pointer(input->canvas, &middle);
    hop_canvas_zoom_to(input->canvas, input->pinched_zoom * scale);
}

/* When the view moves under a still pointer, that is a move for the tool too. */
static void on_changed(HopCanvas *canvas, guint what)
{
    if (what & HOP_CHANGED_VIEW && hop_canvas_get_pointer(canvas))
        tell_tool(input_of(canvas));
}

static void hold_space(Input *input, gboolean held)
{
    input->space_held = held;
    tell_tool(input);
    hop_editor_notify(input->editor, HOP_CHANGED_POINTER);
}

static void on_focus_lost(Input *input)
{
    input->is_pointed_at = FALSE;
    if (input->space_held)
        hold_space(input, FALSE);
}

static gboolean press_navigation_key(Input *input, guint key, HopModifiers modifiers)
{
    HopCoord way = hop_arrow_direction(key);
    if ((way.x || way.y) && !hop_tool_nudge(input->editor, way.x, way.y, modifiers))
        pan(input, way.x * WHEEL_STEP, way.y * WHEEL_STEP);
    return way.x || way.y ||
           ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && hop_tool_confirm(input->editor));
}

static gboolean press_digit(Input *input, guint key, HopModifiers modifiers)
{
    int slot = g_unichar_digit_value(gdk_keyval_to_unicode(key)) - 1;
    if (slot < 0 || modifiers & HOP_ALT)
        return FALSE;
    if (modifiers & HOP_CONTROL)
        hop_editor_store_stamp(input->editor, slot);
    else
        hop_editor_recall_stamp(input->editor, slot);
    return TRUE;
}

gboolean hop_canvas_handle_key(HopCanvas *canvas, GdkEvent *event)
{
    Input *input = input_of(canvas);
    guint key = gdk_key_event_get_keyval(event);
    gboolean pressed = gdk_event_get_event_type(event) == GDK_KEY_PRESS;
    gboolean focused = gtk_widget_is_focus(GTK_WIDGET(canvas));
    HopModifiers modifiers = modifiers_of(gdk_event_get_modifier_state(event));

    if (focused && hop_canvas_has_cursor(canvas) && !input->space_held &&
        hop_canvas_cursor_handle_key(canvas, key, modifiers, pressed))
        return TRUE;
    if (key == GDK_KEY_space && (focused || input->is_pointed_at || input->space_held)) {
        gtk_widget_grab_focus(GTK_WIDGET(canvas));
        hold_space(input, pressed);
        return TRUE;
    }
    if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R) { /* the line's preview comes and goes */
        input->modifiers = pressed ? modifiers | HOP_SHIFT : modifiers & ~HOP_SHIFT;
        tell_tool(input);
    }
    if (!pressed)
        return FALSE;
    if (key == GDK_KEY_Escape)
        return hop_tool_cancel(input->editor);
    return (focused && press_navigation_key(input, key, modifiers)) ||
           press_digit(input, key, modifiers);
}

void hop_canvas_add_input(HopCanvas *canvas)
{
    Input *input = g_new(Input, 1);
    *input = (Input){canvas, hop_canvas_get_editor(canvas)};
    g_object_set_data_full(G_OBJECT(canvas), "input", input, g_free);
    hop_canvas_add_cursor(canvas);
    g_signal_connect_object(hop_canvas_get_document(canvas), "changed", G_CALLBACK(on_changed),
                            canvas, G_CONNECT_SWAPPED);

    gpointer controllers[] = {
        g_object_connect(gtk_event_controller_motion_new(), "signal::enter", on_motion, input,
                         "signal::motion", on_motion, input, "swapped-signal::leave", on_leave,
                         input, NULL),
        g_object_connect(g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL),
                         "signal::drag-begin", on_drag_begin, input, "signal::drag-update",
                         on_drag_update, input, "signal::drag-end", on_drag_end, input, NULL),
        g_object_connect(gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                         "signal::scroll", on_scroll, input, NULL),
        g_object_connect(gtk_gesture_zoom_new(), "swapped-signal::begin", on_pinch_begin, input,
                         "signal::scale-changed", on_pinch, input, NULL),
        g_object_connect(gtk_event_controller_focus_new(), "swapped-signal::leave", on_focus_lost,
                         input, NULL),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(controllers); i++)
        gtk_widget_add_controller(GTK_WIDGET(canvas), controllers[i]);
}
