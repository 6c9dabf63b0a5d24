#include "app/levels-page.h"

#include "app/file-actions.h"
#include "app/settings.h"
#include "formats/level-list.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/path.h"

struct _HopLevelsPage {
    HopPanel parent;
    GtkListView *list;
    GtkStringList *paths;
    GtkSingleSelection *selection;
    GtkDropDown *source;
    GtkWidget *hint;
    char *folder; /* that names are shown from; NULL for the recent files */
    GCancellable *search;
};

G_DEFINE_FINAL_TYPE(HopLevelsPage, hop_levels_page, HOP_TYPE_PANEL)

enum { SOURCE_PROJECT, SOURCE_RECENT };

static void set_up_row(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.f, "ellipsize",
                                               PANGO_ELLIPSIZE_START, NULL));
}

static void bind_row(GtkListItemFactory *factory, GtkListItem *item, HopLevelsPage *self)
{
    const char *path = gtk_string_object_get_string(gtk_list_item_get_item(item));
    g_autofree char *relative =
        self->folder ? hop_path_relative(self->folder, path) : g_path_get_basename(path);
    g_autofree char *name = g_filename_display_name(relative),
                    *whole = g_filename_display_name(path);
    g_object_set(gtk_list_item_get_child(item), "label", name, "tooltip-text", whole, NULL);
}

static void show_paths(HopLevelsPage *self, GStrv paths)
{
    HopDocument *document = hop_window_get_document(hop_panel_get_window(self));
    gtk_string_list_splice(self->paths, 0, g_list_model_get_n_items(G_LIST_MODEL(self->paths)),
                           (const char **)paths);
    gtk_widget_set_visible(self->hint, !*paths);
    for (guint i = 0; document && paths[i]; i++)
        if (g_strcmp0(paths[i], hop_document_get_path(document)) == 0)
            gtk_single_selection_set_selected(self->selection, i);
}

static void search_in_thread(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
    g_autofree char *own_folder = g_path_get_dirname(path), *project = hop_find_project(own_folder);
    g_autofree char *folder = project ? g_path_get_dirname(project) : g_strdup(own_folder);
    g_object_set_data_full(G_OBJECT(task), "folder", g_strdup(folder), g_free);
    g_task_return_pointer(task,
                          hop_list_levels(folder, project != NULL, hop_path_get_extension(path)),
                          (GDestroyNotify)g_strfreev);
}

static void on_found(GObject *source, GAsyncResult *result, gpointer self)
{
    g_auto(GStrv) paths = g_task_propagate_pointer(G_TASK(result), NULL);
    if (paths) { /* else it was cancelled, and the page may be gone */
        HOP_LEVELS_PAGE(self)->folder = g_object_steal_data(G_OBJECT(result), "folder");
        show_paths(self, paths);
    }
}

static void stop_search(HopLevelsPage *self)
{
    g_cancellable_cancel(self->search);
    g_clear_object(&self->search);
    g_clear_pointer(&self->folder, g_free);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopLevelsPage *self = HOP_LEVELS_PAGE(panel);
    const char *path = hop_document_get_path(hop_window_get_document(hop_panel_get_window(self)));
    stop_search(self);
    if (gtk_drop_down_get_selected(self->source) == SOURCE_RECENT || !path) {
        g_auto(GStrv) paths = gtk_drop_down_get_selected(self->source) == SOURCE_RECENT
                                  ? hop_recent_list()
                                  : g_new0(char *, 1);
        show_paths(self, paths);
        return;
    }
    self->search = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->search, on_found, self);
    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_run_in_thread(task, search_in_thread);
}

static void refresh(HopLevelsPage *self)
{
    hop_panel_queue_update(self, HOP_CHANGED_FILE);
}

static void on_activated(HopLevelsPage *self, guint position)
{
    g_autofree char *path = g_strdup(gtk_string_list_get_string(self->paths, position));
    hop_window_open(hop_panel_get_window(self), path, 0);
}

static void dispose(GObject *object)
{
    stop_search(HOP_LEVELS_PAGE(object));
    G_OBJECT_CLASS(hop_levels_page_parent_class)->dispose(object);
}

static void hop_levels_page_class_init(HopLevelsPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_FILE;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("levels-page"));
    gtk_widget_class_bind_template_child(widget_class, HopLevelsPage, list);
    gtk_widget_class_bind_template_child(widget_class, HopLevelsPage, paths);
    gtk_widget_class_bind_template_child(widget_class, HopLevelsPage, selection);
    gtk_widget_class_bind_template_child(widget_class, HopLevelsPage, source);
    gtk_widget_class_bind_template_child(widget_class, HopLevelsPage, hint);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
}

static void hop_levels_page_init(HopLevelsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
