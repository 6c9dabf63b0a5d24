/* Brings versions of one map into the same terms, so that they can be compared piece by piece: the
 * same number for a tile, the same id for a layer, and the same place for a cell after a resize.
 * A file does not record what was done to it, so all of this is worked out from the content. */
#pragma once

#include "model/map.h"

typedef enum { HOP_BASE, HOP_OURS, HOP_THEIRS, HOP_N_VERSIONS } HopVersion;

/* One tileset through the versions. */
typedef struct {
    HopTileset *versions[HOP_N_VERSIONS]; /* NULL where a map lacks it */
    HopTileset *merged;
    HopTileset *disputed; /* merged their way, if that differs */
} HopTilesetMatch;

/* Gives all three maps every tileset that any has, merged, and renumbers their cells to suit.
 * Returns a HopTilesetMatch for each; those that a side removed come last. */
GArray *hop_align_tilesets(HopMap *maps[HOP_N_VERSIONS]);

/* The id that a tile has in another cut of its sheet. */
int hop_align_tile(const HopTileset *from, const HopTileset *to, int id);

/* Gives layers the ids that they had in `base`, where a text editor has shifted them. */
void hop_align_layers(const HopMap *base, HopMap *side);

/* Where both sides added a layer or an object with one id, renumbers theirs and the links to it. */
void hop_align_new_ids(const HopMap *base, const HopMap *ours, HopMap *theirs);

/* The part of `base` that became the whole of `side`, in the cells of `base`. */
HopRect hop_align_find_area(const HopMap *base, const HopMap *side);

/* A map's layers and objects by id, and the id of the layer that holds each (0 for the map). */
typedef struct {
    GHashTable *layers, *layer_homes, *objects, *object_homes;
} HopMapIndex;

HopMapIndex hop_map_index_new(const HopMap *map); /* it holds no references */
void hop_map_index_add(HopMapIndex *index, const HopLayer *layer, int home); /* all that it lacks */
void hop_map_index_clear(HopMapIndex *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopMapIndex, hop_map_index_clear)

static inline gconstpointer hop_by_id(GHashTable *table, int id)
{
    return g_hash_table_lookup(table, GINT_TO_POINTER(id));
}

static inline int hop_home_of(GHashTable *homes, int id)
{
    return GPOINTER_TO_INT(hop_by_id(homes, id));
}
