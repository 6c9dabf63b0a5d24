/* Every command, described once: the menus, the keys, tooltips, the command search and the list of
 * shortcuts are all made from this table. A command is an action of the window. */
#pragma once

#include "edit/editor.h"

#include <gtk/gtk.h>

typedef enum {
    HOP_COMMAND_STARTS_SECTION = 1 << 0,
    HOP_COMMAND_NOT_IN_MENU = 1 << 1,
    HOP_COMMAND_WHILE_TYPING = 1 << 2, /* its key works in a text field too */
    HOP_COMMAND_ON_TILES = 1 << 3,     /* its key works only on that kind of layer, so */
    HOP_COMMAND_ON_OBJECTS = 1 << 4,   /* one of each may have the same */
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

const HopCommandGroup *hop_command_get_groups(void);

const HopCommandInfo *hop_command_find(const char *action);
const HopCommandInfo *hop_command_of_tool(HopTool tool);
/* Whether it is this action with an int, as "win.zoom(1)" is "win.zoom" with 1. */
gboolean hop_command_get_int(const HopCommandInfo *command, const char *action, int *parameter);

char *hop_command_dup_key_label(const char *action);       /* such as "Ctrl+S"; "" for none */
char *hop_command_dup_keys(const HopCommandInfo *command); /* the user's own, if they chose any */
/* Takes them from any other command that has them. NULL gives it its usual keys again. */
void hop_command_set_keys(const HopCommandInfo *command, const char *keys);
gboolean hop_command_is_on(const HopCommandInfo *command, GtkWidget *window);
gboolean hop_command_run(const HopCommandInfo *command, GtkWidget *window); /* FALSE if it is off */

const HopCommandInfo *hop_command_for_key(GdkEvent *event, const HopEditor *editor); /* or NULL */

/* Gives a button a menu of these commands, which must stay alive; NULL is the main menu. It is made
 * on each opening, so it costs nothing at the start and shows the keys as they are. */
void hop_menu_button_set_commands(GtkMenuButton *button, const char *const *actions);

/* Gives a control a name, or else the command's, and a tooltip that follows the command's key. */
void hop_command_describe_control(const HopCommandInfo *command, gpointer widget, const char *name);
