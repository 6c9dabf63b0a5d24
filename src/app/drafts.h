/* Keeps a draft of each level that has unsaved changes, and of no other. The clock starts at the
 * first change and is not put back by later ones, so a busy user gets drafts too. */
#pragma once

#include "app/window.h"

void hop_drafts_install(HopWindow *window);

/* Of HopDraft: those that no running program holds. */
GPtrArray *hop_drafts_claim(void);

/* A level goes on with the draft that it was recovered from, and takes it. */
void hop_canvas_adopt_draft(HopCanvas *canvas, HopDraft *draft);
const HopDraft *hop_canvas_get_draft(HopCanvas *canvas);
