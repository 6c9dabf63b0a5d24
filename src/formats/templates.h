/* Templates: an object kept in a file of its own, which the objects of many maps can follow. */
#pragma once

#include "model/map.h"

HopTemplate *hop_load_template(const char *path, GPtrArray *notes, GError **error);

/* Writes the object, as it is in force, to a .tx or a .tj, and gives the template that this makes.
 * A tile's tileset has to be built in, or have a file of its own. */
HopTemplate *hop_save_template(const HopMap *map, const HopObject *object, const char *path,
                               GError **error);

/* An instance with a new id, for the caller to put in a layer. The template's tileset joins the
 * map if it lacks it. */
HopObject *hop_template_new_instance(const HopTemplate *base, HopMap *map, HopPoint position);

/* Makes all that an instance had from its template its own. With the template missing, it stays. */
void hop_object_detach(HopObject *object);
void hop_map_detach_templates(HopMap *map);
void hop_map_detach_some_templates(HopMap *map, gboolean (*is_kept)(const HopTemplate *base));
