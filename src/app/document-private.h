/* What the files that make up a document share. */
#pragma once

#include "app/document.h"
#include "formats/on-disk.h"
#include "model/progress.h"

struct _HopDocument {
    GObject parent;
    HopEditor *editor;
    char *path, *name, *folder;
    const HopFormat *format;
    int part;
    gboolean saving, checking, merging, is_recovered;
    gboolean overrules;  /* the user chose this level over what its file has now */
    guint saves;         /* how many have begun */
    char *tag;           /* of the version of the file that a save may replace */
    HopNode *origin;     /* of that version, once it is not the one that was opened */
    HopOnDisk newer;     /* a version that the user has yet to decide on; no tag if there is none */
    GQueue reworks;      /* of HopRework; the first is under way */
    GTask *waiting_save; /* for those */
};

/* Work on another thread. */
typedef struct {
    char *path;
    int part;
    const HopFormat *format;
    HopMap *map, *before;
    GPtrArray *notes;
    GStrv parts;
    char *tag;         /* the one that the document knows; after a load or a save, the file's */
    gboolean in_place; /* a save to the file that it came from */
    gboolean overrules;
    guint saves;
    HopMap *written;
    HopOnDisk disk;
    HopProject *project;
    const HopDraft *draft;   /* borrowed */
    const HopRework *rework; /* likewise */
    GTaskThreadFunc work;
    HopProgress progress;
} HopTransfer;

/* Takes what `transfer` points to. */
GTask *hop_transfer_new(HopDocument *self, HopTransfer transfer, GAsyncReadyCallback callback,
                        gpointer data);
/* Takes the task. `activity` is what its progress bar says. */
void hop_transfer_run(GTask *task, GTaskThreadFunc work, const char *activity);
void hop_transfer_end(GTask *task, GError *error);
HopTransfer *hop_transfer_of(GAsyncResult *result);

void hop_document_set_file(HopDocument *self, const char *path, const HopFormat *format,
                           const char *tag);

void hop_document_resume_save(HopDocument *self); /* if one is waiting */

/* Takes in what a look at the file found, and clears it. TRUE if the level was reloaded. */
gboolean hop_document_meet(HopDocument *self, HopOnDisk *disk);
