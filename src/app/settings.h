/* The user's preferences and what the window remembers. They are a key file in the user's
 * configuration folder, so they need no service and no installed schema. */
#pragma once

#include <gio/gio.h>

GSettings *hop_get_settings(void);

/* Puts a file first among the recent ones, with the id of the layer last used in it. */
void hop_recent_add(const char *path, int layer);
int hop_recent_get_layer(const char *path); /* 0 if it is not known */
GStrv hop_recent_list(void);
