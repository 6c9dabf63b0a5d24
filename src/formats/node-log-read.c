/* Any bytes give a tree in which each node is of the kind that its place calls for, or an error.
 * That the tree also makes sense as a map is what the checksums vouch for. */
#include "formats/node-names.h"
#include "model/error.h"
#include "model/field.h"

#include <zstd.h>

#define HEAD_SIZE 16
#define MAX_DEPTH (8 * HOP_MAX_NESTING) /* which also ends a node that holds itself */

typedef struct {
    GHashTable *entries, *nodes; /* by serial */
    int depth;
    gboolean is_damaged;
} Reader;

/* What is left of some bytes. To take more than that gives zeros, and marks the damage. */
typedef struct {
    Reader *reader;
    const char *at, *end;
} Rest;

typedef struct {
    guint64 serial;
    guint32 kind;
    Rest body;
} Entry;

static gpointer fail(Reader *reader)
{
    reader->is_damaged = TRUE;
    return NULL;
}

static gboolean has_more(const Rest *rest)
{
    return rest->at < rest->end && !rest->reader->is_damaged;
}

static const char *take(Rest *rest, gsize size)
{
    if (size > (gsize)(rest->end - rest->at))
        return fail(rest->reader);
    rest->at += size;
    return rest->at - size;
}

static guint64 take_number(Rest *rest, gsize size)
{
    guint64 value = 0;
    const char *bytes = take(rest, size);
    if (bytes)
        memcpy(&value, bytes, size);
    return GUINT64_FROM_LE(value);
}

