#include "app/art-repair.h"

#include "app/art-actions.h"
#include "app/art-watch.h"
#include "app/dialogs.h"
#include "edit/reload.h"
#include "model/error.h"
#include "model/path.h"
#include "model/symbols.h"
#include "render/art.h"

typedef struct {
    HopWindow *window;
    AdwToast *toast; /* weak */
    char *message;   /* the last one, which is not repeated once it has been dismissed */
    guint idle;
} Offer;

static const char *const *get_missing(HopWindow *window)
{
    return hop_document_get_missing_art(hop_window_get_document(window));
}

static gboolean is_tileset(HopWindow *window, const char *path)
{
    HOP_FOREACH (HopTilesetUse, use, hop_window_get_editor(window)->map->tilesets)
        if (g_str_equal(use->tileset->source, path))
            return TRUE;
    return FALSE;
}

static gboolean add_found(HopWindow *window, GHashTable *found, const char *lost, const char *path,
                          GError **error)
{
    gpointer art = is_tileset(window, lost) ? (gpointer)hop_load_tileset(path, NULL, error)
                                            : (gpointer)hop_image_open(path, error);
    if (art) {
        hop_art_forget(path);
        g_hash_table_insert(found, g_strdup(lost), art);
    }
    return art != NULL;
}

/* Takes the file at `path` for the missing one at `lost`, and looks near it for the others. */
static void take_found(HopWindow *window, const char *lost, const char *path)
{
    g_autoptr(GHashTable) found =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hop_unref);
    g_autoptr(GError) error = NULL;
    if (!add_found(window, found, lost, path, &error)) {
        hop_tell(window, _("Could Not Open the Art"), error->message);
        return;
    }
    g_autofree char *old_folder = g_path_get_dirname(lost), *folder = g_path_get_dirname(path);
    for (const char *const *other = get_missing(window); *other; other++) {
        g_autofree char *relative = hop_path_relative(old_folder, *other),
                        *name = g_path_get_basename(*other),
                        *moved_along = hop_path_resolve(folder, relative),
                        *beside = g_build_filename(folder, name, NULL);
        if (!g_hash_table_contains(found, *other) &&
            !add_found(window, found, *other, moved_along, NULL) && !g_str_equal(beside, path))
            add_found(window, found, *other, beside, NULL);
    }
    hop_editor_locate_art(hop_window_get_editor(window), found,
                          hop_document_is_by_place(hop_window_get_document(window)));
}

/* That of the tileset on show comes first, also if it is there but cannot be read. */
static const char *choose_lost(HopWindow *window)
{
    const HopEditor *editor = hop_window_get_editor(window);
    const HopTileset *shown = hop_editor_get_shown_tileset(editor);
    if (shown && hop_tileset_lacks_art(shown))
        return shown->is_missing ? shown->source : shown->image->source;
    return *get_missing(window);
}

static void on_file_chosen(const char *path, gpointer window)
{
    g_autofree char *lost = g_object_steal_data(window, "lost-art");
    if (path)
        take_found(window, lost, path);
}

static void locate(HopWindow *window, HopEditor *editor, int parameter)
{
    const char *lost = choose_lost(window);
    if (!lost) {
        hop_window_toast(window, _("No file is missing"));
        return;
    }
    g_autofree char *name = g_filename_display_basename(lost);
    g_autofree char *title = g_strdup_printf(_("Locate “%s”"), name);
    g_object_set_data_full(G_OBJECT(window), "lost-art", g_strdup(lost), g_free);
    hop_choose_file(window, title, is_tileset(window, lost) ? HOP_FILES_ART : HOP_FILES_IMAGES,
                    hop_document_get_folder(hop_window_get_document(window)), on_file_chosen,
                    window);
}

/* The first sheet with another width, from the file `source` unless that is NULL; or -1. The
 * numbers of a plain grid are its game's, and never move. */
static int find_resized(const HopEditor *editor, const char *source)
{
    HOP_FOREACH (HopTilesetUse, use, editor->map->tilesets)
        if (use->tileset->former_columns && !hop_symbols_are_numbers(use->tileset) &&
            (!source || g_str_equal(source, use->tileset->source)))
            return (int)use_index;
    return -1;
}

