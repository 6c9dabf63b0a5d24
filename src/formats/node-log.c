#include "formats/node-log.h"

#include "model/custom-type.h"
#include "model/error.h"
#include "model/field.h"

#include <zstd.h>

#define FRAME_SIZE (256 * 1024)

/* The kinds from KIND_RECORD on count through `schemas`. */
enum { KIND_ROOTS, KIND_LEAF, KIND_CELLS, KIND_PAGE, KIND_LIST, KIND_RECORD };

static HopSchema *const schemas[] = {
    &hop_custom_type_schema, &hop_extra_schema,       &hop_frame_schema,
    &hop_image_schema,       &hop_layer_schemas[0],   &hop_layer_schemas[1],
    &hop_layer_schemas[2],   &hop_layer_schemas[3],   &hop_legend_schema,
    &hop_map_schema,         &hop_object_schema,      &hop_project_schema,
    &hop_property_schema,    &hop_rule_schema,        &hop_saved_stamp_schema,
    &hop_template_schema,    &hop_text_schema,        &hop_tile_schema,
    &hop_tileset_schema,     &hop_tileset_use_schema, &hop_wang_color_schema,
    &hop_wang_set_schema,    &hop_wang_tile_schema,   &hop_shared_export_schema,
};

typedef struct {
    guint64 serial; /* for the roots, the layout */
    guint32 kind, length;
} Head;

typedef struct {
    guint64 serial;
    gint32 column, row;
} PlacedChunk;

/* Records are written as they lie in memory, so only a program that lays them out alike can read
 * them. */
static guint64 hash_layout(void)
{
    guint64 hash = sizeof(HopChunk);
    for (gsize i = 0; i < G_N_ELEMENTS(schemas); i++) {
        hash = hash * 31 + schemas[i]->size;
        HOP_FOREACH_FIELD (field, schemas[i])
            hash = (hash * 31 + g_str_hash(field->name)) * 31 + field->offset * 8 + field->type;
    }
    return hash;
}

/* The offsets of a record's members that are nodes, ended by 0. */
typedef struct {
    gsize at[16];
} Slots;

static Slots slots_of(const HopSchema *schema)
{
    Slots slots = {{offsetof(HopRecord, properties), offsetof(HopRecord, extras)}};
    gsize count = 2;
    for (const gsize *at = schema->children; at && *at; at++)
        slots.at[count++] = *at;
    for (const gsize *at = schema->attached; at && *at; at++)
        slots.at[count++] = *at;
    return slots;
}

typedef struct {
    FILE *file;
    GHashTable *written;
    ZSTD_CCtx *packer;
    GString *frame;
    gsize total;
} Writer;

static void end_frame(Writer *writer)
{
    gsize room = ZSTD_compressBound(writer->frame->len);
    g_autofree char *packed = g_malloc(room);
    gsize size =
        ZSTD_compress2(writer->packer, packed, room, writer->frame->str, writer->frame->len);
    g_assert(!ZSTD_isError(size));
    fwrite(packed, 1, size, writer->file);
    writer->total += writer->frame->len;
    g_string_truncate(writer->frame, 0);
}

static void put_entry(Writer *writer, guint kind, guint64 serial, gconstpointer body, gsize length)
{
    Head head = {serial, kind, length};
    g_string_append_len(writer->frame, (char *)&head, sizeof head);
    g_string_append_len(writer->frame, body, (gssize)length);
    if (writer->frame->len >= FRAME_SIZE || kind == KIND_ROOTS)
        end_frame(writer);
}

static void append_serial(GString *body, guint64 serial)
{
    g_string_append_len(body, (char *)&serial, sizeof serial);
}

static gboolean is_new(Writer *writer, gconstpointer node)
{
    return g_hash_table_add(writer->written, GSIZE_TO_POINTER(hop_serial(node)));
}

static guint64 put_node(Writer *writer, const HopNode *node);

