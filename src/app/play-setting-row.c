#include "app/play-setting-row.h"

#include "app/widgets.h"
#include "edit/entry.h"
#include "model/error.h"
#include "model/value.h"

struct _HopSettingRow {
    GtkBox parent;
    GtkLabel *label, *unit, *reason;
    GtkBox *place;
    GtkWidget *control, *reset;
    const HopSetting *setting;
    HopVec cell;
    char *shown; /* in the entry */
    gboolean in_pixels, is_showing;
};

G_DEFINE_FINAL_TYPE(HopSettingRow, hop_setting_row, GTK_TYPE_BOX)

static guint chosen_signal, done_signal;

GListModel *hop_setting_list_choices(const HopSetting *setting)
{
    static const char *const modes[] = {N_("Platformer"), N_("Top-down"), N_("Flyer"),
                                        N_("Camera only")};
    static const char *const views[] = {N_("Follows"), N_("Centred"), N_("Room by room"),
                                        N_("Scrolls by itself")};
    GtkStringList *list = gtk_string_list_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(modes); i++)
        gtk_string_list_append(list, _(g_str_equal(setting->name, "mode") ? modes[i] : views[i]));
    return G_LIST_MODEL(list);
}

static void choose(HopSettingRow *self, const char *text)
{
    if (!self->is_showing)
        g_signal_emit(self, chosen_signal, 0, text);
}

static gboolean take_typed(HopSettingRow *self)
{
    g_autofree char *typed =
        g_strstrip(hop_dup_typed_number(gtk_editable_get_text(GTK_EDITABLE(self->control))));
    if (!self->shown || g_str_equal(typed, self->shown))
        return TRUE;
    double number;
    g_autofree char *text = g_strconcat(
        typed, self->in_pixels && hop_parse_real(typed, &number, NULL) ? "px" : "", NULL);
    g_autoptr(GError) error = NULL;
    if (*text)
        hop_setting_parse(self->setting, text, self->cell, &(int64_t){0}, &error);
    hop_widget_show_refusal(self->control, self->reason, error);
    if (error)
        return FALSE;
    g_clear_pointer(&self->shown, g_free);
    choose(self, *text ? text : NULL);
    return TRUE;
}

static void on_activate(HopSettingRow *self)
{
    if (take_typed(self))
        g_signal_emit(self, done_signal, 0);
}

static void on_switched(HopSettingRow *self)
{
    choose(self, gtk_switch_get_active(GTK_SWITCH(self->control)) ? "true" : "false");
}

static void on_selected(HopSettingRow *self)
{
    GtkDropDown *list = GTK_DROP_DOWN(self->control);
    guint index = gtk_drop_down_get_selected(list);
    if (self->is_showing || index == GTK_INVALID_LIST_POSITION)
        return;
    if (self->setting->choices)
        choose(self, self->setting->choices[index]);
    else
        choose(self,
               index ? gtk_string_object_get_string(gtk_drop_down_get_selected_item(list)) : "");
}

static void on_reset(HopSettingRow *self)
{
    choose(self, NULL);
}

static void show_tilesets(HopSettingRow *self, const HopMap *map, const char *chosen)
{
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){_("Built-in"), NULL});
    guint selected = 0;
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        gtk_string_list_append(names, use->tileset->name);
        if (!selected && g_strcmp0(use->tileset->name, chosen) == 0)
            selected = use_index + 1;
    }
    gtk_drop_down_set_model(GTK_DROP_DOWN(self->control), G_LIST_MODEL(names));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->control), selected);
}

static void show_number(HopSettingRow *self, int64_t value)
{
    const HopSetting *setting = self->setting;
    const char *unit = setting->unit ? setting->unit : "";
    g_autofree char *pixels = g_strconcat(_("px"), unit + strcspn(unit, "/"), NULL);
    gtk_label_set_text(self->unit, self->in_pixels ? pixels : *unit ? _(unit) : "");
    g_autofree char *text = hop_setting_to_text(setting, value, self->cell, self->in_pixels);
    /* What is being typed outlasts changes to other things. */
    if (g_strcmp0(text, self->shown) == 0 &&
        gtk_widget_get_state_flags(self->control) & GTK_STATE_FLAG_FOCUS_WITHIN)
        return;
    g_free(self->shown);
    self->shown = g_steal_pointer(&text);
    gtk_editable_set_text(GTK_EDITABLE(self->control), self->shown);
}

