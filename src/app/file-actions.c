#include "app/file-actions.h"

#include "app/dialogs.h"
#include "app/settings.h"
#include "model/error.h"

static void remember(HopCanvas *canvas)
{
    const char *path = hop_document_get_path(hop_canvas_get_document(canvas));
    if (path)
        hop_recent_add(path, hop_canvas_get_editor(canvas)->layer);
}

static gboolean has_unsaved_work(HopCanvas *canvas)
{
    return hop_editor_is_modified(hop_canvas_get_editor(canvas)) ||
           hop_document_is_saving(hop_canvas_get_document(canvas));
}

/* On the way out, a tab that has been saved stays, so that it is back at the next start. */
static void finish_closing(HopWindow *window, HopCanvas *canvas, gboolean confirmed)
{
    AdwTabView *tabs = hop_window_get_tabs(window);
    gboolean quitting = g_object_steal_data(G_OBJECT(window), "quitting") != NULL;
    if (confirmed)
        remember(canvas);
    adw_tab_view_close_page_finish(tabs, adw_tab_view_get_page(tabs, GTK_WIDGET(canvas)),
                                   confirmed && (!quitting || has_unsaved_work(canvas)));
    if (confirmed && quitting)
        gtk_window_close(GTK_WINDOW(window));
}

/* Painting goes on during a save, so there may be more to save by the time it ends. */
static void on_saved_to_close(HopWindow *window, HopCanvas *canvas, gboolean saved)
{
    finish_closing(window, canvas, saved && !has_unsaved_work(canvas));
}

static void on_close_answered(const char *answer, gpointer canvas)
{
    HopWindow *window = HOP_WINDOW(gtk_widget_get_root(canvas));
    if (g_strcmp0(answer, "save") == 0)
        hop_window_save(window, canvas, on_saved_to_close);
    else
        finish_closing(window, canvas, answer != NULL);
}

static gboolean on_close_page(AdwTabView *tabs, AdwTabPage *page, HopWindow *window)
{
    HopCanvas *canvas = HOP_CANVAS(adw_tab_page_get_child(page));
    HopDocument *document = hop_canvas_get_document(canvas);
    if (!has_unsaved_work(canvas)) {
        finish_closing(window, canvas, TRUE);
    } else if (hop_document_is_saving(document)) {
        on_close_answered("save", canvas);
    } else {
        adw_tab_view_set_selected_page(tabs, page);
        g_autofree char *body =
            g_strdup_printf(_("“%s” has changes that will be lost unless it is saved."),
                            hop_document_get_name(document));
        const HopAnswer answers[] = {{"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                     {"save", _("_Save"), ADW_RESPONSE_SUGGESTED},
                                     {0}};
        hop_ask(window, _("Save Changes?"), body, answers, on_close_answered, canvas);
    }
    return GDK_EVENT_STOP;
}

/* Asks about one level at a time, and comes back here after each. */
static gboolean on_close_request(HopWindow *window)
{
    AdwTabView *tabs = hop_window_get_tabs(window);
    HopCanvas *canvas;
    for (int i = 0; (canvas = hop_window_get_nth_canvas(window, i)); i++) {
        if (has_unsaved_work(canvas)) {
            g_object_set_data(G_OBJECT(window), "quitting", window);
            adw_tab_view_close_page(tabs, adw_tab_view_get_nth_page(tabs, i));
            return GDK_EVENT_STOP;
        }
    }
    for (int i = 0; (canvas = hop_window_get_nth_canvas(window, i)); i++)
        remember(canvas);
    return GDK_EVENT_PROPAGATE;
}

static void on_file_chosen(const char *path, gpointer window)
{
    if (path)
        hop_window_open(window, path, 0);
}

static void open_file(HopWindow *window, HopEditor *editor, int parameter)
{
    const char *folder = editor ? hop_document_get_folder(hop_window_get_document(window)) : NULL;
    hop_choose_file(window, _("Open Level"), HOP_FILES_MAPS, folder, on_file_chosen, window);
}

static void save(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_window_save(window, hop_window_get_canvas(window), NULL);
}

static void save_as(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_window_save_as(window, hop_window_get_canvas(window), NULL);
}

static void close_level(HopWindow *window, HopEditor *editor, int parameter)
{
    AdwTabView *tabs = hop_window_get_tabs(window);
    adw_tab_view_close_page(tabs, adw_tab_view_get_selected_page(tabs));
}

static void quit(HopWindow *window, HopEditor *editor, int parameter)
{
    gtk_window_close(GTK_WINDOW(window));
}

static void about(HopWindow *window, HopEditor *editor, int parameter)
{
    adw_show_about_window(GTK_WINDOW(window), "application-name", "Tilehop", "application-icon",
                          HOP_APP_ID, "version", HOP_VERSION, "comments",
                          _("Paint tile levels, and play them at once."), "developer-name",
                          _("The Tilehop authors"), "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static const HopAction actions[] = {
    {"open", open_file, .needs_no_level = TRUE},
    {"save", save},
    {"save-as", save_as},
    {"close", close_level},
    {"quit", quit, .needs_no_level = TRUE},
    {"about", about, .needs_no_level = TRUE},
    {0},
};

void hop_file_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
    g_signal_connect(hop_window_get_tabs(window), "close-page", G_CALLBACK(on_close_page), window);
    g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
}
