/* From a file's name to a tab. */
#include "app/file-actions.h"

#include "app/dialogs.h"
#include "app/settings.h"
#include "model/error.h"

static void on_details_clicked(AdwToast *toast, HopWindow *window)
{
    hop_tell_notes(window, _("Details"), g_object_get_data(G_OBJECT(toast), "notes"));
}

AdwToast *hop_window_offer_notes(HopWindow *window, GPtrArray *notes)
{
    if (!notes->len)
        return NULL;
    AdwToast *toast =
        hop_window_toast(window,
                         ngettext("There is %u thing to know about this file",
                                  "There are %u things to know about this file", notes->len),
                         notes->len);
    g_object_set_data_full(G_OBJECT(toast), "notes", g_ptr_array_ref(notes),
                           (GDestroyNotify)g_ptr_array_unref);
    g_object_set(toast, "button-label", _("_Details"), "timeout", 10, NULL);
    g_signal_connect(toast, "button-clicked", G_CALLBACK(on_details_clicked), window);
    return toast;
}

typedef struct {
    HopWindow *window;
    char *path;
} Asking;

static void on_part_chosen(const char *answer, gpointer data)
{
    g_autofree Asking *asking = data;
    if (answer)
        hop_window_open(asking->window, asking->path, (int)g_ascii_strtoll(answer, NULL, 10) + 1);
    g_free(asking->path);
}

static gboolean ask_which_part(HopWindow *window, const char *path, GStrv parts)
{
    if (!parts || g_strv_length(parts) < 2)
        return FALSE;
    Asking asking = {window, g_strdup(path)};
    hop_ask_choice(window, _("Which Level?"), _("_Open"), (const char **)parts, on_part_chosen,
                   g_memdup2(&asking, sizeof asking));
    return TRUE;
}

HopCanvas *hop_window_find_canvas(HopWindow *window, const char *path, int part)
{
    HopCanvas *canvas;
    for (int i = 0; path && (canvas = hop_window_get_nth_canvas(window, i)); i++) {
        HopDocument *document = hop_canvas_get_document(canvas);
        if (g_strcmp0(hop_document_get_path(document), path) == 0 &&
            hop_document_get_part(document) == part)
            return canvas;
    }
    return NULL;
}

static gboolean go_to_tab(HopWindow *window, const char *path, int part)
{
    HopCanvas *canvas = hop_window_find_canvas(window, path, part);
    AdwTabView *tabs = hop_window_get_tabs(window);
    if (canvas)
        adw_tab_view_set_selected_page(tabs, adw_tab_view_get_page(tabs, GTK_WIDGET(canvas)));
    return canvas != NULL;
}

void hop_window_open_document(HopWindow *window, HopDocument *document)
{
    hop_window_add_document(window, document);
    AdwTabView *tabs = hop_window_get_tabs(window);
    HopDocument *first = hop_canvas_get_document(hop_window_get_nth_canvas(window, 0));
    const HopEditor *editor = hop_document_get_editor(first);
    if (adw_tab_view_get_n_pages(tabs) == 2 && !hop_document_get_folder(first) &&
        !hop_editor_is_modified(editor) && !hop_editor_get_redo_label(editor))
        adw_tab_view_close_page(tabs, adw_tab_view_get_nth_page(tabs, 0));
}

void hop_window_finish_opening(HopWindow *window, GAsyncResult *result)
{
    const char *path = hop_transfer_get_path(result);
    g_autoptr(GError) error = NULL;
    g_autoptr(HopDocument) document = hop_document_load_finish(result, &error);
    if (document && !go_to_tab(window, path, hop_document_get_part(document))) {
        HopEditor *editor = hop_document_get_editor(document);
        if (hop_map_find_layer(editor->map, hop_recent_get_layer(path)))
            hop_editor_set_layer(editor, hop_recent_get_layer(path));
        hop_window_open_document(window, document);
        hop_window_offer_notes(window, hop_transfer_get_notes(result));
    } else if (error && !ask_which_part(window, path, hop_transfer_get_parts(result))) {
        hop_tell(window, _("Could Not Open the File"), error->message);
    }
    hop_window_hold_loading(window, -1);
}

static void on_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(HopWindow) window = data;
    if (gtk_widget_get_realized(GTK_WIDGET(window)))
        hop_window_finish_opening(window, result);
}

void hop_window_open(HopWindow *window, const char *path, int part)
{
    if (go_to_tab(window, path, part))
        return;
    hop_window_hold_loading(window, 1);
    hop_document_load_async(path, part, on_loaded, g_object_ref(window));
}

void hop_window_open_all(HopWindow *window, GStrv paths)
{
    for (char **path = paths; *path; path++)
        hop_window_hold_loading(g_object_ref(window), 1);
    hop_document_load_all_async(paths, on_loaded, window);
}
