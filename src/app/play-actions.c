#include "app/play-actions.h"

#include "app/commands.h"
#include "app/dialogs.h"
#include "app/file-actions.h"
#include "app/play-game.h"
#include "app/play-guides.h"
#include "app/play-keys.h"
#include "app/play-roles.h"
#include "app/play-runs.h"
#include "app/play-strip.h"
#include "app/play-view.h"
#include "model/error.h"
#include "model/path.h"
#include "model/roles.h"
#include "play/settings.h"

#define CONTROLS_DELAY 60 /* so that the first frame does not wait for their icons to load */
#define EXIT_DELAY 900    /* milliseconds in which to read the time */

static HopPlayer *get_player(HopWindow *window)
{
    HopCanvas *canvas = hop_window_get_canvas(window);
    return canvas ? hop_player_of(canvas) : NULL;
}

static void start(HopWindow *window, const HopVec *point);

static void on_camera_offer_answered(const char *answer, gpointer window)
{
    HopEditor *editor = hop_window_get_editor(window);
    if (!answer || !editor)
        return;
    gboolean was_modified = hop_editor_is_modified(editor);
    /* Not for the project, whose other levels may have square grids. */
    hop_map_set_setting(hop_editor_begin(editor), hop_setting_find("mode"), "camera", FALSE);
    hop_editor_commit(editor, _("Camera Mode"), NULL);
    if (!was_modified)
        hop_editor_mark_guessed(editor);
    start(window, NULL);
}

/* Or tells the user why not. */
static gboolean make_ready(HopWindow *window, HopPlayer *player)
{
    g_autoptr(GError) error = NULL;
    if (hop_player_update_stage(player, &error))
        return TRUE;
    const HopMap *map = player->editor->map;
    if (map->orientation != HOP_ORTHOGONAL && hop_map_get_mode(map) != HOP_MODE_CAMERA)
        hop_ask(window, _("Play Needs a Square Grid"),
                _("A hero cannot walk on this level’s grid. In camera mode, the keys scroll over "
                  "it as a game would show it."),
                (HopAnswer[]){{"camera", _("Use Camera _Mode"), ADW_RESPONSE_SUGGESTED}, {0}},
                on_camera_offer_answered, window);
    else
        hop_tell(window, _("This Level Cannot Be Played"), error->message);
    return FALSE;
}

static void start_with_roles(HopWindow *window)
{
    get_player(window)->has_met_roles = TRUE;
    start(window, NULL);
}

static void show_roles(HopWindow *window, HopEditor *editor, int parameter)
{
    AdwToast *offer = g_object_get_data(G_OBJECT(window), "roles-offer");
    if (offer)
        adw_toast_dismiss(offer);
    hop_roles_sheet_show(window, start_with_roles);
}

static void start_when_shown(HopWindow *window)
{
    g_signal_handlers_disconnect_by_func(window, start_when_shown, NULL);
    start(window, NULL);
}

/* A map made elsewhere may have walls, and yet nothing that says what the rest is. */
static void offer_roles(HopWindow *window, const HopStage *stage)
{
    if (stage->world->roles & HOP_ROLES_FINISH || stage->map->project->rules ||
        hop_map_get_setting(stage->map, "mode"))
        return;
    guint count = stage->n_unassigned;
    AdwToast *toast =
        count
            ? hop_window_toast(window,
                               ngettext("%u object has no role", "%u objects have no role", count),
                               count)
            : hop_window_toast(window, _("There is no goal or exit"));
    g_object_set(toast, "button-label", _("_Roles…"), "action-name", "win.roles", NULL);
    g_object_set_data_full(G_OBJECT(window), "roles-offer", g_object_ref(toast), g_object_unref);
}

static void start(HopWindow *window, const HopVec *point)
{
    HopPlayer *player = get_player(window);
    gboolean plays = hop_player_update_stage(player, NULL) &&
                     (player->has_met_roles || !hop_stage_lacks_roles(player->stage));
    if (plays) {
        if (!player->has_met_roles && !player->trail)
            offer_roles(window, player->stage);
        hop_player_start(player, point);
    } else if (!gtk_widget_get_mapped(GTK_WIDGET(window))) { /* a question has to lie over it */
        g_signal_connect_after(window, "map", G_CALLBACK(start_when_shown), NULL);
    } else if (make_ready(window, player)) {
        hop_roles_sheet_show(window, start_with_roles);
    }
}

void hop_window_watch(HopWindow *window, GByteArray *inputs)
{
    HopPlayer *player = get_player(window);
    if (player && make_ready(window, player))
        hop_player_watch(player, inputs);
}

static void play(HopWindow *window, HopEditor *editor, int parameter)
{
    HopPlayer *player = get_player(window);
    if (player->session)
        hop_player_stop(player);
    else
        start(window, NULL);
}

static void play_here(HopWindow *window, HopEditor *editor, int parameter)
{
    HopVec point = hop_point_to_vec(hop_canvas_get_aim(hop_window_get_canvas(window)));
    start(window, &point);
}

/* The file that the exit just reached leads to, or NULL. */
static char *dup_next_level(HopPlayer *player)
{
    const HopSession *session = player ? player->session : NULL;
    if (!session || session->game.body.status != HOP_STATUS_WON || player->is_watching)
        return NULL;
    const char *level =
        hop_stage_get_property(session->stage, session->game.finish, HOP_EXIT_PROPERTY);
    const char *folder = hop_document_get_folder(hop_canvas_get_document(player->canvas));
    if (!level || !*level)
        return NULL;
    return folder ? hop_path_resolve(folder, level) : hop_path_absolute(level);
}

