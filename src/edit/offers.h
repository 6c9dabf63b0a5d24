/* The whole brushes that a palette can offer for a map, each with a name and a piece to show. */
#pragma once

#include "edit/editor.h"

typedef struct {
    char *name;
    HopMap *piece;      /* the stamp itself, or a picture of the terrain */
    HopTerrain terrain; /* its colour is 0 for a stamp */
} HopOffer;

/* Arrays of HopOffer. */
GArray *hop_offers_of_terrain(const HopMap *map);
GArray *hop_offers_of_stamps(const HopMap *map);
/* An object for each tile that has a type in `ready`, at the map's cell size; one for each of the
 * map's own tiles whose type is a role; and the first instance of each template. */
GArray *hop_offers_of_things(const HopMap *map, const HopTileset *ready);

void hop_editor_take_offer(HopEditor *editor, const HopOffer *offer);
gboolean hop_editor_holds_offer(const HopEditor *editor, const HopOffer *offer);
