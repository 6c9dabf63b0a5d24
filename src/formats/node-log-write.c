#include "formats/node-names.h"
#include "model/field.h"

#include <zstd.h>

#define FRAME_SIZE (256 * 1024)

typedef struct {
    FILE *file;
    GHashTable *written;
    ZSTD_CCtx *packer;
    GString *frame;
    GString *bodies; /* of the entries that are under way, the innermost last */
    gsize total;
} Writer;

static void put_32(GString *bytes, guint32 value)
{
    value = GUINT32_TO_LE(value);
    g_string_append_len(bytes, (char *)&value, sizeof value);
}

static void put_64(GString *bytes, guint64 value)
{
    value = GUINT64_TO_LE(value);
    g_string_append_len(bytes, (char *)&value, sizeof value);
}

static void put_real(GString *bytes, double value)
{
    guint64 bits;
    memcpy(&bits, &value, sizeof bits);
    put_64(bytes, bits);
}

static void put_text(GString *bytes, const char *text)
{
    g_string_append_len(bytes, text, (gssize)strlen(text) + 1);
}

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

/* Its body is what `bodies` has from `start` on. */
static void end_entry(Writer *writer, HopLogKind kind, guint64 serial, gsize start)
{
    gsize length = writer->bodies->len - start;
    put_64(writer->frame, serial);
    put_32(writer->frame, kind);
    put_32(writer->frame, length);
    g_string_append_len(writer->frame, writer->bodies->str + start, (gssize)length);
    g_string_truncate(writer->bodies, start);
    if (writer->frame->len >= FRAME_SIZE || kind == HOP_LOG_ROOTS)
        end_frame(writer);
}

static gboolean is_new(Writer *writer, gconstpointer node)
{
    return g_hash_table_add(writer->written, GSIZE_TO_POINTER(hop_serial(node)));
}

static void put_node(Writer *writer, HopLogKind kind, gconstpointer node);

static void put_fields(GString *body, const HopField *fields, const HopRecord *record)
{
    const HopRecord *initial = hop_schema_get_initial(hop_schema_of(record));
    for (const HopField *field = fields; field && field->name; field++) {
        gboolean is_given = hop_field_is_given(field, record);
        if (!is_given && hop_field_equal(field, record, initial))
            continue;
        g_string_append_c(body, is_given ? HOP_LOG_GIVEN_FIELD : HOP_LOG_FIELD);
        put_text(body, field->name);
        put_text(body, field->place ? field->place : "");
        if (hop_field_is_text(field) || field->type == HOP_TYPE_ENUM) {
            hop_field_append(field, record, NULL, body);
            g_string_append_c(body, '\0');
        } else {
            put_real(body, hop_field_get_number(field, record));
        }
    }
}

static void put_children(Writer *writer, const HopNamedChild *children, const HopRecord *record)
{
    for (const HopNamedChild *child = children; child && child->name; child++) {
        gconstpointer node = G_STRUCT_MEMBER(gpointer, record, child->offset);
        if (node) {
            g_string_append_c(writer->bodies, HOP_LOG_CHILD);
            put_text(writer->bodies, child->name);
            put_node(writer, child->kind, node);
        }
    }
}

static void put_record(Writer *writer, const HopRecord *record)
{
    const HopNamedKind *kind = hop_named_kind_of(hop_schema_of(record));
    put_text(writer->bodies, kind->name);
    put_fields(writer->bodies, kind->schema->fields, record);
    put_fields(writer->bodies, kind->state, record);
    put_children(writer, hop_common_children, record);
    put_children(writer, kind->children, record);
}

static void put_list(Writer *writer, const HopList *list)
{
    for (guint first = 0; first < list->length; first += HOP_PAGE_SIZE) {
        const HopPage *page = list->pages[first / HOP_PAGE_SIZE];
        put_64(writer->bodies, hop_serial(page));
        if (!is_new(writer, page))
            continue;
        gsize start = writer->bodies->len;
        for (guint i = 0; i < MIN(list->length - first, HOP_PAGE_SIZE); i++)
            put_node(writer, HOP_LOG_RECORD, page->items[i]);
        end_entry(writer, HOP_LOG_PAGE, hop_serial(page), start);
    }
}

static void put_cells(Writer *writer, const HopCells *cells)
{
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        put_node(writer, HOP_LOG_CHUNK, at.chunk);
        put_32(writer->bodies, at.column);
        put_32(writer->bodies, at.row);
    }
}

static void put_chunk(GString *body, const HopChunk *chunk)
{
    HopCell cells[HOP_CHUNK_CELLS];
    for (int i = 0; i < HOP_CHUNK_CELLS; i++)
        cells[i] = GUINT32_TO_LE(chunk->cells[i]);
    g_string_append_len(body, (char *)cells, sizeof cells);
}

static void put_points(GString *body, const HopPoints *points)
{
    for (gsize i = 0; i < points->length; i++) {
        put_real(body, points->at[i].x);
        put_real(body, points->at[i].y);
    }
}

static void put_blob(GString *body, const HopBlob *blob)
{
    g_string_append_len(body, (const char *)blob->data, (gssize)blob->length);
}

/* Puts its serial in the entry that is under way, and gives it an entry if it has none yet. */
static void put_node(Writer *writer, HopLogKind kind, gconstpointer node)
{
    put_64(writer->bodies, hop_serial(node));
    if (!is_new(writer, node))
        return;
    gsize start = writer->bodies->len;
    if (kind == HOP_LOG_RECORD)
        put_record(writer, node);
    else if (kind == HOP_LOG_LIST)
        put_list(writer, node);
    else if (kind == HOP_LOG_CELLS)
        put_cells(writer, node);
    else if (kind == HOP_LOG_CHUNK)
        put_chunk(writer->bodies, node);
    else if (kind == HOP_LOG_POINTS)
        put_points(writer->bodies, node);
    else
        put_blob(writer->bodies, node);
    end_entry(writer, kind, hop_serial(node), start);
}

gsize hop_node_log_append(FILE *file, GHashTable *written, const HopWork *work)
{
    g_autoptr(GString) frame = g_string_new(NULL), bodies = g_string_new(NULL);
    Writer writer = {file, written, ZSTD_createCCtx(), frame, bodies};
    ZSTD_CCtx_setParameter(writer.packer, ZSTD_c_compressionLevel, -1);
    ZSTD_CCtx_setParameter(writer.packer, ZSTD_c_checksumFlag, 1);
    put_node(&writer, HOP_LOG_RECORD, work->base);
    put_node(&writer, HOP_LOG_RECORD, work->map);
    g_autofree char *note = g_variant_print(work->note, TRUE);
    put_text(bodies, note);
    end_entry(&writer, HOP_LOG_ROOTS, HOP_LOG_VERSION, 0);
    ZSTD_freeCCtx(writer.packer);
    return writer.total;
}
