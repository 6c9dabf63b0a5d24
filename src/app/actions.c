/* Turns tables of HopAction into the window's actions, and keeps them on or off. */
#include "app/window.h"

#define CHANGES_STATE                                                                              \
    (HOP_CHANGED_HISTORY | HOP_CHANGED_LAYER | HOP_CHANGED_SELECTION | HOP_CHANGED_BRUSH |         \
     HOP_CHANGED_TOOL | HOP_CHANGED_FILE | HOP_CHANGED_TILESET)

static void on_activate(GSimpleAction *simple, GVariant *parameter, HopWindow *window)
{
    const HopAction *action = g_object_get_data(G_OBJECT(simple), "entry");
    action->run(window, hop_window_get_editor(window),
                parameter ? g_variant_get_int32(parameter) : 0);
}

static void on_changed(HopWindow *window, guint what, gpointer actions)
{
    if (!(what & CHANGES_STATE))
        return;
    HopEditor *editor = hop_window_get_editor(window);
    for (const HopAction *action = actions; action->name; action++) {
        GSimpleAction *simple =
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), action->name));
        g_simple_action_set_enabled(simple,
                                    action->needs_no_level ||
                                        (editor && (!action->applies || action->applies(editor))));
        if (action->is_on)
            g_simple_action_set_state(simple,
                                      g_variant_new_boolean(editor && action->is_on(editor)));
    }
}

void hop_window_add_actions(HopWindow *self, const HopAction *actions)
{
    for (const HopAction *action = actions; action->name; action++) {
        const GVariantType *type = action->has_parameter ? G_VARIANT_TYPE_INT32 : NULL;
        g_autoptr(GSimpleAction) simple =
            action->is_on
                ? g_simple_action_new_stateful(action->name, type, g_variant_new_boolean(FALSE))
                : g_simple_action_new(action->name, type);
        g_object_set_data(G_OBJECT(simple), "entry", (gpointer)action);
        g_signal_connect(simple, "activate", G_CALLBACK(on_activate), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(simple));
    }
    g_signal_connect(self, "changed", G_CALLBACK(on_changed), (gpointer)actions);
    on_changed(self, HOP_CHANGED_ALL, (gpointer)actions);
}
