#include "app/document-private.h"

#include "app/heap.h"
#include "app/progress-toast.h"
#include "formats/grid/grid.h"
#include "model/error.h"
#include "model/path.h"

G_DEFINE_FINAL_TYPE(HopDocument, hop_document, G_TYPE_OBJECT)

static guint changed_signal;

static void free_transfer(gpointer data)
{
    HopTransfer *transfer = data;
    g_free(transfer->path);
    hop_unref(transfer->map);
    hop_unref(transfer->before);
    g_ptr_array_unref(transfer->notes);
    g_strfreev(transfer->parts);
    g_free(transfer->tag);
    hop_unref(transfer->written);
    hop_on_disk_clear(&transfer->disk);
    hop_unref(transfer->project);
    g_free(transfer);
}

GTask *hop_transfer_new(HopDocument *self, HopTransfer transfer, GAsyncReadyCallback callback,
                        gpointer data)
{
    transfer.notes = g_ptr_array_new_with_free_func(g_free);
    GTask *task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, g_memdup2(&transfer, sizeof transfer), free_transfer);
    return task;
}

static void run_metered(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    HopTransfer *transfer = data;
    hop_progress_attach(&transfer->progress);
    transfer->work(task, source, data, cancellable);
    hop_progress_attach(NULL);
}

void hop_transfer_run(GTask *task, GTaskThreadFunc work, const char *activity)
{
    HopTransfer *transfer = g_task_get_task_data(task);
    transfer->work = work;
    hop_progress_toast_follow(task, activity, &transfer->progress);
    g_task_run_in_thread(task, run_metered);
    g_object_unref(task);
}

void hop_transfer_end(GTask *task, GError *error)
{
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

HopTransfer *hop_transfer_of(GAsyncResult *result)
{
    return g_task_get_task_data(G_TASK(result));
}

const char *hop_transfer_get_path(GAsyncResult *result)
{
    return hop_transfer_of(result)->path;
}

GPtrArray *hop_transfer_get_notes(GAsyncResult *result)
{
    return hop_transfer_of(result)->notes;
}

GStrv hop_transfer_get_parts(GAsyncResult *result)
{
    return hop_transfer_of(result)->parts;
}

static void on_editor_changed(HopEditor *editor, HopChange what, gpointer self)
{
    if (what & HOP_CHANGED_HISTORY)
        editor->blank = hop_grid_get_eraser(editor->map);
    g_signal_emit(self, changed_signal, 0, what);
}

static void name_after(HopDocument *self, const char *path)
{
    g_free(self->name);
    g_free(self->folder);
    self->name = self->path ? g_filename_display_basename(path)
                 : path     ? hop_path_dup_stem(path)
                            : g_strdup(_("Untitled"));
    self->folder = path && g_path_is_absolute(path) ? g_path_get_dirname(path) : NULL;
}

void hop_document_set_file(HopDocument *self, const char *path, const HopFormat *format,
                           const char *tag)
{
    g_free(self->path);
    g_free(self->tag);
    self->path = g_strdup(path);
    self->tag = g_strdup(tag);
    self->format = format;
    name_after(self, self->path);
}

HopDocument *hop_document_new_copy(const HopMap *map, const char *like)
{
    HopDocument *self = g_object_new(HOP_TYPE_DOCUMENT, NULL);
    self->editor = hop_editor_new(map);
    self->editor->blank = hop_grid_get_eraser(map);
    self->editor->changed = on_editor_changed;
    self->editor->changed_data = self;
    name_after(self, like);
    return self;
}

static void load_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    HopTransfer *transfer = data;
    HopLoad load = {.part = transfer->part, .notes = transfer->notes};
    GError *error = NULL;
    transfer->tag = hop_file_dup_tag(transfer->path); /* first, so that no change slips between */
    transfer->map = hop_load_map(transfer->path, &load, &error);
    transfer->format = load.format;
    if (g_error_matches(error, HOP_ERROR, HOP_ERROR_AMBIGUOUS))
        transfer->parts = hop_list_parts(transfer->path, NULL);
    hop_transfer_end(task, error);
}

void hop_document_load_async(const char *path, int part, GAsyncReadyCallback callback,
                             gpointer data)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *activity = g_strdup_printf(_("Opening “%s”"), name);
    hop_transfer_run(hop_transfer_new(NULL, (HopTransfer){g_strdup(path), part}, callback, data),
                     load_in_thread, activity);
}

typedef struct {
    GQueue *turns; /* counted; this one, and the others that have yet to be called back for */
    GAsyncReadyCallback callback;
    gpointer data;
    GAsyncResult *result;
} Turn;

static void on_loaded_out_of_turn(GObject *source, GAsyncResult *result, gpointer data)
{
    Turn *turn = data;
    GQueue *turns = turn->turns;
    turn->result = g_object_ref(result);
    while ((turn = g_queue_peek_head(turns)) && turn->result) {
        turn->callback(NULL, turn->result, turn->data);
        g_object_unref(turn->result);
        g_free(g_queue_pop_head(turns));
    }
    g_rc_box_release(turns);
}

