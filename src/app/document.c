#include "app/document.h"

#include "formats/grid/grid.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/path.h"

struct _HopDocument {
    GObject parent;
    HopEditor *editor;
    char *path, *name, *folder;
    const HopFormat *format;
    int part;
    gboolean saving;
};

G_DEFINE_FINAL_TYPE(HopDocument, hop_document, G_TYPE_OBJECT)

static guint changed_signal;

/* A load or a save. */
typedef struct {
    char *path;
    int part;
    const HopFormat *format;
    HopMap *map, *before;
    GPtrArray *notes;
    gboolean in_place; /* a save to the file that it came from */
} Transfer;

static void free_transfer(gpointer data)
{
    Transfer *transfer = data;
    g_free(transfer->path);
    hop_unref(transfer->map);
    hop_unref(transfer->before);
    g_ptr_array_unref(transfer->notes);
    g_free(transfer);
}

static void start_transfer(HopDocument *self, Transfer transfer, GTaskThreadFunc work,
                           GAsyncReadyCallback callback, gpointer data)
{
    transfer.notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, g_memdup2(&transfer, sizeof transfer), free_transfer);
    g_task_run_in_thread(task, work);
}

static void end_transfer(GTask *task, GError *error)
{
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static Transfer *transfer_of(GAsyncResult *result)
{
    return g_task_get_task_data(G_TASK(result));
}

const char *hop_transfer_get_path(GAsyncResult *result)
{
    return transfer_of(result)->path;
}

GPtrArray *hop_transfer_get_notes(GAsyncResult *result)
{
    return transfer_of(result)->notes;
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

static void set_file(HopDocument *self, const Transfer *transfer)
{
    g_free(self->path);
    self->path = g_strdup(transfer->path);
    self->format = transfer->format;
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
    Transfer *transfer = data;
    HopLoad load = {.part = transfer->part, .notes = transfer->notes};
    GError *error = NULL;
    transfer->map = hop_load_map(transfer->path, &load, &error);
    transfer->format = load.format;
    end_transfer(task, error);
}

void hop_document_load_async(const char *path, int part, GAsyncReadyCallback callback,
                             gpointer data)
{
    start_transfer(NULL, (Transfer){g_strdup(path), part}, load_in_thread, callback, data);
}

HopDocument *hop_document_load_finish(GAsyncResult *result, GError **error)
{
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return NULL;
    const Transfer *transfer = transfer_of(result);
    HopDocument *self = hop_document_new_copy(transfer->map, transfer->path);
    self->part = transfer->part;
    if (transfer->format->write && !hop_path_is_builtin(transfer->path))
        set_file(self, transfer);
    return self;
}

/* Another game's file is not written anew for the sake of a role or a play setting. */
static gboolean changes_only_project(const Transfer *transfer)
{
    return transfer->in_place && !hop_equal(transfer->map->project, transfer->before->project) &&
           hop_equal(transfer->map, transfer->before) &&
           g_file_test(transfer->path, G_FILE_TEST_EXISTS);
}

static void save_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Transfer *transfer = data;
    HopSave save = {
        .format = transfer->format, .before = transfer->before, .notes = transfer->notes};
    GError *error = NULL;
    g_autofree char *folder = hop_path_dup_folder(transfer->path);
    if (changes_only_project(transfer))
        hop_save_project(transfer->map->project, transfer->before->project, folder, &error);
    else
        hop_save_map(transfer->map, transfer->path, &save, &error);
    end_transfer(task, error);
}

void hop_document_save_async(HopDocument *self, const char *path, const HopFormat *format,
                             GAsyncReadyCallback callback, gpointer data)
{
    g_return_if_fail(!self->saving);
    self->saving = TRUE;
    Transfer transfer = {g_strdup(path), .format = format, .map = hop_ref(self->editor->map),
                         .before = hop_ref(self->editor->saved),
                         .in_place = format == self->format && g_strcmp0(path, self->path) == 0};
    start_transfer(self, transfer, save_in_thread, callback, data);
    hop_editor_notify(self->editor, HOP_CHANGED_FILE);
}

gboolean hop_document_save_finish(HopDocument *self, GAsyncResult *result, GError **error)
{
    self->saving = FALSE;
    gboolean saved = g_task_propagate_boolean(G_TASK(result), error);
    if (saved) {
        set_file(self, transfer_of(result));
        hop_editor_mark_saved(self->editor, transfer_of(result)->map);
    }
    hop_editor_notify(self->editor, HOP_CHANGED_FILE);
    return saved;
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
