#include "formats/tiled/json-lift.h"

#include "formats/tiled/syntax.h"
#include "model/error.h"

#define BATCH_SIZE 32

/* Text for jansson, without the indentation that it would spend much of its time on. */
typedef struct {
    GString *text;
    GArray *places;
    int line; /* of the file, where it starts */
} Piece;

typedef struct {
    int place;         /* -1 for an array */
    gboolean is_layer; /* reached from the root through "layers" and "chunks" alone */
    gboolean holds_objects;
} Level;

typedef struct {
    const char *end, *copied; /* the text before `copied` has been dealt with */
    Piece *rest, *piece;      /* what is not lifted; that, or the batch that is being filled */
    GPtrArray *batches;
    int line, depth, objects;
    int batch_depth, batch_line; /* of the array that is being lifted; 0 outside one */
    GError **error;
    HopSpan string; /* the latest, with its quotes */
    gboolean is_after_key;
    Level levels[HOP_MAX_ELEMENT_DEPTH + 1];
} Scan;

static Piece *piece_new(const char *start, int line)
{
    Piece *piece = g_new(Piece, 1);
    *piece = (Piece){g_string_new(start), g_array_new(FALSE, FALSE, sizeof(HopJsonPlace)), line};
    return piece;
}

static void piece_free(Piece *piece)
{
    if (!piece)
        return;
    g_string_free(piece->text, TRUE);
    g_array_unref(piece->places);
    g_free(piece);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Piece, piece_free)

static void copy_until(Scan *scan, const char *stop)
{
    g_string_append_len(scan->piece->text, scan->copied, stop - scan->copied);
    scan->copied = stop;
}

/* Stands for lines that were lifted out, so that jansson's numbers stay right. */
static void add_lines(Scan *scan, int count)
{
    GString *text = scan->rest->text;
    gsize start = text->len;
    memset(g_string_set_size(text, start + count)->str + start, '\n', count);
}

static gboolean follows_key(const Scan *scan, const char *quoted)
{
    return scan->is_after_key && scan->string.length == strlen(quoted) &&
           memcmp(scan->string.start, quoted, scan->string.length) == 0;
}

static HopJsonPlace *get_place(const Scan *scan, int depth)
{
    return &g_array_index(scan->rest->places, HopJsonPlace, scan->levels[depth].place);
}

static gboolean is_in_layer(const Scan *scan)
{
    return scan->levels[scan->depth].is_layer && scan->levels[scan->depth].place > 0;
}

/* `at` is a value's opening quote or bracket. Gives its closing one, if that was a layer's cells.
 */
static const char *lift_cells(Scan *scan, const char *at)
{
    if (!is_in_layer(scan) || !follows_key(scan, "\"data\""))
        return NULL;
    const char *start = at + 1, *stop = memchr(start, *at == '[' ? ']' : '"', scan->end - start);
    if (!stop)
        return NULL;
    for (at = start; (at = memchr(at, '\\', stop - at)); at++)
        if (at[1] != '/') /* the one escape that a base64 decoder steps over */
            return NULL;
    get_place(scan, scan->depth)->data = (HopSpan){start, stop - start};
    copy_until(scan, start);
    int first_line = scan->line;
    for (at = start; (at = memchr(at, '\n', stop - at)); at++)
        scan->line++;
    add_lines(scan, scan->line - first_line);
    return scan->copied = stop;
}

static void start_batch(Scan *scan)
{
    HopJsonPlace *layer = get_place(scan, scan->batch_depth - 1);
    if (!layer->n_batches++)
        layer->first_batch = scan->batches->len;
    g_ptr_array_add(scan->batches, scan->piece = piece_new("[", scan->line));
}

/* Only between two objects, where the halves are JSON just if the whole is. */
static void cut_batch(Scan *scan, const char *comma)
{
    if (scan->piece->places->len < BATCH_SIZE || comma[1 + strspn(comma + 1, " \t\r\n")] != '{')
        return;
    copy_until(scan, comma);
    g_string_append_c(scan->piece->text, ']');
    scan->copied++;
    start_batch(scan);
}

