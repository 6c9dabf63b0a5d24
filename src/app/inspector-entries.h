/* What the inspector lists. Editing and play know nothing of each other, so it is here that the
 * settings which a role takes join a subject's entries. */
#pragma once

#include "edit/entry.h"
#include "play/role-settings.h"

/* Of HopEntry: fields, then what the role takes, then the other properties. `settings` gets the
 * HopSetting of each, or NULL. */
GPtrArray *hop_inspector_list_entries(const HopMap *map, HopSubject subject, GPtrArray *records,
                                      GPtrArray *settings);

/* A HopValueCheck, whose data is such a setting. */
gboolean hop_inspector_check_setting(const HopEditor *editor, const char *text, gconstpointer data,
                                     GError **error);
