#include "app/inspector.h"

#include "app/dialogs.h"
#include "app/entry-control.h"
#include "app/inspector-entries.h"
#include "app/role-look.h"
#include "model/error.h"

#define INDENT 10

typedef struct {
    const HopSetting *setting; /* if a role gives the property a meaning */
    HopEntryControl *control;
    GtkWidget *label, *remove_button;
} Line;

struct _HopInspector {
    HopPanel parent;
    GtkDropDown *subject;
    GtkLabel *count;
    GtkGrid *grid;
    GtkWidget *add_button, *role;
    GPtrArray *entries;
    GArray *lines;        /* one for each entry */
    char *layout;         /* what the controls were made for */
    HopEntry *asking;     /* what a dialog is about, good while that is up */
    gconstpointer editor; /* with its current layer, at the last update; only to compare */
    int layer;
};

G_DEFINE_FINAL_TYPE(HopInspector, hop_inspector, HOP_TYPE_PANEL)

static HopSubject get_subject(HopInspector *self)
{
    return gtk_drop_down_get_selected(self->subject);
}

static HopEntry *entry_of(HopInspector *self, gpointer widget)
{
    return self->entries->pdata[GPOINTER_TO_UINT(g_object_get_data(widget, "line"))];
}

/* Dialogs are modal, so the level does not change, but the entries may be made anew under one. */
static void ask_about(HopInspector *self, const HopEntry *entry)
{
    g_clear_pointer(&self->asking, hop_entry_free);
    self->asking = entry ? g_new(HopEntry, 1) : NULL;
    if (entry)
        *self->asking = (HopEntry){entry->subject, entry->kind, .path = g_array_ref(entry->path)};
}

static void on_property_described(const char *answer, gpointer data)
{
    g_autoptr(GtkBuilder) form = data;
    HopInspector *self = g_object_get_data(data, "inspector");
    HopEditor *editor = hop_panel_get_editor(self);
    const char *name = gtk_editable_get_text(GTK_EDITABLE(gtk_builder_get_object(form, "name")));
    g_autoptr(GError) error = NULL;
    if (answer && !hop_editor_add_property(editor, get_subject(self), self->asking, name,
                                           (guint)hop_form_get(form, "type"), &error))
        hop_editor_refuse(editor, "%s", error->message);
}

static void on_add_clicked(HopInspector *self, GtkWidget *button)
{
    const HopEntry *parent = button == self->add_button ? NULL : entry_of(self, button);
    gboolean is_named = !parent || parent->kind != HOP_ENTRY_LIST;
    GtkBuilder *form = gtk_builder_new_from_resource(HOP_UI("add-property"));
    g_auto(GStrv) types = hop_list_property_types(hop_panel_get_editor(self)->map);
    gtk_string_list_splice(GTK_STRING_LIST(gtk_builder_get_object(form, "types")), 0, 0,
                           (const char **)types);
    g_object_set(gtk_builder_get_object(form, "name"), "visible", is_named, NULL);
    g_object_set(gtk_builder_get_object(form, "name_label"), "visible", is_named, NULL);
    g_object_set_data(G_OBJECT(form), "inspector", self);
    ask_about(self, parent);
    hop_ask_form(self, is_named ? _("Add Property") : _("Add Item"), _("_Add"), form,
                 on_property_described, form);
}

static void on_name_given(const char *name, gpointer self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    g_autoptr(GError) error = NULL;
    if (name && !hop_entry_rename(HOP_INSPECTOR(self)->asking, editor, name, &error))
        hop_editor_refuse(editor, "%s", error->message);
}

static void on_name_clicked(HopInspector *self, GtkWidget *button)
{
    const HopEntry *entry = entry_of(self, button);
    ask_about(self, entry);
    if (entry->can_remove)
        hop_ask_text(self, _("Rename Property"), _("_Rename"), entry->label, on_name_given, self);
}

static void on_remove_clicked(HopInspector *self, GtkWidget *button)
{
    hop_entry_remove(entry_of(self, button), hop_panel_get_editor(self));
}

static void on_role_chosen(HopInspector *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (editor)
        hop_subject_set_role(editor, get_subject(self), hop_role_chooser_get(self->role));
}

static GtkWidget *new_label(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.f, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "width-chars", 12, "max-width-chars", 12, NULL);
}

