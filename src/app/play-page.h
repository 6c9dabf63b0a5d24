/* The side page of play settings. Each change is an ordinary edit, so a running game has it on its
 * next tick. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_PLAY_PAGE hop_play_page_get_type()
G_DECLARE_FINAL_TYPE(HopPlayPage, hop_play_page, HOP, PLAY_PAGE, HopPanel)
