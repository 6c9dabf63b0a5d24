/* The tileset editor's page for the frames of the first chosen tile, which it shows playing. */
#pragma once

#include "app/tile-page.h"

#define HOP_TYPE_ANIMATION_PAGE hop_animation_page_get_type()
G_DECLARE_FINAL_TYPE(HopAnimationPage, hop_animation_page, HOP, ANIMATION_PAGE, HopTilePage)
