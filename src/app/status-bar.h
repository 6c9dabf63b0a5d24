/* What is under the pointer, and the zoom. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_STATUS_BAR hop_status_bar_get_type()
G_DECLARE_FINAL_TYPE(HopStatusBar, hop_status_bar, HOP, STATUS_BAR, HopPanel)