static void on_next_level_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(HopWindow) window = data;
    if (!gtk_widget_get_realized(GTK_WIDGET(window)))
        return;
    HopDocument *before = hop_window_get_document(window);
    hop_window_finish_opening(window, result);
    HopDocument *document = hop_window_get_document(window);
    if (document && (document != before || g_strcmp0(hop_document_get_path(document),
                                                     hop_transfer_get_path(result)) == 0))
        start(window, NULL);
}

static gboolean on_exit_due(gpointer window)
{
    g_object_steal_data(window, "exit");
    g_autofree char *path = dup_next_level(get_player(window));
    if (path) {
        hop_window_hold_loading(window, 1);
        hop_document_load_async(path, 0, on_next_level_loaded, g_object_ref(window));
    }
    return G_SOURCE_REMOVE;
}

static void remove_source(gpointer id)
{
    g_source_remove(GPOINTER_TO_UINT(id));
}

static void show_button(HopWindow *window, gboolean playing)
{
    GtkButton *button = GTK_BUTTON(
        gtk_widget_get_template_child(GTK_WIDGET(window), HOP_TYPE_WINDOW, "play_button"));
    AdwButtonContent *content = ADW_BUTTON_CONTENT(gtk_button_get_child(button));
    const char *label = playing ? _("Stop") : _("Play");
    if (g_str_equal(adw_button_content_get_label(content), label))
        return;
    adw_button_content_set_label(content, label);
    adw_button_content_set_icon_name(content, playing ? "media-playback-stop-symbolic"
                                                      : "media-playback-start-symbolic");
    hop_command_describe_control(hop_command_find("win.play"), button, label);
}

static void show_strip(HopWindow *window, gboolean playing)
{
    GtkWidget *strip = g_object_get_data(G_OBJECT(window), "play-strip");
    if (!strip && playing) {
        strip = g_object_new(HOP_TYPE_PLAY_STRIP, NULL);
        g_object_set_data(G_OBJECT(window), "play-strip", strip);
        gtk_overlay_add_overlay(GTK_OVERLAY(gtk_widget_get_ancestor(
                                    GTK_WIDGET(hop_window_get_tabs(window)), GTK_TYPE_OVERLAY)),
                                strip);
    }
    if (strip)
        gtk_widget_set_visible(strip, playing);
}

static gboolean on_controls_due(gpointer window)
{
    g_object_steal_data(window, "play-controls");
    const HopPlayer *player = get_player(window);
    show_button(window, player && player->session);
    show_strip(window, player && player->session);
    return G_SOURCE_REMOVE;
}

/* Replaces the timer of this name, or with no function removes it. */
static void set_timer(HopWindow *window, const char *name, guint milliseconds, GSourceFunc func)
{
    guint id = func ? g_timeout_add(milliseconds, func, window) : 0;
    g_object_set_data_full(G_OBJECT(window), name, GUINT_TO_POINTER(id), id ? remove_source : NULL);
}

static void on_changed(HopWindow *window, guint what)
{
    if (!(what & HOP_CHANGED_PLAY))
        return;
    HopPlayer *player = get_player(window);
    HopCanvas *canvas;
    for (int i = 0; (canvas = hop_window_get_nth_canvas(window, i)); i++)
        if (hop_player_of(canvas) != player)
            hop_player_stop(hop_player_of(canvas));
    set_timer(window, "play-controls", CONTROLS_DELAY, on_controls_due);
    g_autofree char *next = dup_next_level(player);
    set_timer(window, "exit", EXIT_DELAY, next ? on_exit_due : NULL);
}

static void on_unrealize(HopWindow *window)
{
    set_timer(window, "play-controls", 0, NULL);
    set_timer(window, "exit", 0, NULL);
}

/* A text field or a menu takes the keys, and so their releases. A click on the palette does not. */
static void on_focus_moved(HopWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    HopPlayer *player = focus ? get_player(window) : NULL;
    if (player && player->session &&
        (GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus) ||
         gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
        hop_player_wait(player);
}

static void on_active_changed(HopWindow *window)
{
    HopPlayer *player = get_player(window);
    if (player && player->session && !gtk_window_is_active(GTK_WINDOW(window)))
        hop_player_wait(player);
}

static void on_canvas_added(HopWindow *window, HopCanvas *canvas)
{
    HopPlayer *player = hop_player_of(canvas);
    hop_play_view_connect(player);
    hop_play_keys_connect(player);
    hop_play_guides_connect(player);
}

static const HopAction actions[] = {
    {"play", play},
    {"play-here", play_here},
    {"roles", show_roles},
    {0},
};

void hop_play_actions_install(HopWindow *window)
{
    hop_play_runs_install(window);
    hop_play_game_install(window);
    hop_window_add_actions(window, actions);
    g_object_connect(window, "signal::canvas-added", on_canvas_added, NULL, "signal::changed",
                     on_changed, NULL, "signal::notify::focus-widget", on_focus_moved, NULL,
                     "signal::unrealize", on_unrealize, NULL, "signal::notify::is-active",
                     on_active_changed, NULL, NULL);
}
