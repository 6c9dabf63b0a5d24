/* The list of layers, top first. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_LAYERS_PANEL hop_layers_panel_get_type()
G_DECLARE_FINAL_TYPE(HopLayersPanel, hop_layers_panel, HOP, LAYERS_PANEL, HopPanel)
