/* The tileset editor's page that makes terrain, from a block of tiles or mark by mark. The terrain
 * that it works on is the editor's brush. */
#pragma once

#include "app/tile-page.h"

#define HOP_TYPE_TERRAIN_PAGE hop_terrain_page_get_type()
G_DECLARE_FINAL_TYPE(HopTerrainPage, hop_terrain_page, HOP, TERRAIN_PAGE, HopTilePage)