static GtkWidget *new_button(HopInspector *self, guint line, GtkWidget *child, const char *name,
                             GCallback clicked)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, "valign",
                                     GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(button, "small");
    hop_widget_describe(button, name, NULL);
    g_object_set_data(G_OBJECT(button), "line", GUINT_TO_POINTER(line));
    g_signal_connect_swapped(button, "clicked", clicked, self);
    return button;
}

static GtkWidget *make_name(HopInspector *self, guint index, const HopSetting *setting)
{
    const HopEntry *entry = self->entries->pdata[index];
    g_autofree char *text = setting && setting->unit
                                ? g_strdup_printf("%s, %s", _(setting->label), _(setting->unit))
                                : g_strdup(setting ? _(setting->label) : entry->label);
    GtkWidget *label = new_label(text);
    if (!entry->path || setting)
        return label;
    gtk_widget_set_margin_start(label, INDENT * (int)MIN(entry->path->len - 1, 4));
    if (g_array_index(entry->path, HopPropertyStep, entry->path->len - 1).index >= 0)
        return label;
    return new_button(self, index, label, _("Rename Property"), G_CALLBACK(on_name_clicked));
}

static gboolean is_second_of_pair(HopInspector *self, guint index)
{
    const HopEntry *entry = self->entries->pdata[index],
                   *before = index ? self->entries->pdata[index - 1] : NULL;
    return before && entry->field && before->field && g_str_equal(entry->label, before->label);
}

static void make_lines(HopInspector *self, GPtrArray *settings, gboolean has_role)
{
    HopCanvas *canvas = hop_window_get_canvas(hop_panel_get_window(self));
    GtkWidget *reason = NULL, *box = NULL;
    int row = 0;
    self->role = has_role
                     ? g_object_connect(hop_role_chooser_new(), "swapped-signal::notify::selected",
                                        on_role_chosen, self, NULL)
                     : NULL;
    if (has_role) {
        gtk_grid_attach(self->grid, new_label(_("Role")), 0, row, 1, 1);
        gtk_grid_attach(self->grid, self->role, 1, row++, 1, 1);
    }
    for (guint i = 0; i < self->entries->len; i++) {
        const HopEntry *entry = self->entries->pdata[i];
        Line line = {settings->pdata[i]};
        if (!box || !is_second_of_pair(self, i)) {
            line.label = make_name(self, i, line.setting);
            line.remove_button = new_button(
                self, i,
                gtk_image_new_from_icon_name(
                    entry->field || line.setting ? "edit-undo-symbolic" : "window-close-symbolic"),
                entry->field ? _("Follow the Template") : _("Remove Property"),
                G_CALLBACK(on_remove_clicked));
            box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
            reason = g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, "xalign", 0.f,
                                  "css-classes", HOP_CHOICES("error", "caption"), NULL);
            gtk_grid_attach(self->grid, line.label, 0, row, 1, 1);
            gtk_grid_attach(self->grid, box, 1, row, 1, 1);
            gtk_grid_attach(self->grid, line.remove_button, 2, row++, 1, 1);
            gtk_grid_attach(self->grid, reason, 0, row++, 3, 1);
        }
        if (entry->kind == HOP_ENTRY_CLASS || entry->kind == HOP_ENTRY_LIST) {
            gtk_box_append(
                GTK_BOX(box),
                new_button(self, i, gtk_image_new_from_icon_name("list-add-symbolic"),
                           entry->kind == HOP_ENTRY_LIST ? _("Add Item") : _("Add Property"),
                           G_CALLBACK(on_add_clicked)));
        } else {
            line.control = hop_entry_control_new(canvas, entry, GTK_LABEL(reason));
            hop_entry_control_set_check(
                line.control, line.setting ? hop_inspector_check_setting : NULL, line.setting);
            gtk_box_append(GTK_BOX(box), GTK_WIDGET(line.control));
        }
        g_array_append_val(self->lines, line);
    }
}

static void drop_lines(HopInspector *self)
{
    for (guint i = 0; i < self->lines->len; i++)
        if (g_array_index(self->lines, Line, i).control)
            hop_entry_control_show(g_array_index(self->lines, Line, i).control, NULL);
    g_array_set_size(self->lines, 0);
}

/* The controls stay, with the user's cursor in them, for as long as this is the same. */
static char *describe_layout(const HopEditor *editor, HopSubject subject, GPtrArray *entries,
                             GPtrArray *settings)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%p %d %d %d", (void *)editor, subject, editor->layer,
                    editor->objects ? editor->objects->ids[0] : 0);
    for (guint i = 0; i < entries->len; i++) {
        const HopEntry *entry = entries->pdata[i];
        g_string_append_printf(text, "\n%d %p %u %s", entry->kind, settings->pdata[i],
                               entry->path ? entry->path->len : 0, entry->label);
    }
    return g_string_free(text, FALSE);
}

