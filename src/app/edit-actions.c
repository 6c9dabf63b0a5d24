#include "app/edit-actions.h"

#include "app/clipboard.h"
#include "app/dialogs.h"
#include "edit/brush.h"
#include "edit/objects.h"
#include "edit/selection.h"
#include "formats/pasted.h"
#include "model/error.h"

static gboolean can_undo(const HopEditor *editor)
{
    return hop_editor_get_undo_label(editor) != NULL;
}

static gboolean can_redo(const HopEditor *editor)
{
    return hop_editor_get_redo_label(editor) != NULL;
}

static void undo(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_undo(editor);
}

/* Other actions need not follow a drag, but the first one is already something to undo. */
static void follow_drag(HopWindow *window, guint what)
{
    const HopEditor *editor = hop_window_get_editor(window);
    if (what & HOP_CHANGED_MAP && editor)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), "undo")),
            can_undo(editor));
}

static void redo(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_redo(editor);
}

static void put_on_clipboard(HopWindow *window, HopMap *taken)
{
    g_autoptr(HopMap) piece = taken;
    if (piece)
        hop_clipboard_set_piece(gtk_widget_get_clipboard(GTK_WIDGET(window)), piece);
}

static void cut(HopWindow *window, HopEditor *editor, int parameter)
{
    put_on_clipboard(window, hop_editor_cut(editor));
}

static void copy(HopWindow *window, HopEditor *editor, int parameter)
{
    put_on_clipboard(window, hop_editor_copy(editor));
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(HopDocument) document = data;
    HopEditor *editor = hop_document_get_editor(document);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    g_autoptr(HopMap) piece = text ? hop_load_text(text, &error) : NULL;
    if (piece)
        hop_editor_paste(editor, piece);
    else
        hop_editor_refuse(editor, "%s",
                          error ? error->message
                                : _("There is nothing to paste: copy some cells or objects first"));
}

static void paste(HopWindow *window, HopEditor *editor, int parameter)
{
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(window));
    g_autoptr(HopMap) piece = hop_clipboard_dup_piece(clipboard);
    if (piece)
        hop_editor_paste(editor, piece);
    else
        gdk_clipboard_read_text_async(clipboard, NULL, on_clipboard_read,
                                      g_object_ref(hop_window_get_document(window)));
}

static void delete_selection(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_delete(editor);
}

static void select_all(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_select_all(editor);
}

static void select_none(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_select_none(editor);
}

static void invert_selection(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_invert_selection(editor);
}

static void turn(HopWindow *window, HopEditor *editor, int how)
{
    hop_editor_turn(editor, how);
}

static void on_stamp_named(const char *name, gpointer editor)
{
    if (name)
        hop_editor_save_stamp(editor, name);
}

static void save_stamp(HopWindow *window, HopEditor *editor, int parameter)
{
    g_autofree char *name =
        g_strdup_printf(_("Stamp %u"), hop_list_length(editor->map->project->stamps) + 1);
    hop_ask_text(window, _("Save as Stamp"), _("_Save"), name, on_stamp_named, editor);
}

static gboolean has_objects(const HopEditor *editor)
{
    return editor->objects != NULL;
}

static void duplicate(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_duplicate_objects(editor);
}

static void restack(HopWindow *window, HopEditor *editor, int how)
{
    hop_editor_restack_objects(editor, how);
}

static void on_layer_chosen(const char *answer, gpointer data)
{
    HopEditor *editor = data;
    gint64 place = answer ? g_ascii_strtoll(answer, NULL, 10) : -1;
    int id = 0;
    HOP_FOREACH_LAYER (placed, editor->map)
        if (placed->layer->kind == HOP_LAYER_OBJECTS && place-- == 0)
            id = placed->layer->id;
    if (id)
        hop_editor_move_objects_to_layer(editor, id);
}

static void move_to_layer(HopWindow *window, HopEditor *editor, int parameter)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    HOP_FOREACH_LAYER (placed, editor->map)
        if (placed->layer->kind == HOP_LAYER_OBJECTS)
            g_strv_builder_add(builder, placed->layer->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    hop_ask_choice(window, _("Move to Layer"), _("_Move"), (const char **)names, on_layer_chosen,
                   editor);
}

static const HopAction actions[] = {
    {"undo", undo, can_undo},
    {"redo", redo, can_redo},
    {"cut", cut, hop_editor_has_selection},
    {"copy", copy, hop_editor_has_selection},
    {"paste", paste},
    {"delete", delete_selection, hop_editor_has_selection},
    {"select-all", select_all},
    {"select-none", select_none},
    {"invert-selection", invert_selection},
    {"turn", turn, .has_parameter = TRUE},
    {"save-stamp", save_stamp},
    {"duplicate", duplicate, has_objects},
    {"restack", restack, has_objects, TRUE},
    {"move-to-layer", move_to_layer, has_objects},
    {0},
};

void hop_edit_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
    g_signal_connect(window, "changed", G_CALLBACK(follow_drag), NULL);
}
