#include "render/art.h"

/* Past this, images that nothing is drawing from are let go. */
#define MAX_BYTES ((gsize)256 << 20)

typedef struct {
    char *path;
    cairo_surface_t *surface; /* NULL if it could not be read */
    gboolean is_read;
} Entry;

static GMutex lock;
static GCond was_read;
static GHashTable *entries; /* by name_of() */
static gsize total_bytes;
static gint generation;

static gsize bytes_of(cairo_surface_t *surface)
{
    return surface ? (gsize)cairo_image_surface_get_stride(surface) *
                         cairo_image_surface_get_height(surface)
                   : 0;
}

static void clear_entry(gpointer data)
{
    Entry *entry = data;
    total_bytes -= bytes_of(entry->surface);
    cairo_surface_destroy(entry->surface);
    g_free(entry->path);
}

/* An entry is counted, since it may be forgotten while it is being read. */
static void release_entry(gpointer entry)
{
    g_rc_box_release_full(entry, clear_entry);
}

static char *name_of(const HopImage *image)
{
    return g_strdup_printf("%x %" G_GINT64_MODIFIER "x %s", image->color_key,
                           hop_serial(image->data), image->source);
}

static cairo_surface_t *decode(const HopImage *image)
{
    g_autoptr(GdkPixbuf) pixbuf = hop_image_load(image, NULL);
    if (!pixbuf)
        return NULL;
    int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    g_autoptr(cairo_surface_t) surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
        return NULL;
    guint32 *to = (guint32 *)(void *)cairo_image_surface_get_data(surface);
    for (int y = 0; y < height; y++) {
        const guint8 *from =
            gdk_pixbuf_read_pixels(pixbuf) + (gsize)y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = 0; x < width; x++, from += 4)
            *to++ =
                hop_premultiply((guint32)from[3] << 24 | from[0] << 16 | from[1] << 8 | from[2]);
    }
    cairo_surface_mark_dirty(surface);
    return g_steal_pointer(&surface);
}

static gboolean is_unused(gpointer name, gpointer value, gpointer data)
{
    const Entry *entry = value;
    return total_bytes > MAX_BYTES && entry->surface &&
           cairo_surface_get_reference_count(entry->surface) == 1;
}

/* Lets go of the lock meanwhile, so that only those wait who want the same image. */
static void read_entry(Entry *entry, const HopImage *image)
{
    g_mutex_unlock(&lock);
    cairo_surface_t *surface = decode(image);
    g_mutex_lock(&lock);
    entry->surface = surface;
    entry->is_read = TRUE;
    total_bytes += bytes_of(surface);
    g_cond_broadcast(&was_read);
}

cairo_surface_t *hop_art_dup(const HopImage *image)
{
    g_autofree char *name = name_of(image);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!entries)
        entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_entry);
    Entry *entry = g_hash_table_lookup(entries, name);
    if (entry) {
        g_rc_box_acquire(entry);
    } else {
        if (total_bytes > MAX_BYTES)
            g_hash_table_foreach_remove(entries, is_unused, NULL);
        entry = g_rc_box_new0(Entry);
        entry->path = g_strdup(image->source);
        g_hash_table_insert(entries, g_steal_pointer(&name), g_rc_box_acquire(entry));
        read_entry(entry, image);
    }
    while (!entry->is_read)
        g_cond_wait(&was_read, &lock);
    cairo_surface_t *surface = cairo_surface_reference(entry->surface);
    release_entry(entry);
    return surface;
}

gboolean hop_art_is_unreadable(const HopImage *image)
{
    g_autofree char *name = name_of(image);
    g_mutex_lock(&lock);
    const Entry *entry = entries ? g_hash_table_lookup(entries, name) : NULL;
    Entry known = entry ? *entry : (Entry){0};
    g_mutex_unlock(&lock);
    int width, height;
    return known.is_read ? !known.surface : !hop_image_measure(image, &width, &height, NULL);
}

cairo_surface_t *hop_art_get_placeholder(void)
{
    enum { SIDE = 16 };
    static guint32 pixels[SIDE][SIDE];
    static cairo_surface_t *surface;
    if (g_once_init_enter(&surface)) {
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                gboolean is_line =
                    x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 || x == y || x + y == SIDE - 1;
                pixels[y][x] = hop_premultiply(is_line ? 0xffe01b84 : 0xa0ffd9ec);
            }
        g_once_init_leave(&surface,
                          cairo_image_surface_create_for_data((guint8 *)pixels, CAIRO_FORMAT_ARGB32,
                                                              SIDE, SIDE, 4 * SIDE));
    }
    return surface;
}

cairo_surface_t *hop_art_dup_tile(const HopTileArt *art, HopRect *area)
{
    cairo_surface_t *surface = art && art->image ? hop_art_dup(art->image) : NULL;
    if (surface) {
        *area = hop_rect_intersect(art->area, hop_surface_get_rect(surface));
        if (!hop_rect_is_empty(*area))
            return surface;
        cairo_surface_destroy(surface);
    }
    *area = hop_surface_get_rect(hop_art_get_placeholder());
    return cairo_surface_reference(hop_art_get_placeholder());
}

HopPixels hop_surface_get_pixels(cairo_surface_t *image, HopRect area)
{
    int stride = cairo_image_surface_get_stride(image) / 4;
    const guint32 *data = (const guint32 *)(void *)cairo_image_surface_get_data(image) +
                          (gsize)area.y * stride + area.x;
    guint32 all = G_MAXUINT32;
    for (int y = 0; y < area.height && all >> 24 == 255; y++)
        for (int x = 0; x < area.width; x++)
            all &= data[(gsize)y * stride + x];
    return (HopPixels){data, stride, area.width, area.height, all >> 24 == 255};
}

static gboolean is_from(gpointer name, gpointer entry, gpointer path)
{
    return g_str_equal(((Entry *)entry)->path, path);
}

void hop_art_forget(const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (entries)
        g_hash_table_foreach_remove(entries, is_from, (gpointer)path);
    g_atomic_int_inc(&generation);
}

guint hop_art_get_generation(void)
{
    return g_atomic_int_get(&generation);
}

static void add_file(GHashTable *seen, GStrvBuilder *files, const HopImage *image)
{
    if (image && g_path_is_absolute(image->source) &&
        g_hash_table_add(seen, (gpointer)image->source))
        g_strv_builder_add(files, image->source);
}

GStrv hop_art_list_files(const HopMap *map)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        add_file(seen, files, use->tileset->image);
        HOP_FOREACH (HopTile, tile, use->tileset->tiles)
            add_file(seen, files, tile->image);
    }
    HOP_FOREACH_LAYER (placed, map)
        add_file(seen, files, placed->layer->image);
    return g_strv_builder_end(files);
}

void hop_set_source_color(cairo_t *cr, HopColor color)
{
    cairo_set_source_rgba(cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                          (color & 0xff) / 255.0, (color >> 24) / 255.0);
}
