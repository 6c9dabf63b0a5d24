/* Cutting an atlas into tiles, and guessing from its pixels how it was meant to be cut. */
#pragma once

#include "model/tileset.h"

typedef struct {
    int tile_width, tile_height, margin, spacing;
    HopColor color_key; /* 0 for none */
} HopCut;

/* `pixels` are as hop_image_load() gives them with no colour key. The map's cell size settles a
 * close call; pass 0 for a map that has no art yet. */
HopCut hop_atlas_guess_cut(const GdkPixbuf *pixels, int cell_width, int cell_height);

/* An embedded sheet, named after its image. */
HopTileset *hop_tileset_new_sheet(const HopImage *image, HopCut cut);
HopCut hop_tileset_get_cut(const HopTileset *sheet);
void hop_tileset_set_cut(HopTileset *sheet, HopCut cut); /* and nothing that names its tiles */
