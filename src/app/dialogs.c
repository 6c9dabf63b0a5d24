#include "app/dialogs.h"

#include "app/widgets.h"
#include "formats/format.h"
#include "model/error.h"
#include "model/path.h"
#include "model/value.h"

#define MAX_NOTES 12

typedef struct {
    GtkWindow *parent;
    HopAnswered answered;
    gpointer data;
    GtkWidget *field; /* holds the answer, if the button does not */
    GStrv extensions;
    char *path;
} Question;

static GtkWindow *window_of(gpointer widget)
{
    return GTK_WINDOW(gtk_widget_get_root(widget));
}

static Question *new_question(gpointer parent, HopAnswered answered, gpointer data)
{
    Question *question = g_new(Question, 1);
    *question = (Question){window_of(parent), answered, data};
    return question;
}

static void answer(Question *question, const char *text)
{
    question->answered(text, question->data);
    g_strfreev(question->extensions);
    g_free(question->path);
    g_free(question);
}

static void on_message_response(AdwMessageDialog *dialog, const char *response, Question *question)
{
    g_signal_handlers_disconnect_by_data(dialog, question);
    /* The answer may close the parent, which GTK would then go on pointing to. */
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), FALSE);
    g_autofree char *text = NULL;
    if (g_str_equal(response, "cancel"))
        text = NULL;
    else if (!question->field || GTK_IS_GRID(question->field))
        text = g_strdup(response);
    else if (GTK_IS_EDITABLE(question->field))
        text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(question->field)));
    else
        text = g_strdup_printf("%u", gtk_drop_down_get_selected(GTK_DROP_DOWN(question->field)));
    answer(question, text);
}

/* A spin button takes Enter for itself, and would leave the form open. */
static gboolean on_form_key(GtkWindow *dialog, guint key)
{
    if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) ||
        !GTK_IS_EDITABLE(gtk_window_get_focus(dialog)))
        return FALSE;
    return gtk_widget_activate_action(GTK_WIDGET(dialog), "default.activate", NULL);
}

static void show_question(Question *question, const char *heading, const char *body,
                          const HopAnswer *answers)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(question->parent, heading, body));
    adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
    adw_message_dialog_set_close_response(dialog, "cancel");
    for (; answers->id; answers++) {
        adw_message_dialog_add_response(dialog, answers->id, answers->label);
        adw_message_dialog_set_response_appearance(dialog, answers->id, answers->look);
        adw_message_dialog_set_default_response(
            dialog, answers->look == ADW_RESPONSE_DESTRUCTIVE ? "cancel" : answers->id);
    }
    adw_message_dialog_set_extra_child(dialog, question->field);
    if (question->field && GTK_IS_GRID(question->field))
        hop_widget_capture_keys(question->field, G_CALLBACK(on_form_key), dialog);
    g_signal_connect(dialog, "response", G_CALLBACK(on_message_response), question);
    gtk_window_present(GTK_WINDOW(dialog));
    if (question->field)
        gtk_widget_grab_focus(question->field);
}

void hop_ask(gpointer parent, const char *heading, const char *body, const HopAnswer *answers,
             HopAnswered answered, gpointer data)
{
    show_question(new_question(parent, answered, data), heading, body, answers);
}

static void ask_for(Question *question, GtkWidget *field, const char *heading, const char *verb)
{
    question->field = field;
    gtk_accessible_update_property(GTK_ACCESSIBLE(field), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                   -1);
    show_question(question, heading, NULL,
                  (HopAnswer[]){{"ok", verb, ADW_RESPONSE_SUGGESTED}, {0}});
}

void hop_ask_text(gpointer parent, const char *heading, const char *verb, const char *initial,
                  HopAnswered answered, gpointer data)
{
    hop_ask_explained_text(parent, heading, "", verb, initial, answered, data);
}

void hop_ask_explained_text(gpointer parent, const char *heading, const char *body,
                            const char *verb, const char *initial, HopAnswered answered,
                            gpointer data)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", initial, "activates-default", TRUE, NULL);
    ask_for(new_question(parent, answered, data), entry, heading, verb);
    adw_message_dialog_set_body(ADW_MESSAGE_DIALOG(gtk_widget_get_root(entry)), body);
}

void hop_ask_choice(gpointer parent, const char *heading, const char *verb,
                    const char *const *choices, HopAnswered answered, gpointer data)
{
    ask_for(new_question(parent, answered, data), gtk_drop_down_new_from_strings(choices), heading,
            verb);
}

void hop_ask_form(gpointer parent, const char *heading, const char *verb, GtkBuilder *form,
                  HopAnswered answered, gpointer data)
{
    GtkWidget *grid = GTK_WIDGET(gtk_builder_get_object(form, "form"));
    ask_for(new_question(parent, answered, data), grid, heading, verb);
    gtk_root_set_focus(gtk_widget_get_root(grid), NULL);
    gtk_widget_child_focus(grid, GTK_DIR_TAB_FORWARD);
}

static void on_color_response(GtkColorChooser *dialog, int response, Question *question)
{
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(dialog, &rgba);
    gtk_window_destroy(GTK_WINDOW(dialog));
    g_autoptr(GString) text = g_string_new(NULL);
    hop_append_color(text, hop_color_from_rgba(&rgba));
    answer(question, response == GTK_RESPONSE_OK ? text->str : NULL);
}

