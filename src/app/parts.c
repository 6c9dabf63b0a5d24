#include "app/parts.h"

#include "app/art-actions.h"
#include "app/art-repair.h"
#include "app/art-watch.h"
#include "app/backdrop.h"
#include "app/banner.h"
#include "app/checker.h"
#include "app/command-search.h"
#include "app/control-names.h"
#include "app/drafts.h"
#include "app/edit-actions.h"
#include "app/export-actions.h"
#include "app/file-actions.h"
#include "app/file-watch.h"
#include "app/gallery.h"
#include "app/generator.h"
#include "app/import-all.h"
#include "app/inspector.h"
#include "app/keys.h"
#include "app/layer-actions.h"
#include "app/layers-panel.h"
#include "app/levels-page.h"
#include "app/minimap.h"
#include "app/new-level.h"
#include "app/objects-page.h"
#include "app/palette.h"
#include "app/play-actions.h"
#include "app/play-page.h"
#include "app/preferences.h"
#include "app/resize-dialog.h"
#include "app/status-bar.h"
#include "app/template-actions.h"
#include "app/tileset-editor.h"
#include "app/tool-actions.h"
#include "app/tool-bar.h"
#include "app/tool-options.h"
#include "app/verdict-bar.h"
#include "app/view-actions.h"
#include "model/error.h"

const HopSidePage hop_side_pages[] = {
    {"layers", N_("Layers"), hop_layers_panel_get_type},
    {"inspector", N_("Inspector"), hop_inspector_get_type, TRUE},
    {"objects", N_("Objects"), hop_objects_page_get_type},
    {"play", N_("Play"), hop_play_page_get_type, TRUE},
    {"levels", N_("Levels"), hop_levels_page_get_type},
    {0},
};

void hop_parts_register_widgets(void)
{
    hop_name_controls_when_shown();
    g_type_ensure(HOP_TYPE_BACKDROP);
    g_type_ensure(HOP_TYPE_BANNER);
    g_type_ensure(HOP_TYPE_GALLERY);
    g_type_ensure(HOP_TYPE_MINIMAP);
    g_type_ensure(HOP_TYPE_PALETTE);
    g_type_ensure(HOP_TYPE_STATUS_BAR);
    g_type_ensure(HOP_TYPE_TOOL_BAR);
    g_type_ensure(HOP_TYPE_TOOL_OPTIONS_BAR);
    g_type_ensure(HOP_TYPE_VERDICT_BAR);
}

void hop_parts_install(HopWindow *window)
{
    hop_keys_install(window);
    hop_file_actions_install(window);
    hop_export_actions_install(window);
    hop_file_watch_install(window);
    hop_drafts_install(window);
    hop_new_level_install(window);
    hop_import_all_install(window);
    hop_gallery_install(window);
    hop_resize_dialog_install(window);
    hop_generator_install(window);
    hop_command_search_install(window);
    hop_preferences_install(window);
    hop_edit_actions_install(window);
    hop_tool_actions_install(window);
    hop_layer_actions_install(window);
    hop_view_actions_install(window);
    hop_checker_install(window);
    hop_art_actions_install(window);
    hop_art_watch_install(window);
    hop_art_repair_install(window);
    hop_tileset_editor_install(window);
    hop_template_actions_install(window);
    hop_play_actions_install(window);
}
