#include "app/play-runs.h"

#include "app/dialogs.h"
#include "app/play-actions.h"
#include "app/player.h"
#include "model/error.h"
#include "model/path.h"
#include "play/inputs.h"

/* The run that is going on, or else the last. Or tells the user why there is none. */
static GByteArray *dup_run(HopWindow *window)
{
    const HopPlayer *player = hop_player_of(hop_window_get_canvas(window));
    const HopSession *session = player->session;
    const GByteArray *inputs = session ? session->inputs : player->inputs;
    if (!inputs)
        hop_window_toast(window, _("Play the level first"));
    else if (!(session ? session->replayable : player->replayable))
        hop_window_toast(window, _("Only a run from the start, without edits, can be replayed"));
    else
        return g_byte_array_append(g_byte_array_new(), inputs->data, inputs->len);
    return NULL;
}

static void watch_run(HopWindow *window, HopEditor *editor, int parameter)
{
    g_autoptr(GByteArray) inputs = dup_run(window);
    if (inputs)
        hop_window_watch(window, inputs);
}

static void on_destination_chosen(const char *path, gpointer window)
{
    g_autoptr(GByteArray) inputs = g_object_steal_data(window, "run-to-save");
    g_autoptr(GError) error = NULL;
    if (path && inputs && !hop_inputs_save(inputs, path, &error))
        hop_tell(window, _("Could Not Save the Run"), error->message);
}

static void save_run(HopWindow *window, HopEditor *editor, int parameter)
{
    GByteArray *inputs = dup_run(window);
    if (!inputs)
        return;
    g_object_set_data_full(G_OBJECT(window), "run-to-save", inputs,
                           (GDestroyNotify)g_byte_array_unref);
    HopDocument *document = hop_window_get_document(window);
    g_autofree char *stem = hop_path_dup_stem(hop_document_get_name(document));
    g_autofree char *name = g_strconcat(stem, ".inputs", NULL);
    hop_choose_destination(window, _("Save Run"), hop_document_get_folder(document), name,
                           (const char *[]){"inputs", "txt", NULL}, on_destination_chosen, window);
}

static void on_file_chosen(const char *path, gpointer window)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GByteArray) inputs = path ? hop_inputs_load(path, &error) : NULL;
    if (inputs)
        hop_window_watch(window, inputs);
    else if (error)
        hop_tell(window, _("Could Not Read the Run"), error->message);
}

static void watch_file(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_choose_file(window, _("Watch a Run"), HOP_FILES_ANY,
                    hop_document_get_folder(hop_window_get_document(window)), on_file_chosen,
                    window);
}

static const HopAction actions[] = {
    {"watch-run", watch_run},
    {"save-run", save_run},
    {"watch-file", watch_file},
    {0},
};

void hop_play_runs_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
