#include "app/file-watch.h"

#include "model/error.h"

#include <stdlib.h>

#define SETTLE_MILLISECONDS 200 /* for a program that writes in pieces to finish */

/* Lives as long as its canvas. */
typedef struct {
    HopCanvas *canvas;
    GFileMonitor *level, *project;
    guint timer;
} Watch;

static void check_soon(Watch *watch);

static void stop(GFileMonitor **monitor)
{
    if (*monitor)
        g_file_monitor_cancel(*monitor);
    g_clear_object(monitor);
}

static void aim(Watch *watch, GFileMonitor **monitor, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    path = real ? real : path;
    if (*monitor && g_str_equal(g_object_get_data(G_OBJECT(*monitor), "path"), path))
        return;
    stop(monitor);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!*monitor)
        return;
    g_object_set_data_full(G_OBJECT(*monitor), "path", g_strdup(path), g_free);
    g_signal_connect_swapped(*monitor, "changed", G_CALLBACK(check_soon), watch);
}

static void aim_monitors(Watch *watch)
{
    HopDocument *document = hop_canvas_get_document(watch->canvas);
    const char *project = hop_document_get_editor(document)->saved->project->path;
    g_autofree char *beside =
        g_build_filename(hop_document_get_folder(document), HOP_PROJECT_FILE, NULL);
    aim(watch, &watch->level, hop_document_get_path(document));
    aim(watch, &watch->project, *project ? project : beside);
}

static Watch *watch_of(HopCanvas *canvas)
{
    return g_object_get_data(G_OBJECT(canvas), "file-watch");
}

static void on_checked(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(HopCanvas) canvas = data;
    HopDocument *document = HOP_DOCUMENT(source);
    GtkRoot *window = gtk_widget_get_root(data);
    if (!window)
        return;
    if (hop_document_check_finish(document, result))
        hop_window_toast(HOP_WINDOW(window), _("“%s” changed on disk, and was reloaded"),
                         hop_document_get_name(document));
    aim_monitors(watch_of(canvas));
}

static gboolean check(gpointer data)
{
    Watch *watch = data;
    HopDocument *document = hop_canvas_get_document(watch->canvas);
    if (gtk_widget_get_root(GTK_WIDGET(watch->canvas)) && hop_document_get_path(document)) {
        aim_monitors(watch);
        if (!hop_document_check_async(document, on_checked, watch->canvas))
            return G_SOURCE_CONTINUE;
        g_object_ref(watch->canvas);
    }
    watch->timer = 0;
    return G_SOURCE_REMOVE;
}

static void check_soon(Watch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add(SETTLE_MILLISECONDS, check, watch);
}

static void check_all_soon(HopWindow *window)
{
    HopCanvas *canvas;
    for (int i = 0; (canvas = hop_window_get_nth_canvas(window, i)); i++)
        check_soon(watch_of(canvas));
}

static void on_document_changed(HopCanvas *canvas, guint what)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(canvas));
    if (window && what & HOP_CHANGED_FILE)
        check_all_soon(HOP_WINDOW(window));
}

static void free_watch(gpointer data)
{
    Watch *watch = data;
    g_clear_handle_id(&watch->timer, g_source_remove);
    stop(&watch->level);
    stop(&watch->project);
    g_free(watch);
}

static void on_canvas_added(HopWindow *window, HopCanvas *canvas)
{
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){canvas};
    g_object_set_data_full(G_OBJECT(canvas), "file-watch", watch, free_watch);
    g_signal_connect_object(hop_canvas_get_document(canvas), "changed",
                            G_CALLBACK(on_document_changed), canvas, G_CONNECT_SWAPPED);
    check_soon(watch);
}

static void on_focus_changed(HopWindow *window)
{
    if (gtk_window_is_active(GTK_WINDOW(window)))
        check_all_soon(window);
}

void hop_file_watch_install(HopWindow *window)
{
    g_signal_connect(window, "canvas-added", G_CALLBACK(on_canvas_added), NULL);
    g_signal_connect(window, "notify::is-active", G_CALLBACK(on_focus_changed), NULL);
}
