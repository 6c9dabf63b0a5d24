/* Each input is a draft's entries, and is packed here: a change to packed bytes would only ever
 * meet the checksum. Whatever is read has to survive being written as a draft. */
#include "fuzz.h"

#include "formats/node-log.h"

#include <zstd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gsize room = ZSTD_compressBound(size);
    char *packed = g_malloc(room);
    g_autoptr(GBytes) bytes = g_bytes_new_take(packed, ZSTD_compress(packed, room, data, size, -1));
    g_auto(HopWork) work = {0};
    if (!hop_node_log_read(bytes, &work, NULL))
        return 0;

    FILE *file = open_memstream(&packed, &room);
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    g_variant_unref(work.note); /* which GLib prints and parses */
    work.note = g_variant_ref_sink(g_variant_new_int32(0));
    hop_node_log_append(file, written, &work);
    fclose(file);
    g_autoptr(GBytes) again = g_bytes_new_with_free_func(packed, room, free, packed);
    hop_work_clear(&work);
    g_assert_true(hop_node_log_read(again, &work, NULL));
    return 0;
}
