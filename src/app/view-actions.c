#include "app/view-actions.h"

#include "app/settings.h"

static void zoom(HopWindow *window, HopEditor *editor, int steps)
{
    if (steps)
        hop_canvas_zoom_by_steps(hop_window_get_canvas(window), steps);
    else
        hop_canvas_zoom_to(hop_window_get_canvas(window), 1);
}

static void fit(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_canvas_fit(hop_window_get_canvas(window));
}

static const HopAction actions[] = {
    {"zoom", zoom, .has_parameter = TRUE},
    {"fit", fit},
    {0},
};

/* Each is an action of the same name. */
static const char *const switches[] = {
    "show-grid",
    "show-parallax",
    "show-animations",
    "dim-others",
};

void hop_view_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
        g_autoptr(GAction) action = g_settings_create_action(hop_get_settings(), switches[i]);
        g_action_map_add_action(G_ACTION_MAP(window), action);
    }
}
