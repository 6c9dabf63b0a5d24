#include "app/art-actions.h"

#include "app/atlas-dialog.h"
#include "app/dialogs.h"
#include "app/file-actions.h"
#include "edit/brush.h"
#include "edit/tilesets.h"
#include "formats/grid/grid.h"
#include "model/error.h"
#include "model/value.h"

gboolean hop_tileset_lacks_art(const HopTileset *tileset)
{
    return tileset->is_missing || (tileset->image && hop_art_is_unreadable(tileset->image));
}

/* An image or a tileset, in place of the tileset at `replaces`, or for -1 beside the others. */
static void bring_in(HopWindow *window, const char *path, int replaces)
{
    HopEditor *editor = hop_window_get_editor(window);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    gboolean is_tileset = hop_tileset_format_of(path) != NULL;
    g_autoptr(HopImage) image = is_tileset ? NULL : hop_image_open(path, &error);
    g_autoptr(HopTileset) tileset = is_tileset ? hop_load_tileset(path, notes, &error) : NULL;
    if (!image && !tileset)
        hop_tell(window, _("Could Not Open the Art"), error->message);
    else if (image)
        hop_atlas_dialog_show(window, image, replaces);
    else if (hop_map_is_grid(editor->map) && tileset->image)
        hop_atlas_dialog_show(window, tileset->image, -1);
    else if (replaces >= 0)
        hop_editor_replace_tileset(editor, replaces, tileset);
    else
        hop_editor_take_up_tileset(editor, hop_editor_add_tileset(editor, tileset));
    hop_window_offer_notes(window, notes);
}

static const char *get_folder(HopWindow *window)
{
    return hop_document_get_folder(hop_window_get_document(window));
}

static void on_art_chosen(const char *path, gpointer window)
{
    if (path)
        bring_in(window, path, -1);
}

static void add_art(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_choose_file(window, _("Add Atlas or Tileset"), HOP_FILES_ART, get_folder(window),
                    on_art_chosen, window);
}

static void on_starter_chosen(const char *answer, gpointer window)
{
    static const char *const paths[] = {"builtin:meadow.tileset", "builtin:village.tileset",
                                        "builtin:things.tileset"};
    if (answer)
        bring_in(window, paths[g_ascii_strtoll(answer, NULL, 10)], -1);
}

static void add_starter_art(HopWindow *window, HopEditor *editor, int parameter)
{
    const char *names[] = {_("Meadow, seen from the side"), _("Village, seen from above"),
                           _("Things"), NULL};
    hop_ask_choice(window, _("Add Starter Art"), _("_Add"), names, on_starter_chosen, window);
}

static void on_color_chosen(const char *text, gpointer editor)
{
    HopColor color;
    if (text && hop_parse_color(text, &color, NULL))
        hop_editor_take_up_tile(editor, hop_editor_add_tile(editor, -1, NULL, color));
}

static void add_color_tile(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_ask_color(window, _("Add Colour Tile"), "#3584e4", on_color_chosen, editor);
}

static gboolean has_sheet(const HopEditor *editor)
{
    return hop_editor_get_shown_tileset(editor) && hop_editor_get_shown_tileset(editor)->image;
}

static void recut(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_atlas_dialog_show(window, hop_editor_get_shown_tileset(editor)->image, editor->tileset);
}

static gboolean is_grid(const HopEditor *editor)
{
    return hop_map_is_grid(editor->map);
}

static gboolean is_no_grid(const HopEditor *editor)
{
    return !is_grid(editor);
}

static gboolean has_own_tileset(const HopEditor *editor)
{
    return hop_editor_get_shown_tileset(editor) && !(is_grid(editor) && editor->tileset == 0);
}

static void on_replacement_chosen(const char *path, gpointer window)
{
    if (path)
        bring_in(window, path, hop_window_get_editor(window)->tileset);
}

static void replace(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_choose_file(window, _("Replace Tileset"), HOP_FILES_ART, get_folder(window),
                    on_replacement_chosen, window);
}

static gboolean can_share(const HopEditor *editor)
{
    return has_own_tileset(editor) && !hop_editor_get_shown_tileset(editor)->is_missing;
}

