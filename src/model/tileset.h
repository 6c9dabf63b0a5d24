/* Tilesets. A sheet is one image cut on a grid, and has a HopTile only for tiles with more to say.
 * A collection has no image: each tile is there, with an image (or part of one) or just a colour.
 */
#pragma once

#include "model/image.h"
#include "model/layer.h"
#include "model/wang.h"

typedef struct {
    HOP_RECORD;
    int tile;
    int duration; /* milliseconds */
} HopFrame;
HOP_DECLARE_RECORD(HopFrame, frame)

typedef struct {
    HOP_RECORD;
    int id;
    int x, y, width, height; /* the part of its own image; no size means all of it */
    const char *type;
    double probability;
    HopColor color;     /* what it shows when it has no image */
    const char *symbol; /* what a plain grid writes for it */
    int order;          /* its place in the palette, from 1; all 0 while that is by id */
    HopImage *image;
    HopLayer *collision; /* an object layer of shapes, from the tile's top left */
    HopList *frames;     /* of HopFrame */
} HopTile;
HOP_DECLARE_RECORD(HopTile, tile)

typedef enum {
    HOP_ALIGN_UNSPECIFIED,
    HOP_ALIGN_TOP_LEFT,
    HOP_ALIGN_TOP,
    HOP_ALIGN_TOP_RIGHT,
    HOP_ALIGN_LEFT,
    HOP_ALIGN_CENTER,
    HOP_ALIGN_RIGHT,
    HOP_ALIGN_BOTTOM_LEFT,
    HOP_ALIGN_BOTTOM,
    HOP_ALIGN_BOTTOM_RIGHT,
} HopAlignment;

typedef enum { HOP_RENDER_SIZE_TILE, HOP_RENDER_SIZE_GRID } HopRenderSize;
typedef enum { HOP_FILL_STRETCH, HOP_FILL_KEEP_ASPECT } HopFillMode;
typedef enum { HOP_TILE_GRID_ORTHOGONAL, HOP_TILE_GRID_ISOMETRIC } HopTileGrid;

typedef struct HopTileset {
    HOP_RECORD;
    const char *source; /* its own file; "" when the map embeds it */
    const char *version, *tiled_version;
    const char *name, *class_name;
    int tile_width, tile_height, spacing, margin;
    int tile_count, columns;
    HopColor background;
    HopAlignment object_alignment;
    HopRenderSize render_size;
    HopFillMode fill_mode;
    const char *export_target, *export_format;
    int offset_x, offset_y;
    HopTileGrid grid;
    int grid_width, grid_height;
    gboolean may_flip_h, may_flip_v, may_rotate, prefers_untransformed;
    HopImage *image;
    HopList *tiles;     /* of HopTile, by rising id */
    HopList *wang_sets; /* of HopWangSet */

    gboolean is_missing; /* its file could not be read: only `source` means anything */
    gboolean is_edited;  /* since its file was read */
    int former_columns;  /* of its sheet when the file was saved, if it has others now; else 0 */
    HopNode *origin;     /* as a map's */
} HopTileset;
HOP_DECLARE_RECORD(HopTileset, tileset)

/* Sets a sheet's columns and count from its image's size, or a collection's count and tile size
 * from its tiles. */
void hop_tileset_measure(HopTileset *tileset);

int hop_tileset_span(const HopTileset *tileset); /* the highest id, plus one */
const HopTile *hop_tileset_find_tile(const HopTileset *tileset, int id);
HopTile *hop_tileset_edit_tile(HopTileset *tileset, int id); /* adds the record if need be */

/* Has a tile show a part of an image of its own; or, with NULL, its colour. */
void hop_tile_set_art(HopTile *tile, const HopImage *image, HopRect area);

/* The id that an animated tile shows at a time in milliseconds. `until`, unless it is NULL, is
 * lowered to when that next changes. */
int hop_tile_frame_at(const HopTile *tile, gint64 time, gint64 *until);

/* A stray is a column and row that a level names and its sheet does not have just now, because the
 * tileset is missing or its image has shrunk. It has a spare id, and a record whose x and y
 * remember the place, so that it is saved as it came and shows again when the art is back. */
gboolean hop_tile_is_stray(const HopTileset *tileset, const HopTile *tile); /* takes NULL */
void hop_tile_make_stray(HopTile *tile, int column, int row);

/* What a tile looks like. */
typedef struct {
    const HopImage *image; /* NULL for a colour */
    HopRect area;          /* in the image; a colour has only a size */
    HopColor color;
} HopTileArt;

/* FALSE if the tileset has no such tile. */
gboolean hop_tileset_get_art(const HopTileset *tileset, int id, HopTileArt *art);
