#include "formats/draft.h"

#include "formats/node-log.h"
#include "model/error.h"
#include "model/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define LOG_NAME "draft"
#define FRESH_NAME "draft.new" /* until its first write is whole */
#define SLACK (16 << 20)       /* how far a log may outgrow twice its first write */

struct HopDraft {
    char *folder;
    int lock; /* the folder, open; or -1 */
    FILE *log;
    GHashTable *written;
    gsize size, limit;
};

void hop_work_clear(HopWork *work)
{
    g_clear_pointer(&work->map, hop_unref);
    g_clear_pointer(&work->base, hop_unref);
    g_clear_pointer(&work->note, g_variant_unref);
}

HopDraft *hop_draft_new(const char *folder)
{
    HopDraft *draft = g_new(HopDraft, 1);
    *draft = (HopDraft){g_strdup(folder), -1, .written = g_hash_table_new(NULL, NULL)};
    return draft;
}

static void close_log(HopDraft *draft)
{
    g_clear_pointer(&draft->log, fclose);
    g_hash_table_remove_all(draft->written);
    draft->size = 0;
}

static void unlock(HopDraft *draft)
{
    if (draft->lock >= 0)
        close(draft->lock);
    draft->lock = -1;
}

void hop_draft_free(HopDraft *draft)
{
    close_log(draft);
    unlock(draft);
    g_hash_table_unref(draft->written);
    g_free(draft->folder);
    g_free(draft);
}

static gboolean lock(HopDraft *draft)
{
    unlock(draft);
    draft->lock = open(draft->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return draft->lock >= 0 && flock(draft->lock, LOCK_EX | LOCK_NB) == 0;
}

HopDraft *hop_draft_claim(const char *folder)
{
    g_autoptr(HopDraft) draft = hop_draft_new(folder);
    if (!lock(draft))
        return NULL;
    if (faccessat(draft->lock, LOG_NAME, F_OK, 0) == 0 || errno != ENOENT)
        return g_steal_pointer(&draft);
    hop_draft_discard(draft);
    return NULL;
}

const char *hop_draft_get_folder(const HopDraft *draft)
{
    return draft->folder;
}

gboolean hop_draft_read(const HopDraft *draft, HopWork *work, GError **error)
{
    g_autofree char *path = g_build_filename(draft->folder, LOG_NAME, NULL);
    g_autoptr(GBytes) bytes = hop_file_read(path, error);
    return bytes && (hop_node_log_read(bytes, work, error) || hop_fail_at(error, path, 0, 0));
}

static gboolean append(HopDraft *draft, const HopWork *work)
{
    draft->size += hop_node_log_append(draft->log, draft->written, work);
    return fflush(draft->log) == 0 && !ferror(draft->log) && fdatasync(fileno(draft->log)) == 0;
}

/* Also false once the folder has been removed from under it. */
static gboolean holds_folder(const HopDraft *draft)
{
    struct stat status;
    return fstat(draft->lock, &status) == 0 && status.st_nlink;
}

static gboolean start_log(HopDraft *draft, const HopWork *work)
{
    close_log(draft);
    if (!holds_folder(draft) && (g_mkdir_with_parents(draft->folder, 0700) != 0 || !lock(draft)))
        return FALSE;
    g_autofree char *path = g_build_filename(draft->folder, FRESH_NAME, NULL);
    draft->log = fopen(path, "wbe");
    if (!draft->log || !append(draft, work) ||
        renameat(draft->lock, FRESH_NAME, draft->lock, LOG_NAME) != 0)
        return FALSE;
    fsync(draft->lock);
    draft->limit = 2 * draft->size + SLACK;
    return TRUE;
}

gboolean hop_draft_write(HopDraft *draft, const HopWork *work, GError **error)
{
    gboolean goes_on = draft->log && draft->size < draft->limit && holds_folder(draft);
    if (goes_on ? append(draft, work) : start_log(draft, work))
        return TRUE;
    hop_fail(error, HOP_ERROR_FILE, "%s", g_strerror(errno));
    close_log(draft);
    unlinkat(draft->lock, FRESH_NAME, 0);
    g_autofree char *above = g_path_get_dirname(draft->folder); /* its own name says nothing */
    return hop_fail_at(error, above, 0, 0);
}

void hop_draft_discard(HopDraft *draft)
{
    close_log(draft);
    if (draft->lock < 0)
        return;
    unlinkat(draft->lock, LOG_NAME, 0);
    unlinkat(draft->lock, FRESH_NAME, 0);
    g_rmdir(draft->folder);
    unlock(draft);
}
