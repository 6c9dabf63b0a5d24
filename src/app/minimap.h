/* The whole level in a corner, while the view shows only a part. A click or a drag goes there. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_MINIMAP hop_minimap_get_type()
G_DECLARE_FINAL_TYPE(HopMinimap, hop_minimap, HOP, MINIMAP, HopPanel)
