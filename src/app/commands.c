#include "app/commands.h"

#include "app/settings.h"
#include "app/widgets.h"
#include "edit/tools.h"
#include "model/error.h"

#define LAYER_KINDS (HOP_COMMAND_ON_TILES | HOP_COMMAND_ON_OBJECTS)

const HopCommandInfo *hop_command_find(const char *action)
{
    for (const HopCommandGroup *group = hop_command_get_groups(); group->title; group++)
        for (const HopCommandInfo *command = group->commands; command->action; command++)
            if (g_str_equal(command->action, action))
                return command;
    return NULL;
}

gboolean hop_command_get_int(const HopCommandInfo *command, const char *action, int *parameter)
{
    const char *rest =
        g_str_has_prefix(command->action, action) ? command->action + strlen(action) : "";
    if (*rest == '(')
        *parameter = (int)g_ascii_strtoll(rest + 1, NULL, 10);
    return *rest == '(';
}

static const char *get_keys(const HopCommandInfo *command, GVariant *chosen)
{
    const char *keys = command->keys ? command->keys : "";
    g_variant_lookup(chosen, command->action, "&s", &keys);
    return keys;
}

char *hop_command_dup_keys(const HopCommandInfo *command)
{
    g_autoptr(GVariant) chosen = g_settings_get_value(hop_get_settings(), "keys");
    return g_strdup(get_keys(command, chosen));
}

static char *dup_first_key(const HopCommandInfo *command)
{
    char *keys = hop_command_dup_keys(command);
    keys[strcspn(keys, "|")] = '\0';
    return keys;
}

char *hop_command_dup_key_label(const char *action)
{
    g_autofree char *keys = hop_command_dup_keys(hop_command_find(action));
    return hop_keys_dup_label(keys);
}

static gboolean have_a_key_in_common(const char *some, const char *others)
{
    g_auto(GStrv) each = g_strsplit(some, "|", -1), each_other = g_strsplit(others, "|", -1);
    for (char **key = each; *key; key++) {
        g_autofree char *label = hop_keys_dup_label(*key);
        for (char **other = each_other; *other; other++) {
            g_autofree char *other_label = hop_keys_dup_label(*other);
            if (g_str_equal(label, other_label))
                return TRUE;
        }
    }
    return FALSE;
}

void hop_command_set_keys(const HopCommandInfo *command, const char *keys)
{
    g_autoptr(GVariant) before = g_settings_get_value(hop_get_settings(), "keys");
    const char *usual = command->keys ? command->keys : "", *wanted = keys ? keys : usual;
    GVariantBuilder chosen = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (const HopCommandGroup *group = hop_command_get_groups(); group->title; group++) {
        for (const HopCommandInfo *other = group->commands; other->action; other++) {
            const char *old = get_keys(other, before);
            gboolean can_meet = ((command->flags | other->flags) & LAYER_KINDS) != LAYER_KINDS;
            const char *new = other == command                               ? wanted
                              : can_meet &&have_a_key_in_common(old, wanted) ? ""
                                                                             : old;
            if (!g_str_equal(new, other->keys ? other->keys : ""))
                g_variant_builder_add(&chosen, "{ss}", other->action, new);
        }
    }
    g_settings_set_value(hop_get_settings(), "keys", g_variant_builder_end(&chosen));
}

gboolean hop_command_is_on(const HopCommandInfo *command, GtkWidget *window)
{
    const char *name = command->action + strlen("win.");
    g_autofree char *plain = g_strndup(name, strcspn(name, "(:"));
    return g_action_group_get_action_enabled(G_ACTION_GROUP(window), plain);
}

gboolean hop_command_run(const HopCommandInfo *command, GtkWidget *window)
{
    if (!hop_command_is_on(command, window))
        return FALSE;
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(command->action + strlen("win."), &name, &target, NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), name, target);
    return TRUE;
}

const HopCommandInfo *hop_command_for_key(GdkEvent *event, const HopEditor *editor)
{
    HopCommandFlags elsewhere = editor && hop_editor_offers_tool(editor, HOP_TOOL_BRUSH)
                                    ? HOP_COMMAND_ON_OBJECTS
                                    : HOP_COMMAND_ON_TILES;
    g_autoptr(GVariant) chosen = g_settings_get_value(hop_get_settings(), "keys");
    const HopCommandInfo *on_another_layout = NULL;
    for (const HopCommandGroup *group = hop_command_get_groups(); group->title; group++) {
        for (const HopCommandInfo *command = group->commands; command->action; command++) {
            const char *keys = command->flags & elsewhere ? "" : get_keys(command, chosen);
            g_autoptr(GtkShortcutTrigger) trigger =
                *keys ? gtk_shortcut_trigger_parse_string(keys) : NULL;
            GdkKeyMatch match =
                trigger ? gtk_shortcut_trigger_trigger(trigger, event, FALSE) : GDK_KEY_MATCH_NONE;
            if (match == GDK_KEY_MATCH_EXACT)
                return command;
            if (match == GDK_KEY_MATCH_PARTIAL && !on_another_layout)
                on_another_layout = command;
        }
    }
    return on_another_layout;
}

static void add_item(GMenu *menu, const HopCommandInfo *command)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(_(command->label), command->action);
    g_autofree char *key = dup_first_key(command);
    if (*key)
        g_menu_item_set_attribute(item, "accel", "s", key);
    g_menu_append_item(menu, item);
}

static GMenu *add_section(GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section; /* the menu holds it */
}

static void add_commands(GMenu *menu, const HopCommandInfo *command)
{
    for (GMenu *section = NULL; command->action; command++) {
        if (command->flags & HOP_COMMAND_NOT_IN_MENU)
            continue;
        if (!section || command->flags & HOP_COMMAND_STARTS_SECTION)
            section = add_section(menu);
        add_item(section, command);
    }
}

static void add_all_groups(GMenu *menu)
{
    GMenu *submenus = NULL;
    for (const HopCommandGroup *group = hop_command_get_groups(); group->title; group++) {
        if (!group->is_submenu) {
            add_commands(menu, group->commands);
            continue;
        }
        g_autoptr(GMenu) submenu = g_menu_new();
        add_commands(submenu, group->commands);
        submenus = submenus ? submenus : add_section(menu);
        g_menu_append_submenu(submenus, _(group->title), G_MENU_MODEL(submenu));
    }
}

static void make_menu(GtkMenuButton *button, gpointer actions)
{
    g_autoptr(GMenu) menu = g_menu_new();
    if (!actions)
        add_all_groups(menu);
    for (const char **action = actions; action && *action; action++)
        add_item(menu, hop_command_find(*action));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void hop_menu_button_set_commands(GtkMenuButton *button, const char *const *actions)
{
    gtk_menu_button_set_create_popup_func(button, make_menu, (gpointer)actions, NULL);
}

static void show_key(GObject *widget)
{
    g_autofree char *keys = hop_command_dup_keys(g_object_get_data(widget, "command"));
    hop_widget_describe(widget, g_object_get_data(widget, "command-name"), keys);
}

void hop_command_describe_control(const HopCommandInfo *command, gpointer widget, const char *name)
{
    if (!g_object_get_data(widget, "command"))
        g_signal_connect_object(hop_get_settings(), "changed::keys", G_CALLBACK(show_key), widget,
                                G_CONNECT_SWAPPED);
    g_object_set_data(widget, "command", (gpointer)command);
    g_object_set_data_full(widget, "command-name", g_strdup(name ? name : _(command->label)),
                           g_free);
    show_key(widget);
}
