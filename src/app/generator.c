#include "app/generator.h"

#include "edit/generate.h"
#include "model/error.h"

typedef struct {
    GtkBuilder *form;
    GtkPopover *popover;
    HopDocument *document;
    HopGeneratorKind kind;
    gboolean is_applied;
    guint queued;
} Preview;

static gboolean show_preview(Preview *preview)
{
    HopGenerator generator = {
        .kind = preview->kind,
        .seed = (guint32)hop_form_get(preview->form, "seed"),
        .density = hop_form_get(preview->form, "density") / 100,
        .border = hop_form_get(preview->form, "border") != 0,
        .erases = hop_form_get(preview->form, "erases") != 0,
        .free_start = hop_form_get(preview->form, "free_start") != 0,
    };
    return hop_editor_preview_generator(hop_document_get_editor(preview->document), generator);
}

static void show_queued(gpointer data)
{
    Preview *preview = data;
    preview->queued = 0;
    if (gtk_widget_get_visible(GTK_WIDGET(preview->popover)))
        show_preview(preview);
}

/* The form is drawn first, and a held button makes no more previews than there is time for. */
static void queue_preview(Preview *preview)
{
    if (!preview->queued)
        preview->queued = g_idle_add_once(show_queued, preview);
}

static void on_apply(Preview *preview)
{
    preview->is_applied = TRUE;
    if (show_preview(preview))
        hop_editor_commit(hop_document_get_editor(preview->document), _("Generate"), NULL);
    gtk_popover_popdown(preview->popover);
}

static void free_preview(gpointer data)
{
    Preview *preview = data;
    g_clear_handle_id(&preview->queued, g_source_remove);
    if (gtk_widget_get_parent(GTK_WIDGET(preview->popover)))
        gtk_widget_unparent(GTK_WIDGET(preview->popover));
    g_object_unref(preview->form);
    g_object_unref(preview->document);
    g_free(preview);
}

static void on_closed(Preview *preview)
{
    if (!preview->is_applied)
        hop_editor_cancel(hop_document_get_editor(preview->document));
    gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(preview->popover)));
    g_idle_add_once(free_preview, preview);
}

static void generate(HopWindow *window, HopEditor *editor, int kind)
{
    if (!hop_editor_check_generator(editor))
        return;
    GtkBuilder *form = gtk_builder_new_from_resource(HOP_UI("generator"));
    Preview *preview = g_new(Preview, 1);
    *preview = (Preview){form, GTK_POPOVER(gtk_builder_get_object(form, "popover")),
                         g_object_ref(hop_window_get_document(window)), kind};
    hop_form_set(form, "density", kind == HOP_GENERATE_CAVES ? 45 : 25);
    hop_form_set(form, "erases", kind == HOP_GENERATE_CAVES);
    queue_preview(preview);
    static const char *const controls[][2] = {{"seed", "value-changed"},
                                              {"density", "value-changed"},
                                              {"border", "toggled"},
                                              {"erases", "toggled"},
                                              {"free_start", "toggled"}};
    for (gsize i = 0; i < G_N_ELEMENTS(controls); i++)
        g_signal_connect_swapped(gtk_builder_get_object(form, controls[i][0]), controls[i][1],
                                 G_CALLBACK(queue_preview), preview);
    g_signal_connect_swapped(gtk_builder_get_object(form, "apply"), "clicked", G_CALLBACK(on_apply),
                             preview);
    g_signal_connect_swapped(preview->popover, "closed", G_CALLBACK(on_closed), preview);

    /* Over the side bar, so that all of the preview shows. */
    GtkWidget *tabs = GTK_WIDGET(hop_window_get_tabs(window));
    gtk_widget_set_parent(GTK_WIDGET(preview->popover), gtk_widget_get_parent(tabs));
    gtk_popover_set_pointing_to(preview->popover,
                                &(GdkRectangle){gtk_widget_get_width(tabs) - 1, 0, 1, 1});
    g_signal_connect_object(tabs, "notify::selected-page", G_CALLBACK(gtk_popover_popdown),
                            preview->popover, G_CONNECT_SWAPPED);
    gtk_popover_popup(preview->popover);
    gtk_widget_grab_focus(GTK_WIDGET(gtk_builder_get_object(form, "apply")));
}

static const HopAction actions[] = {{"generate", generate, .has_parameter = TRUE}, {0}};

void hop_generator_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
