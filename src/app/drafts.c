#include "app/drafts.h"

#include "app/state-folder.h"
#include "model/error.h"

#define DELAY_MILLISECONDS 1000
#define RETRY_MILLISECONDS 15000

/* Its canvas and each of its jobs hold a reference. */
typedef struct {
    HopCanvas *canvas; /* NULL once its tab has closed */
    HopDraft *draft;   /* belongs to the thread while there are jobs */
    guint timer, jobs;
    gboolean is_on_disk, is_behind, has_failed;
} Keeper;

typedef struct {
    Keeper *keeper;
    HopWork work; /* none discards the draft */
} Job;

static void clear_keeper(gpointer keeper)
{
    hop_draft_free(((Keeper *)keeper)->draft);
}

static void free_job(gpointer data)
{
    Job *job = data;
    g_atomic_rc_box_release_full(job->keeper, clear_keeper);
    hop_work_clear(&job->work);
    g_free(job);
}

static gboolean do_job(gpointer data, GError **error)
{
    Job *job = data;
    if (job->work.map)
        return hop_draft_write(job->keeper->draft, &job->work, error);
    hop_draft_discard(job->keeper->draft);
    return TRUE;
}

static void on_due(gpointer data);

static void on_job_done(GObject *source, GAsyncResult *result, gpointer data)
{
    Keeper *keeper = data;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    keeper->jobs--;
    if (!keeper->canvas)
        return;
    if (error && !keeper->has_failed) {
        AdwToast *toast =
            hop_window_toast(HOP_WINDOW(gtk_widget_get_root(GTK_WIDGET(keeper->canvas))),
                             _("Save often: drafts cannot be written to %s"), error->message);
        adw_toast_set_timeout(toast, 0);
    }
    keeper->has_failed = error != NULL;
    if (!keeper->timer && (error || keeper->is_behind))
        keeper->timer =
            g_timeout_add_once(keeper->is_behind ? 0 : RETRY_MILLISECONDS, on_due, keeper);
}

static void start_job(Keeper *keeper, HopWork work)
{
    keeper->is_on_disk = work.map != NULL;
    keeper->is_behind = FALSE;
    keeper->jobs++;
    Job job = {g_atomic_rc_box_acquire(keeper), work};
    GTask *task = g_task_new(NULL, NULL, on_job_done, keeper);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), free_job);
    hop_state_queue(task, do_job);
}

static void discard(Keeper *keeper)
{
    g_clear_handle_id(&keeper->timer, g_source_remove);
    if (keeper->is_on_disk)
        start_job(keeper, (HopWork){0});
}

static void on_due(gpointer data)
{
    Keeper *keeper = data;
    HopDocument *document = hop_canvas_get_document(keeper->canvas);
    keeper->timer = 0;
    if (!hop_editor_is_modified(hop_document_get_editor(document)))
        discard(keeper);
    else if (keeper->jobs)
        keeper->is_behind = TRUE;
    else
        start_job(keeper, hop_document_dup_work(document));
}

static Keeper *keeper_of(HopCanvas *canvas)
{
    return g_object_get_data(G_OBJECT(canvas), "draft");
}

static void on_changed(HopCanvas *canvas, guint what)
{
    Keeper *keeper = keeper_of(canvas);
    if (!keeper || !(what & (HOP_CHANGED_MAP | HOP_CHANGED_HISTORY | HOP_CHANGED_FILE)))
        return;
    if (what & HOP_CHANGED_HISTORY && keeper->is_on_disk &&
        !hop_editor_is_modified(hop_canvas_get_editor(canvas)))
        discard(keeper);
    else if (!keeper->timer)
        keeper->timer = g_timeout_add_once(DELAY_MILLISECONDS, on_due, keeper);
}

static void let_go(gpointer data)
{
    Keeper *keeper = data;
    g_clear_handle_id(&keeper->timer, g_source_remove);
    keeper->canvas = NULL;
    g_atomic_rc_box_release_full(keeper, clear_keeper);
}

static Keeper *keep(HopCanvas *canvas, HopDraft *draft)
{
    Keeper *keeper = g_atomic_rc_box_new0(Keeper);
    *keeper = (Keeper){canvas, draft};
    g_object_set_data_full(G_OBJECT(canvas), "draft", keeper, let_go);
    return keeper;
}

void hop_canvas_adopt_draft(HopCanvas *canvas, HopDraft *draft)
{
    keep(canvas, draft)->is_on_disk = TRUE;
    on_changed(canvas, HOP_CHANGED_HISTORY);
}

const HopDraft *hop_canvas_get_draft(HopCanvas *canvas)
{
    return keeper_of(canvas)->draft;
}

GPtrArray *hop_drafts_claim(void)
{
    GPtrArray *drafts = g_ptr_array_new();
    g_autofree char *top = hop_state_dup_path("drafts");
    g_autoptr(GDir) dir = g_dir_open(top, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *folder = g_build_filename(top, name, NULL);
        HopDraft *draft = hop_draft_claim(folder);
        if (draft)
            g_ptr_array_add(drafts, draft);
    }
    return drafts;
}

static void on_canvas_added(HopWindow *window, HopCanvas *canvas)
{
    g_autofree char *name = g_uuid_string_random(), *top = hop_state_dup_path("drafts");
    g_autofree char *folder = g_build_filename(top, name, NULL);
    keep(canvas, hop_draft_new(folder));
    g_signal_connect_object(hop_canvas_get_document(canvas), "changed", G_CALLBACK(on_changed),
                            canvas, G_CONNECT_SWAPPED);
}

/* A tab closes only once its changes are saved or given up. */
static void on_page_detached(AdwTabView *tabs, AdwTabPage *page)
{
    GtkWidget *canvas = adw_tab_page_get_child(page);
    discard(keeper_of(HOP_CANVAS(canvas)));
    g_object_set_data(G_OBJECT(canvas), "draft", NULL);
}

void hop_drafts_install(HopWindow *window)
{
    g_signal_connect(window, "canvas-added", G_CALLBACK(on_canvas_added), NULL);
    g_signal_connect(hop_window_get_tabs(window), "page-detached", G_CALLBACK(on_page_detached),
                     NULL);
}
