#include "app/play-game.h"

#include "app/dialogs.h"
#include "app/export-actions.h"
#include "app/export-target.h"
#include "app/file-actions.h"
#include "app/settings.h"
#include "model/error.h"
#include "play/game-command.h"

#define KEY "game-commands"

typedef struct {
    HopWindow *window;
    char *path, *folder, *uri; /* the level; and where the game starts, with that as a URI */
    HopPoint place;
    gboolean runs; /* rather than only sets the command */
} Launch;

static void free_launch(Launch *launch)
{
    g_free(launch->path);
    g_free(launch->folder);
    g_free(launch->uri);
    g_free(launch);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Launch, free_launch)

static char *dup_command(const Launch *launch)
{
    g_autoptr(GVariant) commands = g_settings_get_value(hop_get_settings(), KEY);
    const char *command = "";
    g_variant_lookup(commands, launch->uri, "&s", &command);
    return g_strdup(command);
}

static void store_command(const Launch *launch, const char *command)
{
    g_autoptr(GVariant) before = g_settings_get_value(hop_get_settings(), KEY);
    GVariantBuilder after = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    GVariantIter all;
    g_variant_iter_init(&all, before);
    for (const char *uri, *other; g_variant_iter_next(&all, "{&s&s}", &uri, &other);)
        if (!g_str_equal(uri, launch->uri))
            g_variant_builder_add(&after, "{ss}", uri, other);
    g_variant_builder_add(&after, "{ss}", launch->uri, command);
    g_settings_set_value(hop_get_settings(), KEY, g_variant_builder_end(&after));
}

static void on_game_ended(GObject *process, GAsyncResult *result, gpointer data)
{
    g_autoptr(HopWindow) window = data;
    g_autoptr(GError) error = NULL;
    if (!g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, &error) &&
        gtk_widget_get_realized(GTK_WIDGET(window)))
        hop_window_toast(window, _("Your game failed: %s"), error->message);
}

static void ask_for_command(Launch *launch);

static void on_failure_answered(const char *answer, gpointer launch)
{
    if (answer)
        ask_for_command(launch);
    else
        free_launch(launch);
}

static void start_game(Launch *launch)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *command = dup_command(launch);
    g_auto(GStrv) words = hop_game_command_expand(command, launch->path, launch->place, &error);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_set_cwd(launcher, launch->folder);
    g_autoptr(GSubprocess) game =
        words ? g_subprocess_launcher_spawnv(launcher, (const char **)words, &error) : NULL;
    if (!game) {
        hop_ask(launch->window, _("Could Not Start Your Game"), error->message,
                (HopAnswer[]){{"change", _("Change the _Command…"), ADW_RESPONSE_SUGGESTED}, {0}},
                on_failure_answered, launch);
        return;
    }
    g_subprocess_wait_check_async(game, NULL, on_game_ended, g_object_ref(launch->window));
    free_launch(launch);
}

static void on_command_given(const char *command, gpointer data)
{
    g_autoptr(Launch) launch = data;
    if (command)
        store_command(launch, command);
    if (command && *command && launch->runs)
        start_game(g_steal_pointer(&launch));
}

static void ask_for_command(Launch *launch)
{
    g_autofree char *command = dup_command(launch);
    hop_ask_explained_text(
        launch->window, _("Your Game’s Command"),
        _("It starts in the project’s folder, and without a shell. %f is the level’s file, and %x "
          "and %y are the pointer’s place in pixels. If you use none of them, they are added."),
        launch->runs ? _("_Run") : _("_Set"), command, on_command_given, launch);
}

static Launch *new_launch(HopWindow *window, HopCanvas *canvas)
{
    HopDocument *document = hop_canvas_get_document(canvas);
    Launch *launch = g_new(Launch, 1);
    *launch = (Launch){window, g_strdup(hop_document_get_path(document))};
    launch->folder = hop_document_dup_game_folder(document);
    launch->uri = g_filename_to_uri(launch->folder, NULL, NULL);
    return launch;
}

static void on_exported(gboolean exported, gpointer launch)
{
    g_autofree char *command = dup_command(launch);
    if (!exported)
        free_launch(launch);
    else if (*command)
        start_game(launch);
    else
        ask_for_command(launch);
}

static void on_saved_to_run(HopWindow *window, HopCanvas *canvas, gboolean saved)
{
    if (!saved)
        return;
    Launch *launch = new_launch(window, canvas);
    launch->place = *(HopPoint *)g_object_get_data(G_OBJECT(canvas), "game-place");
    launch->runs = TRUE;
    hop_window_export_again(window, hop_canvas_get_document(canvas), on_exported, launch);
}

static void on_saved_to_set(HopWindow *window, HopCanvas *canvas, gboolean saved)
{
    if (saved)
        ask_for_command(new_launch(window, canvas));
}

static void run_game(HopWindow *window, HopEditor *editor, int parameter)
{
    HopCanvas *canvas = hop_window_get_canvas(window);
    HopPoint place = hop_canvas_get_aim(canvas);
    g_object_set_data_full(G_OBJECT(canvas), "game-place", g_memdup2(&place, sizeof place), g_free);
    if (hop_editor_is_modified(editor) || !hop_document_get_path(hop_canvas_get_document(canvas)))
        hop_window_save(window, canvas, on_saved_to_run);
    else
        on_saved_to_run(window, canvas, TRUE);
}

static void set_game_command(HopWindow *window, HopEditor *editor, int parameter)
{
    HopCanvas *canvas = hop_window_get_canvas(window);
    if (hop_document_get_path(hop_canvas_get_document(canvas)))
        on_saved_to_set(window, canvas, TRUE);
    else /* it has to have a folder first */
        hop_window_save(window, canvas, on_saved_to_set);
}

static const HopAction actions[] = {
    {"run-game", run_game},
    {"set-game-command", set_game_command},
    {0},
};

void hop_play_game_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
