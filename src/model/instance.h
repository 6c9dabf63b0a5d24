/* Instances of templates. An instance's members hold the values in force, so all that it does not
 * override is copied in from the template: when the map is read, and when the template changes. */
#pragma once

#include "model/map.h"

/* Makes `object`, which is for `map`, follow `base`. The template's tileset joins the map if that
 * lacks it. */
void hop_object_inherit(HopObject *object, const HopTemplate *base, HopMap *map);
