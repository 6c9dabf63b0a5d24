/* Finds the objects near a place without looking at them all, for drawing and for picking.
 *
 * An index follows a map by itself: it keeps a small tree for each page of a layer's objects under
 * that page's serial, so a change to one of 50,000 objects costs one page. */
#pragma once

#include "model/object-geometry.h"

typedef struct HopObjectIndex HopObjectIndex;

HopObjectIndex *hop_object_index_new(void);
void hop_object_index_free(HopObjectIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopObjectIndex, hop_object_index_free)

/* Catches up with a layer. Searches do this themselves; after it, those in that layer only read,
 * and may run on several threads. */
void hop_object_index_update(HopObjectIndex *index, const HopMap *map, const HopLayer *layer);

/* The places in layer->objects (guint) of all whose bounds touch an area, hidden ones too, in the
 * order in which they are drawn. The area is in pixels, less the layer's offset. */
GArray *hop_object_index_search(HopObjectIndex *index, const HopMap *map, const HopLayer *layer,
                                HopArea area);

/* What the index knows of an object, so that a search need not visit it. */
typedef struct {
    guint place;
    int id;
    guint64 serial;
    double y;
} HopIndexed;

/* The same objects in no order, as HopIndexed. */
GArray *hop_object_index_collect(HopObjectIndex *index, const HopMap *map, const HopLayer *layer,
                                 HopArea area);

/* The topmost visible object whose outline is within `slack` of a pixel or around it; or NULL. */
const HopObject *hop_object_index_pick(HopObjectIndex *index, const HopMap *map,
                                       const HopLayer *layer, HopPoint pixel, double slack);