void hop_document_load_all_async(GStrv paths, GAsyncReadyCallback callback, gpointer data)
{
    GQueue *turns = g_rc_box_new0(GQueue);
    for (char **path = paths; *path; path++) {
        g_autofree char *absolute = hop_path_absolute(*path);
        Turn turn = {g_rc_box_acquire(turns), callback, data};
        g_queue_push_tail(turns, g_memdup2(&turn, sizeof turn));
        hop_document_load_async(absolute, 0, on_loaded_out_of_turn, g_queue_peek_tail(turns));
    }
    g_rc_box_release(turns);
}

HopDocument *hop_document_load_finish(GAsyncResult *result, GError **error)
{
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return NULL;
    const HopTransfer *transfer = hop_transfer_of(result);
    HopDocument *self = hop_document_new_copy(transfer->map, transfer->path);
    self->part = transfer->part;
    if (transfer->format->write && !hop_path_is_builtin(transfer->path))
        hop_document_set_file(self, transfer->path, transfer->format, transfer->tag);
    return self;
}

/* Its file, or else what it is named after; its format, its part and its tag. */
#define NOTE_FORMAT "(^aysis)"

HopWork hop_document_dup_work(HopDocument *self)
{
    g_autofree char *name = g_strconcat(self->name, ".level", NULL);
    g_autofree char *like = g_build_filename(self->folder ? self->folder : "", name, NULL);
    GVariant *note = self->path ? g_variant_new(NOTE_FORMAT, self->path, self->format->name,
                                                self->part, self->tag)
                                : g_variant_new(NOTE_FORMAT, like, "", 0, "");
    return (HopWork){hop_ref(self->editor->map), hop_ref(self->editor->saved),
                     g_variant_ref_sink(note)};
}

static void recover_in_thread(GTask *task, gpointer source, gpointer data,
                              GCancellable *cancellable)
{
    HopTransfer *transfer = data;
    g_auto(HopWork) work = {0};
    GError *error = NULL;
    if (hop_draft_read(transfer->draft, &work, &error)) {
        g_autofree char *format = NULL;
        g_variant_get(work.note, NOTE_FORMAT, &transfer->path, &format, &transfer->part,
                      &transfer->tag);
        transfer->format = hop_format_by_name(format);
        transfer->map = g_steal_pointer(&work.map);
        transfer->before = g_steal_pointer(&work.base);
    }
    if (transfer->format)
        transfer->disk = hop_look_on_disk(transfer->path, transfer->part, NULL, transfer->before);
    if (transfer->disk.map) {
        hop_map_restore_origins(&transfer->map, transfer->disk.map);
        hop_map_restore_origins(&transfer->before, transfer->disk.map);
    }
    hop_transfer_end(task, error);
}

void hop_document_recover_async(const HopDraft *draft, GAsyncReadyCallback callback, gpointer data)
{
    hop_transfer_run(hop_transfer_new(NULL, (HopTransfer){.draft = draft}, callback, data),
                     recover_in_thread, _("Recovering unsaved changes"));
}

HopDocument *hop_document_recover_finish(GAsyncResult *result, GError **error)
{
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return NULL;
    HopTransfer *transfer = hop_transfer_of(result);
    HopDocument *self = hop_document_new_copy(transfer->before, transfer->path);
    self->part = transfer->part;
    self->is_recovered = TRUE;
    hop_editor_replace_map(self->editor, transfer->map, _("Recover"));
    if (transfer->format)
        hop_document_set_file(self, transfer->path, transfer->format, transfer->tag);
    if (transfer->format && !g_str_equal(transfer->disk.tag, transfer->tag))
        hop_document_meet(self, &transfer->disk);
    return self;
}

gboolean hop_document_is_recovered(HopDocument *self)
{
    return self->is_recovered;
}

void hop_document_accept_recovery(HopDocument *self)
{
    self->is_recovered = FALSE;
    hop_editor_notify(self->editor, HOP_CHANGED_FILE);
}

HopEditor *hop_document_get_editor(HopDocument *self)
{
    return self->editor;
}

const char *hop_document_get_path(HopDocument *self)
{
    return self->path;
}

const HopFormat *hop_document_get_format(HopDocument *self)
{
    return self->format;
}

int hop_document_get_part(HopDocument *self)
{
    return self->part;
}

const char *hop_document_get_name(HopDocument *self)
{
    return self->name;
}

const char *hop_document_get_folder(HopDocument *self)
{
    return self->folder;
}

gboolean hop_document_is_saving(HopDocument *self)
{
    return self->saving;
}

static void finalize(GObject *object)
{
    HopDocument *self = HOP_DOCUMENT(object);
    self->editor->changed = NULL;
    hop_editor_free(self->editor);
    g_free(self->path);
    g_free(self->name);
    g_free(self->folder);
    g_free(self->tag);
    hop_unref(self->origin);
    hop_on_disk_clear(&self->newer);
    hop_heap_release_soon();
    G_OBJECT_CLASS(hop_document_parent_class)->finalize(object);
}

static void hop_document_class_init(HopDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = g_signal_new("changed", HOP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void hop_document_init(HopDocument *self)
{
}
