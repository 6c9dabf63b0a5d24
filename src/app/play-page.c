#include "app/play-page.h"

#include "app/commands.h"
#include "app/play-setting-row.h"
#include "model/error.h"

struct _HopPlayPage {
    HopPanel parent;
    GtkBox *rows;
    GtkMenuButton *presets, *more;
    GtkDropDown *scope;
    GtkToggleButton *pixels;
    HopMap *shown;
    gboolean scope_is_chosen;
};

G_DEFINE_FINAL_TYPE(HopPlayPage, hop_play_page, HOP_TYPE_PANEL)

static const char *const more_commands[] = {
    "win.roles",           "win.watch-run",         "win.save-run",   "win.run-game",
    "win.show-jump-guide", "win.show-camera-frame", "win.show-trail", NULL,
};

static void on_chosen(HopSettingRow *row, const char *text, HopPlayPage *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (!editor)
        return;
    hop_map_set_setting(hop_editor_begin(editor), hop_setting_row_get_setting(row), text,
                        gtk_drop_down_get_selected(self->scope));
    hop_editor_commit(editor, _("Change a Play Setting"), NULL);
    hop_panel_queue_update(self, HOP_CHANGED_VIEW);
}

/* So that the new value can be tried at once. */
static void on_done(HopPlayPage *self)
{
    HopCanvas *canvas = hop_window_get_canvas(hop_panel_get_window(self));
    if (canvas && hop_canvas_is_playing(canvas))
        gtk_widget_grab_focus(GTK_WIDGET(canvas));
}

static void apply_preset(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopPlayPage *self = HOP_PLAY_PAGE(widget);
    HopEditor *editor = hop_panel_get_editor(self);
    if (!editor)
        return;
    hop_map_apply_preset(hop_editor_begin(editor), &hop_presets[g_variant_get_int32(parameter)],
                         gtk_drop_down_get_selected(self->scope));
    hop_editor_commit(editor, _("Apply a Preset"), NULL);
}

static void on_scope_chosen(HopPlayPage *self)
{
    self->scope_is_chosen |= hop_panel_get_editor(self) != NULL;
}

static void on_unit_toggled(HopPlayPage *self)
{
    hop_panel_queue_update(self, HOP_CHANGED_VIEW);
}

static gboolean has_same_settings(const HopMap *a, const HopMap *b)
{
    return a && a->properties == b->properties && a->project == b->project &&
           a->tilesets == b->tilesets && a->tile_width == b->tile_width &&
           a->tile_height == b->tile_height;
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopPlayPage *self = HOP_PLAY_PAGE(panel);
    const HopMap *map = editor->map;
    if (!(what & HOP_CHANGED_VIEW) && has_same_settings(self->shown, map))
        return;
    hop_replace(&self->shown, hop_ref(map));
    /* A level that has left its mode to the project is likely to leave it the rest. */
    if (!self->scope_is_chosen)
        gtk_drop_down_set_selected(self->scope, hop_map_get_setting(map, "mode") &&
                                                    !hop_properties_find(map->properties, "mode"));
    unsigned mode = 1u << hop_map_get_mode(map);
    GtkWidget *heading = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->rows)); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (!HOP_IS_SETTING_ROW(child)) {
            gtk_widget_set_visible(heading = child, FALSE);
            continue;
        }
        HopSettingRow *row = HOP_SETTING_ROW(child);
        const HopSetting *setting = hop_setting_row_get_setting(row);
        gboolean shown = setting->modes & mode || hop_map_get_setting(map, setting->name);
        gtk_widget_set_visible(child, shown);
        if (shown && heading)
            gtk_widget_set_visible(heading, TRUE);
        hop_setting_row_show(row, map, gtk_toggle_button_get_active(self->pixels));
    }
}

static void finalize(GObject *object)
{
    hop_unref(HOP_PLAY_PAGE(object)->shown);
    G_OBJECT_CLASS(hop_play_page_parent_class)->finalize(object);
}

static void hop_play_page_class_init(HopPlayPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_HISTORY;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_install_action(widget_class, "page.preset", "i", apply_preset);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("play-page"));
    gtk_widget_class_bind_template_child(widget_class, HopPlayPage, rows);
    gtk_widget_class_bind_template_child(widget_class, HopPlayPage, presets);
    gtk_widget_class_bind_template_child(widget_class, HopPlayPage, more);
    gtk_widget_class_bind_template_child(widget_class, HopPlayPage, scope);
    gtk_widget_class_bind_template_child(widget_class, HopPlayPage, pixels);
    gtk_widget_class_bind_template_callback(widget_class, on_scope_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_unit_toggled);
}

static void hop_play_page_init(HopPlayPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    hop_menu_button_set_commands(self->more, more_commands);
    g_autoptr(GMenu) menu = g_menu_new();
    for (int i = 0; hop_presets[i].name; i++) {
        g_autofree char *action = g_strdup_printf("page.preset(%d)", i);
        g_menu_append(menu, _(hop_presets[i].label), action);
    }
    gtk_menu_button_set_menu_model(self->presets, G_MENU_MODEL(menu));

    for (const HopSetting *setting = hop_settings; setting->name; setting++) {
        if (setting != hop_settings && setting->group != setting[-1].group)
            gtk_box_append(self->rows, g_object_new(GTK_TYPE_LABEL, "label", _(setting->group),
                                                    "xalign", 0.f, "margin-top", 8, "css-classes",
                                                    (const char *[]){"heading", NULL}, NULL));
        gtk_box_append(self->rows,
                       g_object_connect(hop_setting_row_new(setting), "signal::chosen", on_chosen,
                                        self, "swapped-signal::done", on_done, self, NULL));
    }
}
