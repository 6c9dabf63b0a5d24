/* A document and the file that others may change too: saving, and taking in what they saved. */
#include "app/document-private.h"

#include "edit/conflicts.h"
#include "edit/follow.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/path.h"

/* From now on a save may replace this version. */
static void accept_version(HopDocument *self, HopOnDisk *disk)
{
    g_free(self->tag);
    self->tag = g_steal_pointer(&disk->tag);
    if (disk->map)
        hop_replace(&self->origin, hop_ref(disk->map->origin));
    hop_on_disk_clear(disk);
}

/* The project is followed by itself, and may have moved on since that version was read. */
static HopMap *dup_newer(HopDocument *self)
{
    HopMap *theirs = hop_node_copy(self->newer.map);
    hop_replace(&theirs->project, hop_ref(self->editor->saved->project));
    return theirs;
}

typedef struct {
    HopMap *base, *theirs;
} Merge;

static void free_merge(gpointer data)
{
    Merge *merge = data;
    hop_unref(merge->base);
    hop_unref(merge->theirs);
    g_free(merge);
}

static HopMap *work_out_merge(const HopMap *map, gpointer data)
{
    const Merge *merge = data;
    return hop_merge_unsaved(merge->base, map, merge->theirs);
}

static void start_merge(HopDocument *self);

static void finish_merge(HopDocument *self, const HopMap *merged)
{
    g_autoptr(HopMap) theirs = dup_newer(self);
    if (!hop_editor_take_merge(self->editor, theirs, merged))
        return;
    accept_version(self, &self->newer);
    self->overrules = FALSE;
    if (self->waiting_save && hop_transfer_of(G_ASYNC_RESULT(self->waiting_save))->in_place &&
        hop_conflicts_are_kept(merged)) {
        g_autoptr(GTask) save = g_steal_pointer(&self->waiting_save);
        hop_transfer_end(save, g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED, ""));
    }
}

/* The file may have changed again meanwhile, or the user may have chosen otherwise. */
static void take_merge(HopDocument *self, const HopMap *merged, gpointer data)
{
    const Merge *merge = data;
    if (self->merging && self->newer.map) {
        if (merge->base != self->editor->saved || merge->theirs != self->newer.map) {
            start_merge(self);
            return;
        }
        finish_merge(self, merged);
    }
    self->merging = FALSE;
    hop_editor_notify(self->editor, HOP_CHANGED_FILE);
}

static void start_merge(HopDocument *self)
{
    Merge merge = {hop_ref(self->editor->saved), hop_ref(self->newer.map)};
    self->merging = TRUE;
    hop_document_rework(self, (HopRework){_("Merging the changes on disk"), work_out_merge,
                                          take_merge, g_memdup2(&merge, sizeof merge), free_merge});
}

void hop_document_settle_newer(HopDocument *self, HopNewerChoice choice)
{
    if (!self->newer.tag)
        return;
    if (self->newer.map && choice == HOP_NEWER_MERGE) {
        if (!self->merging)
            start_merge(self);
    } else {
        g_autoptr(HopMap) theirs = self->newer.map ? dup_newer(self) : NULL;
        accept_version(self, &self->newer);
        self->merging = FALSE;
        self->overrules = choice == HOP_NEWER_KEEP;
        if (theirs && choice == HOP_NEWER_RELOAD)
            hop_editor_reload(self->editor, theirs);
    }
    hop_editor_notify(self->editor, HOP_CHANGED_FILE);
}

gboolean hop_document_meet(HopDocument *self, HopOnDisk *disk)
{
    HopEditor *editor = self->editor;
    gboolean was_outdated = hop_document_is_outdated(self);
    gboolean is_newer = hop_on_disk_is_newer(disk, editor->saved);
    gboolean is_ours = disk->map && hop_equal(disk->map, editor->map);
    gboolean reloads = is_newer && disk->map && !hop_editor_is_modified(editor);
    hop_on_disk_clear(&self->newer);
    if (is_newer) {
        self->newer = *disk;
        *disk = (HopOnDisk){0};
    } else {
        accept_version(self, disk);
    }
    if (is_newer && (reloads || is_ours))
        hop_document_settle_newer(self, HOP_NEWER_MERGE);
    else if (is_newer || was_outdated)
        hop_editor_notify(editor, HOP_CHANGED_FILE);
    return reloads;
}

gboolean hop_document_is_outdated(HopDocument *self)
{
    return self->newer.tag && !self->merging;
}

const char *hop_document_get_disk_problem(HopDocument *self)
{
    return self->newer.problem;
}

static void check_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    HopTransfer *transfer = data;
    g_autofree char *folder = hop_path_dup_folder(transfer->path);
    transfer->disk =
        hop_look_on_disk(transfer->path, transfer->part, transfer->tag, transfer->before);
    transfer->project = hop_look_at_project(folder);
    hop_transfer_end(task, NULL);
}

