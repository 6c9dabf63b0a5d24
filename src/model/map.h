/* A map: the root of the tree. It holds all that a Tiled 1.12 map can say.
 * A function that takes a plain HopMap * writes to it, so pass hop_edit(&map). */
#pragma once

#include "model/project.h"
#include "model/property.h"
#include "model/tileset.h"

typedef enum {
    HOP_ORTHOGONAL,
    HOP_ISOMETRIC,
    HOP_STAGGERED,
    HOP_HEXAGONAL,
    HOP_OBLIQUE
} HopOrientation;
typedef enum { HOP_RIGHT_DOWN, HOP_RIGHT_UP, HOP_LEFT_DOWN, HOP_LEFT_UP } HopRenderOrder;
typedef enum { HOP_STAGGER_Y, HOP_STAGGER_X } HopStaggerAxis;
typedef enum { HOP_STAGGER_ODD, HOP_STAGGER_EVEN } HopStaggerIndex;

/* A tileset as one map uses it: its tile 0 is `first_gid` in the map's cells. */
typedef struct {
    HOP_RECORD;
    int first_gid;
    HopTileset *tileset;
} HopTilesetUse;
HOP_DECLARE_RECORD(HopTilesetUse, tileset_use)

typedef struct HopMap {
    HOP_RECORD;
    const char *version, *tiled_version, *class_name;
    HopOrientation orientation;
    HopRenderOrder render_order;
    int compression_level;
    int width, height, tile_width, tile_height;
    gboolean infinite;
    int hex_side;
    HopStaggerAxis stagger_axis;
    HopStaggerIndex stagger_index;
    int skew_x, skew_y;
    HopColor background;
    double parallax_origin_x, parallax_origin_y;
    int next_layer_id, next_object_id; /* above every id that is or was in use */
    int chunk_width, chunk_height;     /* of an infinite map in Tiled's files */
    const char *export_target, *export_format;
    HopList *tilesets; /* of HopTilesetUse, by rising first gid */
    HopList *layers;   /* of HopLayer, bottom first */

    HopProject *project; /* never NULL */
    HopNode *origin;     /* what its format keeps to write the file back as it came */
} HopMap;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopMap, hop_unref)

extern HopSchema hop_map_schema;

HopMap *hop_map_new(void);

/* Whether every other row or column is shifted, as it is among hexagons too. */
static inline gboolean hop_map_is_staggered(const HopMap *map)
{
    return map->orientation == HOP_STAGGERED || map->orientation == HOP_HEXAGONAL;
}

HopRect hop_map_paintable_area(const HopMap *map); /* all cells, if it is infinite */
HopRect hop_map_used_area(const HopMap *map);      /* if it is infinite, tight around its tiles */

/* The size that a tile layer is declared with: its own, or else the map's. */
static inline HopRect hop_map_layer_area(const HopMap *map, const HopLayer *layer)
{
    return (HopRect){0, 0, layer->width ? layer->width : map->width,
                     layer->height ? layer->height : map->height};
}

const HopLayer *hop_map_find_layer(const HopMap *map, int id);
HopLayer *hop_map_edit_layer(HopMap *map, int id); /* NULL if there is none */

/* The id of a layer's group (0 for the map, -1 if there is no such layer), and its place there. */
int hop_map_find_parent(const HopMap *map, int id, guint *index);
HopList **hop_map_edit_layers(HopMap *map, int parent); /* of a group, or of the map for 0 */

/* Puts a new layer, with a new id, on top of the map. */
HopLayer *hop_map_add_layer(HopMap *map, HopLayerKind kind, const char *name);

/* Gives ids to the layers and objects that have none or share one, and raises the counters. */
void hop_map_assign_ids(HopMap *map);

const HopObject *hop_map_find_object(const HopMap *map, int id, const HopLayer **layer);

/* A layer, with what its groups do to it. */
typedef struct {
    const HopLayer *layer;
    int depth;
    gboolean visible, locked;
    double opacity;
    HopColor tint;
    HopPoint offset, parallax;
} HopPlacedLayer;

/* Every layer, as HopPlacedLayer, in drawing order; a group comes before its layers. */
GArray *hop_map_flatten(const HopMap *map);

/* Gives a `const HopPlacedLayer *placed` for each of those. The array holds no references, so keep
 * a snapshot when the loop edits the map. */
#define HOP_FOREACH_LAYER(placed, map)                                                             \
    for (g_autoptr(GArray) placed##_all = hop_map_flatten(map); placed##_all->len;                 \
         g_array_set_size(placed##_all, 0))                                                        \
        for (const HopPlacedLayer *placed = (void *)placed##_all->data; placed->layer; placed++)
