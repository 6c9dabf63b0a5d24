/* Unsaved work, kept in a folder of its own so that it outlasts a crash.
 *
 * A draft is the tree of nodes itself, so it holds whatever a map can, even what its own format
 * cannot. Only origins are left out. Nodes that did not change are never written twice: each write
 * appends the new ones and then names the roots, so a stroke costs a few kilobytes at any map size,
 * and a write that is cut short leaves the one before it in force.
 *
 * The folder is locked while a program uses it, and the system unlocks it when that program dies.
 * One thread at a time may use a HopDraft. */
#pragma once

#include "model/map.h"

typedef struct {
    HopMap *map;
    HopMap *base;   /* what the work started from */
    GVariant *note; /* whatever else the writer needs back */
} HopWork;

void hop_work_clear(HopWork *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopWork, hop_work_clear)

typedef struct HopDraft HopDraft;

HopDraft *hop_draft_new(const char *folder); /* which the first write makes */
void hop_draft_free(HopDraft *draft);        /* leaves it on disk */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopDraft, hop_draft_free)

/* Takes over a draft that was left behind. NULL if it is in use, or holds nothing. */
HopDraft *hop_draft_claim(const char *folder);

const char *hop_draft_get_folder(const HopDraft *draft);
gboolean hop_draft_read(const HopDraft *draft, HopWork *work, GError **error);
gboolean hop_draft_write(HopDraft *draft, const HopWork *work, GError **error); /* durably */
void hop_draft_discard(HopDraft *draft); /* it can be written again afterwards */
