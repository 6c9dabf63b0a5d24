/* The levels of the project, or else of the folder, and the recent ones. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_LEVELS_PAGE hop_levels_page_get_type()
G_DECLARE_FINAL_TYPE(HopLevelsPage, hop_levels_page, HOP, LEVELS_PAGE, HopPanel)
