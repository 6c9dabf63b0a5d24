#include "model/aseprite.h"

#include "model/bounds.h"
#include "model/error.h"
#include "model/rect.h"

#define HEADER_SIZE 128
#define FILE_MAGIC 0xa5e0
#define FRAME_MAGIC 0xf1fa
#define COLORS 256
#define MAX_INFLATION 1032 /* the most that deflate can do */

enum { OLD_PALETTE = 0x0004, LAYER = 0x2004, CEL = 0x2005, PALETTE = 0x2019 };
enum { IS_VISIBLE = 1, IS_BACKGROUND = 8, IS_REFERENCE = 64 };
enum { RAW_CEL = 0, PACKED_CEL = 2 };

/* Reading past the end gives zeros, and is remembered. */
typedef struct {
    const guint8 *at, *end;
    gboolean is_short;
} Cursor;

typedef struct {
    int depth, opacity, blend;
    gboolean visible, is_background;
} Layer;

typedef struct {
    GdkPixbuf *picture;
    int pixel_size, clear_index;
    gboolean has_opacity, has_new_palette;
    guint8 palette[COLORS][4];
    GArray *layers;
} Sprite;

static Cursor take_bytes(Cursor *cursor, gsize count)
{
    gsize left = cursor->end - cursor->at;
    cursor->is_short |= count > left;
    Cursor part = {cursor->at, cursor->at + MIN(count, left)};
    cursor->at = part.end;
    return part;
}

static guint32 take(Cursor *cursor, gsize count)
{
    guint32 value = 0;
    for (Cursor part = take_bytes(cursor, count); part.end > part.at;)
        value = value << 8 | *--part.end;
    return value;
}

static Cursor start_of(GBytes *bytes)
{
    gsize length;
    const guint8 *data = g_bytes_get_data(bytes, &length);
    return (Cursor){data, data + length};
}

gboolean hop_aseprite_measure(GBytes *bytes, int *width, int *height)
{
    if (g_bytes_get_size(bytes) < HEADER_SIZE)
        return FALSE;
    Cursor file = start_of(bytes);
    take(&file, 4);
    if (take(&file, 2) != FILE_MAGIC)
        return FALSE;
    take(&file, 2);
    *width = (int)take(&file, 2);
    *height = (int)take(&file, 2);
    return *width && *height;
}

static void read_layer(Sprite *sprite, Cursor *chunk)
{
    guint flags = take(chunk, 2);
    take(chunk, 2);
    Layer layer = {.depth = (int)take(chunk, 2)};
    take(chunk, 4);
    layer.blend = (int)take(chunk, 2);
    layer.opacity = sprite->has_opacity ? (int)take(chunk, 1) : 255;
    layer.visible = flags & IS_VISIBLE && !(flags & IS_REFERENCE);
    layer.is_background = (flags & IS_BACKGROUND) != 0;
    for (guint i = sprite->layers->len; layer.depth && i-- > 0;) {
        const Layer *group = &g_array_index(sprite->layers, Layer, i);
        if (group->depth < layer.depth) {
            layer.visible &= group->visible;
            break;
        }
    }
    g_array_append_val(sprite->layers, layer);
}

static void read_palette(Sprite *sprite, Cursor *chunk)
{
    take(chunk, 4);
    guint32 first = take(chunk, 4), last = take(chunk, 4);
    take_bytes(chunk, 8);
    for (guint32 index = first; index <= last && index < COLORS; index++) {
        gboolean has_name = (take(chunk, 2) & 1) != 0;
        for (int i = 0; i < 4; i++)
            sprite->palette[index][i] = take(chunk, 1);
        if (has_name)
            take_bytes(chunk, take(chunk, 2));
    }
    sprite->has_new_palette = TRUE;
}

static void read_old_palette(Sprite *sprite, Cursor *chunk)
{
    guint index = 0;
    for (guint packets = take(chunk, 2); packets && !chunk->is_short; packets--) {
        index += take(chunk, 1);
        for (guint count = (take(chunk, 1) + COLORS - 1) % COLORS + 1; count && index < COLORS;
             count--, index++)
            for (int i = 0; i < 4; i++)
                sprite->palette[index][i] = i < 3 ? take(chunk, 1) : 255;
    }
}

static void get_color(const Sprite *sprite, const Layer *layer, const guint8 *pixel, guint8 *color)
{
    if (sprite->pixel_size == 4)
        memcpy(color, pixel, 4);
    else if (sprite->pixel_size == 2)
        color[0] = color[1] = color[2] = pixel[0], color[3] = pixel[1];
    else if (*pixel == sprite->clear_index && !layer->is_background)
        memset(color, 0, 4);
    else
        memcpy(color, sprite->palette[*pixel], 4);
}

/* The modes that pixel artists shade with. The rest count as normal. */
static int blend(int mode, int below, int above)
{
    enum { MULTIPLY = 1, SCREEN, OVERLAY, DARKEN, LIGHTEN, ADD = 16, SUBTRACT };
    switch (mode) {
    case MULTIPLY:
        return below * above / 255;
    case SCREEN:
        return below + above - below * above / 255;
    case OVERLAY:
        return below < 128 ? 2 * below * above / 255
                           : 255 - 2 * (255 - below) * (255 - above) / 255;
    case DARKEN:
        return MIN(below, above);
    case LIGHTEN:
        return MAX(below, above);
    case ADD:
        return MIN(below + above, 255);
    case SUBTRACT:
        return MAX(below - above, 0);
    default:
        return above;
    }
}

