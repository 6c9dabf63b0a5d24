/* What the parts that make a stage share. Not for use outside them. */
#pragma once

#include "model/object-geometry.h"
#include "play/role-settings.h"
#include "play/stage.h"

typedef struct {
    HopStage *stage;
    const HopMap *map;
    const HopStage *before;
    HopVec cell;
    guint n_tiles;
    GPtrArray *locks;  /* their names, by number */
    GHashTable *paths; /* of HopOutline, by the id of an object that others ride */
    GArray *points;    /* of HopVec, for any passing use */
} HopBuilder;

/* What one look at a chunk found. */
typedef struct {
    guint64 serial;
    guint32 found; /* roles, and a bit above them for a floor that has shapes */
    guint32 n_coins;
} HopScan;

/* The scans of a layer, which hold while its tiles mean the same. */
typedef struct {
    int layer_id;
    HopRect area;            /* in chunks */
    const guint32 *meanings; /* by tile, as HopScan.found */
    HopScan *chunks;
} HopLayerScan;

gboolean hop_builder_add_tiles(HopBuilder *builder, GError **error);
gboolean hop_builder_add_objects(HopBuilder *builder, GError **error);

/* Adds the thing for an object or a cell, with `source` filled in. */
gboolean hop_builder_add_thing(HopBuilder *builder, HopRole role, HopItem item, HopSource source,
                               HopVec offset, GError **error);
/* Fills in all but the outlines. */
gboolean hop_builder_read_traits(HopBuilder *builder, HopRole role, const HopSource *source,
                                 HopTraits *traits, HopRoleValues *values, GError **error);
/* A tile's collision shapes, flipped as the cell is, for a picture that fills the pose's box. */
void hop_builder_read_shapes(HopBuilder *builder, HopCell cell, const HopPose *pose,
                             HopTraits *traits);
