/* A level as the engine takes it: plain constant data that points at the cells where they already
 * lie, be that an editor's chunks or an exported C header. */
#pragma once

#include "role.h"
#include "settings.h"
#include "shape.h"

/* A cell is a tile's number (0 for none) under four flag bits, as in Tiled. */
#define HOP_GRID_TILE_MASK 0x0fffffffu
#define HOP_GRID_FLIP_SHIFT 29 /* from the top: horizontal, vertical, diagonal */
#define HOP_GRID_CHUNK 32
#define HOP_GRID_MAX_SIDE 32768 /* cells; no search along the ground goes farther */

#define HOP_MAX_LOCKS 32

/* Names a cell or an object for as long as it is there, whatever else is edited. */
typedef uint64_t HopItem;

static inline HopItem hop_object_item(uint32_t object_id)
{
    return object_id;
}

static inline HopItem hop_cell_item(uint32_t layer_id, int x, int y)
{
    return (HopItem)1 << 63 | (HopItem)layer_id << 40 | (HopItem)(y & 0xfffff) << 20 |
           (HopItem)(x & 0xfffff);
}

/* False for an object. */
static inline bool hop_item_get_cell(HopItem item, int *layer_id, int *x, int *y)
{
    *layer_id = (int)(item >> 40 & 0x7fffff);
    *x = (int)((item & 0xfffff) ^ 0x80000) - 0x80000;
    *y = (int)((item >> 20 & 0xfffff) ^ 0x80000) - 0x80000;
    return item >> 63;
}

/* What tiles and things have in common. */
typedef struct {
    /* From the top left corner of the tile's picture or the thing's box. With none, a tile fills
     * its cell and a thing its box. */
    const HopOutline *outlines;
    int n_outlines;
    int lock;        /* a key opens the doors of the same lock; below HOP_MAX_LOCKS */
    HopFixed height; /* how far a spring throws; 0 for the setting */
} HopTraits;

typedef struct {
    HopTraits traits;
    HopVec size, offset; /* of the picture, which stands on its cell's bottom left corner */
} HopLevelTile;

typedef struct {
    uint32_t id;
    HopVec offset;
    /* Row by row, `columns` by `rows` chunks from chunk (x, y). Each is NULL, or HOP_GRID_CHUNK
     * rows of as many cells. */
    const uint32_t *const *chunks;
    int x, y, columns, rows;
    /* HopRole by tile number, HopLevel.n_tiles of them. Cells do not move or start a run: give a
     * start, enemy, ball, cannon or target as a thing. */
    const uint8_t *roles;
} HopLevelGrid;

typedef struct {
    HopItem item;
    HopRole role;
    HopBox box; /* a start without a size stands for the cell that it is in */
    HopTraits traits;
    /* Where its centre goes: round and round if closed, else to and fro. It sets off from the
     * nearest point. An enemy without a path patrols. */
    HopOutline path;
    HopFixed speed; /* px/s along the path, of a ball, or of a shot */
    HopFixed angle; /* anticlockwise from the right: a ball's or a patrol's way, a cannon's aim */
    HopFixed range; /* how far a patrol goes each way; 0 for no limit */
    HopFixed interval; /* seconds between a cannon's shots; with 0 the player fires it */
    HopFixed gravity;  /* px/s² on a shot; below 0 for the level's */
    bool mirrored;     /* a cannon that points left, or a patrol that sets off that way */
    bool wraps;        /* a ball that passes through all, and comes back at the other edge */
    bool deadly;       /* a ball that kills */
} HopThing;

typedef struct {
    HopSettings settings;
    int cell_width, cell_height;
    HopBox bounds;
    const HopLevelTile *tiles; /* by tile number; the last stands for all higher ones too */
    uint32_t n_tiles;
    const HopLevelGrid *grids;
    int n_grids;
    const HopThing *things;
    int n_things;
} HopLevel;
