/* The tools that suit the current layer, down the window's side. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_TOOL_BAR hop_tool_bar_get_type()
G_DECLARE_FINAL_TYPE(HopToolBar, hop_tool_bar, HOP, TOOL_BAR, HopPanel)
