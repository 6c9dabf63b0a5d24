/* The options of the tool in hand, above the canvas. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_TOOL_OPTIONS_BAR hop_tool_options_bar_get_type()
G_DECLARE_FINAL_TYPE(HopToolOptionsBar, hop_tool_options_bar, HOP, TOOL_OPTIONS_BAR, HopPanel)
