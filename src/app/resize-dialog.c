#include "app/resize-dialog.h"

#include "app/dialogs.h"
#include "edit/resize.h"
#include "model/error.h"

#define N_ANCHORS 9

static GtkToggleButton *get_anchor(GtkBuilder *form, int place)
{
    return GTK_TOGGLE_BUTTON(gtk_grid_get_child_at(
        GTK_GRID(gtk_builder_get_object(form, "anchors")), place % 3, place / 3));
}

static void add_anchors(GtkBuilder *form)
{
    const char *const signs[] = {"↖", "↑", "↗", "←", "•", "→", "↙", "↓", "↘"};
    const char *const names[] = {_("Top left"),    _("Top"),    _("Top right"),
                                 _("Left"),        _("Middle"), _("Right"),
                                 _("Bottom left"), _("Bottom"), _("Bottom right")};
    for (int place = 0; place < N_ANCHORS; place++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", signs[place], "active", place == 0,
                         "group", place ? get_anchor(form, 0) : NULL, NULL);
        hop_widget_describe(button, names[place], NULL);
        gtk_grid_attach(GTK_GRID(gtk_builder_get_object(form, "anchors")), button, place % 3,
                        place / 3, 1, 1);
    }
}

static void on_answered(const char *answer, gpointer data)
{
    g_autoptr(GtkBuilder) form = data;
    HopEditor *editor = g_object_get_data(data, "editor");
    for (int place = 0; answer && place < N_ANCHORS; place++)
        if (gtk_toggle_button_get_active(get_anchor(form, place)))
            hop_editor_resize(editor, hop_map_anchored_area(
                                          editor->map, (int)hop_form_get(form, "width"),
                                          (int)hop_form_get(form, "height"), place % 3, place / 3));
}

static void resize(HopWindow *window, HopEditor *editor, int parameter)
{
    GtkBuilder *form = gtk_builder_new_from_resource(HOP_UI("resize"));
    g_object_set_data(G_OBJECT(form), "editor", editor);
    add_anchors(form);
    hop_form_set(form, "width", editor->map->width);
    hop_form_set(form, "height", editor->map->height);
    hop_ask_form(window, _("Resize Level"), _("_Resize"), form, on_answered, form);
}

static gboolean is_finite(const HopEditor *editor)
{
    return !editor->map->infinite;
}

static const HopAction actions[] = {{"resize", resize, is_finite}, {0}};

void hop_resize_dialog_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
