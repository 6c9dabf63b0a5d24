/* Every command, described once: the menus, the keys, tooltips, the command search and the list of
 * shortcuts are all made from this table. A command is an action of the window. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    HOP_COMMAND_STARTS_SECTION = 1 << 0,
    HOP_COMMAND_NOT_IN_MENU = 1 << 1,
    HOP_COMMAND_WHILE_TYPING = 1 << 2, /* its key works in a text field too */
} HopCommandFlags;

typedef struct {
    const char *action; /* a detailed name; NULL ends a group */
    const char *label;  /* to be translated */
    const char *keys;   /* accelerators, with "|" between; or NULL */
    HopCommandFlags flags;
} HopCommandInfo;

typedef struct {
    const char *title; /* to be translated; NULL ends the table */
    const HopCommandInfo *commands;
    gboolean is_submenu;
} HopCommandGroup;

extern const HopCommandGroup hop_command_groups[];

const HopCommandInfo *hop_command_find(const char *action);
char *hop_command_dup_keys(const HopCommandInfo *command); /* the user's own, if they chose any */
/* Takes them from any other command that has them. NULL gives it its usual keys again. */
void hop_command_set_keys(const HopCommandInfo *command, const char *keys);
gboolean hop_command_is_on(const HopCommandInfo *command, GtkWidget *window);
gboolean hop_command_run(const HopCommandInfo *command, GtkWidget *window); /* FALSE if it is off */

const HopCommandInfo *hop_command_for_key(GdkEvent *event);

/* Gives a button a menu of these commands, which must stay alive; NULL is the main menu. It is made
 * on each opening, so it costs nothing at the start and shows the keys as they are. */
void hop_menu_button_set_commands(GtkMenuButton *button, const char *const *actions);

/* Gives each button below `widget` that runs a command its name and tooltip, and each control that
 * has a tooltip that as its name. */
void hop_commands_describe_buttons(gpointer widget);
