#include "app/play-roles.h"

#include "app/play-setting-row.h"
#include "app/role-look.h"
#include "model/error.h"
#include "play/survey.h"
#include "render/tile.h"

#define PICTURE_SIZE 32
/* Of each kind. Past this they are names of single things, and are better given roles by layer. */
#define MAX_ROWS 300

struct _HopRolesSheet {
    AdwWindow parent;
    AdwComboRow *mode;
    AdwPreferencesGroup *symbols, *layers, *objects;
    GtkWidget *accept;

    HopWindow *window;
    HopDocument *document;
    void (*play)(HopWindow *window);
    HopMap *map;
    GArray *entries;
    gboolean is_touched; /* the user has changed a guess */
};

G_DEFINE_FINAL_TYPE(HopRolesSheet, hop_roles_sheet, ADW_TYPE_WINDOW)

static HopSurveyEntry *entry_of(gpointer widget)
{
    return g_object_get_data(widget, "entry");
}

static void draw_picture(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const HopRolesSheet *self = data;
    const HopSurveyEntry *entry = entry_of(area);
    hop_draw_cell(cr, self->map, entry->cell, (HopArea){0, 0, width, height}, 0);
    if (entry->cell)
        hop_draw_role_badge(cr, entry->guess, width - 14, height - 14, 14);
    else
        hop_draw_role_badge(cr, entry->guess, 0, 0, width);
}

static void on_role_chosen(GtkWidget *chooser, GParamSpec *property, GtkWidget *picture)
{
    entry_of(picture)->guess = hop_role_chooser_get(chooser);
    HOP_ROLES_SHEET(gtk_widget_get_root(chooser))->is_touched = TRUE;
    gtk_widget_queue_draw(picture);
}

static void on_mode_chosen(HopRolesSheet *self)
{
    self->is_touched = TRUE;
}

static char *describe(const HopSurveyEntry *entry)
{
    g_autofree char *count =
        g_strdup_printf(entry->of_objects ? ngettext("%u object", "%u objects", entry->count)
                                          : ngettext("%u cell", "%u cells", entry->count),
                        entry->count);
    if (entry->is_stated)
        return g_strdup_printf(_("%s · set by its own “role” property"), count);
    if (entry->has_own_roles)
        return g_strdup_printf(_("%s · some have roles of their own"), count);
    return g_steal_pointer(&count);
}

static GtkWidget *make_row(HopRolesSheet *self, HopSurveyEntry *entry)
{
    const char *name = g_str_equal(entry->name, " ") ? C_("character", "Space") : entry->name;
    g_autofree char *title = g_markup_escape_text(name, -1), *subtitle = describe(entry);
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL);
    GtkWidget *picture =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PICTURE_SIZE, "content-height",
                     PICTURE_SIZE, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(picture, "art-well");
    g_object_set_data(G_OBJECT(picture), "entry", entry);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(picture), draw_picture, self, NULL);
    adw_action_row_add_prefix(row, picture);

    GtkWidget *chooser = hop_role_chooser_new();
    hop_role_chooser_set(chooser, entry->guess);
    g_object_set(chooser, "valign", GTK_ALIGN_CENTER, "width-request", 160, "sensitive",
                 !entry->is_stated, NULL);
    g_signal_connect(chooser, "notify::selected", G_CALLBACK(on_role_chosen), picture);
    adw_action_row_add_suffix(row, chooser);
    gtk_widget_set_focusable(GTK_WIDGET(row), FALSE);
    return GTK_WIDGET(row);
}

static void fill(HopRolesSheet *self)
{
    AdwPreferencesGroup *groups[] = {[HOP_RULE_LAYER] = self->layers,
                                     [HOP_RULE_OBJECT] = self->objects,
                                     [HOP_RULE_SYMBOL] = self->symbols};
    guint rows[G_N_ELEMENTS(groups)] = {0};
    for (guint i = 0; i < self->entries->len; i++) {
        HopSurveyEntry *entry = &g_array_index(self->entries, HopSurveyEntry, i);
        gtk_widget_set_visible(GTK_WIDGET(groups[entry->kind]), TRUE);
        if (rows[entry->kind]++ < MAX_ROWS) {
            adw_preferences_group_add(groups[entry->kind], make_row(self, entry));
            continue;
        }
        entry->guess = entry->role;
        adw_preferences_group_set_description(
            groups[entry->kind], _("There are too many to list. The rest stay as they are."));
    }
    g_autoptr(GListModel) modes = hop_setting_list_choices(hop_setting_find("mode"));
    adw_combo_row_set_model(self->mode, modes);
    adw_combo_row_set_selected(self->mode, hop_survey_guess_mode(self->map, self->entries));
    self->is_touched = FALSE;
}

static void on_accepted(HopRolesSheet *self)
{
    HopWindow *window = self->window;
    void (*play)(HopWindow *) = self->play;
    gboolean is_current = hop_window_get_document(window) == self->document;
    HopEditor *editor = hop_document_get_editor(self->document);
    gboolean only_guesses = !self->is_touched && !hop_editor_is_modified(editor);
    HopMap *map = hop_editor_begin(editor);
    hop_survey_apply(map, self->entries);
    hop_survey_apply_mode(map, adw_combo_row_get_selected(self->mode));
    hop_editor_commit(editor, _("Set Roles"), NULL);
    if (only_guesses)
        hop_editor_mark_guessed(editor);
    gtk_window_destroy(GTK_WINDOW(self));
    if (is_current)
        play(window);
}

void hop_roles_sheet_show(HopWindow *window, void (*play)(HopWindow *window))
{
    HopRolesSheet *self = g_object_new(HOP_TYPE_ROLES_SHEET, "transient-for", window, NULL);
    self->window = window;
    self->document = g_object_ref(hop_window_get_document(window));
    self->play = play;
    self->map = hop_ref(hop_window_get_editor(window)->map);
    self->entries = hop_survey(self->map);
    fill(self);
    gtk_window_set_default_size(
        GTK_WINDOW(self), 520,
        MIN(290 + 56 * (int)MIN(self->entries->len, MAX_ROWS),
            CLAMP(gtk_widget_get_height(GTK_WIDGET(window)) - 60, 480, 800)));
    gtk_window_set_focus(GTK_WINDOW(self), self->accept);
    gtk_window_present(GTK_WINDOW(self));
}

static void finalize(GObject *object)
{
    HopRolesSheet *self = HOP_ROLES_SHEET(object);
    g_object_unref(self->document);
    hop_unref(self->map);
    g_array_unref(self->entries);
    G_OBJECT_CLASS(hop_roles_sheet_parent_class)->finalize(object);
}

static void hop_roles_sheet_class_init(HopRolesSheetClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F5, 0, "default.activate", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("play-roles"));
    gtk_widget_class_bind_template_child(widget_class, HopRolesSheet, mode);
    gtk_widget_class_bind_template_child(widget_class, HopRolesSheet, symbols);
    gtk_widget_class_bind_template_child(widget_class, HopRolesSheet, layers);
    gtk_widget_class_bind_template_child(widget_class, HopRolesSheet, objects);
    gtk_widget_class_bind_template_child(widget_class, HopRolesSheet, accept);
    gtk_widget_class_bind_template_callback(widget_class, on_mode_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_accepted);
}

static void hop_roles_sheet_init(HopRolesSheet *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
