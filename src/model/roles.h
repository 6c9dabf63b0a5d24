/* Which role a tile, a layer or an object has.
 *
 * Its own `role` property comes first, then a rule of the project, then what a map made elsewhere
 * implies: a type that is a role's name, collision shapes, a true `collides`, and so on.
 */
#pragma once

#include "model/gids.h"

#define HOP_ROLE_PROPERTY "role"

/* Properties that some roles give a meaning to: the file that an exit leads to, and ids of tiles.
 */
#define HOP_EXIT_PROPERTY "level"
#define HOP_USED_TILE_PROPERTY "used-tile"
#define HOP_BARREL_TILE_PROPERTY "barrel-tile"

/* Nothing says. HOP_ROLE_NONE is stronger: something says that it is scenery. */
#define HOP_ROLE_UNSET HOP_N_ROLES

HopRole hop_role_from_name(const char *name); /* HOP_ROLE_UNSET if it is no role's, or NULL */

/* The `role` property alone. HOP_ROLE_UNSET stands for its absence, in both directions. */
HopRole hop_properties_get_role(const HopList *properties);
void hop_properties_set_role(HopList **properties, HopRole role);

/* These three may give HOP_ROLE_UNSET. A layer takes its group's role, and an object its tile's. */
HopRole hop_tile_role(const HopMap *map, const HopTile *tile); /* takes NULL */
HopRole hop_layer_role(const HopMap *map, const HopLayer *layer);
HopRole hop_object_role(const HopMap *map, const HopObject *object);

/* The role that a layer has in play: one that moves with parallax is scenery, unless it says. */
HopRole hop_placed_layer_role(const HopMap *map, const HopPlacedLayer *placed);

/* The role of a tile or an object on a layer; never unset. Spikes on a solid layer stay spikes,
 * ground on a one-way layer is one-way, and all on a layer of scenery is scenery. */
HopRole hop_role_on_layer(HopRole layer, HopRole own);
