/* A map without its art, for a picture that has to say something all the same: a file manager lets
 * a thumbnailer read the one file and none beside it. */
#pragma once

#include "model/map.h"

/* Gives each tile whose image cannot be read a flat colour, with a hue for each layer and a shade
 * for each tile, and hides the image layers that cannot be read. */
void hop_map_sketch_missing_art(HopMap **map);
