#include "app/preferences.h"

#include "app/commands.h"
#include "app/settings.h"
#include "model/error.h"

typedef struct {
    const char *label, *keys; /* both to be translated */
} FixedKey;

static const FixedKey on_canvas[] = {
    {N_("Pan"), N_("Middle drag, Space+drag, scroll or arrows")},
    {N_("Zoom about the pointer"), N_("Ctrl+scroll or pinch")},
    {N_("Pick a tile or a stamp"), N_("Right click or drag, Alt+click")},
    {N_("Draw a line from the last cell"), N_("Shift+click")},
    {N_("Store a stamp"), N_("Ctrl+1 to Ctrl+9")},
    {N_("Recall a stamp"), N_("1 to 9")},
    {0},
};

static const FixedKey with_cursor[] = {
    {N_("Move by a cell"), N_("Arrows")},
    {N_("Move by ten cells"), N_("Shift+arrows")},
    {N_("Move by a quarter of a cell"), N_("Ctrl+arrows")},
    {N_("Go to the next handle"), "N"},
    {N_("Click"), N_("Enter")},
    {N_("Start or end a drag"), N_("Space")},
    {N_("Right click"), "Q"},
    {N_("Start a right drag"), N_("Shift+Q")},
    {N_("Move what is selected"), N_("Alt+arrows")},
    {N_("Put the cursor away"), N_("Esc")},
    {0},
};

static const FixedKey in_play[] = {
    {N_("Move and aim"), N_("Arrows or WASD")},
    {N_("Jump"), N_("Space")},
    {N_("Fire"), "F"},
    {N_("Restart"), "R"},
    {N_("Rewind"), N_("Hold Backspace")},
    {N_("Pause"), "P"},
    {N_("One tick"), N_("Period")},
    {N_("Slow motion"), N_("Comma")},
    {N_("Back to editing"), N_("Esc")},
    {0},
};

static AdwPreferencesGroup *add_group(AdwPreferencesPage *page, const char *title,
                                      const char *description)
{
    AdwPreferencesGroup *group =
        g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, "description", description, NULL);
    adw_preferences_page_add(page, group);
    return group;
}

/* Returns the label that shows the keys. */
static GtkWidget *add_row(AdwPreferencesGroup *group, const char *title, const char *keys)
{
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title, NULL);
    GtkWidget *label = gtk_label_new(keys);
    gtk_widget_add_css_class(label, "dim-label");
    adw_action_row_add_suffix(row, label);
    adw_preferences_group_add(group, GTK_WIDGET(row));
    return label;
}

static const HopCommandInfo *command_of(gpointer label)
{
    return g_object_get_data(label, "command");
}

static void show_keys(GtkLabel *label)
{
    g_autofree char *text = hop_command_dup_key_label(command_of(label)->action);
    gtk_label_set_text(label, text);
}

static void on_row_activated(GtkLabel *label)
{
    GObject *dialog = G_OBJECT(gtk_widget_get_root(GTK_WIDGET(label)));
    g_object_set_data_full(dialog, "listening", label, (GDestroyNotify)show_keys);
    gtk_label_set_text(label, _("Press the new keys…"));
}

static gboolean on_key(GObject *dialog, guint key, guint code, GdkModifierType state)
{
    GtkLabel *label = g_object_get_data(dialog, "listening");
    key = gdk_keyval_to_lower(key);
    state &= gtk_accelerator_get_default_mod_mask();
    if (!label || !gtk_accelerator_valid(key, state))
        return FALSE;
    g_autofree char *keys = gtk_accelerator_name(key, state);
    if (key != GDK_KEY_Escape)
        hop_command_set_keys(command_of(label), key == GDK_KEY_BackSpace && !state ? NULL : keys);
    g_object_set_data(dialog, "listening", NULL);
    return TRUE;
}

static void on_close(GObject *dialog)
{
    g_object_steal_data(dialog, "listening");
}

static void add_commands(AdwPreferencesPage *page)
{
    for (const HopCommandGroup *commands = hop_command_get_groups(); commands->title; commands++) {
        const char *how =
            _("Click a command to give it other keys. Backspace brings its usual ones back.");
        AdwPreferencesGroup *group =
            add_group(page, _(commands->title), commands == hop_command_get_groups() ? how : NULL);
        for (const HopCommandInfo *command = commands->commands; command->action; command++) {
            GtkWidget *label = add_row(group, _(command->label), ""),
                      *row = gtk_widget_get_ancestor(label, ADW_TYPE_ACTION_ROW);
            g_object_set_data(G_OBJECT(label), "command", (gpointer)command);
            g_object_set(row, "activatable", TRUE, NULL);
            g_signal_connect_swapped(row, "activated", G_CALLBACK(on_row_activated), label);
            g_signal_connect_object(hop_get_settings(), "changed::keys", G_CALLBACK(show_keys),
                                    label, G_CONNECT_SWAPPED);
            show_keys(GTK_LABEL(label));
        }
    }
}

static void add_fixed(AdwPreferencesPage *page, const char *title, const FixedKey *key)
{
    for (AdwPreferencesGroup *group = add_group(page, title, NULL); key->label; key++)
        add_row(group, _(key->label), _(key->keys));
}

static const char *const schemes[] = {"system", "light", "dark"};

static void on_scheme_chosen(AdwComboRow *row)
{
    g_settings_set_string(hop_get_settings(), "color-scheme",
                          schemes[adw_combo_row_get_selected(row)]);
}

static void show_page(HopWindow *window, const char *name)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(HOP_UI("preferences"));
    GObject *dialog = gtk_builder_get_object(builder, "window"),
            *scheme = gtk_builder_get_object(builder, "scheme");
    g_autofree char *chosen = g_settings_get_string(hop_get_settings(), "color-scheme");
    for (guint i = 0; i < G_N_ELEMENTS(schemes); i++)
        if (g_str_equal(schemes[i], chosen))
            adw_combo_row_set_selected(ADW_COMBO_ROW(scheme), i);
    g_signal_connect(scheme, "notify::selected", G_CALLBACK(on_scheme_chosen), NULL);
    g_settings_bind(hop_get_settings(), "right-erases",
                    gtk_builder_get_object(builder, "right_erases"), "active",
                    G_SETTINGS_BIND_DEFAULT);

    AdwPreferencesPage *keys = ADW_PREFERENCES_PAGE(gtk_builder_get_object(builder, "keys"));
    gtk_widget_add_css_class(GTK_WIDGET(keys), "keys");
    add_commands(keys);
    add_fixed(keys, _("On the Canvas"), on_canvas);
    add_fixed(keys, _("With the Cell Cursor"), with_cursor);
    add_fixed(keys, _("In Play"), in_play);
    hop_widget_capture_keys(dialog, G_CALLBACK(on_key), dialog);
    g_signal_connect(dialog, "unrealize", G_CALLBACK(on_close), NULL);
    g_object_set(dialog, "transient-for", window, "visible-page-name", name, NULL);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void show_preferences(HopWindow *window, HopEditor *editor, int parameter)
{
    show_page(window, "general");
}

static void show_shortcuts(HopWindow *window, HopEditor *editor, int parameter)
{
    show_page(window, "keys");
}

static const HopAction actions[] = {
    {"preferences", show_preferences, .needs_no_level = TRUE},
    {"shortcuts", show_shortcuts, .needs_no_level = TRUE},
    {0},
};

void hop_preferences_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
