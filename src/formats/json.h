/* jansson's parser on an arena, which spares it most of its time in malloc() and all in free(). */
#pragma once

#include "formats/arena.h"

#include <jansson.h>

/* As json_loadb(). The tree lasts as long as the arena, and is never changed or released. */
json_t *hop_json_load(HopArena *arena, const char *text, gsize length, size_t flags,
                      json_error_t *failure);