static guint put_record(Writer *writer, const HopRecord *record, GString *body)
{
    const HopSchema *schema = hop_schema_of(record);
    g_string_append_len(body, (char *)record + sizeof(HopNode),
                        (gssize)(schema->size - sizeof(HopNode)));
    Slots slots = slots_of(schema);
    for (const gsize *at = slots.at; *at; at++)
        append_serial(body, put_node(writer, G_STRUCT_MEMBER(HopNode *, record, *at)));
    HOP_FOREACH_FIELD (field, schema) {
        if (hop_field_is_text(field)) {
            g_string_append(body, G_STRUCT_MEMBER(char *, record, field->offset));
            g_string_append_c(body, '\0');
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(schemas); i++)
        if (schemas[i] == schema)
            return KIND_RECORD + i;
    g_return_val_if_reached(KIND_LEAF);
}

static void put_list(Writer *writer, const HopList *list, GString *body)
{
    for (guint first = 0; first < list->length; first += HOP_PAGE_SIZE) {
        const HopPage *page = list->pages[first / HOP_PAGE_SIZE];
        append_serial(body, hop_serial(page));
        if (!is_new(writer, page))
            continue;
        guint64 items[HOP_PAGE_SIZE];
        guint count = MIN(list->length - first, HOP_PAGE_SIZE);
        for (guint i = 0; i < count; i++)
            items[i] = put_node(writer, page->items[i]);
        put_entry(writer, KIND_PAGE, hop_serial(page), items, count * sizeof *items);
    }
}

static void put_cells(Writer *writer, const HopCells *cells, GString *body)
{
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        PlacedChunk placed = {put_node(writer, &at.chunk->node), at.column, at.row};
        g_string_append_len(body, (char *)&placed, sizeof placed);
    }
}

