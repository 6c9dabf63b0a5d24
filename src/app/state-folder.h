/* Where drafts and the list of tabs are kept, and the one thread that writes there, in order. */
#pragma once

#include <gio/gio.h>

char *hop_state_dup_path(const char *name);

/* Runs `work` with the task's data, after all that was queued before. Takes the task. */
typedef gboolean (*HopStateWork)(gpointer data, GError **error);
void hop_state_queue(GTask *task, HopStateWork work);

void hop_state_finish(void); /* waits for the queue, before the program ends */
