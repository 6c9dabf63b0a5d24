/* Inputs files: the keys of a run as text, a line for each stretch of ticks ("12 right jump").
 * In memory they are a GByteArray with one HopButtons for each tick. */
#pragma once

#include "engine/input.h"

#include <glib.h>

/* A day of play. */
#define HOP_MAX_INPUT_TICKS (24 * 60 * 60 * HOP_TICKS_PER_SECOND)

/* `path` is for messages. */
GByteArray *hop_inputs_parse(const char *text, const char *path, GError **error);
GByteArray *hop_inputs_load(const char *path, GError **error);
char *hop_inputs_to_text(const GByteArray *inputs);
gboolean hop_inputs_save(const GByteArray *inputs, const char *path, GError **error);
