#include "app/export-actions.h"

#include "app/dialogs.h"
#include "export/export.h"
#include "formats/tiled/tiled.h"
#include "model/error.h"
#include "model/path.h"

/* The questions that lead up to an export. */
typedef struct {
    HopWindow *window;
    HopDocument *document;
    HopExportTarget *target;
    GtkBuilder *form;
} Asking;

static Asking *start_asking(HopWindow *window, HopExportTarget *target)
{
    return g_memdup2(&(Asking){window, g_object_ref(hop_window_get_document(window)), target},
                     sizeof(Asking));
}

static void stop_asking(Asking *asking)
{
    g_object_unref(asking->document);
    hop_export_target_free(asking->target);
    g_clear_object(&asking->form);
    g_free(asking);
}

static void on_confirmed(const char *answer, gpointer data)
{
    Asking *asking = data;
    if (answer)
        hop_window_run_export(asking->window, asking->document, asking->target, NULL, NULL);
    stop_asking(asking);
}

static void on_destination_chosen(const char *path, gpointer data)
{
    Asking *asking = data;
    g_free(asking->target->path);
    asking->target->path = g_strdup(path);
    if (path && asking->target->is_shared)
        hop_export_target_share(asking->document, asking->target);
    on_confirmed(path, asking);
}

static void choose_destination(Asking *asking)
{
    const HopExportTarget *target = asking->target;
    const char *const *extensions = target->is_game ? NULL : target->format->extensions;
    g_autofree char *folder = !target->path ? g_strdup(hop_document_get_folder(asking->document))
                              : g_file_test(target->path, G_FILE_TEST_IS_DIR)
                                  ? g_strdup(target->path)
                                  : g_path_get_dirname(target->path);
    if (!extensions) {
        hop_choose_folder(asking->window, _("Export to Folder"), folder, on_destination_chosen,
                          asking);
        return;
    }
    g_autofree char *stem = hop_path_dup_stem(hop_document_get_name(asking->document));
    g_autofree char *name = g_strconcat(stem, ".", extensions[0], NULL);
    hop_choose_destination(asking->window, _("Export to File"), folder, name, extensions,
                           on_destination_chosen, asking);
}

static const HopFormat *get_format(GtkBuilder *form)
{
    g_autoptr(GPtrArray) formats = hop_export_list_formats();
    return formats->pdata[MIN((guint)hop_form_get(form, "format"), formats->len - 1)];
}

/* An option that is not on show is off. */
static gboolean is_on(GtkBuilder *form, const char *id)
{
    return gtk_widget_get_visible(GTK_WIDGET(gtk_builder_get_object(form, id))) &&
           hop_form_get(form, id);
}

static void on_form_answered(const char *answer, gpointer data)
{
    Asking *asking = data;
    HopExportTarget *target = asking->target;
    if (!answer) {
        stop_asking(asking);
        return;
    }
    target->format = get_format(asking->form);
    target->embeds_tilesets = is_on(asking->form, "embed");
    target->detaches_templates = is_on(asking->form, "detach");
    target->repeats_edges = is_on(asking->form, "edges");
    target->on_save = is_on(asking->form, "on_save");
    target->is_shared = is_on(asking->form, "shared");
    target->scale = hop_form_get(asking->form, "scale") / 100;
    choose_destination(asking);
}

static void show_if(GtkBuilder *form, const char *id, gboolean shown)
{
    gtk_widget_set_visible(GTK_WIDGET(gtk_builder_get_object(form, id)), shown);
}

static void show_options(GtkBuilder *form)
{
    const HopFormat *format = get_format(form);
    gboolean is_tiled = format == &hop_tmx_format || format == &hop_tmj_format;
    show_if(form, "embed", is_tiled);
    show_if(form, "detach", is_tiled);
    show_if(form, "edges", hop_export_packs_art(format));
    show_if(form, "scale_row", format == &hop_png_format);
}

