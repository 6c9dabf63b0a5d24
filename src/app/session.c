#include "app/session.h"

#include "app/drafts.h"
#include "app/file-actions.h"
#include "app/new-level.h"
#include "app/tab-list.h"
#include "model/error.h"

/* The levels are read one after another, so that they keep their order. */
typedef struct {
    HopWindow *window;
    gboolean all_tabs;
    GArray *tabs;
    guint next;
    GPtrArray *drafts; /* those that are still to come */
    const HopTab *tab; /* of the level being read; it has this, a draft or both */
    HopDraft *draft;
} Session;

static void open_next(Session *session);

static void free_session(Session *session)
{
    g_object_unref(session->window);
    g_array_unref(session->tabs);
    g_ptr_array_set_free_func(session->drafts, (GDestroyNotify)hop_draft_free);
    g_ptr_array_unref(session->drafts);
    g_clear_pointer(&session->draft, hop_draft_free);
    g_free(session);
}

static AdwTabPage *page_of(HopWindow *window, HopCanvas *canvas)
{
    return adw_tab_view_get_page(hop_window_get_tabs(window), GTK_WIDGET(canvas));
}

static void add_tab(Session *session, HopDocument *document)
{
    HopWindow *window = session->window;
    AdwTabView *tabs = hop_window_get_tabs(window);
    HopCanvas *shown = hop_window_get_canvas(window);
    HopCanvas *twin = hop_window_find_canvas(window, hop_document_get_path(document),
                                             hop_document_get_part(document));
    if (twin && !session->draft)
        return;
    hop_window_add_document(window, document);
    HopCanvas *canvas = hop_window_get_canvas(window);
    if (session->draft)
        hop_canvas_adopt_draft(canvas, g_steal_pointer(&session->draft));
    if (session->tab)
        hop_tab_restore_view(session->tab, canvas);

    /* The file that the user asked for may have arrived before its own draft. */
    gboolean replaces = twin && !hop_editor_is_modified(hop_canvas_get_editor(twin));
    gboolean comes_first = session->all_tabs && (!session->tab || session->tab->is_selected);
    if (shown && !comes_first && !(replaces && shown == twin))
        adw_tab_view_set_selected_page(tabs, page_of(window, shown));
    if (replaces)
        adw_tab_view_close_page(tabs, page_of(window, twin));
}

/* A draft's path is too long for a toast to show the cause after it. */
static void report_lost_draft(HopWindow *window, const GError *error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(notes, g_strdup(error->message));
    g_object_set(hop_window_offer_notes(window, notes), "title",
                 _("Could not recover unsaved changes"), "timeout", 0, NULL);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data)
{
    Session *session = data;
    if (!gtk_widget_get_realized(GTK_WIDGET(session->window))) {
        free_session(session);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(HopDocument) document = session->draft ? hop_document_recover_finish(result, &error)
                                                     : hop_document_load_finish(result, &error);
    if (document)
        add_tab(session, document);
    else if (session->draft)
        report_lost_draft(session->window, error);
    else
        hop_window_toast(session->window, _("Could not open a level again: %s"), error->message);
    g_clear_pointer(&session->draft, hop_draft_free);
    open_next(session);
}

static HopDraft *take_draft(Session *session, const char *folder)
{
    for (guint i = 0; i < session->drafts->len; i++)
        if (!folder || g_str_equal(hop_draft_get_folder(session->drafts->pdata[i]), folder))
            return g_ptr_array_steal_index(session->drafts, i);
    return NULL;
}

static void open_next(Session *session)
{
    while (session->next < session->tabs->len || session->drafts->len) {
        const HopTab *tab = session->tab =
            session->next < session->tabs->len
                ? &g_array_index(session->tabs, HopTab, session->next++)
                : NULL;
        session->draft = take_draft(session, tab ? tab->draft : NULL);
        if (session->draft) {
            hop_document_recover_async(session->draft, on_read, session);
            return;
        }
        if (tab && session->all_tabs && g_file_test(tab->path, G_FILE_TEST_EXISTS)) {
            hop_document_load_async(tab->path, tab->part, on_read, session);
            return;
        }
    }
    if (session->all_tabs && !hop_window_get_canvas(session->window))
        hop_window_open_starter(session->window, HOP_STARTER_PLATFORMER);
    hop_window_hold_loading(session->window, -1);
    hop_tab_list_keep(session->window);
    free_session(session);
}

void hop_session_resume(HopWindow *window, gboolean all_tabs)
{
    Session *session = g_new(Session, 1);
    *session = (Session){g_object_ref(window), all_tabs, hop_tab_list_claim(),
                         .drafts = hop_drafts_claim()};
    hop_window_hold_loading(window, 1);
    open_next(session);
}
