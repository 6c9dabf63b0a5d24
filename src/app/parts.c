#include "app/parts.h"

#include "app/art-actions.h"
#include "app/edit-actions.h"
#include "app/file-actions.h"
#include "app/keys.h"
#include "app/layer-actions.h"
#include "app/layers-panel.h"
#include "app/new-level.h"
#include "app/palette.h"
#include "app/play-actions.h"
#include "app/status-bar.h"
#include "app/tool-bar.h"
#include "app/tool-options.h"
#include "app/view-actions.h"
#include "model/error.h"

const HopSidePage hop_side_pages[] = {
    {"layers", N_("Layers"), hop_layers_panel_get_type},
    {0},
};

void hop_parts_register_widgets(void)
{
    g_type_ensure(HOP_TYPE_PALETTE);
    g_type_ensure(HOP_TYPE_STATUS_BAR);
    g_type_ensure(HOP_TYPE_TOOL_BAR);
    g_type_ensure(HOP_TYPE_TOOL_OPTIONS_BAR);
}

void hop_parts_install(HopWindow *window)
{
    hop_keys_install(window);
    hop_file_actions_install(window);
    hop_new_level_install(window);
    hop_edit_actions_install(window);
    hop_layer_actions_install(window);
    hop_view_actions_install(window);
    hop_art_actions_install(window);
    hop_play_actions_install(window);
}
