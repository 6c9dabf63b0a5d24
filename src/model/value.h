/* Numbers, truth values and colours as text, the same in every locale and every format. */
#pragma once

#include "model/record.h"

/* The whole text has to be the value, spaces around it aside. */
gboolean hop_parse_real(const char *text, double *value, GError **error);
gboolean hop_parse_bool(const char *text, gboolean *value, GError **error);  /* 1, true, 0, false */
gboolean hop_parse_color(const char *text, HopColor *value, GError **error); /* "" is none */

void hop_append_int(GString *text, gint64 value);
void hop_append_real(GString *text, double value);    /* as few digits as read back the same */
void hop_append_color(GString *text, HopColor color); /* #rrggbb, or #aarrggbb if not opaque */
