/* What a level file says that is no part of its map: its symbols, the comments among its cells and
 * its line ends. The map keeps it as its origin, so that a save changes only what was edited. */
#pragma once

#include "formats/level/names.h"
#include "model/map.h"

#define HOP_MAX_SYMBOL_WIDTH 3

typedef struct {
    char symbol[4 * HOP_MAX_SYMBOL_WIDTH + 1];
    char *label; /* of its tileset; NULL when `tile` is a bare gid */
    int index;   /* which that tileset had in the map, or -1 */
    HopTileName tile;
    HopCell flags;
    GPtrArray *comments; /* may be NULL */
} HopKey;

/* Of one tile layer. */
typedef struct {
    GPtrArray *keys;
    GHashTable *comments; /* by hop_row_place(), an array of those that stand before that row */
} HopKeys;

typedef struct {
    HopNode node;
    gboolean has_crlf, has_byte_order_mark;
    gboolean counts_layers, counts_objects; /* whether it states the next id */
    GHashTable *layers;                     /* HopKeys by layer id */
    GHashTable *labels;                     /* of external tilesets, by source */
} HopLevelOrigin;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopLevelOrigin, hop_unref)

HopLevelOrigin *hop_level_origin_new(void);
const HopLevelOrigin *hop_map_get_level_origin(const HopMap *map); /* NULL for other formats */

HopKeys *hop_keys_new(void);
void hop_keys_free(HopKeys *keys);

static inline gpointer hop_row_place(int x, int y)
{
    return GUINT_TO_POINTER((guint)(guint16)y << 16 | (guint16)x);
}

/* Adds the key that the scanner stands on, and stays on its line. */
HopKey *hop_keys_scan(HopKeys *keys, HopScanner *scanner);
GPtrArray *hop_scanner_dup_comments(const HopScanner *scanner); /* NULL if there are none */

/* The keys of the level that is at `path` now, as HopKeys by layer name; empty if there is none.
 * They hold the symbols that earlier saves gave out, which the origin cannot know. */
GHashTable *hop_level_scan_keys(const char *path);
