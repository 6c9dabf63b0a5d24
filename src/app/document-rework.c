/* Changes to a level that may take long. Each is worked out on another thread from a snapshot, and
 * is taken only if the level is still that snapshot; else it is worked out again. */
#include "app/document-private.h"

static void rework_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    HopTransfer *transfer = data;
    transfer->map = transfer->rework->work(transfer->before, transfer->rework->data);
    hop_transfer_end(task, NULL);
}

static void on_reworked(GObject *source, GAsyncResult *result, gpointer data);

static void start_first(HopDocument *self)
{
    const HopRework *rework = g_queue_peek_head(&self->reworks);
    HopTransfer transfer = {.before = hop_ref(self->editor->map), .rework = rework};
    hop_transfer_run(hop_transfer_new(self, transfer, on_reworked, NULL), rework_in_thread,
                     rework->activity);
}

static void on_reworked(GObject *source, GAsyncResult *result, gpointer data)
{
    HopDocument *self = HOP_DOCUMENT(source);
    const HopTransfer *transfer = hop_transfer_of(result);
    if (self->editor->map == transfer->before) /* a drag that has paused; one that moves goes on */
        hop_editor_settle(self->editor);
    if (self->editor->map == transfer->before) {
        transfer->rework->take(self, transfer->map, transfer->rework->data);
        transfer->rework->free(transfer->rework->data);
        g_free(g_queue_pop_head(&self->reworks));
    }
    if (self->reworks.length)
        start_first(self);
    else
        hop_document_resume_save(self);
}

void hop_document_rework(HopDocument *self, HopRework rework)
{
    g_queue_push_tail(&self->reworks, g_memdup2(&rework, sizeof rework));
    if (self->reworks.length == 1)
        start_first(self);
}
