/* Brings back what the last run left: its drafts, as tabs that say so, and its other tabs. */
#pragma once

#include "app/window.h"

/* Without `all_tabs`, only the drafts return, behind whatever the user has asked for. With it, a
 * window that would stay empty gets a new level. */
void hop_session_resume(HopWindow *window, gboolean all_tabs);
