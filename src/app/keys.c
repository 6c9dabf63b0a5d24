#include "app/keys.h"

#include "app/canvas-input.h"
#include "app/commands.h"

static gboolean on_key(GtkEventController *controller, guint keyval, guint keycode,
                       GdkModifierType state, HopWindow *window)
{
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    if (focus && gtk_widget_get_mapped(focus) && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        return FALSE;
    gboolean typing = focus && (GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus));
    gboolean pressed = gdk_event_get_event_type(event) == GDK_KEY_PRESS;
    HopCanvas *canvas = hop_window_get_canvas(window);

    if (canvas && !typing && hop_canvas_offer_key(canvas, event))
        return TRUE;
    const HopCommandInfo *command =
        pressed ? hop_command_for_key(event, hop_window_get_editor(window)) : NULL;
    /* The user may have given any command a plain letter. */
    gboolean is_text =
        gdk_keyval_to_unicode(keyval) && !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK));
    if (command && (!typing || (command->flags & HOP_COMMAND_WHILE_TYPING && !is_text))) {
        if (typing && canvas) /* which makes the field keep what was typed, before a save */
            gtk_widget_grab_focus(GTK_WIDGET(canvas));
        if (hop_command_run(command, GTK_WIDGET(window)))
            return TRUE;
    }
    return canvas && !typing && !hop_canvas_is_playing(canvas) &&
           hop_canvas_handle_key(canvas, event);
}

void hop_keys_install(HopWindow *window)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), window);
    g_signal_connect(keys, "key-released", G_CALLBACK(on_key), window);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
}
