/* Records and their differences in a designer's words, for `tilehop diff` and the list of
 * conflicts. All of it is plain text, never markup. */
#pragma once

#include "model/map.h"

typedef struct {
    char *what;           /* such as “opacity” or “property speed” */
    char *before, *after; /* NULL for what is absent; both NULL if it is too much to quote */
} HopDetail;

GArray *hop_details_new(void); /* of HopDetail */
void hop_details_add(GArray *details, const char *what, const char *before, const char *after);

/* What differs between two records of one kind, leaving out cells, layers, a layer's objects and a
 * map's tilesets. `map` names the tiles of objects. */
GArray *hop_describe_differences(const HopMap *map, gconstpointer before, gconstpointer after);

/* Such as: Layer “Ground”. For a map, a tileset, a layer or an object. */
char *hop_describe(gconstpointer record);
