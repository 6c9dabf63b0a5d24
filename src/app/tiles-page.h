/* The palette's page of tiles, one tileset at a time. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_TILES_PAGE hop_tiles_page_get_type()
G_DECLARE_FINAL_TYPE(HopTilesPage, hop_tiles_page, HOP, TILES_PAGE, HopPanel)
