#include "app/import-all.h"

#include "app/dialogs.h"
#include "app/file-actions.h"
#include "formats/world.h"
#include "model/error.h"

typedef struct {
    HopWindow *window;
    char *path, *folder, *first;
    GPtrArray *notes;
} Import;

static void free_import(Import *import)
{
    g_object_unref(import->window);
    g_free(import->path);
    g_free(import->folder);
    g_free(import->first);
    g_ptr_array_unref(import->notes);
    g_free(import);
}

static gboolean write_level(HopMap *map, const char *path, gpointer data, GError **error)
{
    Import *import = data;
    if (!import->first)
        import->first = g_strdup(path);
    return hop_save_map(map, path, &(HopSave){.notes = import->notes}, error);
}

static void import_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Import *import = data;
    GError *error = NULL;
    if (hop_world_convert(import->path, import->folder, "level", "tileset", write_level, import,
                          import->notes, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_imported(GObject *source, GAsyncResult *result, gpointer data)
{
    Import *import = data;
    HopWindow *window = import->window;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    if (gtk_widget_get_realized(GTK_WIDGET(window))) {
        if (error) {
            hop_tell(window, _("Could Not Import the Levels"), error->message);
        } else if (import->first) {
            hop_window_open(window, import->first, 0);
            hop_window_show_panel(window, "levels");
            hop_window_offer_notes(window, import->notes);
        }
        hop_window_hold_loading(window, -1);
    }
    free_import(import);
}

static void on_folder_chosen(const char *folder, gpointer data)
{
    Import *import = data;
    if (!folder) {
        free_import(import);
        return;
    }
    import->folder = g_strdup(folder);
    hop_window_hold_loading(import->window, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_imported, import);
    g_task_set_task_data(task, import, NULL);
    g_task_run_in_thread(task, import_in_thread);
}

static void on_file_chosen(const char *path, gpointer window)
{
    if (!path)
        return;
    Import *import = g_new(Import, 1);
    *import = (Import){g_object_ref(window), g_strdup(path),
                       .notes = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *folder = g_path_get_dirname(path);
    hop_choose_folder(window, _("Choose a Folder for the Levels"), folder, on_folder_chosen,
                      import);
}

static void import_all(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_choose_file(window, _("Import All Levels"), HOP_FILES_MAPS, NULL, on_file_chosen, window);
}

static const HopAction actions[] = {{"import-all", import_all, .needs_no_level = TRUE}, {0}};

void hop_import_all_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
