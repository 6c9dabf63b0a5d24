#include "formats/tiled/packing.h"

#include "model/error.h"

#include <libdeflate.h>
#include <zstd.h>

/* Levels for a map that names none. On cells, higher ones cost far more time than they save. */
#define DEFLATE_LEVEL 3
#define ZSTD_LEVEL 3

GBytes *hop_base64_decode(HopSpan text)
{
    guchar *bytes = g_malloc(text.length / 4 * 3 + 3);
    int state = 0;
    guint save = 0;
    return g_bytes_new_take(bytes,
                            g_base64_decode_step(text.start, text.length, bytes, &state, &save));
}

/* Tools mix up the names of zlib and gzip, and Tiled too goes by the first byte. */
static gboolean is_gzip(GBytes *packed)
{
    return g_bytes_get_size(packed) && *(const guint8 *)g_bytes_get_data(packed, NULL) == 0x1f;
}

static gboolean inflate_exactly(GBytes *packed, HopCompression compression, gpointer to, gsize size)
{
    gsize length;
    const guint8 *from = g_bytes_get_data(packed, &length);
    if (compression == HOP_COMPRESSION_ZSTD)
        return ZSTD_decompress(to, size, from, length) == size;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    enum libdeflate_result result =
        is_gzip(packed) ? libdeflate_gzip_decompress(inflater, from, length, to, size, NULL)
                        : libdeflate_zlib_decompress(inflater, from, length, to, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS;
}

static GBytes *deflate(gconstpointer from, gsize size, HopCompression compression, int level)
{
    if (compression == HOP_COMPRESSION_ZSTD) {
        gsize room = ZSTD_compressBound(size);
        gpointer to = g_malloc(room);
        return g_bytes_new_take(
            to, ZSTD_compress(to, room, from, size, level < 0 ? ZSTD_LEVEL : CLAMP(level, 1, 22)));
    }
    struct libdeflate_compressor *deflater =
        libdeflate_alloc_compressor(level < 0 ? DEFLATE_LEVEL : CLAMP(level, 1, 9));
    gsize room = libdeflate_gzip_compress_bound(deflater, size);
    gpointer to = g_malloc(room);
    gsize length = compression == HOP_COMPRESSION_GZIP
                       ? libdeflate_gzip_compress(deflater, from, size, to, room)
                       : libdeflate_zlib_compress(deflater, from, size, to, room);
    libdeflate_free_compressor(deflater);
    return g_bytes_new_take(to, length);
}

static void swap_on_big_endian(HopCell *cells, gsize count)
{
    for (gsize i = 0; G_BYTE_ORDER == G_BIG_ENDIAN && i < count; i++)
        cells[i] = GUINT32_SWAP_LE_BE(cells[i]);
}

static gpointer checksum(gconstpointer bytes, gsize size)
{
    return GUINT_TO_POINTER(libdeflate_crc32(0, bytes, size));
}

HopCell *hop_cells_unpack(HopSpan text, HopCompression compression, gsize count, HopStyle *style,
                          GError **error)
{
    gsize size = count * sizeof(HopCell);
    g_autoptr(GBytes) packed = hop_base64_decode(text);
    g_autofree HopCell *cells = NULL;
    if (!compression && g_bytes_get_size(packed) == size) {
        cells = g_bytes_unref_to_data(g_steal_pointer(&packed), &size);
    } else if (compression && inflate_exactly(packed, compression, cells = g_malloc(size), size)) {
        g_hash_table_insert(style->packed, checksum(cells, size), g_bytes_ref(packed));
    } else {
        hop_fail(error, HOP_ERROR_INVALID,
                 _("the layer's data is damaged, or is not the %zu cells that it declares"), count);
        return NULL;
    }
    swap_on_big_endian(cells, count);
    return g_steal_pointer(&cells);
}

static GBytes *dup_as_it_came(const HopStyle *style, HopCompression compression,
                              gconstpointer cells, gsize size)
{
    GBytes *packed = g_hash_table_lookup(style->packed, checksum(cells, size));
    if (packed && is_gzip(packed) != (compression == HOP_COMPRESSION_GZIP))
        return NULL;
    g_autofree gpointer held = packed ? g_malloc(size) : NULL;
    return held && inflate_exactly(packed, compression, held, size) && !memcmp(held, cells, size)
               ? g_bytes_ref(packed)
               : NULL;
}

char *hop_cells_pack(const HopLayer *layer, HopRect area, int level, const HopStyle *style)
{
    gsize count = (gsize)area.width * area.height, size = count * sizeof(HopCell);
    if (!count)
        return g_strdup("");
    g_autofree HopCell *cells = g_malloc(size);
    for (int y = 0; y < area.height; y++)
        hop_cells_read_row(layer->cells, area.x, area.y + y, area.width,
                           cells + (gsize)y * area.width);
    swap_on_big_endian(cells, count);
    if (!layer->compression)
        return g_base64_encode((guchar *)cells, size);
    g_autoptr(GBytes) packed = dup_as_it_came(style, layer->compression, cells, size);
    if (!packed)
        packed = deflate(cells, size, layer->compression, level);
    return g_base64_encode(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
}
