/* The reader of Tilehop's own files, in three parts: any record, by the tables; a map with its
 * tilesets and layers; and a layer's cells. Each function starts on a line and ends past all that
 * is indented under it. */
#pragma once

#include "formats/format.h"
#include "formats/level/kinds.h"
#include "formats/level/origin.h"
#include "model/error.h"

/* A tileset while its tiles are being named. */
typedef struct {
    HopTileset **tileset;
    GHashTable *strays;
    int index, first_gid;
    int span; /* of the ids that cells have named */
} HopLevelSheet;

typedef struct {
    HopScanner scanner;
    const char *folder;
    HopLinks *links;
    HopLevelSheet *sheet; /* the tileset that the line is in */
    int property_depth;

    /* Within a map. */
    HopMap *map;
    HopLevelOrigin *origin;
    GHashTable *sheets; /* by label */
    int group_depth, last_layer_id;
    gboolean is_recounting; /* the map is being read again, so limits have been checked */
} HopLevelReader;

/* The line alone, with the comments before it. hop_scanner_split() comes first. */
gboolean hop_level_read_line(HopLevelReader *reader, const HopLevelKind *kind, gpointer record);
gboolean hop_level_read_child(HopLevelReader *reader, gpointer record);
gboolean hop_level_read_children(HopLevelReader *reader, gpointer record, int indent);
void hop_level_read_comments(HopLevelReader *reader, HopList **extras, const char *place);
gboolean hop_level_read_check_properties(HopLevelReader *reader, gconstpointer record,
                                         const char *at);

gboolean hop_level_read_tile_id(HopLevelReader *reader, HopLevelSheet *sheet, HopTileName name,
                                const char *at, int *id);
gboolean hop_level_read_cell(HopLevelReader *reader, HopKey *key, const char *at, HopCell *cell);

/* `use` takes what belongs to the line of a tileset in a map. */
gboolean hop_level_read_tileset(HopLevelReader *reader, HopTileset **tileset, HopTilesetUse *use,
                                char **label);
gboolean hop_level_read_tileset_image(HopLevelReader *reader, HopTileset *tileset, const char *at);

/* The `map` line and all its neighbours that are indented further than `indent`. */
HopMap *hop_level_read_map(HopLevelReader *reader, int indent);
gboolean hop_level_read_layer(HopLevelReader *reader, HopList **layers, gboolean *is_layer);
gboolean hop_level_read_tile_layer(HopLevelReader *reader, HopLayer *layer, int indent);
