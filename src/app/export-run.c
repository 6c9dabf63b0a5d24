#include "app/export-run.h"

#include "app/dialogs.h"
#include "app/file-actions.h"
#include "export/export.h"
#include "model/error.h"

#define PATIENCE 400 /* milliseconds before the progress shows */
#define PULSE 100

typedef struct {
    HopWindow *window;
    HopDocument *document;
    HopExportTarget *target;
    HopExported done;
    gpointer data;

    HopExport export;
    HopMap *map;
    char *source; /* the level's file, or the game's folder */

    guint timer, ticks;
    GtkBuilder *form;
    GtkWindow *dialog;
} Run;

static GQueue runs = G_QUEUE_INIT; /* the first is under way */

static void free_run(Run *run)
{
    g_application_release(g_application_get_default());
    g_object_unref(run->window);
    g_object_unref(run->document);
    hop_export_target_free(run->target);
    g_ptr_array_unref(run->export.notes);
    g_object_unref(run->export.cancellable);
    g_hash_table_unref(run->export.open_maps);
    hop_unref(run->map);
    g_free(run->source);
    g_clear_object(&run->form);
    g_free(run);
}

static gboolean is_window_open(const Run *run)
{
    return gtk_widget_get_realized(GTK_WIDGET(run->window));
}

static gboolean on_close_request(GtkWindow *dialog, Run *run)
{
    g_cancellable_cancel(run->export.cancellable);
    return FALSE;
}

static void show_progress(Run *run)
{
    run->form = gtk_builder_new_from_resource(HOP_UI("export-progress"));
    run->dialog = hop_dialog_new(run->window, _("Exporting"),
                                 GTK_WIDGET(gtk_builder_get_object(run->form, "form")), 360, -1);
    g_object_add_weak_pointer(G_OBJECT(run->dialog), (gpointer *)&run->dialog);
    g_signal_connect(run->dialog, "close-request", G_CALLBACK(on_close_request), run);
    gtk_window_present(run->dialog);
}

static gboolean on_tick(gpointer data)
{
    Run *run = data;
    if (++run->ticks == PATIENCE / PULSE && is_window_open(run))
        show_progress(run);
    if (!run->dialog)
        return G_SOURCE_CONTINUE;
    GtkProgressBar *bar = GTK_PROGRESS_BAR(gtk_builder_get_object(run->form, "bar"));
    int n_done = g_atomic_int_get(&run->export.n_done);
    int n_levels = g_atomic_int_get(&run->export.n_levels);
    g_autofree char *text =
        n_levels ? g_strdup_printf(_("Level %d of %d"), MIN(n_done + 1, n_levels), n_levels)
                 : g_filename_display_basename(run->target->path);
    gtk_progress_bar_set_text(bar, text);
    if (n_levels > 1)
        gtk_progress_bar_set_fraction(bar, (double)n_done / n_levels);
    else
        gtk_progress_bar_pulse(bar);
    return G_SOURCE_CONTINUE;
}

static void export_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Run *run = data;
    GError *error = NULL;
    if (run->target->is_game
            ? hop_export_game(&run->export, run->source, run->target->path, &error)
            : hop_export_map(&run->export, run->map, run->source, run->target->path, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void report_success(const Run *run)
{
    g_autofree char *name = g_filename_display_basename(run->target->path);
    GPtrArray *notes = run->export.notes;
    AdwToast *toast = hop_window_offer_notes(run->window, notes);
    if (!toast) {
        hop_window_toast(run->window, _("Exported to “%s”"), name);
        return;
    }
    g_autofree char *title = g_markup_printf_escaped(
        ngettext("Exported to “%s”, with %u note", "Exported to “%s”, with %u notes", notes->len),
        name, notes->len);
    adw_toast_set_title(toast, title);
    adw_toast_set_timeout(toast, 5);
}

static void report(const Run *run, const GError *error)
{
    if (!error)
        report_success(run);
    else if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        hop_window_toast(run->window, _("The export was cancelled"));
    else
        hop_tell(run->window, _("Could Not Export"), error->message);
}

static void start_next(void);

static void on_exported(GObject *source, GAsyncResult *result, gpointer data)
{
    Run *run = g_queue_pop_head(&runs);
    g_autoptr(GError) error = NULL;
    gboolean exported = g_task_propagate_boolean(G_TASK(result), &error);
    g_source_remove(run->timer);
    if (run->dialog) {
        g_object_remove_weak_pointer(G_OBJECT(run->dialog), (gpointer *)&run->dialog);
        gtk_window_destroy(run->dialog);
    }
    start_next();
    if (exported)
        hop_export_target_remember(run->document, run->target);
    if (is_window_open(run))
        report(run, error);
    if (run->done)
        run->done(exported && is_window_open(run), run->data);
    free_run(run);
}

static void start_next(void)
{
    Run *run = g_queue_peek_head(&runs);
    if (!run)
        return;
    run->timer = g_timeout_add(PULSE, on_tick, run);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_exported, NULL);
    g_task_set_task_data(task, run, NULL);
    g_task_run_in_thread(task, export_in_thread);
}

/* A game is exported as the window shows it, unsaved changes included. */
static GHashTable *list_changed_maps(HopWindow *window)
{
    GHashTable *maps =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hop_unref);
    HopCanvas *canvas;
    for (int i = 0; (canvas = hop_window_get_nth_canvas(window, i)); i++) {
        HopDocument *document = hop_canvas_get_document(canvas);
        HopEditor *editor = hop_document_get_editor(document);
        if (hop_document_get_path(document) && hop_editor_is_modified(editor))
            g_hash_table_insert(maps,
                                hop_export_dup_level_key(hop_document_get_path(document),
                                                         hop_document_get_part(document)),
                                hop_ref(editor->map));
    }
    return maps;
}

void hop_window_run_export(HopWindow *window, HopDocument *document, const HopExportTarget *target,
                           HopExported done, gpointer data)
{
    Run *run = g_new(Run, 1);
    *run = (Run){
        g_object_ref(window),
        g_object_ref(document),
        hop_export_target_copy(target),
        done,
        data,
        {target->format, target->embeds_tilesets, target->detaches_templates, target->repeats_edges,
         target->scale, g_ptr_array_new_with_free_func(g_free), g_cancellable_new(),
         list_changed_maps(window)},
        hop_ref(hop_document_get_editor(document)->map),
        target->is_game ? hop_document_dup_game_folder(document)
                        : g_strdup(hop_document_get_path(document)),
    };
    g_application_hold(g_application_get_default());
    g_queue_push_tail(&runs, run);
    if (runs.length == 1)
        start_next();
}