static gboolean has_resized(const HopEditor *editor)
{
    return find_resized(editor, NULL) >= 0;
}

/* Every open level with that tileset follows: once its file is saved, the old width is forgotten.
 */
static void keep_in_place(HopWindow *window, HopEditor *editor, int parameter)
{
    int first = find_resized(editor, NULL);
    g_autofree char *source = g_strdup(hop_map_get_tileset(editor->map, first)->source);
    gboolean has_moved = FALSE;
    HopCanvas *canvas;
    for (int i = 0; (canvas = hop_window_get_nth_canvas(window, i)); i++) {
        HopEditor *other = hop_canvas_get_editor(canvas);
        int index = other == editor ? first : *source ? find_resized(other, source) : -1;
        if (index >= 0)
            has_moved |= hop_editor_keep_art_in_place(
                other, index, hop_document_is_by_place(hop_canvas_get_document(canvas)));
    }
    if (!has_moved)
        hop_window_toast(window, _("No tile had to move"));
}

static char *describe_fault(HopWindow *window)
{
    const HopEditor *editor = hop_window_get_editor(window);
    const char *const *missing = get_missing(window);
    guint count = g_strv_length((char **)missing);
    g_autofree char *name = count ? g_filename_display_basename(*missing) : NULL;
    const HopTileset *sheet = hop_map_get_tileset(editor->map, find_resized(editor, NULL));
    if (count == 1)
        return g_strdup_printf(_("“%s” is missing"), name);
    if (count)
        return g_strdup_printf(ngettext("“%s” and %u other file are missing",
                                        "“%s” and %u other files are missing", count - 1),
                               name, count - 1);
    return sheet ? g_strdup_printf(ngettext("“%s” went from %d to %d column",
                                            "“%s” went from %d to %d columns", sheet->columns),
                                   sheet->name, sheet->former_columns, sheet->columns)
                 : NULL;
}

static void forget_toast(Offer *offer)
{
    g_clear_weak_pointer(&offer->toast);
}

static void show_offer(gpointer data)
{
    Offer *offer = data;
    HopWindow *window = offer->window;
    offer->idle = 0;
    g_autofree char *message = hop_window_get_editor(window) ? describe_fault(window) : NULL;
    if (g_strcmp0(message, offer->message) == 0)
        return;
    g_free(offer->message);
    offer->message = g_strdup(message);
    if (offer->toast)
        adw_toast_dismiss(offer->toast);
    if (!message)
        return;
    gboolean is_missing = *get_missing(window) != NULL;
    g_set_weak_pointer(&offer->toast, hop_window_toast(window, "%s", message));
    g_object_set(offer->toast, "timeout", 0, "button-label",
                 is_missing ? _("_Locate…") : _("_Keep Art in Place"), "action-name",
                 is_missing ? "win.locate-art" : "win.keep-art-in-place", NULL);
    g_signal_connect_swapped(offer->toast, "dismissed", G_CALLBACK(forget_toast), offer);
}

static void on_changed(Offer *offer, guint what)
{
    if (what & (HOP_CHANGED_HISTORY | HOP_CHANGED_ART) && !offer->idle)
        offer->idle = g_idle_add_once(show_offer, offer);
}

static void free_offer(Offer *offer, GObject *window)
{
    g_signal_handlers_disconnect_by_data(window, offer);
    if (offer->toast)
        g_signal_handlers_disconnect_by_data(offer->toast, offer);
    forget_toast(offer);
    g_clear_handle_id(&offer->idle, g_source_remove);
    g_free(offer->message);
    g_free(offer);
}

static const HopAction actions[] = {
    {"locate-art", locate},
    {"keep-art-in-place", keep_in_place, has_resized},
    {0},
};

void hop_art_repair_install(HopWindow *window)
{
    Offer *offer = g_new(Offer, 1);
    *offer = (Offer){window};
    hop_window_add_actions(window, actions);
    g_signal_connect_swapped(window, "changed", G_CALLBACK(on_changed), offer);
    g_signal_connect_swapped(window, "unrealize", G_CALLBACK(free_offer), offer);
}
