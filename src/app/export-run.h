/* Exports on another thread, from snapshots, one at a time and in order. One that takes a while
 * shows its progress and can be cancelled. */
#pragma once

#include "app/export-target.h"
#include "app/window.h"

typedef void (*HopExported)(gboolean exported, gpointer data);

/* A target that works is remembered. `done` may be NULL. */
void hop_window_run_export(HopWindow *window, HopDocument *document, const HopExportTarget *target,
                           HopExported done, gpointer data);