gboolean hop_document_check_async(HopDocument *self, GAsyncReadyCallback callback, gpointer data)
{
    if (self->saving || self->checking)
        return FALSE;
    self->checking = TRUE;
    HopTransfer transfer = {g_strdup(self->path), self->part,
                            .before = hop_ref(self->editor->saved), .saves = self->saves,
                            .tag = g_strdup(self->newer.tag ? self->newer.tag : self->tag)};
    g_autofree char *activity = g_strdup_printf(_("Reading the changes to “%s”"), self->name);
    hop_transfer_run(hop_transfer_new(self, transfer, callback, data), check_in_thread, activity);
    return TRUE;
}

gboolean hop_document_check_finish(HopDocument *self, GAsyncResult *result)
{
    HopTransfer *transfer = hop_transfer_of(result);
    self->checking = FALSE;
    if (transfer->saves != self->saves) /* the save has had a later look */
        return FALSE;
    if (transfer->project)
        hop_editor_follow_project(self->editor, transfer->project);
    return !g_str_equal(transfer->disk.tag, transfer->tag) &&
           hop_document_meet(self, &transfer->disk);
}

/* Another game's file is not written anew for the sake of a role or a play setting. */
static gboolean changes_only_project(const HopTransfer *transfer)
{
    return transfer->in_place && *transfer->disk.tag && !transfer->overrules &&
           !hop_equal(transfer->map->project, transfer->before->project) &&
           hop_equal(transfer->map, transfer->before);
}

static gboolean write_files(HopTransfer *transfer, GError **error)
{
    HopSave save = {transfer->format, transfer->before, transfer->notes};
    g_autofree char *folder = hop_path_dup_folder(transfer->path);
    transfer->written = hop_map_dup_for_folder(transfer->map, folder, &save);
    if (transfer->disk.map)
        hop_map_adopt_origin(&transfer->map, transfer->disk.map->origin);
    if (!(changes_only_project(transfer)
              ? hop_save_project(transfer->map->project, transfer->before->project, folder, error)
              : hop_save_map(transfer->map, transfer->path, &save, error)))
        return FALSE;
    g_free(transfer->tag);
    transfer->tag = hop_file_dup_tag(transfer->path);
    transfer->project = hop_look_at_project(folder);
    return TRUE;
}

static void save_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    static GMutex turn; /* tabs share files, and each save builds on what the last one wrote */
    HopTransfer *transfer = data;
    GError *error = NULL;
    g_mutex_lock(&turn);
    if (transfer->in_place)
        transfer->disk =
            hop_look_on_disk(transfer->path, transfer->part, transfer->tag, transfer->before);
    if (hop_on_disk_is_newer(&transfer->disk, transfer->before))
        g_set_error_literal(&error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG, _("the file has changed"));
    else
        write_files(transfer, &error);
    g_mutex_unlock(&turn);
    hop_transfer_end(task, error);
}

void hop_document_resume_save(HopDocument *self)
{
    if (!self->waiting_save)
        return;
    HopTransfer *transfer = hop_transfer_of(G_ASYNC_RESULT(self->waiting_save));
    transfer->map = hop_ref(self->editor->map);
    transfer->before = hop_ref(self->editor->saved);
    transfer->tag = g_strdup(self->tag);
    transfer->overrules = self->overrules;
    hop_map_adopt_origin(&transfer->map, self->origin);
    g_autofree char *name = g_filename_display_basename(transfer->path);
    g_autofree char *activity = g_strdup_printf(_("Saving “%s”"), name);
    hop_transfer_run(g_steal_pointer(&self->waiting_save), save_in_thread, activity);
}

void hop_document_save_async(HopDocument *self, const char *path, const HopFormat *format,
                             GAsyncReadyCallback callback, gpointer data)
{
    g_return_if_fail(!self->saving);
    self->saving = TRUE;
    self->saves++;
    HopTransfer transfer = {g_strdup(path), self->part, format,
                            .in_place = format == self->format && g_strcmp0(path, self->path) == 0};
    self->waiting_save = hop_transfer_new(self, transfer, callback, data);
    if (!self->reworks.length)
        hop_document_resume_save(self);
    hop_editor_notify(self->editor, HOP_CHANGED_FILE);
}

static void take_saved(HopDocument *self, HopTransfer *transfer)
{
    if (transfer->disk.map)
        accept_version(self, &transfer->disk);
    if (!transfer->format->list_parts)
        self->part = 0;
    hop_on_disk_clear(&self->newer);
    self->is_recovered = self->overrules = FALSE;
    hop_document_set_file(self, transfer->path, transfer->format, transfer->tag);
    hop_editor_follow_move(self->editor, transfer->map, transfer->written);
    if (transfer->project)
        hop_editor_follow_project(self->editor, transfer->project);
}

gboolean hop_document_save_finish(HopDocument *self, GAsyncResult *result, GError **error)
{
    HopTransfer *transfer = hop_transfer_of(result);
    self->saving = FALSE;
    gboolean saved = g_task_propagate_boolean(G_TASK(result), error);
    if (saved)
        take_saved(self, transfer);
    else if (hop_on_disk_is_newer(&transfer->disk, transfer->before))
        hop_document_meet(self, &transfer->disk);
    hop_editor_notify(self->editor, HOP_CHANGED_FILE);
    return saved;
}
