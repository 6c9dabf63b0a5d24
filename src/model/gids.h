/* How a map's cells name the tiles of its tilesets.
 *
 * Gids are dense, so whatever is looked up per cell (art, role, shape) is a flat table. The price
 * is that a tileset which outgrows its range renumbers the cells, and that a cell means nothing
 * outside its map: a stamp or a clipboard is a small map with tilesets of its own.
 */
#pragma once

#include "model/chunkwise.h"
#include "model/map.h"

typedef struct {
    int index; /* in map->tilesets */
    const HopTileset *tileset;
    int id;
} HopTileRef;

/* FALSE for an empty cell, or one below every tileset. The tileset may lack that id. */
gboolean hop_map_resolve(const HopMap *map, HopCell cell, HopTileRef *ref);
const HopTile *hop_map_find_tile(const HopMap *map, HopCell cell); /* NULL if it has no record */
HopCell hop_map_cell_of(const HopMap *map, int index, int id);

const HopTileset *hop_map_get_tileset(const HopMap *map, int index); /* NULL past the end */
HopTileset *hop_map_edit_tileset(HopMap *map, int index); /* then hop_map_make_room(), if it grew */

/* The one that was read from this file; NULL if the map has none, or the file was missing. */
const HopTileset *hop_map_find_tileset_file(const HopMap *map, const char *source);

/* The size of a table that has a place for every tile of every tileset. */
guint hop_map_gid_limit(const HopMap *map);

/* Of the cells of every tile layer and tile object, counting only the bits in `mask`. */
HopCell hop_map_get_highest(const HopMap *map, HopCell mask);

/* Takes the tileset, and returns its index. */
int hop_map_add_tileset(HopMap *map, const HopTileset *tileset);

/* Renumbers later tilesets, if need be, so that this one can have `span` ids. */
void hop_map_make_room(HopMap *map, int index, int span);

/* Passes the cells of every tile layer and tile object through `remap`. */
void hop_map_remap(HopMap *map, HopRemap remap, gpointer data);

/* An object's own, else its template's, else its tile's. */
const HopProperty *hop_object_find_property(const HopMap *map, const HopObject *object,
                                            const char *name);
const char *hop_object_get_type(const HopMap *map, const HopObject *object);
