/* The tileset editor's page of collision shapes. The enlarged tile is a level of one cell on an
 * ordinary canvas, so its shapes are drawn with the ordinary object tools. */
#pragma once

#include "app/tile-page.h"

#define HOP_TYPE_COLLISION_PAGE hop_collision_page_get_type()
G_DECLARE_FINAL_TYPE(HopCollisionPage, hop_collision_page, HOP, COLLISION_PAGE, HopTilePage)

gboolean hop_collision_page_handle_key(HopCollisionPage *self, GdkEvent *event);
