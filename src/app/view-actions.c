#include "app/view-actions.h"

#include "app/canvas-cursor.h"
#include "app/dialogs.h"
#include "app/parts.h"
#include "app/settings.h"
#include "app/tile-view.h"
#include "model/error.h"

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

/* In the middle, large enough to see, and with the cell cursor on it. */
static void show_cell(HopCanvas *canvas, int x, int y)
{
    HopEditor *editor = hop_canvas_get_editor(canvas);
    HopPoint centre = hop_grid_centre(editor->map, x, y);
    hop_canvas_zoom_to(canvas,
                       MAX(HOP_ZOOM_REAL(editor->camera.zoom), 16.0 / editor->map->tile_width));
    hop_canvas_centre_on(canvas, centre);
    hop_canvas_show_cursor(canvas, &(HopCoord){x, y});
}

static void on_cell_typed(const char *text, gpointer canvas)
{
    HopEditor *editor = hop_canvas_get_editor(canvas);
    g_auto(GStrv) words =
        text ? g_regex_split_simple("^\\s*(-?\\d{1,5})[\\s,;x]+(-?\\d{1,5})\\s*$", text, 0, 0)
             : NULL;
    if (text && g_strv_length(words) < 3)
        hop_editor_refuse(editor, _("Type a column and a row, such as 12, 7"));
    else if (text)
        show_cell(canvas, (int)g_ascii_strtoll(words[1], NULL, 10),
                  (int)g_ascii_strtoll(words[2], NULL, 10));
}

static void go_to_cell(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_ask_explained_text(window, _("Go to Cell"), _("Type a column and a row, such as 12, 7"),
                           _("_Go"), "0, 0", on_cell_typed, hop_window_get_canvas(window));
}

static void show_page(HopWindow *window, HopEditor *editor, int place)
{
    hop_window_show_panel(window, hop_side_pages[place].name);
}

/* The first grid of things to choose from that is on show. */
static GtkWidget *find_choices(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    GtkWidget *found = HOP_IS_TILE_VIEW(widget) || GTK_IS_FLOW_BOX(widget) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_choices(child);
    return found;
}

static void focus_palette(HopWindow *window, HopEditor *editor, int parameter)
{
    GtkWidget *palette = gtk_paned_get_end_child(
        GTK_PANED(gtk_widget_get_template_child(GTK_WIDGET(window), HOP_TYPE_WINDOW, "side_bar")));
    GtkWidget *choices = find_choices(palette);
    gtk_window_set_focus(GTK_WINDOW(window), NULL);
    if (!choices || !gtk_widget_child_focus(choices, GTK_DIR_TAB_FORWARD))
        gtk_widget_child_focus(palette, GTK_DIR_TAB_FORWARD);
}

static const HopAction actions[] = {
    {"focus-palette", focus_palette},
    {"show-page", show_page, .has_parameter = TRUE},
    {"go-to-cell", go_to_cell},
    {"zoom", zoom, .has_parameter = TRUE},
    {"fit", fit},
    {0},
};

/* Each is an action of the same name. */
static const char *const switches[] = {
    "show-grid",  "show-parallax", "show-animations", "show-minimap",      "dim-others",
    "show-boxes", "show-trail",    "show-jump-guide", "show-camera-frame",
};

void hop_view_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
        g_autoptr(GAction) action = g_settings_create_action(hop_get_settings(), switches[i]);
        g_action_map_add_action(G_ACTION_MAP(window), action);
    }
}
