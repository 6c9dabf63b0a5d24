#include "render/sprites.h"

#include "render/reduce.h"
#include "render/text.h"

#include <math.h>

#define MAX_REDUCED_BYTES ((gsize)32 << 20)
#define SYMBOL_SIDE 96

struct HopReduced {
    HopReduced *next;
    HopPixels pixels;
    guint32 data[];
};

static void drop_reduced(HopSprite *sprite)
{
    for (HopReduced *reduced = atomic_exchange(&sprite->reduced, NULL), *next; reduced;
         reduced = next) {
        next = reduced->next;
        g_free(reduced);
    }
}

static void free_sprite(gpointer data)
{
    HopSprite *sprite = data;
    drop_reduced(sprite);
    cairo_surface_destroy(sprite->surface);
    g_free(sprite);
}

void hop_sprites_free(HopSprites *sprites)
{
    g_ptr_array_unref(sprites->all);
    g_hash_table_unref(sprites->by_image);
    g_free((gpointer)sprites->by_gid);
    g_free((gpointer)sprites->averages);
    hop_reach_free(sprites->reach);
    g_mutex_clear(&sprites->lock);
    hop_unref(sprites->map);
    g_free(sprites);
}

void hop_sprites_trim(HopSprites *sprites)
{
    if (sprites->reduced_bytes < MAX_REDUCED_BYTES)
        return;
    for (guint i = 0; i < sprites->all->len; i++)
        drop_reduced(sprites->all->pdata[i]);
    sprites->reduced_bytes = 0;
}

static gboolean fits(const HopSprites *sprites, const HopMap *map, gboolean symbols)
{
    const HopMap *old = sprites->map;
    return old->tilesets == map->tilesets && old->orientation == map->orientation &&
           old->tile_width == map->tile_width && old->tile_height == map->tile_height &&
           sprites->symbols == symbols && sprites->generation == hop_art_get_generation();
}

void hop_sprites_update(HopSprites **sprites, const HopMap *map, gboolean symbols)
{
    if (*sprites && fits(*sprites, map, symbols))
        return;
    g_clear_pointer(sprites, hop_sprites_free);
    HopSprites *new = *sprites = g_new0(HopSprites, 1);
    new->map = hop_node_copy(map);
    hop_replace(&new->map->layers, NULL);
    new->symbols = symbols;
    new->generation = hop_art_get_generation();
    new->reach = hop_reach_new(map);
    new->last_gid = CLAMP(hop_map_gid_limit(map), 1, HOP_MAX_GID + 1);
    new->by_gid = g_malloc0_n(new->last_gid + 1, sizeof *new->by_gid);
    new->averages = g_malloc0_n(new->last_gid + 1, sizeof *new->averages);
    new->by_image = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    new->all = g_ptr_array_new_with_free_func(free_sprite);
    g_mutex_init(&new->lock);
}

/* Takes the surface. */
static void set_pixels(HopSprite *sprite, cairo_surface_t *surface, HopRect area)
{
    sprite->surface = surface;
    sprite->pixels = hop_surface_get_pixels(surface, area);
}

static void set_symbol(HopSprite *sprite, const HopTile *tile)
{
    HopArea box = hop_area_fit((HopArea){0, 0, SYMBOL_SIDE, SYMBOL_SIDE}, sprite->shape.size);
    HopRect area = {0, 0, (int)CLAMP(box.width, 1, SYMBOL_SIDE),
                    (int)CLAMP(box.height, 1, SYMBOL_SIDE)};
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width, area.height);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    hop_set_source_color(cr, tile->color);
    cairo_paint(cr);
    hop_draw_symbol(cr, tile->symbol, (HopArea){0, 0, area.width, area.height}, tile->color);
    cairo_surface_flush(surface);
    set_pixels(sprite, surface, area);
}

/* A diamond fills half of its cell's box, and a hexagon more. */
static gboolean is_sloping_floor(const HopMap *map, const HopSprite *sprite)
{
    if (map->orientation == HOP_ORTHOGONAL)
        return FALSE;
    guint32 mean;
    hop_pixels_reduce(&sprite->pixels, &mean, 1, 1, FALSE);
    return (mean >> 24) / 255.0 * sprite->shape.size.x * sprite->shape.size.y >=
           0.4 * map->tile_width * map->tile_height;
}

static HopSprite *new_tile_sprite(const HopSprites *sprites, HopCell gid)
{
    const HopMap *map = sprites->map;
    HopSprite *sprite = g_new0(HopSprite, 1);
    HopTileArt art = {0};
    gboolean exists = hop_map_resolve(map, gid, &sprite->ref) &&
                      hop_tileset_get_art(sprite->ref.tileset, sprite->ref.id, &art);
    const HopTile *tile = hop_map_find_tile(map, gid);
    gboolean has_symbol = tile && *tile->symbol && !art.image;
    sprite->first_gid = gid - sprite->ref.id;
    sprite->animation = tile && hop_list_length(tile->frames) ? tile : NULL;
    sprite->shape = hop_tile_shape(map, sprite->ref.tileset, hop_map_tile_size(map, gid));
    sprite->overhangs = hop_reach_overhangs(map, hop_tile_reach(map, &sprite->shape));

    if (has_symbol && sprites->symbols) {
        set_symbol(sprite, tile);
    } else if (has_symbol || (exists && !art.image)) {
        sprite->color = hop_premultiply(art.color);
        sprite->pixels = (HopPixels){&sprite->color, 1, 1, 1, art.color >> 24 == 255};
    } else {
        HopRect area;
        cairo_surface_t *surface = hop_art_dup_tile(exists ? &art : NULL, &area);
        set_pixels(sprite, surface, area);
    }
    sprite->is_floor = is_sloping_floor(map, sprite);
    return sprite;
}