static const char *skip_string(Scan *scan, const char *start)
{
    const char *at = start + 1;
    while (at < scan->end && *at != '"')
        at += *at == '\\' ? 2 : 1;
    scan->string = (HopSpan){start, at + 1 - start};
    return at;
}

static const char *skip_indentation(Scan *scan, const char *newline)
{
    scan->line++;
    copy_until(scan, newline + 1);
    scan->copied += strspn(scan->copied, " \t");
    return scan->copied - 1;
}

static gboolean descend(Scan *scan, const char *bracket)
{
    const Level *outer = &scan->levels[scan->depth];
    scan->objects += outer->holds_objects;
    if (!hop_check_tree(scan->depth + 1, scan->objects, scan->error))
        return FALSE;
    gboolean is_object = *bracket == '{';
    Level level = {is_object ? (int)scan->piece->places->len : -1,
                   .holds_objects = !is_object && follows_key(scan, "\"objects\"")};
    if (level.holds_objects && is_in_layer(scan)) {
        copy_until(scan, bracket + 1);
        scan->batch_depth = scan->depth + 1;
        scan->batch_line = scan->line;
        start_batch(scan);
    }
    level.is_layer = outer->is_layer && (!scan->is_after_key || follows_key(scan, "\"layers\"") ||
                                         follows_key(scan, "\"chunks\""));
    scan->levels[++scan->depth] = level;
    HopJsonPlace place = {scan->line};
    if (is_object)
        g_array_append_val(scan->piece->places, place);
    return TRUE;
}

static void ascend(Scan *scan, const char *bracket)
{
    if (scan->depth-- != scan->batch_depth)
        return;
    copy_until(scan, bracket);
    g_string_append_c(scan->piece->text, *bracket);
    add_lines(scan, scan->line - scan->batch_line);
    scan->piece = scan->rest;
    scan->batch_depth = 0;
}

/* This only follows strings and brackets. Whether the text is JSON is for jansson to say. */
static gboolean scan_text(Scan *scan)
{
    for (const char *at = scan->copied, *lifted; at < scan->end; at++) {
        char mark = *at;
        if (mark == '\n')
            at = skip_indentation(scan, at);
        if ((guchar)mark <= ' ')
            continue;
        if ((mark == '"' || mark == '[') && (lifted = lift_cells(scan, at)))
            at = lifted;
        else if (mark == '"')
            at = skip_string(scan, at);
        else if ((mark == '{' || mark == '[') && !descend(scan, at))
            return FALSE;
        else if ((mark == '}' || mark == ']') && scan->depth)
            ascend(scan, at);
        else if (mark == ',' && scan->depth && scan->depth == scan->batch_depth)
            cut_batch(scan, at);
        scan->is_after_key = mark == ':';
    }
    copy_until(scan, scan->end);
    if (scan->batch_depth)
        add_lines(scan, scan->line - scan->batch_line);
    return TRUE;
}

static gboolean is_container(const json_t *value)
{
    return json_is_object(value) || json_is_array(value);
}