static void fill_form(GtkBuilder *form, const HopExportTarget *target)
{
    g_autoptr(GPtrArray) formats = hop_export_list_formats();
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    guint chosen = 0;
    for (guint i = 0; i < formats->len; i++)
        gtk_string_list_append(labels, _(((const HopFormat *)formats->pdata[i])->label));
    g_ptr_array_find(formats, target->format, &chosen);
    GObject *drop_down = gtk_builder_get_object(form, "format");
    gtk_drop_down_set_model(GTK_DROP_DOWN(drop_down), G_LIST_MODEL(labels));
    hop_form_set(form, "format", chosen);
    hop_form_set(form, "embed", target->embeds_tilesets);
    hop_form_set(form, "detach", target->detaches_templates);
    hop_form_set(form, "edges", target->repeats_edges);
    hop_form_set(form, "on_save", target->on_save);
    hop_form_set(form, "shared", target->is_shared);
    hop_form_set(form, "scale", target->scale * 100);
    show_options(form);
    g_signal_connect_object(drop_down, "notify::selected", G_CALLBACK(show_options), form,
                            G_CONNECT_SWAPPED);
}

static void export_as(HopWindow *window, HopEditor *editor, int is_game)
{
    HopDocument *document = hop_window_get_document(window);
    HopExportTarget *last = hop_export_target_find(document, is_game, &(gboolean){FALSE});
    HopExportTarget first = {
        .is_game = is_game, .is_shared = *editor->map->project->path != '\0', .scale = 1};
    Asking *asking = start_asking(window, last ? last : hop_export_target_copy(&first));
    asking->form = gtk_builder_new_from_resource(HOP_UI("export"));
    fill_form(asking->form, asking->target);
    show_if(asking->form, "shared", hop_document_get_path(document) != NULL);
    hop_ask_form(window, is_game ? _("Export All Levels") : _("Export Level"), _("_Export…"),
                 asking->form, on_form_answered, asking);
}

static void export_all(HopWindow *window, HopEditor *editor, int parameter)
{
    if (hop_document_get_path(hop_window_get_document(window)))
        export_as(window, editor, TRUE);
    else
        hop_window_toast(window, _("Save this level first, beside the others of its game"));
}

/* The level's own, or else its game's. */
static HopExportTarget *find_target(HopDocument *document, gboolean *is_trusted)
{
    HopExportTarget *target = hop_export_target_find(document, FALSE, is_trusted);
    return target ? target : hop_export_target_find(document, TRUE, is_trusted);
}

static void ask_to_trust(HopWindow *window, const HopExportTarget *target)
{
    g_autofree char *place = hop_export_target_dup_place(target);
    g_autofree char *path = g_filename_display_name(place);
    g_autofree char *body = g_strdup_printf(
        target->is_shared
            ? _("The project names a place that you have not exported to before:\n\n%s\n\n"
                "A file that is there may be replaced.")
            : _("The level’s file names a place that you have not exported it to before:\n\n%s\n\n"
                "A file that is there may be replaced."),
        path);
    hop_ask(window, _("Export to This Place?"), body,
            (HopAnswer[]){{"export", _("_Export"), ADW_RESPONSE_DESTRUCTIVE}, {0}}, on_confirmed,
            start_asking(window, hop_export_target_copy(target)));
}

static void export(HopWindow *window, HopEditor *editor, int parameter)
{
    HopDocument *document = hop_window_get_document(window);
    gboolean is_trusted;
    g_autoptr(HopExportTarget) target = find_target(document, &is_trusted);
    if (!target)
        export_as(window, editor, FALSE);
    else if (is_trusted)
        hop_window_run_export(window, document, target, NULL, NULL);
    else
        ask_to_trust(window, target);
}

static void repeat(HopWindow *window, HopDocument *document, gboolean is_save, HopExported done,
                   gpointer data)
{
    gboolean is_trusted;
    g_autoptr(HopExportTarget) target = find_target(document, &is_trusted);
    gboolean is_due = target && (target->on_save || !is_save);
    if (is_due && is_trusted) {
        hop_window_run_export(window, document, target, done, data);
        return;
    }
    if (is_due && target->is_shared)
        g_object_set(hop_window_toast(window, _("Not exported: the project names a new place")),
                     "button-label", _("_Export…"), "action-name", "win.export", NULL);
    done(TRUE, data);
}

void hop_window_export_after_save(HopWindow *window, HopDocument *document, HopExported done,
                                  gpointer data)
{
    repeat(window, document, TRUE, done, data);
}

void hop_window_export_again(HopWindow *window, HopDocument *document, HopExported done,
                             gpointer data)
{
    repeat(window, document, FALSE, done, data);
}

static const HopAction actions[] = {
    {"export", export},
    {"export-as", export_as},
    {"export-all", export_all},
    {0},
};

void hop_export_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