HopSprite *hop_sprites_make(HopSprites *sprites, HopCell gid)
{
    HopSprite *sprite = new_tile_sprite(sprites, gid), *earlier = NULL;
    if (!atomic_compare_exchange_strong(&sprites->by_gid[gid], &earlier, sprite)) {
        free_sprite(sprite);
        return earlier;
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&sprites->lock);
    g_ptr_array_add(sprites->all, sprite);
    return sprite;
}

guint32 hop_sprites_make_average(HopSprites *sprites, HopCell gid)
{
    guint32 average = 0;
    if (gid) {
        const HopSprite *sprite = hop_sprites_get(sprites, gid);
        hop_pixels_reduce(&sprite->pixels, &average, 1, 1, sprite->is_floor);
    }
    atomic_store_explicit(&sprites->averages[gid], average ^ HOP_AVERAGE_MARK,
                          memory_order_relaxed);
    return average;
}

HopSprite *hop_sprites_get_image(HopSprites *sprites, const HopImage *image)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&sprites->lock);
    guint64 serial = hop_serial(image);
    HopSprite *sprite = g_hash_table_lookup(sprites->by_image, &serial);
    if (sprite)
        return sprite;
    sprite = g_new0(HopSprite, 1);
    HopRect area;
    cairo_surface_t *surface =
        hop_art_dup_tile(&(HopTileArt){image, {0, 0, G_MAXINT, G_MAXINT}}, &area);
    set_pixels(sprite, surface, area);
    gboolean is_missing = surface == hop_art_get_placeholder() && image->width && image->height;
    sprite->shape.size =
        is_missing ? (HopPoint){image->width, image->height} : (HopPoint){area.width, area.height};
    g_ptr_array_add(sprites->all, sprite);
    g_hash_table_insert(sprites->by_image, g_memdup2(&serial, sizeof serial), sprite);
    return sprite;
}

static gboolean has_translucent(const HopPixels *pixels)
{
    for (int y = 0; y < pixels->height && !pixels->is_opaque; y++)
        for (int x = 0; x < pixels->width; x++) {
            guint32 alpha = pixels->data[(gsize)y * pixels->stride + x] >> 24;
            if (alpha && alpha < 255)
                return TRUE;
        }
    return FALSE;
}

static HopSprite *new_on_white(const HopSprite *sprite)
{
    const HopPixels *from = &sprite->pixels;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, from->width, from->height);
    guint32 *to = (guint32 *)(void *)cairo_image_surface_get_data(surface);
    for (int y = 0; y < from->height; y++)
        for (int x = 0; x < from->width; x++) {
            guint32 pixel = from->data[(gsize)y * from->stride + x];
            *to++ = hop_premultiply(pixel + (255 - (pixel >> 24)) * 0x010101);
        }
    HopSprite *copy = g_new0(HopSprite, 1);
    copy->is_floor = sprite->is_floor;
    set_pixels(copy, surface, (HopRect){0, 0, from->width, from->height});
    return copy;
}

HopSprite *hop_sprites_get_for_tint(HopSprites *sprites, HopSprite *sprite)
{
    if (sprite->for_tint)
        return sprite->for_tint;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&sprites->lock);
    if (!sprite->for_tint) {
        sprite->for_tint = has_translucent(&sprite->pixels) ? new_on_white(sprite) : sprite;
        if (sprite->for_tint != sprite)
            g_ptr_array_add(sprites->all, sprite->for_tint);
    }
    return sprite->for_tint;
}

/* Rounds up to one of sixteen sizes in an octave, so that a zoom does not make a copy a step. */
static inline int reduced_size(double wanted, int full)
{
    if (!(wanted < full))
        return full;
    int size = (int)(MAX(wanted, 0.5) + 0.999), step = 1;
    while (size > 32 * step)
        step *= 2;
    return MIN((size + step - 1) & -step, full);
}

static HopReduced *find_reduced(HopSprite *sprite, int width, int height)
{
    HopReduced *reduced = atomic_load_explicit(&sprite->reduced, memory_order_acquire);
    while (reduced && (reduced->pixels.width != width || reduced->pixels.height != height))
        reduced = reduced->next;
    return reduced;
}

const HopPixels *hop_sprites_get_pixels(HopSprites *sprites, HopSprite *sprite, double width,
                                        double height)
{
    const HopPixels *full = &sprite->pixels;
    int across = reduced_size(width, full->width), down = reduced_size(height, full->height);
    if (across == full->width && down == full->height)
        return full;
    HopReduced *reduced = find_reduced(sprite, across, down);
    if (reduced)
        return &reduced->pixels;

    /* A large copy is worth waiting for; a small one is made twice at worst. */
    gboolean is_large = full->width * full->height > 128 * 128;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker =
        is_large ? g_mutex_locker_new(&sprites->lock) : NULL;
    reduced = find_reduced(sprite, across, down);
    if (!reduced) {
        gsize size = sizeof *reduced + (gsize)across * down * sizeof(guint32);
        reduced = g_malloc(size);
        reduced->pixels = (HopPixels){reduced->data, across, across, down, full->is_opaque};
        hop_pixels_reduce(full, reduced->data, across, down, sprite->is_floor);
        sprites->reduced_bytes += size;
        reduced->next = sprite->reduced;
        while (!atomic_compare_exchange_weak(&sprite->reduced, &reduced->next, reduced))
            continue;
    }
    return &reduced->pixels;
}
