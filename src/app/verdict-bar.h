/* The middle of the status bar: whether the level can be finished, and the way to its problems. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_VERDICT_BAR hop_verdict_bar_get_type()
G_DECLARE_FINAL_TYPE(HopVerdictBar, hop_verdict_bar, HOP, VERDICT_BAR, HopPanel)
