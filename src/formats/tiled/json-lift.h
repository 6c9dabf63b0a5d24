/* JSON through jansson, with two things that it lacks. The cells of layers are lifted out first,
 * as a node for each would take seconds and gigabytes; and each object knows its line. */
#pragma once

#include "formats/tiled/element.h"

#include <jansson.h>

typedef struct {
    int line;
    HopSpan data; /* what was inside its "data", which jansson then has as empty */
} HopJsonPlace;

typedef struct {
    json_t *root;
    GArray *places;
    GHashTable *indexes; /* into `places`, by object */
} HopLiftedJson;

gboolean hop_lifted_json_load(HopLiftedJson *json, const char *text, gsize length, const char *path,
                              GError **error);
const HopJsonPlace *hop_lifted_json_find(const HopLiftedJson *json, const json_t *object);
void hop_lifted_json_clear(HopLiftedJson *json);