static void draw_cel(Sprite *sprite, const Layer *layer, int opacity, HopRect area,
                     const guint8 *pixels)
{
    GdkPixbuf *picture = sprite->picture;
    HopRect seen = hop_rect_intersect(
        area, (HopRect){0, 0, gdk_pixbuf_get_width(picture), gdk_pixbuf_get_height(picture)});
    for (int y = seen.y; y < seen.y + seen.height; y++) {
        guint8 *to = gdk_pixbuf_get_pixels(picture) + (gsize)y * gdk_pixbuf_get_rowstride(picture) +
                     (gsize)seen.x * 4;
        const guint8 *from =
            pixels + ((gsize)(y - area.y) * area.width + seen.x - area.x) * sprite->pixel_size;
        for (int x = 0; x < seen.width; x++, to += 4, from += sprite->pixel_size) {
            guint8 color[4];
            get_color(sprite, layer, from, color);
            int alpha = color[3] * opacity * layer->opacity / (255 * 255);
            int total = alpha + to[3] - alpha * to[3] / 255;
            for (int i = 0; i < 3 && alpha; i++) {
                int mixed =
                    color[i] + (blend(layer->blend, to[i], color[i]) - color[i]) * to[3] / 255;
                to[i] += (mixed - to[i]) * alpha / total;
            }
            to[3] = total;
        }
    }
}

static guint8 *inflate(Cursor packed, gsize size)
{
    gsize length = packed.end - packed.at, used, made = 0;
    if (size / MAX_INFLATION > length)
        return NULL;
    g_autofree guint8 *pixels = g_malloc(size);
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    g_converter_convert(G_CONVERTER(zlib), packed.at, length, pixels, size,
                        G_CONVERTER_INPUT_AT_END, &used, &made, NULL);
    return made == size ? g_steal_pointer(&pixels) : NULL;
}

static gboolean read_cel(Sprite *sprite, Cursor *chunk, GError **error)
{
    guint index = take(chunk, 2);
    HopRect area = {0};
    area.x = (gint16)take(chunk, 2);
    area.y = (gint16)take(chunk, 2);
    int opacity = (int)take(chunk, 1), kind = (int)take(chunk, 2);
    take_bytes(chunk, 7);
    area.width = (int)take(chunk, 2);
    area.height = (int)take(chunk, 2);
    chunk->is_short |=
        index >= sprite->layers->len || MAX(area.width, area.height) > HOP_MAX_IMAGE_SIDE;
    if (chunk->is_short || hop_rect_is_empty(area) ||
        !g_array_index(sprite->layers, Layer, index).visible)
        return TRUE;
    if (kind != RAW_CEL && kind != PACKED_CEL)
        return hop_fail(error, HOP_ERROR_INVALID,
                        _("Tilehop does not read Aseprite's tilemap layers; export a PNG"));
    gsize size = (gsize)area.width * area.height * sprite->pixel_size;
    g_autofree guint8 *inflated = kind == PACKED_CEL ? inflate(*chunk, size) : NULL;
    const guint8 *pixels = kind == PACKED_CEL ? inflated : take_bytes(chunk, size).at;
    chunk->is_short |= !pixels;
    if (!chunk->is_short)
        draw_cel(sprite, &g_array_index(sprite->layers, Layer, index), opacity, area, pixels);
    return TRUE;
}

static gboolean read_frame(Sprite *sprite, Cursor *file, GError **error)
{
    Cursor frame = take_bytes(file, take(&(Cursor){file->at, file->end}, 4));
    take(&frame, 4);
    gboolean is_sound = take(&frame, 2) == FRAME_MAGIC && !file->is_short;
    take_bytes(&frame, 10);
    while (is_sound && frame.at < frame.end) {
        Cursor chunk = take_bytes(&frame, take(&(Cursor){frame.at, frame.end}, 4));
        take(&chunk, 4);
        guint type = take(&chunk, 2);
        if (type == LAYER)
            read_layer(sprite, &chunk);
        else if (type == PALETTE)
            read_palette(sprite, &chunk);
        else if (type == OLD_PALETTE && !sprite->has_new_palette)
            read_old_palette(sprite, &chunk);
        else if (type == CEL && !read_cel(sprite, &chunk, error))
            return FALSE;
        is_sound = !chunk.is_short && !frame.is_short;
    }
    return is_sound || hop_fail(error, HOP_ERROR_INVALID, _("the Aseprite file is damaged"));
}

GdkPixbuf *hop_aseprite_decode(GBytes *bytes, GError **error)
{
    Cursor file = start_of(bytes), header = take_bytes(&file, HEADER_SIZE);
    take_bytes(&header, 8);
    int width = (int)take(&header, 2), height = (int)take(&header, 2),
        depth = (int)take(&header, 2);
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    Sprite sprite = {.pixel_size = depth / 8, .layers = layers};
    sprite.has_opacity = (take(&header, 4) & 1) != 0;
    take_bytes(&header, 10);
    sprite.clear_index = (int)take(&header, 1);
    gboolean is_known = depth == 8 || depth == 16 || depth == 32;
    g_autoptr(GdkPixbuf) picture = sprite.picture =
        is_known ? gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height) : NULL;
    if (!picture) {
        hop_fail(error, HOP_ERROR_INVALID, _("the Aseprite file is damaged"));
        return NULL;
    }
    gdk_pixbuf_fill(picture, 0);
    return read_frame(&sprite, &file, error) ? g_steal_pointer(&picture) : NULL;
}
