#include "app/new-level.h"

#include "app/dialogs.h"
#include "model/error.h"

void hop_window_open_starter(HopWindow *window, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(HopMap) map = hop_load_map(path, NULL, &error);
    if (!map) {
        hop_tell(window, _("Could Not Make the Level"), error->message);
        return;
    }
    g_autoptr(HopDocument) document = hop_document_new_copy(map, NULL);
    hop_window_add_document(window, document);
}

static void new_level(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_window_open_starter(window, HOP_STARTER_PLATFORMER);
}

static const HopAction actions[] = {{"new", new_level, .needs_no_level = TRUE}, {0}};

void hop_new_level_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
