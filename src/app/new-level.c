#include "app/new-level.h"

#include "app/dialogs.h"
#include "app/file-actions.h"
#include "edit/new-map.h"
#include "edit/resize.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/path.h"
#include "play/settings.h"

/* In the order of the form's list. */
typedef enum { FROM_PLATFORMER, FROM_TOP_DOWN, FROM_NOTHING, FROM_THIS } Start;

/* Each can be made larger at a column and a row that are plain enough to repeat. */
static const struct {
    const char *path;
    HopCoord seam;
} starters[] = {{HOP_STARTER_PLATFORMER, {15, 1}}, {"builtin:new-top-down.level", {12, 1}}};

#define MAX_STARTER_SIDE 2000

static void add_copy(HopWindow *window, const HopMap *map, const char *like)
{
    g_autoptr(HopDocument) document = hop_document_new_copy(map, like);
    hop_window_open_document(window, document);
}

void hop_window_open_starter(HopWindow *window, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(HopMap) map = hop_load_map(path, NULL, &error);
    g_autofree char *name = hop_path_is_builtin(path) ? NULL : g_path_get_basename(path);
    if (map)
        add_copy(window, map, name);
    else
        hop_tell(window, _("Could Not Make the Level"), error->message);
}

static HopWindow *window_of(GtkBuilder *form)
{
    return g_object_get_data(G_OBJECT(form), "window");
}

static Start get_start(GtkBuilder *form)
{
    return (Start)hop_form_get(form, "start");
}

static HopMap *dup_base(GtkBuilder *form)
{
    Start start = get_start(form);
    if (start == FROM_THIS)
        return hop_map_new_like(hop_window_get_editor(window_of(form))->map);
    return start == FROM_NOTHING ? hop_map_new_empty(HOP_ORTHOGONAL, 40, 24, 16, 16)
                                 : hop_load_map(starters[start].path, NULL, NULL);
}

static void offer_side(GtkBuilder *form, const char *id, int cells)
{
    gboolean is_starter = get_start(form) < FROM_NOTHING;
    gtk_spin_button_set_range(GTK_SPIN_BUTTON(gtk_builder_get_object(form, id)),
                              is_starter ? cells : 1, is_starter ? MAX_STARTER_SIDE : HOP_MAX_SIDE);
    hop_form_set(form, id, cells);
}

static void on_start_chosen(GtkBuilder *form)
{
    g_autoptr(HopMap) base = dup_base(form);
    offer_side(form, "width", base->width);
    offer_side(form, "height", base->height);
    const char *const for_empty[] = {"grid",       "grid_label", "tile_size",
                                     "tile_label", "mode",       "mode_label"};
    for (gsize i = 0; i < G_N_ELEMENTS(for_empty); i++)
        g_object_set(gtk_builder_get_object(form, for_empty[i]), "visible",
                     get_start(form) == FROM_NOTHING, NULL);
}

static HopMap *make_level(GtkBuilder *form)
{
    int width = (int)hop_form_get(form, "width"), height = (int)hop_form_get(form, "height");
    if (get_start(form) != FROM_NOTHING) {
        HopMap *map = dup_base(form);
        if (get_start(form) != FROM_THIS)
            hop_map_stretch(map, starters[get_start(form)].seam, width, height);
        else if (!map->infinite)
            hop_map_reframe(map, (HopRect){0, 0, width, height});
        return map;
    }
    HopMap *map = hop_map_new_empty((HopOrientation)hop_form_get(form, "grid"), width, height,
                                    (int)hop_form_get(form, "tile_width"),
                                    (int)hop_form_get(form, "tile_height"));
    hop_properties_set(&map->properties, "mode", HOP_PROPERTY_STRING,
                       hop_setting_lookup("mode", NULL)->choices[(int)hop_form_get(form, "mode")]);
    return map;
}

static void on_answered(const char *answer, gpointer data)
{
    g_autoptr(GtkBuilder) form = data;
    if (!answer)
        return;
    g_autoptr(HopMap) map = make_level(form);
    HopDocument *current = hop_window_get_document(window_of(form));
    const char *folder = current ? hop_document_get_folder(current) : NULL;
    g_autofree char *like = folder ? g_build_filename(folder, _("Untitled"), NULL) : NULL;
    HopProject *project =
        folder && get_start(form) != FROM_THIS ? hop_load_project(folder, NULL, NULL) : NULL;
    if (project) /* for its stamps and settings, before the level is first saved */
        hop_replace(&map->project, project);
    add_copy(window_of(form), map, like);
}

static void new_level(HopWindow *window, HopEditor *editor, int parameter)
{
    GtkBuilder *form = gtk_builder_new_from_resource(HOP_UI("new-level"));
    g_object_set_data(G_OBJECT(form), "window", window);
    if (!editor)
        gtk_string_list_remove(GTK_STRING_LIST(gtk_builder_get_object(form, "starts")), FROM_THIS);
    g_signal_connect_object(gtk_builder_get_object(form, "start"), "notify::selected",
                            G_CALLBACK(on_start_chosen), form, G_CONNECT_SWAPPED);
    on_start_chosen(form);
    hop_ask_form(window, _("New Level"), _("C_reate"), form, on_answered, form);
}

static const HopAction actions[] = {{"new", new_level, .needs_no_level = TRUE}, {0}};

void hop_new_level_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
