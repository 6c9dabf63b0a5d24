/* Links between objects, which are properties that hold an object's id, and copies that keep them.
 */
#pragma once

#include "edit/ids.h"
#include "model/map.h"

/* Appends the ids (int) that they link to, from within classes and lists too. */
void hop_properties_list_links(const HopList *properties, GArray *ids);

/* The new ids of objects that are copied together: the lowest becomes `first`, and so on. */
typedef struct {
    const HopIds *old;
    int first;
    gboolean drops_others; /* the copies go to a map where other ids mean other objects */
} HopRenumbering;

HopRenumbering hop_map_reserve_ids(HopMap *map, const HopIds *old);
void hop_properties_relink(HopList **properties, const HopRenumbering *renumbering);
HopObject *hop_object_copy_as_new(const HopObject *object, const HopRenumbering *renumbering);

HopIds *hop_layers_list_objects(const HopList *layers); /* in groups too */
