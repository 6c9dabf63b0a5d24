#include "app/control-names.h"

#include "app/commands.h"
#include "app/widgets.h"
#include "model/error.h"

static const HopCommandInfo *find_command(gpointer widget)
{
    const char *name = GTK_IS_BUTTON(widget) ? gtk_actionable_get_action_name(widget) : NULL;
    g_autofree char *action =
        name ? g_action_print_detailed_name(name, gtk_actionable_get_action_target_value(widget))
             : NULL;
    return action ? hop_command_find(action) : NULL;
}

static gboolean has_label(GtkWidget *widget)
{
    g_autoptr(GList) labels = gtk_widget_list_mnemonic_labels(widget);
    return labels || GTK_IS_LABEL(widget) || GTK_IS_INSCRIPTION(widget) ||
           (GTK_IS_BUTTON(widget) && gtk_button_get_label(GTK_BUTTON(widget)));
}

/* Libadwaita leaves this one without a name. */
static gboolean closes_toast(GtkWidget *widget)
{
    return GTK_IS_BUTTON(widget) && !has_label(widget) &&
           g_str_equal(gtk_widget_get_css_name(gtk_widget_get_parent(widget)), "toast");
}

static void describe_choice(GtkDropDown *drop_down)
{
    gpointer item = gtk_drop_down_get_selected_item(drop_down);
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(gtk_widget_get_first_child(GTK_WIDGET(drop_down))),
        GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
        GTK_IS_STRING_OBJECT(item) ? gtk_string_object_get_string(item) : "", -1);
}

/* The focus goes to a button inside these, which GTK leaves without a name. */
static void name_inner_button(GtkWidget *widget)
{
    gtk_accessible_update_relation(GTK_ACCESSIBLE(gtk_widget_get_first_child(widget)),
                                   GTK_ACCESSIBLE_RELATION_LABELLED_BY, widget, NULL, -1);
    if (GTK_IS_DROP_DOWN(widget)) {
        g_signal_handlers_disconnect_by_func(widget, describe_choice, NULL);
        g_signal_connect(widget, "notify::selected-item", G_CALLBACK(describe_choice), NULL);
        describe_choice(GTK_DROP_DOWN(widget));
    }
}

static gboolean on_map(GSignalInvocationHint *hint, guint count, const GValue *values,
                       gpointer data)
{
    GtkWidget *widget = g_value_get_object(values);
    if (GTK_IS_DROP_DOWN(widget) || GTK_IS_COLOR_BUTTON(widget))
        name_inner_button(widget);
    if (hop_widget_is_described(widget))
        return TRUE;
    const HopCommandInfo *command = find_command(widget);
    g_autofree char *tooltip = g_strdup(gtk_widget_get_tooltip_text(widget));
    if (command)
        hop_command_describe_control(command, widget, NULL);
    else if (tooltip && !has_label(widget))
        hop_widget_describe(widget, tooltip, NULL);
    else if (closes_toast(widget))
        hop_widget_describe(widget, _("Dismiss"), NULL);
    return TRUE; /* to stay */
}

void hop_name_controls_when_shown(void)
{
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_map, NULL, NULL);
}