static void on_file_to_share_chosen(const char *path, gpointer window)
{
    if (!path)
        return;
    HopEditor *editor = hop_window_get_editor(window);
    g_autoptr(GError) error = NULL;
    if (hop_save_tileset(hop_editor_get_shown_tileset(editor), path, NULL, &error))
        hop_editor_set_tileset_source(editor, editor->tileset, path);
    else
        hop_tell(window, _("Could Not Save the Tileset"), error->message);
}

static void share(HopWindow *window, HopEditor *editor, int parameter)
{
    const char *path = hop_document_get_path(hop_window_get_document(window));
    const HopFormat *format =
        path ? hop_document_get_format(hop_window_get_document(window)) : NULL;
    const char *usual =
        format && format->tileset_extensions ? format->tileset_extensions[0] : "tileset";
    g_autofree char *name = g_strdelimit(
        g_strdup_printf("%s.%s", hop_editor_get_shown_tileset(editor)->name, usual), "/", '_');
    hop_choose_destination(window, _("Save Tileset"), get_folder(window), name,
                           HOP_CHOICES(usual, "tileset", "tsx", "tsj"), on_file_to_share_chosen,
                           window);
}

static gboolean can_embed(const HopEditor *editor)
{
    return can_share(editor) && *hop_editor_get_shown_tileset(editor)->source;
}

static void embed(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_set_tileset_source(editor, editor->tileset, "");
}

static void remove_tileset(HopWindow *window, HopEditor *editor, int parameter)
{
    AdwToast *toast = hop_window_toast(window, _("Removed “%s” and its tiles"),
                                       hop_editor_get_shown_tileset(editor)->name);
    g_object_set(toast, "button-label", _("_Undo"), "action-name", "win.undo", NULL);
    hop_editor_remove_tileset(editor, editor->tileset);
}

static void on_symbol_typed(const char *symbol, gpointer editor)
{
    if (!symbol)
        return;
    g_autoptr(GError) error = NULL;
    HopCell cell = hop_map_add_symbol(hop_editor_begin(editor), symbol, &error);
    hop_editor_commit(editor, _("Add Symbol"), NULL);
    hop_editor_take_up_tile(editor, cell);
    if (error)
        hop_editor_refuse(editor, "%s", error->message);
}

static void add_symbol(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_ask_text(window, _("Add Grid Symbol"), _("_Add"), "", on_symbol_typed, editor);
}

static void erase_with(HopWindow *window, HopEditor *editor, int parameter)
{
    HOP_FOREACH (HopTile, tile, hop_map_get_tileset(editor->map, 0)->tiles) {
        HopCell cell = hop_map_cell_of(editor->map, 0, tile->id);
        if (hop_editor_stamp_has(editor, cell)) {
            hop_window_toast(window, _("The eraser now writes “%s”"), tile->symbol);
            hop_grid_set_eraser(hop_editor_begin(editor), cell);
            hop_editor_commit(editor, _("Choose the Eraser’s Symbol"), NULL);
            return;
        }
    }
}

/* One image is an atlas, and several are a tile each. Any other file is a level. */
static gboolean on_drop(HopWindow *window, const GValue *value)
{
    const GSList *files = g_value_get_boxed(value);
    g_autoptr(GStrvBuilder) levels = g_strv_builder_new();
    for (const GSList *file = files; file; file = file->next) {
        const char *path = g_file_peek_path(file->data);
        HopEditor *editor = hop_window_get_editor(window);
        g_autoptr(HopImage) image = path && editor ? hop_image_open(path, NULL) : NULL;
        if (image && files->next)
            hop_editor_add_tile(editor, -1, image, 0);
        else if (image ||
                 (path && editor && hop_tileset_format_of(path) && !hop_format_by_extension(path)))
            bring_in(window, path, -1);
        else if (path)
            g_strv_builder_add(levels, path);
    }
    g_auto(GStrv) paths = g_strv_builder_end(levels);
    hop_window_open_all(window, paths);
    return TRUE;
}

static const HopAction actions[] = {
    {"add-art", add_art},
    {"add-starter-art", add_starter_art},
    {"add-color-tile", add_color_tile, is_no_grid},
    {"recut-tileset", recut, has_sheet},
    {"replace-tileset", replace, has_own_tileset},
    {"share-tileset", share, can_share},
    {"embed-tileset", embed, can_embed},
    {"remove-tileset", remove_tileset, has_own_tileset},
    {"add-symbol", add_symbol, is_grid},
    {"erase-with", erase_with, is_grid},
    {0},
};

void hop_art_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
}
