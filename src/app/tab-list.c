#include "app/tab-list.h"

#include "app/drafts.h"
#include "app/state-folder.h"

#include <fcntl.h>
#include <sys/file.h>

#define DELAY_MILLISECONDS 1000
#define LIST_TYPE G_VARIANT_TYPE("a(ayayiibbxxx)")
#define TAB_FORMAT "(^ay^ayiibbxxx)"

static gboolean is_ours;
static guint timer;
static GVariant *last; /* as it was written */

static void clear_tab(gpointer data)
{
    HopTab *tab = data;
    g_free(tab->path);
    g_free(tab->draft);
}

GArray *hop_tab_list_claim(void)
{
    GArray *tabs = g_array_new(FALSE, FALSE, sizeof(HopTab));
    g_array_set_clear_func(tabs, clear_tab);
    g_autofree char *folder = hop_state_dup_path(NULL), *path = hop_state_dup_path("tabs");
    g_mkdir_with_parents(folder, 0700);
    /* It stays open, and so locked, until the program ends. */
    is_ours = flock(open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), LOCK_EX | LOCK_NB) == 0;

    g_autofree char *text = NULL;
    if (is_ours && g_file_get_contents(path, &text, NULL, NULL))
        last = g_variant_parse(LIST_TYPE, text, NULL, NULL, NULL);
    for (gsize i = 0; last && i < g_variant_n_children(last); i++) {
        HopTab tab = {0};
        g_variant_get_child(last, i, TAB_FORMAT, &tab.path, &tab.draft, &tab.part, &tab.layer,
                            &tab.is_selected, &tab.fits, &tab.camera.position.x,
                            &tab.camera.position.y, &tab.camera.zoom);
        tab.camera.zoom = CLAMP(tab.camera.zoom, HOP_ZOOM_MIN, HOP_ZOOM_MAX);
        g_array_append_val(tabs, tab);
    }
    return tabs;
}

void hop_tab_restore_view(const HopTab *tab, HopCanvas *canvas)
{
    hop_editor_set_layer(hop_canvas_get_editor(canvas), tab->layer);
    if (!tab->fits)
        hop_canvas_set_camera(canvas, tab->camera);
}

static GVariant *describe_tabs(HopWindow *window)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(LIST_TYPE);
    HopCanvas *canvas;
    for (int i = 0; (canvas = hop_window_get_nth_canvas(window, i)); i++) {
        HopDocument *document = hop_canvas_get_document(canvas);
        const char *path = hop_document_get_path(document);
        HopCamera camera;
        gboolean fits = hop_canvas_get_editing_view(canvas, &camera);
        g_variant_builder_add(&list, TAB_FORMAT, path ? path : "",
                              hop_draft_get_folder(hop_canvas_get_draft(canvas)),
                              hop_document_get_part(document), hop_canvas_get_editor(canvas)->layer,
                              canvas == hop_window_get_canvas(window), fits, camera.position.x,
                              camera.position.y, camera.zoom);
    }
    return g_variant_ref_sink(g_variant_builder_end(&list));
}

static gboolean write_text(gpointer text, GError **error)
{
    g_autofree char *path = hop_state_dup_path("tabs");
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

static void write_now(HopWindow *window)
{
    g_clear_handle_id(&timer, g_source_remove);
    g_autoptr(GVariant) tabs = describe_tabs(window);
    if (last && g_variant_equal(tabs, last))
        return;
    g_clear_pointer(&last, g_variant_unref);
    last = g_variant_ref(tabs);
    GTask *task = g_task_new(NULL, NULL, NULL, NULL);
    g_task_set_task_data(task, g_variant_print(tabs, FALSE), g_free);
    hop_state_queue(task, write_text);
}

static void on_due(gpointer window)
{
    timer = 0;
    write_now(window);
}

static void write_soon(HopWindow *window)
{
    if (!timer)
        timer = g_timeout_add_once(DELAY_MILLISECONDS, on_due, window);
}

static void on_changed(HopWindow *window, guint what)
{
    if (what & (HOP_CHANGED_VIEW | HOP_CHANGED_LAYER | HOP_CHANGED_FILE))
        write_soon(window);
}

static void on_unrealize(HopWindow *window)
{
    g_signal_handlers_disconnect_by_func(window, on_changed, NULL);
    g_signal_handlers_disconnect_by_func(hop_window_get_tabs(window), write_soon, window);
    write_now(window);
}

void hop_tab_list_keep(HopWindow *window)
{
    if (!is_ours)
        return;
    AdwTabView *tabs = hop_window_get_tabs(window);
    g_signal_connect(window, "changed", G_CALLBACK(on_changed), NULL);
    g_signal_connect(window, "unrealize", G_CALLBACK(on_unrealize), NULL);
    g_signal_connect_swapped(tabs, "page-detached", G_CALLBACK(write_soon), window);
    g_signal_connect_swapped(tabs, "page-reordered", G_CALLBACK(write_soon), window);
    write_soon(window);
}
