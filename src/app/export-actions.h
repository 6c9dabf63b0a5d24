/* Export, Export As and Export All, and exporting on the way to something else. */
#pragma once

#include "app/export-run.h"

void hop_export_actions_install(HopWindow *window);

/* Repeats the export that the user last chose for a level, and calls `done`: at once and with TRUE
 * if there is none. The first does it only if they asked for it at every save. */
void hop_window_export_after_save(HopWindow *window, HopDocument *document, HopExported done,
                                  gpointer data);
void hop_window_export_again(HopWindow *window, HopDocument *document, HopExported done,
                             gpointer data);