void hop_ask_color(gpointer parent, const char *heading, const char *initial, HopAnswered answered,
                   gpointer data)
{
    GtkWidget *dialog = gtk_color_chooser_dialog_new(heading, window_of(parent));
    HopColor color = 0;
    if (hop_parse_color(initial, &color, NULL) && color) {
        GdkRGBA rgba = hop_color_to_rgba(color);
        gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(dialog), &rgba);
    }
    gtk_window_set_modal(GTK_WINDOW(dialog), TRUE);
    g_signal_connect(dialog, "response", G_CALLBACK(on_color_response),
                     new_question(parent, answered, data));
    gtk_window_present(GTK_WINDOW(dialog));
}

void hop_tell(gpointer parent, const char *heading, const char *body)
{
    GtkWidget *dialog = adw_message_dialog_new(window_of(parent), heading, body);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
    adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

void hop_tell_notes(gpointer parent, const char *heading, GPtrArray *notes)
{
    g_autoptr(GString) body = g_string_new(NULL);
    for (guint i = 0; i < MIN(notes->len, MAX_NOTES); i++)
        g_string_append_printf(body, "%s\n\n", (char *)notes->pdata[i]);
    guint more = notes->len - MIN(notes->len, MAX_NOTES);
    if (more)
        g_string_append_printf(body, ngettext("And %u more.", "And %u more.", more), more);
    hop_tell(parent, heading, g_strchomp(body->str));
}

static void on_replace_answered(const char *response, gpointer data)
{
    Question *question = data;
    answer(question, response ? question->path : NULL);
}

/* Returns whether the name that this makes is taken, which the chooser has not asked about. */
static gboolean complete_name(Question *question)
{
    g_autofree char *extension = g_ascii_strdown(hop_path_get_extension(question->path), -1);
    if (!question->extensions || g_strv_contains((const char **)question->extensions, extension))
        return FALSE;
    g_autofree char *typed = question->path;
    question->path = g_strdup_printf("%s.%s", typed, question->extensions[0]);
    return g_file_test(question->path, G_FILE_TEST_EXISTS);
}

static void on_chooser_response(GtkFileChooser *chooser, int response, Question *question)
{
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_object_unref(chooser); /* GTK holds no reference of its own */
    question->path = file ? g_file_get_path(file) : NULL;
    if (file && !question->path)
        hop_tell(question->parent, _("Not a Local File"),
                 _("Choose a place on this computer, or mount the other one first."));
    if (!question->path || !complete_name(question)) {
        answer(question, question->path);
        return;
    }
    g_autofree char *name = g_filename_display_basename(question->path);
    g_autofree char *heading = g_strdup_printf(_("Replace “%s”?"), name);
    hop_ask(question->parent, heading, _("A file of that name is there already."),
            (HopAnswer[]){{"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {0}},
            on_replace_answered, question);
}

static GtkFileChooser *new_chooser(Question *question, const char *title,
                                   GtkFileChooserAction action, const char *folder)
{
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, question->parent, action, NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_autoptr(GFile) start = folder ? g_file_new_for_path(folder) : NULL;
    if (start)
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), start, NULL);
    g_signal_connect(chooser, "response", G_CALLBACK(on_chooser_response), question);
    return GTK_FILE_CHOOSER(chooser);
}

static void add_filters(GtkFileChooser *chooser, HopFileKind kind)
{
    const char *names[] = {NULL, _("Levels and grids"), _("Images"), _("Images and tilesets")};
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new(), all = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, names[kind]);
    if (kind != HOP_FILES_MAPS) {
        gtk_file_filter_add_pixbuf_formats(filter);
        gtk_file_filter_add_suffix(filter, "aseprite");
        gtk_file_filter_add_suffix(filter, "ase");
    }
    for (const HopFormat *const *format = hop_formats; *format && kind != HOP_FILES_IMAGES;
         format++) {
        const char *const *extension =
            kind == HOP_FILES_MAPS ? (*format)->extensions : (*format)->tileset_extensions;
        for (; (*format)->read && extension && *extension; extension++)
            gtk_file_filter_add_suffix(filter, *extension);
    }
    gtk_file_filter_set_name(all, _("All files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, filter);
    gtk_file_chooser_add_filter(chooser, all);
}

void hop_choose_file(gpointer parent, const char *title, HopFileKind kind, const char *folder,
                     HopAnswered answered, gpointer data)
{
    GtkFileChooser *chooser = new_chooser(new_question(parent, answered, data), title,
                                          GTK_FILE_CHOOSER_ACTION_OPEN, folder);
    if (kind != HOP_FILES_ANY)
        add_filters(chooser, kind);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void hop_choose_folder(gpointer parent, const char *title, const char *folder, HopAnswered answered,
                       gpointer data)
{
    Question *question = new_question(parent, answered, data);
    GtkFileChooser *chooser =
        new_chooser(question, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, folder);
    gtk_file_chooser_native_set_accept_label(GTK_FILE_CHOOSER_NATIVE(chooser),
                                             _("_Use This Folder"));
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void hop_choose_destination(gpointer parent, const char *title, const char *folder,
                            const char *name, const char *const *extensions, HopAnswered answered,
                            gpointer data)
{
    Question *question = new_question(parent, answered, data);
    question->extensions = g_strdupv((char **)extensions);
    GtkFileChooser *chooser = new_chooser(question, title, GTK_FILE_CHOOSER_ACTION_SAVE, folder);
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
