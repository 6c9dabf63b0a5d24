/* A strip above the canvas for what waits on the user but need not stop them: a file that changed
 * under their edits, recovered work, the conflicts of a merge. Mostly it is empty. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_BANNER hop_banner_get_type()
G_DECLARE_FINAL_TYPE(HopBanner, hop_banner, HOP, BANNER, HopPanel)
