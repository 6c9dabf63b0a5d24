#include "app/name-menu.h"

#include "app/widgets.h"
#include "model/error.h"

typedef struct {
    GtkEntry *field;
    GStrv names;
    gboolean takes_several;
    GSimpleActionGroup *switches; /* one for each name, called by its place */
} Menu;

static GStrv dup_typed(const Menu *menu)
{
    return g_strsplit(gtk_editable_get_text(GTK_EDITABLE(menu->field)), ",",
                      menu->takes_several ? -1 : 1);
}

static void on_switched(GSimpleAction *action, GVariant *is_on, Menu *menu)
{
    const char *switched =
        menu->names[g_ascii_strtoll(g_action_get_name(G_ACTION(action)), NULL, 10)];
    g_auto(GStrv) typed = dup_typed(menu);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **name = menu->names; *name; name++)
        if (*name == switched ? g_variant_get_boolean(is_on)
                              : menu->takes_several && g_strv_contains((const char **)typed, *name))
            g_string_append_printf(text, "%s%s", text->len ? "," : "", *name);
    g_simple_action_set_state(action, is_on);
    gtk_editable_set_text(GTK_EDITABLE(menu->field), text->str);
    g_signal_emit_by_name(menu->field, "activate");
}

static void fill(GtkMenuButton *button, gpointer data)
{
    Menu *menu = data;
    g_auto(GStrv) typed = dup_typed(menu);
    g_autoptr(GMenu) items = g_menu_new();
    for (int i = 0; menu->names[i]; i++) {
        g_autofree char *detailed = g_strdup_printf("names.%d", i);
        g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(
            strchr(detailed, '.') + 1, NULL,
            g_variant_new_boolean(g_strv_contains((const char **)typed, menu->names[i])));
        g_signal_connect(action, "change-state", G_CALLBACK(on_switched), menu);
        g_action_map_add_action(G_ACTION_MAP(menu->switches), G_ACTION(action));
        g_autoptr(GString) label = g_string_new(menu->names[i]);
        g_string_replace(label, "_", "__", 0);
        g_menu_append(items, label->str, detailed);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(items));
}

static void free_menu(gpointer data)
{
    Menu *menu = data;
    g_strfreev(menu->names);
    g_object_unref(menu->switches);
    g_free(menu);
}

GtkWidget *hop_name_menu_new(GtkEntry *field, GStrv names, gboolean takes_several)
{
    GtkWidget *button = gtk_menu_button_new();
    Menu menu = {field, g_strdupv(names), takes_several, g_simple_action_group_new()};
    gtk_widget_insert_action_group(button, "names", G_ACTION_GROUP(menu.switches));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill,
                                          g_memdup2(&menu, sizeof menu), free_menu);
    hop_widget_describe(button, _("Choose…"), NULL);
    return button;
}
