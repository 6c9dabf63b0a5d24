#include "model/image.h"

#include "model/aseprite.h"
#include "model/bounds.h"
#include "model/error.h"
#include "model/file.h"

#define AT(member) offsetof(HopImage, member)
static const HopField fields[] = {
    {"format", HOP_TYPE_STRING, AT(format)},
    {"source", HOP_TYPE_PATH, AT(source), N_("Image")},
    {"trans", HOP_TYPE_COLOR, AT(color_key), N_("Colour key"), .key = "color-key"},
    {"width", HOP_TYPE_INT, AT(width), .flags = HOP_FIELD_SIZE, .key = "size",
     .max = HOP_MAX_IMAGE_SIDE},
    {"height", HOP_TYPE_INT, AT(height), .key = "size", .max = HOP_MAX_IMAGE_SIDE},
    {0},
};
HopSchema hop_image_schema = {HOP_SCHEMA(HopImage, "image", fields), HOP_OFFSETS(AT(data))};

#define FEED_SIZE 4096

typedef struct {
    gboolean wants_pixels;
    int width, height;
} Reading;

static gboolean is_too_large(const Reading *reading)
{
    return MAX(reading->width, reading->height) > HOP_MAX_IMAGE_SIDE;
}

static void on_size(GdkPixbufLoader *loader, int width, int height, Reading *reading)
{
    reading->width = width;
    reading->height = height;
    /* The loader of TGA files prints a warning when it is stopped. */
    g_autofree char *format = gdk_pixbuf_format_get_name(gdk_pixbuf_loader_get_format(loader));
    if ((!reading->wants_pixels && !g_str_equal(format, "tga")) || is_too_large(reading))
        gdk_pixbuf_loader_set_size(loader, 0, 0); /* stops it before it allocates */
}

static gboolean fail_on_size(GError **error)
{
    return hop_fail(error, HOP_ERROR_LIMIT, _("the image is past the limit of %d pixels a side"),
                    HOP_MAX_IMAGE_SIDE);
}

static gboolean decode(GBytes *bytes, Reading *reading, GdkPixbuf **pixels, GError **error)
{
    if (hop_aseprite_measure(bytes, &reading->width, &reading->height))
        return is_too_large(reading) ? fail_on_size(error)
                                     : !pixels || (*pixels = hop_aseprite_decode(bytes, error));

    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_autoptr(GError) failure = NULL;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(on_size), reading);
    gsize length;
    const guchar *data = g_bytes_get_data(bytes, &length);
    for (gsize done = 0, count; done < length && !failure; done += count) {
        if (reading->width && (!pixels || is_too_large(reading)))
            break;
        count = reading->width ? length - done : MIN(length - done, FEED_SIZE);
        gdk_pixbuf_loader_write(loader, data + done, count, &failure);
    }
    gdk_pixbuf_loader_close(loader, failure ? NULL : &failure);

    if (is_too_large(reading))
        return fail_on_size(error);
    if (pixels ? failure || !gdk_pixbuf_loader_get_pixbuf(loader) : !reading->width)
        return hop_fail(error, HOP_ERROR_INVALID, "%s",
                        failure ? failure->message : _("this is not an image"));
    if (pixels)
        *pixels = g_object_ref(gdk_pixbuf_loader_get_pixbuf(loader));
    return TRUE;
}

static gboolean read_image(const HopImage *image, Reading *reading, GdkPixbuf **pixels,
                           GError **error)
{
    g_autofree char *local = g_filename_from_uri(image->source, NULL, NULL);
    g_autoptr(GBytes) bytes = image->data
                                  ? g_bytes_new_static(image->data->data, image->data->length)
                                  : hop_file_read(local ? local : image->source, error);
    return bytes && (decode(bytes, reading, pixels, error) ||
                     hop_fail_at(error, image->data ? _("embedded image") : image->source, 0, 0));
}

gboolean hop_image_measure(const HopImage *image, int *width, int *height, GError **error)
{
    Reading reading = {.wants_pixels = FALSE};
    if (!read_image(image, &reading, NULL, error))
        return FALSE;
    *width = reading.width;
    *height = reading.height;
    return TRUE;
}

HopImage *hop_image_open(const char *path, GError **error)
{
    g_autoptr(HopImage) image = hop_image_new();
    HOP_SET_STRING(image, source, path);
    return hop_image_measure(image, &image->width, &image->height, error) ? g_steal_pointer(&image)
                                                                          : NULL;
}

GdkPixbuf *hop_image_load(const HopImage *image, GError **error)
{
    Reading reading = {.wants_pixels = TRUE};
    g_autoptr(GdkPixbuf) pixels = NULL;
    if (!read_image(image, &reading, &pixels, error))
        return NULL;
    HopColor key = image->color_key;
    if (!key && gdk_pixbuf_get_has_alpha(pixels))
        return g_steal_pointer(&pixels);
    return gdk_pixbuf_add_alpha(pixels, key != 0, key >> 16 & 0xff, key >> 8 & 0xff, key & 0xff);
}

GdkPixbuf *hop_pixels_new(int width, int height)
{
    GdkPixbuf *pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height);
    gdk_pixbuf_fill(pixels, 0);
    return pixels;
}

void hop_pixels_fill(GdkPixbuf *pixels, HopRect area, HopColor color)
{
    g_autoptr(GdkPixbuf) part =
        gdk_pixbuf_new_subpixbuf(pixels, area.x, area.y, area.width, area.height);
    gdk_pixbuf_fill(part, color << 8 | color >> 24);
}

GBytes *hop_pixels_to_png(GdkPixbuf *pixels, GError **error)
{
    char *png;
    gsize length;
    return gdk_pixbuf_save_to_buffer(pixels, &png, &length, "png", error, NULL)
               ? g_bytes_new_take(png, length)
               : NULL;
}
