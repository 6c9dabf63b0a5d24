/* JSON through jansson, with three things that it lacks. The cells of layers are lifted out first,
 * as a node for each would take seconds and gigabytes. So are their objects, to be parsed a batch
 * at a time in memory that the processor still has at hand. And each object knows its line. */
#pragma once

#include "formats/json.h"
#include "formats/tiled/element.h"

typedef struct {
    int line;
    HopSpan data;                 /* what was inside its "data", which jansson then has as empty */
    guint first_batch, n_batches; /* the same for its "objects" */
} HopJsonPlace;

typedef struct {
    const char *path;
    HopArena arena;
    json_t *root;
    int damaged_line; /* if there is no root */
    GArray *places;
    GHashTable *indexes; /* into `places`, by object, and by emptied array of objects */
    GPtrArray *batches;
} HopLiftedJson;

gboolean hop_lifted_json_load(HopLiftedJson *json, const char *text, gsize length, const char *path,
                              GError **error);
/* Its root is an array of some of the objects. Each batch can be loaded once. */
gboolean hop_lifted_json_load_batch(HopLiftedJson *batch, const HopLiftedJson *json, guint number,
                                    GError **error);
const HopJsonPlace *hop_lifted_json_find(const HopLiftedJson *json, const json_t *object);

/* A copy of a value, with the objects that were lifted out of it or from anywhere below. */
json_t *hop_lifted_json_dup_whole(const HopLiftedJson *json, json_t *value, GError **error);

void hop_lifted_json_clear(HopLiftedJson *json);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopLiftedJson, hop_lifted_json_clear)