static void follow_user(HopInspector *self, const HopEditor *editor, guint what)
{
    if (editor->objects && what & HOP_CHANGED_SELECTION)
        gtk_drop_down_set_selected(self->subject, HOP_SUBJECT_OBJECTS);
    else if (editor != self->editor || editor->layer != self->layer ||
             (get_subject(self) == HOP_SUBJECT_OBJECTS && what & HOP_CHANGED_SELECTION))
        gtk_drop_down_set_selected(self->subject, HOP_SUBJECT_LAYER);
    else if (what & HOP_CHANGED_BRUSH && !editor->uses_terrain &&
             get_subject(self) != HOP_SUBJECT_TILESET)
        gtk_drop_down_set_selected(self->subject, HOP_SUBJECT_TILES);
    self->editor = editor;
    self->layer = editor->layer;
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopInspector *self = HOP_INSPECTOR(panel);
    follow_user(self, editor, what);
    HopSubject subject = get_subject(self);
    g_autoptr(GPtrArray) records = hop_subject_list(editor, subject);
    g_autoptr(GPtrArray) settings = g_ptr_array_new();
    g_autoptr(GPtrArray) old = self->entries;
    self->entries = hop_inspector_list_entries(editor->map, subject, records, settings);
    g_autofree char *old_layout = self->layout;
    self->layout = describe_layout(editor, subject, self->entries, settings);
    if (g_strcmp0(self->layout, old_layout) != 0) {
        drop_lines(self);
        for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self->grid)));)
            gtk_grid_remove(self->grid, child);
        make_lines(self, settings, records->len && hop_subject_has_role(subject));
    }

    for (guint i = 0; i < self->lines->len; i++) {
        const Line *line = &g_array_index(self->lines, Line, i);
        const HopEntry *entry = self->entries->pdata[i];
        if (line->control)
            hop_entry_control_show(line->control, entry);
        if (line->label) {
            gtk_widget_set_opacity(line->label, entry->is_inherited ? 0.6 : 1);
            gtk_widget_set_visible(line->remove_button, entry->can_remove);
        }
    }
    if (self->role)
        hop_role_chooser_set(self->role, hop_record_get_role(editor->map, records->pdata[0]));
    g_autofree char *count =
        g_strdup_printf(ngettext("%u chosen", "%u chosen", records->len), records->len);
    gtk_label_set_text(self->count, records->len > 1 ? count
                                    : records->len   ? ""
                                    : subject == HOP_SUBJECT_OBJECTS
                                        ? _("Select some on the canvas.")
                                        : _("Choose one in the palette."));
    gtk_widget_set_sensitive(self->add_button, records->len > 0);
}

static void on_subject_chosen(HopInspector *self)
{
    if (hop_panel_get_editor(self))
        hop_panel_queue_update(self, HOP_CHANGED_HISTORY);
}

static void dispose(GObject *object)
{
    drop_lines(HOP_INSPECTOR(object));
    G_OBJECT_CLASS(hop_inspector_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    HopInspector *self = HOP_INSPECTOR(object);
    g_clear_pointer(&self->entries, g_ptr_array_unref);
    ask_about(self, NULL);
    g_array_unref(self->lines);
    g_free(self->layout);
    G_OBJECT_CLASS(hop_inspector_parent_class)->finalize(object);
}

static void hop_inspector_class_init(HopInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_HISTORY | HOP_CHANGED_LAYER |
                                        HOP_CHANGED_SELECTION | HOP_CHANGED_BRUSH |
                                        HOP_CHANGED_TILESET;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("inspector"));
    gtk_widget_class_bind_template_child(widget_class, HopInspector, subject);
    gtk_widget_class_bind_template_child(widget_class, HopInspector, count);
    gtk_widget_class_bind_template_child(widget_class, HopInspector, grid);
    gtk_widget_class_bind_template_child(widget_class, HopInspector, add_button);
    gtk_widget_class_bind_template_callback(widget_class, on_subject_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_add_clicked);
}

static void hop_inspector_init(HopInspector *self)
{
    self->lines = g_array_new(FALSE, FALSE, sizeof(Line));
    gtk_widget_init_template(GTK_WIDGET(self));
}
