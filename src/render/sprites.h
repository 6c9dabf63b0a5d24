/* A map's art, ready for the raster: a flat table from gids to pixels, with the reduced copies that
 * have been asked for. It fills itself as tiles are first drawn, on any thread. */
#pragma once

#include "render/art.h"
#include "render/raster.h"
#include "render/reach.h"

#include <stdatomic.h>

typedef struct HopReduced HopReduced;

typedef struct HopSprite {
    gboolean overhangs; /* it reaches more than a cell outside its own */
    gboolean is_floor;  /* its sloping edges have to meet those of its neighbours */
    HopPixels pixels;
    HopTileShape shape;
    HopTileRef ref;
    const HopTile *animation; /* its record, if that has frames */
    HopCell first_gid;

    guint32 color; /* the one pixel of a tile that is only a colour */
    cairo_surface_t *surface;
    HopReduced *_Atomic reduced;
    struct HopSprite *_Atomic for_tint;
} HopSprite;

typedef struct {
    HopMap *map; /* a map with the tilesets and the grid, and no layers */
    gboolean symbols;
    guint generation;
    HopReach *reach;

    guint last_gid; /* it stands for all that are past the tilesets */
    HopSprite *_Atomic *by_gid;
    _Atomic guint32 *averages; /* by gid, each with HOP_AVERAGE_MARK flipped, or 0 if not known */
    GHashTable *by_image;      /* by serial */
    GPtrArray *all;
    GMutex lock;
    atomic_size_t reduced_bytes;
} HopSprites;

/* Makes `*sprites` (which may be NULL) fit a map, keeping it if it does. Not while drawing. */
void hop_sprites_update(HopSprites **sprites, const HopMap *map, gboolean symbols);
void hop_sprites_free(HopSprites *sprites);
void hop_sprites_trim(HopSprites *sprites); /* drops the reduced copies, if they are many */

HopSprite *hop_sprites_make(HopSprites *sprites, HopCell gid);

static inline HopSprite *hop_sprites_get(HopSprites *sprites, HopCell cell)
{
    HopCell gid = MIN(HOP_CELL_GID(cell), sprites->last_gid);
    HopSprite *sprite = atomic_load_explicit(&sprites->by_gid[gid], memory_order_acquire);
    return G_LIKELY(sprite) ? sprite : hop_sprites_make(sprites, gid);
}

/* No premultiplied pixel has colour and no alpha. */
#define HOP_AVERAGE_MARK 1

guint32 hop_sprites_make_average(HopSprites *sprites, HopCell gid);

/* A whole tile as one pixel; clear for an empty cell. */
static inline guint32 hop_sprites_get_average(HopSprites *sprites, HopCell cell)
{
    HopCell gid = MIN(HOP_CELL_GID(cell), sprites->last_gid);
    guint32 marked = atomic_load_explicit(&sprites->averages[gid], memory_order_relaxed);
    return G_LIKELY(marked) ? marked ^ HOP_AVERAGE_MARK : hop_sprites_make_average(sprites, gid);
}

/* An image layer's; its shape is the image's size. */
HopSprite *hop_sprites_get_image(HopSprites *sprites, const HopImage *image);

/* Tiled tints a translucent pixel as if it lay on white, so that a soft shadow takes on the tint.
 * This is the sprite with such pixels, of which only those are of use; or itself if it has none. */
HopSprite *hop_sprites_get_for_tint(HopSprites *sprites, HopSprite *sprite);

/* The pixels to draw from when the sprite covers this many of the surface's. */
const HopPixels *hop_sprites_get_pixels(HopSprites *sprites, HopSprite *sprite, double width,
                                        double height);
