/* From a tab to its file. */
#include "app/file-actions.h"

#include "app/dialogs.h"
#include "app/export-actions.h"
#include "app/settings.h"
#include "model/error.h"
#include "model/path.h"

typedef struct {
    HopWindow *window;
    HopCanvas *canvas;
    HopDocument *document;
    HopSaved done;
} Saving;

static Saving *begin(HopWindow *window, HopCanvas *canvas, HopSaved done)
{
    Saving *saving = g_new(Saving, 1);
    *saving = (Saving){window, g_object_ref(canvas), hop_canvas_get_document(canvas), done};
    return saving;
}

static void end(Saving *saving, gboolean saved)
{
    if (saving->done)
        saving->done(saving->window, saving->canvas, saved);
    g_object_unref(saving->canvas);
    g_free(saving);
}

static void choose_destination(Saving *saving, gboolean as_level);

static void on_failure_answered(const char *answer, gpointer saving)
{
    if (answer)
        choose_destination(saving, g_str_equal(answer, "level"));
    else
        end(saving, FALSE);
}

/* The level is saved, whatever became of its export. */
static void on_exported(gboolean exported, gpointer saving)
{
    end(saving, TRUE);
}

static void save(Saving *saving);

static void on_newer_answered(const char *answer, gpointer data)
{
    Saving *saving = data;
    if (!answer) {
        end(saving, FALSE);
    } else if (g_str_equal(answer, "elsewhere")) {
        choose_destination(saving, FALSE);
    } else {
        gboolean merges = g_str_equal(answer, "merge");
        hop_document_settle_newer(saving->document, merges ? HOP_NEWER_MERGE : HOP_NEWER_KEEP);
        save(saving);
    }
}

static void ask_about_newer(Saving *saving)
{
    const char *name = hop_document_get_name(saving->document);
    const char *problem = hop_document_get_disk_problem(saving->document);
    g_autofree char *body =
        problem ? g_strdup_printf(_("“%s” was changed elsewhere, and cannot be read now.\n\n%s"),
                                  name, problem)
                : g_strdup_printf(_("“%s” was changed elsewhere while you edited it. Merging keeps "
                                    "both those changes and yours."),
                                  name);
    HopAnswer answers[] = {{"overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE},
                           {"elsewhere", _("Save _As…")},
                           {problem ? NULL : "merge", _("_Merge"), ADW_RESPONSE_SUGGESTED},
                           {0}};
    hop_ask(saving->window, _("The File Has Changed"), body, answers, on_newer_answered, saving);
}

static void on_saved(GObject *source, GAsyncResult *result, gpointer data)
{
    Saving *saving = data;
    g_autoptr(GError) error = NULL;
    if (hop_document_save_finish(saving->document, result, &error)) {
        hop_recent_add(hop_transfer_get_path(result),
                       hop_document_get_editor(saving->document)->layer);
        hop_window_offer_notes(saving->window, hop_transfer_get_notes(result));
        hop_window_export_after_save(saving->window, saving->document, on_exported, saving);
        return;
    }
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        end(saving, FALSE);
        return;
    }
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
        if (hop_document_is_outdated(saving->document))
            ask_about_newer(saving);
        else
            save(saving);
        return;
    }
    gboolean lossy = g_error_matches(error, HOP_ERROR, HOP_ERROR_LOSSY);
    g_autofree char *body = g_strdup_printf(
        _("%s\n\nThe file is as it was, and your changes are still here."), error->message);
    HopAnswer as_level = {"level", _("Save as _Level…"), ADW_RESPONSE_SUGGESTED};
    HopAnswer elsewhere = {"elsewhere", _("Save _As…"), ADW_RESPONSE_SUGGESTED};
    hop_ask(saving->window,
            lossy ? _("This Format Cannot Hold the Level") : _("Could Not Save the Level"), body,
            (HopAnswer[]){lossy ? as_level : elsewhere, {0}}, on_failure_answered, saving);
}

static gboolean has_own_extension(HopDocument *document, const char *path)
{
    const char *own = hop_document_get_path(document);
    return own &&
           g_ascii_strcasecmp(hop_path_get_extension(own), hop_path_get_extension(path)) == 0;
}

static void on_destination_chosen(const char *path, gpointer data)
{
    Saving *saving = data;
    if (!path) {
        end(saving, FALSE);
        return;
    }
    const HopFormat *format = has_own_extension(saving->document, path)
                                  ? hop_document_get_format(saving->document)
                                  : hop_format_by_extension(path);
    hop_document_save_async(saving->document, path, format, on_saved, saving);
}

/* A level is kept in its own format or in one that holds everything; the rest are exports. */
static void choose_destination(Saving *saving, gboolean as_level)
{
    HopDocument *document = saving->document;
    const char *path = as_level ? NULL : hop_document_get_path(document);
    g_autofree char *own = g_ascii_strdown(path ? hop_path_get_extension(path) : "level", -1);
    const char *extensions[] = {own, "level", "tmx", "tmj", "json", NULL};
    g_autofree char *stem = hop_path_dup_stem(hop_document_get_name(document));
    g_autofree char *name =
        path ? g_filename_display_basename(path) : g_strconcat(stem, ".level", NULL);
    hop_choose_destination(saving->window, _("Save Level"), hop_document_get_folder(document), name,
                           extensions, on_destination_chosen, saving);
}

static void on_idle_again(HopDocument *document, guint what, gpointer saving);

static void save(Saving *saving)
{
    HopDocument *document = saving->document;
    hop_editor_settle(hop_document_get_editor(document)); /* a preview is not to be saved */
    if (hop_document_is_saving(document))
        g_signal_connect(document, "changed", G_CALLBACK(on_idle_again), saving);
    else if (hop_document_get_path(document))
        hop_document_save_async(document, hop_document_get_path(document),
                                hop_document_get_format(document), on_saved, saving);
    else
        choose_destination(saving, TRUE);
}

static void on_idle_again(HopDocument *document, guint what, gpointer saving)
{
    if (hop_document_is_saving(document))
        return;
    g_signal_handlers_disconnect_by_data(document, saving);
    save(saving);
}

void hop_window_save(HopWindow *window, HopCanvas *canvas, HopSaved done)
{
    save(begin(window, canvas, done));
}

void hop_window_save_as(HopWindow *window, HopCanvas *canvas, HopSaved done)
{
    if (!hop_document_is_saving(hop_canvas_get_document(canvas)))
        choose_destination(begin(window, canvas, done), FALSE);
}
