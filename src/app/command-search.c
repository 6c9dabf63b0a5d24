#include "app/command-search.h"

#include "app/commands.h"
#include "app/file-actions.h"
#include "app/settings.h"
#include "model/error.h"

#define MAX_ROWS 40

/* A command, or else a file. */
typedef struct {
    const HopCommandInfo *command;
    char *path;
} Choice;

typedef struct {
    HopWindow *window;
    GtkWindow *dialog;
    GtkEditable *entry;
    GtkListBox *list;
    GArray *shown; /* of Choice, a row each */
} Search;

static void clear_choice(gpointer choice)
{
    g_free(((Choice *)choice)->path);
}

static void free_search(gpointer search)
{
    g_array_unref(((Search *)search)->shown);
    g_free(search);
}

static void offer(Search *search, const char *label, const char *group, const char *keys,
                  Choice choice)
{
    g_autofree char *words = g_strjoin(" ", label, group, NULL);
    if (search->shown->len >= MAX_ROWS ||
        !g_str_match_string(gtk_editable_get_text(search->entry), words, TRUE))
        return;
    choice.path = g_strdup(choice.path);
    g_array_append_val(search->shown, choice);
    g_autofree char *key_label = hop_keys_dup_label(keys);
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    const char *dim[] = {"dim-label", "caption", NULL};
    gtk_box_append(
        row, g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(row,
                   g_object_new(GTK_TYPE_LABEL, "label", group, "css-classes", dim, "hexpand", TRUE,
                                "xalign", 0.f, "ellipsize", PANGO_ELLIPSIZE_START, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", key_label, "css-classes", dim, NULL));
    gtk_list_box_append(search->list, GTK_WIDGET(row));
}

static void offer_commands(Search *search)
{
    for (const HopCommandGroup *group = hop_command_get_groups(); group->title; group++) {
        for (const HopCommandInfo *command = group->commands; command->action; command++) {
            g_autofree char *keys = hop_command_dup_keys(command);
            if (hop_command_is_on(command, GTK_WIDGET(search->window)))
                offer(search, _(command->label), _(group->title), keys, (Choice){command});
        }
    }
}

static void on_text_changed(Search *search)
{
    hop_list_box_truncate(search->list, 0);
    g_array_set_size(search->shown, 0);

    offer_commands(search);
    g_auto(GStrv) recent = hop_recent_list();
    for (char **path = recent; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path),
                        *whole = g_filename_display_name(*path);
        offer(search, name, whole, "", (Choice){.path = *path});
    }
    gtk_list_box_select_row(search->list, gtk_list_box_get_row_at_index(search->list, 0));
}

static void on_row_activated(Search *search, GtkListBoxRow *row)
{
    Choice choice = g_array_index(search->shown, Choice, gtk_list_box_row_get_index(row));
    g_autofree char *path = g_strdup(choice.path);
    HopWindow *window = search->window;
    gtk_window_destroy(search->dialog);
    if (choice.command)
        hop_command_run(choice.command, GTK_WIDGET(window));
    else
        hop_window_open(window, path, 0);
}

/* The entry keeps the focus, and these keys work the list. */
static gboolean on_key(Search *search, guint key)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(search->list);
    int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    gboolean enters = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (key == GDK_KEY_Escape)
        gtk_window_destroy(search->dialog);
    else if (row && enters)
        on_row_activated(search, row);
    else if (row && step &&
             (row = gtk_list_box_get_row_at_index(search->list,
                                                  gtk_list_box_row_get_index(row) + step))) {
        gtk_list_box_select_row(search->list, row);
        hop_list_box_reveal_selected(search->list);
    }
    return step || enters || key == GDK_KEY_Escape;
}

static void show_search(HopWindow *window, HopEditor *editor, int parameter)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(HOP_UI("command-search"));
    Search *search = g_new(Search, 1);
    *search = (Search){
        .window = window,
        .dialog = hop_dialog_new(window, NULL,
                                 GTK_WIDGET(gtk_builder_get_object(builder, "content")), 520, 400),
        .entry = GTK_EDITABLE(gtk_builder_get_object(builder, "entry")),
        .list = GTK_LIST_BOX(gtk_builder_get_object(builder, "list")),
        .shown = g_array_new(FALSE, FALSE, sizeof(Choice)),
    };
    g_array_set_clear_func(search->shown, clear_choice);
    g_object_set_data_full(G_OBJECT(search->dialog), "search", search, free_search);
    gtk_window_set_title(search->dialog, _("Search Commands"));
    g_signal_connect_swapped(search->entry, "changed", G_CALLBACK(on_text_changed), search);
    g_signal_connect_swapped(search->list, "row-activated", G_CALLBACK(on_row_activated), search);
    hop_widget_capture_keys(search->dialog, G_CALLBACK(on_key), search);
    on_text_changed(search);
    gtk_window_present(search->dialog);
}

static const HopAction actions[] = {{"search", show_search, .needs_no_level = TRUE}, {0}};

void hop_command_search_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