static double take_real(Rest *rest)
{
    guint64 bits = take_number(rest, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static const char *take_text(Rest *rest)
{
    const char *text = take(rest, strnlen(rest->at, rest->end - rest->at) + 1);
    return text ? text : "";
}

static Entry take_entry(Rest *rest)
{
    Entry entry = {take_number(rest, 8)};
    entry.kind = take_number(rest, 4);
    gsize length = take_number(rest, 4);
    const char *body = take(rest, length);
    entry.body = (Rest){rest->reader, body ? body : rest->at, rest->at};
    return entry;
}

/* The entry whose serial comes next. */
static Entry take_link(Rest *rest, HopLogKind kind)
{
    Reader *reader = rest->reader;
    const char *head = g_hash_table_lookup(reader->entries, GSIZE_TO_POINTER(take_number(rest, 8)));
    if (head) {
        guint32 length = take_number(&(Rest){reader, head + HEAD_SIZE - 4, head + HEAD_SIZE}, 4);
        Entry entry = take_entry(&(Rest){reader, head, head + HEAD_SIZE + length});
        if (entry.kind == kind)
            return entry;
    }
    fail(reader);
    return (Entry){.body = {reader, rest->at, rest->at}};
}

static gpointer take_node(Rest *rest, HopLogKind kind, const HopSchema *schema);

static const HopNamedChild *find_child(const HopNamedChild *children, const char *name)
{
    for (const HopNamedChild *child = children; child && child->name; child++)
        if (g_str_equal(child->name, name))
            return child;
    return NULL;
}

static void take_child(Rest *body, const HopNamedKind *kind, HopRecord *record)
{
    const char *name = take_text(body);
    const HopNamedChild *child = find_child(hop_common_children, name);
    if (child || (child = find_child(kind->children, name)))
        hop_replace(G_STRUCT_MEMBER_P(record, child->offset),
                    take_node(body, child->kind, child->schema));
    else
        fail(body->reader);
}

/* A value that its field refuses leaves the default, which is better than losing all the rest. */
static void take_field(Rest *body, const HopNamedKind *kind, HopRecord *record, gboolean is_given)
{
    const char *name = take_text(body), *place = take_text(body);
    const HopField *field = hop_schema_find_field(kind->schema, *place ? place : NULL, name);
    if (!field && kind->state)
        field = hop_schema_find_field(&(HopSchema){.fields = kind->state}, NULL, name);
    guint64 given = record->given;
    if (!field)
        fail(body->reader);
    else if (hop_field_is_text(field) || field->type == HOP_TYPE_ENUM)
        hop_field_parse(field, record, take_text(body), NULL, NULL);
    else
        hop_field_set_number(field, record, take_real(body), NULL);
    if (!is_given)
        record->given = given;
}

static HopLayerKind layer_kind_of(const HopSchema *schema) /* HOP_N_LAYER_KINDS if it is none */
{
    HopLayerKind kind = 0;
    while (kind < HOP_N_LAYER_KINDS && schema != &hop_layer_schemas[kind])
        kind++;
    return kind;
}

static gpointer make_record(Rest *body)
{
    const HopNamedKind *kind = hop_named_kind_find(take_text(body));
    if (!kind)
        return fail(body->reader);
    HopLayerKind layer = layer_kind_of(kind->schema);
    gpointer record =
        layer < HOP_N_LAYER_KINDS ? hop_layer_new(layer) : hop_record_new(kind->schema);
    while (has_more(body)) {
        guint64 member = take_number(body, 1);
        if (member == HOP_LOG_CHILD)
            take_child(body, kind, record);
        else
            take_field(body, kind, record, member == HOP_LOG_GIVEN_FIELD);
    }
    for (const HopNamedChild *child = kind->children; child && child->name; child++)
        if (child->is_required && !G_STRUCT_MEMBER(gpointer, record, child->offset))
            fail(body->reader);
    return record;
}

static gpointer make_list(Rest *body, const HopSchema *schema)
{
    HopList *list = NULL;
    while (has_more(body))
        for (Entry page = take_link(body, HOP_LOG_PAGE); has_more(&page.body);)
            hop_list_append(&list, take_node(&page.body, HOP_LOG_RECORD, schema));
    return list;
}

static gpointer make_cells(Rest *body)
{
    HopCells *cells = NULL;
    while (has_more(body)) {
        g_autoptr(HopChunk) chunk = take_node(body, HOP_LOG_CHUNK, NULL);
        gint64 column = (gint32)take_number(body, 4), row = (gint32)take_number(body, 4);
        if (hop_check_area(column * HOP_CHUNK_SIDE, row * HOP_CHUNK_SIDE, 1, 1, NULL))
            hop_cells_put_chunk(&cells, (int)column, (int)row, chunk);
        else
            fail(body->reader);
    }
    return cells;
}

static gpointer make_chunk(Rest *body)
{
    HopChunk *chunk = hop_chunk_new(0);
    const char *bytes = take(body, sizeof chunk->cells);
    if (bytes)
        memcpy(chunk->cells, bytes, sizeof chunk->cells);
    for (int i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < HOP_CHUNK_CELLS; i++)
        chunk->cells[i] = GUINT32_FROM_LE(chunk->cells[i]);
    return chunk;
}

static gpointer make_points(Rest *body)
{
    g_autoptr(GArray) points = g_array_sized_new(FALSE, FALSE, sizeof(HopPoint), 1);
    while (has_more(body)) {
        HopPoint point = {take_real(body)};
        point.y = take_real(body);
        g_array_append_val(points, point);
    }
    return hop_points_new((HopPoint *)points->data, points->len);
}

static gpointer make_node(Entry *entry, const HopSchema *schema)
{
    Rest *body = &entry->body;
    switch (entry->kind) {
    case HOP_LOG_RECORD:
        return make_record(body);
    case HOP_LOG_LIST:
        return make_list(body, schema);
    case HOP_LOG_CELLS:
        return make_cells(body);
    case HOP_LOG_CHUNK:
        return make_chunk(body);
    case HOP_LOG_POINTS:
        return make_points(body);
    default:
        return hop_blob_new(body->at, body->end - body->at);
    }
}

static gboolean fits(gconstpointer record, const HopSchema *schema)
{
    return !record || (schema ? hop_schema_of(record) == schema
                              : layer_kind_of(hop_schema_of(record)) < HOP_N_LAYER_KINDS);
}

/* A reference to the node whose serial comes next. `schema` is as in HopNamedChild. */
static gpointer take_node(Rest *rest, HopLogKind kind, const HopSchema *schema)
{
    Reader *reader = rest->reader;
    Entry entry = take_link(rest, kind);
    if (reader->is_damaged || reader->depth > MAX_DEPTH)
        return fail(reader);
    gpointer key = GSIZE_TO_POINTER(entry.serial), node;
    if (!g_hash_table_lookup_extended(reader->nodes, key, NULL, &node)) {
        reader->depth++;
        node = make_node(&entry, schema);
        reader->depth--;
        g_hash_table_insert(reader->nodes, key, node);
    }
    if ((kind == HOP_LOG_RECORD && !fits(node, schema)) ||
        (kind == HOP_LOG_LIST && !fits(hop_list_get(node, 0), schema)))
        return fail(reader);
    return hop_ref(node);
}

static void index_frame(Rest frame, Entry *roots)
{
    while (has_more(&frame)) {
        const char *head = frame.at;
        Entry entry = take_entry(&frame);
        if (entry.kind == HOP_LOG_ROOTS)
            *roots = entry;
        else
            g_hash_table_insert(frame.reader->entries, GSIZE_TO_POINTER(entry.serial),
                                (char *)head);
    }
}

/* Unpacks up to the first frame that is cut short or damaged, and returns the last roots. */
static Entry index_entries(Reader *reader, GBytes *bytes, GPtrArray *frames)
{
    gsize left;
    const char *packed = g_bytes_get_data(bytes, &left);
    Entry roots = {0};
    for (gsize size; left && !ZSTD_isError(size = ZSTD_findFrameCompressedSize(packed, left));
         packed += size, left -= size) {
        guint64 length = ZSTD_getFrameContentSize(packed, size);
        char *frame = length <= HOP_MAX_FILE_SIZE ? g_try_malloc(length) : NULL;
        g_ptr_array_add(frames, frame);
        if (!frame || ZSTD_decompress(frame, length, packed, size) != length)
            break;
        index_frame((Rest){reader, frame, frame + length}, &roots);
    }
    return roots;
}

gboolean hop_node_log_read(GBytes *bytes, HopWork *work, GError **error)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) nodes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hop_unref);
    Reader reader = {entries, nodes};
    Entry roots = index_entries(&reader, bytes, frames);
    if (roots.serial > HOP_LOG_VERSION && !reader.is_damaged)
        return hop_fail(error, HOP_ERROR_INVALID, _("the draft needs a newer Tilehop"));
    if (roots.serial && !reader.is_damaged) {
        work->base = take_node(&roots.body, HOP_LOG_RECORD, &hop_map_schema);
        work->map = take_node(&roots.body, HOP_LOG_RECORD, &hop_map_schema);
        const char *note = take_text(&roots.body);
        if (!reader.is_damaged && g_utf8_validate(note, -1, NULL))
            work->note = g_variant_parse(NULL, note, NULL, NULL, NULL);
    }
    if (work->note)
        return TRUE;
    hop_work_clear(work);
    return hop_fail(error, HOP_ERROR_INVALID, _("the draft is damaged"));
}