/* jansson keeps the file's order, so objects come here as the scan met them. */
static void index_objects(HopLiftedJson *json, json_t *value, guint *count)
{
    if (json_is_object(value)) {
        gpointer index = GUINT_TO_POINTER(*count);
        g_hash_table_insert(json->indexes, value, index);
        if (g_array_index(json->places, HopJsonPlace, (*count)++).n_batches)
            g_hash_table_insert(json->indexes, json_object_get(value, "objects"), index);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (is_container(json_object_iter_value(at)))
            index_objects(json, json_object_iter_value(at), count);
    for (gsize i = 0; i < json_array_size(value); i++)
        index_objects(json, json_array_get(value, i), count);
}

static gboolean parse(HopLiftedJson *json, const Piece *piece, GError **error)
{
    json_error_t failure;
    json->root = hop_json_load(&json->arena, piece->text->str, piece->text->len,
                               JSON_REJECT_DUPLICATES, &failure);
    if (!json->root) {
        g_autofree char *cause = g_utf8_make_valid(failure.text, -1);
        hop_fail(error, HOP_ERROR_INVALID, _("the JSON is damaged: %s"), cause);
        json->damaged_line = MAX(failure.line + piece->line - 1, 0);
        return hop_fail_at(error, json->path, json->damaged_line, 0);
    }
    json->places = g_array_ref(piece->places);
    json->indexes = g_hash_table_new(NULL, NULL);
    index_objects(json, json->root, &(guint){0});
    return TRUE;
}

gboolean hop_lifted_json_load_batch(HopLiftedJson *batch, const HopLiftedJson *json, guint number,
                                    GError **error)
{
    g_autoptr(Piece) piece = g_steal_pointer(&json->batches->pdata[number]);
    batch->path = json->path;
    return parse(batch, piece, error);
}

gboolean hop_lifted_json_load(HopLiftedJson *json, const char *text, gsize length, const char *path,
                              GError **error)
{
    json->path = path;
    json->batches = g_ptr_array_new_with_free_func((GDestroyNotify)piece_free);
    g_autoptr(Piece) rest = piece_new("", 1);
    Scan scan = {text + length, text, rest,           rest,
                 json->batches, 1,    .error = error, .levels = {{-1, TRUE}}};
    if (!scan_text(&scan))
        return hop_fail_at(error, path, scan.line, 0);
    if (parse(json, rest, error))
        return TRUE;
    /* A stray quote or bracket among the objects spoils all after it, which is not to blame. */
    for (guint i = 0; i < json->batches->len; i++) {
        const Piece *piece = json->batches->pdata[i];
        g_auto(HopLiftedJson) batch = {path};
        g_autoptr(GError) earlier = NULL;
        if (piece->line <= json->damaged_line && !parse(&batch, piece, &earlier)) {
            g_clear_error(error);
            g_propagate_error(error, g_steal_pointer(&earlier));
            break;
        }
    }
    return FALSE;
}

const HopJsonPlace *hop_lifted_json_find(const HopLiftedJson *json, const json_t *object)
{
    return &g_array_index(json->places, HopJsonPlace,
                          GPOINTER_TO_UINT(g_hash_table_lookup(json->indexes, object)));
}

static gboolean restore(const HopLiftedJson *json, json_t *value, json_t *copy, GError **error)
{
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (!restore(json, json_object_iter_value(at),
                     json_object_get(copy, json_object_iter_key(at)), error))
            return FALSE;
    for (gsize i = 0; i < json_array_size(value); i++)
        if (!restore(json, json_array_get(value, i), json_array_get(copy, i), error))
            return FALSE;
    if (!json_is_array(value) || !g_hash_table_contains(json->indexes, value))
        return TRUE;
    const HopJsonPlace *place = hop_lifted_json_find(json, value);
    for (guint i = 0; i < place->n_batches; i++) {
        g_auto(HopLiftedJson) batch = {0};
        if (!hop_lifted_json_load_batch(&batch, json, place->first_batch + i, error))
            return FALSE;
        json_auto_t *objects = json_deep_copy(batch.root);
        json_array_extend(copy, objects);
    }
    return TRUE;
}

json_t *hop_lifted_json_dup_whole(const HopLiftedJson *json, json_t *value, GError **error)
{
    json_auto_t *copy = json_deep_copy(value);
    return restore(json, value, copy, error) ? json_incref(copy) : NULL;
}

void hop_lifted_json_clear(HopLiftedJson *json)
{
    hop_arena_clear(&json->arena);
    g_clear_pointer(&json->places, g_array_unref);
    g_clear_pointer(&json->indexes, g_hash_table_unref);
    g_clear_pointer(&json->batches, g_ptr_array_unref);
}