void hop_setting_row_show(HopSettingRow *self, const HopMap *map, gboolean in_pixels)
{
    const HopSetting *setting = self->setting;
    const char *text = hop_map_get_setting(map, setting->name);
    self->cell = hop_map_cell_size(map);
    self->in_pixels = setting->scale && (in_pixels || (text && g_str_has_suffix(text, "px")));
    int64_t value;
    g_autoptr(GError) error = NULL;
    if (!text || !hop_setting_parse(setting, text, self->cell, &value, &error))
        value = hop_setting_initial(setting, self->cell);
    hop_widget_show_refusal(self->control, self->reason, error);

    self->is_showing = TRUE;
    if (setting->type == HOP_SETTING_SWITCH)
        gtk_switch_set_active(GTK_SWITCH(self->control), value != 0);
    else if (setting->type == HOP_SETTING_CHOICE)
        gtk_drop_down_set_selected(GTK_DROP_DOWN(self->control), value);
    else if (setting->type == HOP_SETTING_TEXT)
        show_tilesets(self, map, text);
    else
        show_number(self, value);
    self->is_showing = FALSE;

    g_object_set(self->reset, "sensitive", text != NULL, "opacity", text ? 1.0 : 0.0, NULL);
    hop_widget_describe(self->reset,
                        hop_properties_find(map->properties, setting->name)
                            ? _("Remove this level’s value")
                            : _("Remove the project’s value"),
                        NULL);
}

static GtkWidget *make_control(HopSettingRow *self)
{
    const HopSetting *setting = self->setting;
    if (setting->type == HOP_SETTING_SWITCH)
        return g_object_connect(gtk_switch_new(), "swapped-signal::notify::active", on_switched,
                                self, NULL);
    if (setting->type == HOP_SETTING_CHOICE || setting->type == HOP_SETTING_TEXT) {
        GtkWidget *list =
            gtk_drop_down_new(setting->choices ? hop_setting_list_choices(setting) : NULL, NULL);
        hop_drop_down_shorten(GTK_DROP_DOWN(list));
        return g_object_connect(list, "swapped-signal::notify::selected", on_selected, self, NULL);
    }
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 5, "max-width-chars", 5,
                                    "xalign", 1.f, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_object(focus, "leave", G_CALLBACK(take_typed), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(entry, focus);
    gtk_widget_set_visible(GTK_WIDGET(self->unit), TRUE);
    return g_object_connect(entry, "swapped-signal::activate", on_activate, self, NULL);
}

HopSettingRow *hop_setting_row_new(const HopSetting *setting)
{
    HopSettingRow *self = g_object_new(HOP_TYPE_SETTING_ROW, NULL);
    self->setting = setting;
    self->control = make_control(self);
    gtk_widget_set_valign(self->control, GTK_ALIGN_CENTER);
    gtk_box_insert_child_after(self->place, self->control, GTK_WIDGET(self->label));
    gtk_label_set_text(self->label, _(setting->label));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->label), setting->name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(setting->label), -1);
    return self;
}

const HopSetting *hop_setting_row_get_setting(HopSettingRow *self)
{
    return self->setting;
}

static void finalize(GObject *object)
{
    g_free(HOP_SETTING_ROW(object)->shown);
    G_OBJECT_CLASS(hop_setting_row_parent_class)->finalize(object);
}

static void hop_setting_row_class_init(HopSettingRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    chosen_signal = g_signal_new("chosen", HOP_TYPE_SETTING_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    done_signal = g_signal_new("done", HOP_TYPE_SETTING_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("play-setting-row"));
    gtk_widget_class_bind_template_child(widget_class, HopSettingRow, label);
    gtk_widget_class_bind_template_child(widget_class, HopSettingRow, unit);
    gtk_widget_class_bind_template_child(widget_class, HopSettingRow, reason);
    gtk_widget_class_bind_template_child(widget_class, HopSettingRow, place);
    gtk_widget_class_bind_template_child(widget_class, HopSettingRow, reset);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void hop_setting_row_init(HopSettingRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
