#include "formats/tiled/json-lift.h"

#include "formats/tiled/syntax.h"
#include "model/error.h"

typedef struct {
    int place;         /* -1 for an array */
    gboolean is_layer; /* reached from the root through "layers" and "chunks" alone */
    gboolean holds_objects;
} Level;

typedef struct {
    const char *end, *copied; /* the text before `copied` is in `rest` */
    GString *rest;
    GArray *places;
    int line, depth, objects;
    GError **error;
    HopSpan string; /* the latest, with its quotes */
    gboolean is_after_key;
    Level levels[HOP_MAX_ELEMENT_DEPTH + 1];
} Scan;

static gboolean follows_key(const Scan *scan, const char *quoted)
{
    return scan->is_after_key && scan->string.length == strlen(quoted) &&
           memcmp(scan->string.start, quoted, scan->string.length) == 0;
}

/* `at` is a value's opening quote or bracket. Gives its closing one, if that was a layer's cells.
 */
static const char *lift(Scan *scan, const char *at)
{
    const Level *level = &scan->levels[scan->depth];
    if (!level->is_layer || level->place < 1 || !follows_key(scan, "\"data\""))
        return NULL;
    const char *start = at + 1, *stop = memchr(start, *at == '[' ? ']' : '"', scan->end - start);
    if (!stop)
        return NULL;
    for (at = start; (at = memchr(at, '\\', stop - at)); at++)
        if (at[1] != '/') /* the one escape that a base64 decoder steps over */
            return NULL;
    g_array_index(scan->places, HopJsonPlace, level->place).data = (HopSpan){start, stop - start};
    g_string_append_len(scan->rest, scan->copied, start - scan->copied);
    for (at = start; (at = memchr(at, '\n', stop - at)); at++, scan->line++)
        g_string_append_c(scan->rest, '\n');
    return scan->copied = stop;
}

static const char *skip_string(Scan *scan, const char *start)
{
    const char *at = start + 1;
    while (at < scan->end && *at != '"')
        at += *at == '\\' ? 2 : 1;
    scan->string = (HopSpan){start, at + 1 - start};
    return at;
}

static gboolean descend(Scan *scan, gboolean is_object)
{
    scan->objects += scan->levels[scan->depth].holds_objects;
    if (!hop_check_tree(scan->depth + 1, scan->objects, scan->error))
        return FALSE;
    gboolean is_layer =
        scan->levels[scan->depth].is_layer &&
        (!scan->is_after_key || follows_key(scan, "\"layers\"") || follows_key(scan, "\"chunks\""));
    scan->levels[++scan->depth] = (Level){is_object ? (int)scan->places->len : -1, is_layer,
                                          !is_object && follows_key(scan, "\"objects\"")};
    HopJsonPlace place = {scan->line};
    if (is_object)
        g_array_append_val(scan->places, place);
    return TRUE;
}

/* This only follows strings and brackets. Whether the text is JSON is for jansson to say. */
static gboolean scan_text(Scan *scan)
{
    for (const char *at = scan->copied, *lifted; at < scan->end; at++) {
        char mark = *at;
        scan->line += mark == '\n';
        if ((guchar)mark <= ' ')
            continue;
        if ((mark == '"' || mark == '[') && (lifted = lift(scan, at)))
            at = lifted;
        else if (mark == '"')
            at = skip_string(scan, at);
        else if ((mark == '{' || mark == '[') && !descend(scan, mark == '{'))
            return FALSE;
        else if ((mark == '}' || mark == ']') && scan->depth)
            scan->depth--;
        scan->is_after_key = mark == ':';
    }
    g_string_append_len(scan->rest, scan->copied, scan->end - scan->copied);
    return TRUE;
}

/* jansson keeps the file's order, so objects come here as the scan met them. */
static void index_objects(json_t *value, GHashTable *indexes)
{
    if (json_is_object(value))
        g_hash_table_insert(indexes, value, GUINT_TO_POINTER(g_hash_table_size(indexes)));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        index_objects(json_object_iter_value(at), indexes);
    for (gsize i = 0; i < json_array_size(value); i++)
        index_objects(json_array_get(value, i), indexes);
}

gboolean hop_lifted_json_load(HopLiftedJson *json, const char *text, gsize length, const char *path,
                              GError **error)
{
    json->places = g_array_new(FALSE, FALSE, sizeof(HopJsonPlace));
    json->indexes = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) rest = g_string_new(NULL);
    Scan scan = {text + length,         text, rest, json->places, 1, .error = error,
                 .levels = {{-1, TRUE}}};
    if (!scan_text(&scan))
        return hop_fail_at(error, path, scan.line, 0);
    json_error_t failure;
    json->root = json_loadb(rest->str, rest->len, JSON_REJECT_DUPLICATES, &failure);
    if (!json->root) {
        g_autofree char *cause = g_utf8_make_valid(failure.text, -1);
        hop_fail(error, HOP_ERROR_INVALID, _("the JSON is damaged: %s"), cause);
        return hop_fail_at(error, path, MAX(failure.line, 0), 0);
    }
    index_objects(json->root, json->indexes);
    return TRUE;
}

const HopJsonPlace *hop_lifted_json_find(const HopLiftedJson *json, const json_t *object)
{
    return &g_array_index(json->places, HopJsonPlace,
                          GPOINTER_TO_UINT(g_hash_table_lookup(json->indexes, object)));
}

void hop_lifted_json_clear(HopLiftedJson *json)
{
    g_clear_pointer(&json->root, json_decref);
    g_clear_pointer(&json->places, g_array_unref);
    g_clear_pointer(&json->indexes, g_hash_table_unref);
}
