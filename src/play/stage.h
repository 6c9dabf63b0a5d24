/* A snapshot of a map, made ready for play. The engine reads the map's own chunks, so making one
 * costs a look at each chunk that is new since the stage before, and no copy of any. A stage never
 * changes, and may be shared between threads. */
#pragma once

#include "engine/world.h"
#include "model/map.h"

/* Where a thing of the world came from. */
typedef struct {
    const HopLayer *layer;
    const HopObject *object; /* NULL for a cell */
    guint index;             /* of the object in its layer */
    HopCell cell;            /* its tile, or 0 */
    HopBox picture;          /* where that is drawn at rest, before it is turned about its centre */
    HopFixed rotation;
    gboolean visible;
} HopSource;

typedef struct {
    HopMap *map;
    HopWorld *world;
    const HopSource *sources; /* one for each of the world's actors */
    guint n_coins, n_targets;
    guint n_unassigned;        /* objects of which nothing says what role they have */
    gboolean default_settings; /* neither the map nor the project gives any, the mode aside */

    /* Private. */
    GArray *things, *source_array, *grids, *scans;
    HopLevelTile *tiles;
    HopPool *pool;
} HopStage;

/* `before` may be NULL, or the stage of an earlier version of the map. It fails on a bad setting or
 * property, and on a grid that is not orthogonal unless the mode is camera. world->roles is exact:
 * a role is in it only if some cell or object has it. */
HopStage *hop_stage_new(const HopMap *map, const HopStage *before, GError **error);
HopStage *hop_stage_ref(HopStage *stage);
void hop_stage_unref(HopStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopStage, hop_stage_unref)

/* Whether it is worth asking for roles first: there is a body, and nothing for it to meet. */
gboolean hop_stage_lacks_roles(const HopStage *stage);

/* A property of a cell or an object, such as an exit's "level": its own, its tile's or its layer's.
 * NULL if there is none. */
const char *hop_stage_get_property(const HopStage *stage, HopItem item, const char *name);
const char *hop_source_get_property(const HopMap *map, const HopSource *source, const char *name);
