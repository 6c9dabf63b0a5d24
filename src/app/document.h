/* An open level: its editor, and the file that it belongs to. Files are read and written on another
 * thread, from a snapshot, so the window never waits and painting can go on during a save. */
#pragma once

#include "edit/editor.h"
#include "formats/draft.h"
#include "formats/format.h"

#include <gio/gio.h>

/* Beside the editor's own changes. */
#define HOP_CHANGED_FILE (1 << 16) /* its name, whether it is being saved, or is outdated */
#define HOP_CHANGED_VIEW (1 << 17) /* the camera, or whether it is being played */
#define HOP_CHANGED_ART (1 << 18)  /* an image on disk */
#define HOP_CHANGED_PLAY (1 << 23) /* whether and how its game runs; see player.h */
#define HOP_CHANGED_ALL (0xffffff & ~HOP_CHANGED_NOTICE)

/* Emits "changed" (guint what). */
#define HOP_TYPE_DOCUMENT hop_document_get_type()
G_DECLARE_FINAL_TYPE(HopDocument, hop_document, HOP, DOCUMENT, GObject)

/* A level that has no file yet. It is named after `like`, and Save As starts there; or NULL. */
HopDocument *hop_document_new_copy(const HopMap *map, const char *like);

/* `part` is as in HopLoad. A file that Tilehop cannot write, such as LDtk's, opens as a copy. */
void hop_document_load_async(const char *path, int part, GAsyncReadyCallback callback,
                             gpointer data);
/* Reads them side by side, and calls back for each in the order given. */
void hop_document_load_all_async(GStrv paths, GAsyncReadyCallback callback, gpointer data);
HopDocument *hop_document_load_finish(GAsyncResult *result, GError **error);

/* On success the file is the document's from then on. One save at a time. It fails with
 * G_IO_ERROR_WRONG_ETAG rather than replace a version of its own file that it has not seen, and
 * with G_IO_ERROR_CANCELLED if it waited for a merge that left conflicts for the user to see. */
void hop_document_save_async(HopDocument *self, const char *path, const HopFormat *format,
                             GAsyncReadyCallback callback, gpointer data);
gboolean hop_document_save_finish(HopDocument *self, GAsyncResult *result, GError **error);

/* Looks for changes to the file and its project, and takes in those that need no question; finish
 * says whether the level was reloaded. Returns FALSE, and does nothing, while the document is busy.
 */
gboolean hop_document_check_async(HopDocument *self, GAsyncReadyCallback callback, gpointer data);
gboolean hop_document_check_finish(HopDocument *self, GAsyncResult *result);

/* Whether the file has changed under unsaved work, or into something that cannot be read; and in
 * the second case, why. Then only keeping is open. */
gboolean hop_document_is_outdated(HopDocument *self);
const char *hop_document_get_disk_problem(HopDocument *self);

/* A merge takes its time, and until it is done the document is not outdated. */
typedef enum { HOP_NEWER_KEEP, HOP_NEWER_RELOAD, HOP_NEWER_MERGE } HopNewerChoice;
void hop_document_settle_newer(HopDocument *self, HopNewerChoice choice);

/* A change that may take long. Editing goes on meanwhile, and a save waits for it. */
typedef struct {
    const char *activity; /* for the progress bar */
    /* On another thread, and again whenever the level has changed by the time it is done. */
    HopMap *(*work)(const HopMap *map, gpointer data);
    void (*take)(HopDocument *self, const HopMap *result, gpointer data);
    gpointer data;
    GDestroyNotify free;
} HopRework;

void hop_document_rework(HopDocument *self, HopRework rework); /* after those before it */

/* What a draft needs, and the way back from one, which must outlive the call. The recovered work is
 * one step, so undo shows what was saved. */
HopWork hop_document_dup_work(HopDocument *self);
void hop_document_recover_async(const HopDraft *draft, GAsyncReadyCallback callback, gpointer data);
HopDocument *hop_document_recover_finish(GAsyncResult *result, GError **error);
gboolean hop_document_is_recovered(HopDocument *self); /* until it is accepted or saved */
void hop_document_accept_recovery(HopDocument *self);

/* Of a load or a save: its file, and what it has to tell the user, as strings. */
const char *hop_transfer_get_path(GAsyncResult *result);
GPtrArray *hop_transfer_get_notes(GAsyncResult *result);
/* The levels in the file, after a load that could not tell which was meant; else NULL. */
GStrv hop_transfer_get_parts(GAsyncResult *result);

HopEditor *hop_document_get_editor(HopDocument *self);
const char *hop_document_get_path(HopDocument *self);        /* NULL until it has a file */
const HopFormat *hop_document_get_format(HopDocument *self); /* likewise */
int hop_document_get_part(HopDocument *self);
const char *hop_document_get_name(HopDocument *self);   /* for titles */
const char *hop_document_get_folder(HopDocument *self); /* where choosers start; or NULL */
gboolean hop_document_is_saving(HopDocument *self);