/* Returns its serial; 0 for no node, and for an origin, which only its format understands. */
static guint64 put_node(Writer *writer, const HopNode *node)
{
    if (!node || (node->type != &hop_leaf_type && node->type->hold != hop_record_hold &&
                  node->type->hold != hop_branch_hold))
        return 0;
    if (!is_new(writer, node))
        return node->serial;
    if (node->type == &hop_leaf_type) {
        put_entry(writer, KIND_LEAF, node->serial, node + 1, node->size - sizeof *node);
        return node->serial;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    guint kind = hop_node_is_list(node) ? KIND_LIST : KIND_CELLS;
    if (node->type->hold == hop_record_hold)
        kind = put_record(writer, (const HopRecord *)node, body);
    else if (kind == KIND_LIST)
        put_list(writer, (const HopList *)node, body);
    else
        put_cells(writer, (const HopCells *)node, body);
    put_entry(writer, kind, node->serial, body->str, body->len);
    return node->serial;
}

gsize hop_node_log_append(FILE *file, GHashTable *written, const HopWork *work)
{
    g_autoptr(GString) frame = g_string_new(NULL), roots = g_string_new(NULL);
    Writer writer = {file, written, ZSTD_createCCtx(), frame};
    ZSTD_CCtx_setParameter(writer.packer, ZSTD_c_compressionLevel, -1);
    ZSTD_CCtx_setParameter(writer.packer, ZSTD_c_checksumFlag, 1);
    append_serial(roots, put_node(&writer, &work->base->node));
    append_serial(roots, put_node(&writer, &work->map->node));
    g_autofree char *note = g_variant_print(work->note, TRUE);
    g_string_append(roots, note);
    put_entry(&writer, KIND_ROOTS, hash_layout(), roots->str, roots->len + 1);
    ZSTD_freeCCtx(writer.packer);
    return writer.total;
}

/* What has passed its checksum is as the writer above made it, and is not checked again. */
typedef struct {
    GHashTable *entries, *nodes; /* by serial */
} Reader;

static Head head_of(const char *entry)
{
    Head head;
    memcpy(&head, entry, sizeof head);
    return head;
}

static gpointer take_key(const char **at)
{
    guint64 serial;
    memcpy(&serial, *at, sizeof serial);
    *at += sizeof serial;
    return GSIZE_TO_POINTER(serial);
}

static gpointer take_node(Reader *reader, const char **at);

static gpointer make_record(Reader *reader, HopSchema *schema, const char *at)
{
    HopNode *record = hop_node_new(&schema->node_type, schema->size);
    memcpy(record + 1, at, schema->size - sizeof *record);
    at += schema->size - sizeof *record;
    Slots slots = slots_of(schema);
    for (const gsize *slot = slots.at; *slot; slot++)
        G_STRUCT_MEMBER(gpointer, record, *slot) = take_node(reader, &at);
    HOP_FOREACH_FIELD (field, schema) {
        if (hop_field_is_text(field)) {
            G_STRUCT_MEMBER(char *, record, field->offset) = g_ref_string_new(at);
            at += strlen(at) + 1;
        }
    }
    return record;
}

static gpointer make_list(Reader *reader, const char *at, const char *end)
{
    HopList *list = NULL;
    while (at < end) {
        const char *page = g_hash_table_lookup(reader->entries, take_key(&at));
        const char *item = page + sizeof(Head), *last = item + head_of(page).length;
        while (item < last)
            hop_list_append(&list, take_node(reader, &item));
    }
    return list;
}

static gpointer make_cells(Reader *reader, const char *at, const char *end)
{
    HopCells *cells = NULL;
    for (PlacedChunk placed; at < end; at += sizeof placed) {
        memcpy(&placed, at, sizeof placed);
        g_autoptr(HopChunk) chunk = take_node(reader, &(const char *){at});
        hop_cells_put_chunk(&cells, placed.column, placed.row, chunk);
    }
    return cells;
}

/* A reference to the node whose serial is at `at`, which moves past it. */
static gpointer take_node(Reader *reader, const char **at)
{
    gpointer key = take_key(at);
    HopNode *node = g_hash_table_lookup(reader->nodes, key);
    const char *entry = g_hash_table_lookup(reader->entries, key);
    if (node || !entry)
        return hop_ref(node);
    Head head = head_of(entry);
    const char *body = entry + sizeof head;
    if (head.kind == KIND_LEAF) {
        node = hop_node_new(&hop_leaf_type, sizeof *node + head.length);
        memcpy(node + 1, body, head.length);
    } else if (head.kind == KIND_CELLS) {
        node = make_cells(reader, body, body + head.length);
    } else if (head.kind == KIND_LIST) {
        node = make_list(reader, body, body + head.length);
    } else {
        node = make_record(reader, schemas[head.kind - KIND_RECORD], body);
    }
    g_hash_table_insert(reader->nodes, key, node);
    return hop_ref(node);
}

/* Unpacks up to the first frame that is damaged, and returns the last entry of roots. */
static const char *index_entries(Reader *reader, GBytes *bytes, GPtrArray *frames)
{
    gsize left;
    const char *packed = g_bytes_get_data(bytes, &left), *roots = NULL;
    for (gsize size; !ZSTD_isError(size = ZSTD_findFrameCompressedSize(packed, left));
         packed += size, left -= size) {
        guint64 length = ZSTD_getFrameContentSize(packed, size);
        char *frame = length <= HOP_MAX_FILE_SIZE ? g_try_malloc(length) : NULL;
        g_ptr_array_add(frames, frame);
        if (!frame || ZSTD_decompress(frame, length, packed, size) != length)
            break;
        for (char *at = frame; at < frame + length; at += sizeof(Head) + head_of(at).length) {
            if (head_of(at).kind == KIND_ROOTS)
                roots = at;
            else
                g_hash_table_insert(reader->entries, GSIZE_TO_POINTER(head_of(at).serial), at);
        }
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
    const char *roots = index_entries(&reader, bytes, frames);
    if (!roots)
        return hop_fail(error, HOP_ERROR_INVALID, _("the draft is damaged"));
    if (head_of(roots).serial != hash_layout())
        return hop_fail(error, HOP_ERROR_INVALID,
                        _("only the version of Tilehop that wrote this draft can read it"));
    const char *at = roots + sizeof(Head);
    work->base = take_node(&reader, &at);
    work->map = take_node(&reader, &at);
    work->note = g_variant_parse(NULL, at, NULL, NULL, error);
    return work->note != NULL;
}
