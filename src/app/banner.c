#include "app/banner.h"

#include "app/conflict-list.h"
#include "model/error.h"

struct _HopBanner {
    HopPanel parent;
    GtkBuilder *parts;   /* made when there is first something to say */
    HopDocument *listed; /* whose conflicts are on show; weak */
    gboolean is_listing, is_behind;
};

G_DEFINE_FINAL_TYPE(HopBanner, hop_banner, HOP_TYPE_PANEL)

static HopDocument *get_document(HopBanner *self)
{
    return hop_window_get_document(hop_panel_get_window(self));
}

static void settle_newer(GtkWidget *widget, const char *action, GVariant *choice)
{
    hop_document_settle_newer(get_document(HOP_BANNER(widget)), g_variant_get_int32(choice));
}

static void accept_recovery(GtkWidget *widget, const char *action, GVariant *parameter)
{
    hop_document_accept_recovery(get_document(HOP_BANNER(widget)));
}

static void discard_recovery(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopDocument *document = get_document(HOP_BANNER(widget));
    HopEditor *editor = hop_document_get_editor(document);
    hop_editor_replace_map(editor, editor->saved, _("Discard Changes"));
    hop_document_accept_recovery(document);
    if (!hop_document_get_disk_problem(document))
        hop_document_settle_newer(document, HOP_NEWER_RELOAD);
}

static gpointer get_part(HopBanner *self, const char *id)
{
    return gtk_builder_get_object(self->parts, id);
}

static void show_newer(HopBanner *self, HopDocument *document)
{
    const char *problem = hop_document_get_disk_problem(document);
    g_autofree char *text =
        problem ? g_strdup_printf(_("The file changed on disk, and cannot be read: %s"), problem)
                : g_strdup(_("The file changed on disk while you edited it"));
    gtk_label_set_text(get_part(self, "newer_text"), text);
    gtk_widget_set_visible(get_part(self, "reload"), !problem);
    gtk_widget_set_visible(get_part(self, "merge"), !problem);
    gtk_widget_set_visible(get_part(self, "newer"), hop_document_is_outdated(document));
}

static void show_conflicts(HopBanner *self, GArray *conflicts) /* takes NULL */
{
    AdwBin *place = get_part(self, "conflicts");
    gboolean are_any = conflicts && conflicts->len;
    if (are_any && !adw_bin_get_child(place))
        adw_bin_set_child(place, g_object_new(HOP_TYPE_CONFLICT_LIST, NULL));
    if (are_any)
        hop_conflict_list_show(HOP_CONFLICT_LIST(adw_bin_get_child(place)), conflicts);
    gtk_widget_set_visible(GTK_WIDGET(place), are_any);
    g_set_weak_pointer(&self->listed, are_any ? get_document(self) : NULL);
}

static void list_in_thread(GTask *task, gpointer source, gpointer map, GCancellable *cancellable)
{
    g_task_return_pointer(task, hop_conflicts_list(map), (GDestroyNotify)g_array_unref);
}

static void list_conflicts(HopBanner *self);

static void on_listed(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(HopBanner) self = data;
    g_autoptr(GArray) conflicts = g_task_propagate_pointer(G_TASK(result), NULL);
    self->is_listing = FALSE;
    if (!self->parts || !gtk_widget_get_root(data) || !get_document(self))
        return;
    if (self->is_behind)
        list_conflicts(self);
    else
        show_conflicts(self, conflicts);
}

/* On another thread, since a conflict may have millions of cells. */
static void list_conflicts(HopBanner *self)
{
    const HopMap *map = hop_document_get_editor(get_document(self))->map;
    gboolean are_kept = hop_conflicts_are_kept(map);
    if (!are_kept || self->listed != get_document(self))
        show_conflicts(self, NULL);
    self->is_behind = self->is_listing;
    if (!are_kept || self->is_listing)
        return;
    self->is_listing = TRUE;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_listed, g_object_ref(self));
    g_task_set_task_data(task, hop_ref(map), (GDestroyNotify)hop_unref);
    g_task_run_in_thread(task, list_in_thread);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopBanner *self = HOP_BANNER(panel);
    HopDocument *document = get_document(self);
    gboolean is_recovered = hop_document_is_recovered(document) && hop_editor_is_modified(editor);
    if (!self->parts && !is_recovered && !hop_conflicts_are_kept(editor->map) &&
        !hop_document_is_outdated(document))
        return;
    if (!self->parts) {
        self->parts = gtk_builder_new_from_resource(HOP_UI("banner"));
        adw_bin_set_child(ADW_BIN(self), get_part(self, "strips"));
    }
    show_newer(self, document);
    gtk_widget_set_visible(get_part(self, "recovered"), is_recovered);
    list_conflicts(self);
}

static void dispose(GObject *object)
{
    g_clear_object(&HOP_BANNER(object)->parts);
    g_clear_weak_pointer(&HOP_BANNER(object)->listed);
    G_OBJECT_CLASS(hop_banner_parent_class)->dispose(object);
}

static void hop_banner_class_init(HopBannerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_FILE | HOP_CHANGED_HISTORY;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_install_action(widget_class, "banner.settle-newer", "i", settle_newer);
    gtk_widget_class_install_action(widget_class, "banner.accept", NULL, accept_recovery);
    gtk_widget_class_install_action(widget_class, "banner.discard", NULL, discard_recovery);
}

static void hop_banner_init(HopBanner *self)
{
}
