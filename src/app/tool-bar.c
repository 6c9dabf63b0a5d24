#include "app/tool-bar.h"

#include "app/commands.h"
#include "edit/tools.h"
#include "model/error.h"

struct _HopToolBar {
    HopPanel parent;
    GtkToggleButton *buttons[HOP_N_TOOLS];
};

G_DEFINE_FINAL_TYPE(HopToolBar, hop_tool_bar, HOP_TYPE_PANEL)

static void on_toggled(GtkToggleButton *button, HopToolBar *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    for (HopTool tool = 0; editor && tool < HOP_N_TOOLS; tool++)
        if (button == self->buttons[tool] && gtk_toggle_button_get_active(button))
            hop_editor_set_tool(editor, tool);
    hop_panel_queue_update(self, editor ? HOP_CHANGED_TOOL : 0); /* it may have been refused */
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopToolBar *self = HOP_TOOL_BAR(panel);
    for (HopTool tool = 0; tool < HOP_N_TOOLS; tool++)
        gtk_widget_set_visible(GTK_WIDGET(self->buttons[tool]),
                               hop_editor_offers_tool(editor, tool));
    gtk_toggle_button_set_active(self->buttons[editor->tool], TRUE);
}

static void hop_tool_bar_class_init(HopToolBarClass *class)
{
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_TOOL | HOP_CHANGED_LAYER;
    HOP_PANEL_CLASS(class)->update = update;
}

static void hop_tool_bar_init(HopToolBar *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_widget_add_css_class(box, "tools");
    for (HopTool tool = 0; tool < HOP_N_TOOLS; tool++) {
        const HopToolInfo *info = &hop_tools[tool];
        self->buttons[tool] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", info->icon,
                                           "has-frame", FALSE, "focus-on-click", FALSE, "visible",
                                           info->for_tiles, "group", self->buttons[0], NULL);
        hop_command_describe_control(hop_command_of_tool(tool), self->buttons[tool], NULL);
        g_signal_connect(self->buttons[tool], "toggled", G_CALLBACK(on_toggled), self);
        gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->buttons[tool]));
    }
    adw_bin_set_child(ADW_BIN(self), box);
}
