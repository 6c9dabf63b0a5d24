#include "app/entry-control.h"

#include "app/dialogs.h"
#include "app/name-menu.h"
#include "app/widgets.h"
#include "edit/choices.h"
#include "edit/objects.h"
#include "model/error.h"
#include "model/path.h"
#include "model/value.h"

#define SWATCH_SIZE 16

struct _HopEntryControl {
    GtkBox parent;
    HopCanvas *canvas; /* weak */
    const HopEntry *entry;
    GtkWidget *input, *swatch;
    GtkLabel *reason;
    GtkEventController *picker;
    HopValueCheck check;
    gconstpointer check_data;
    gboolean is_showing, is_typed_in;
};

G_DEFINE_FINAL_TYPE(HopEntryControl, hop_entry_control, GTK_TYPE_BOX)

static const char *get_folder(HopEntryControl *self)
{
    return hop_document_get_folder(hop_canvas_get_document(self->canvas));
}

static void set_value(HopEntryControl *self, const char *text, const char *run)
{
    if (self->is_showing || !self->canvas || !self->entry)
        return;
    HopEditor *editor = hop_canvas_get_editor(self->canvas);
    g_autoptr(GError) error = NULL;
    if (!self->check || self->check(editor, text, self->check_data, &error))
        hop_entry_set(self->entry, editor, text, run, &error);
    self->is_typed_in = error != NULL;
    hop_widget_show_refusal(self->input, self->reason, error);
}

static void on_typed(HopEntryControl *self)
{
    self->is_typed_in = !self->is_showing;
}

static void keep_typed(HopEntryControl *self)
{
    if (!self->is_typed_in || !self->entry || !self->canvas)
        return;
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->input));
    gboolean is_path = self->entry->kind == HOP_ENTRY_FILE;
    g_autofree char *text =
        is_path ? hop_path_resolve(get_folder(self) ? get_folder(self) : g_get_home_dir(), typed)
                : g_strdup(typed);
    set_value(self, text, NULL);
}

static void on_lines_changed(HopEntryControl *self, GtkTextBuffer *buffer)
{
    g_autofree char *text = NULL;
    g_object_get(buffer, "text", &text, NULL);
    set_value(self, text, self->entry->label);
}

static void on_value_changed(HopEntryControl *self)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (GTK_IS_CHECK_BUTTON(self->input))
        set_value(self,
                  gtk_check_button_get_active(GTK_CHECK_BUTTON(self->input)) ? "true" : "false",
                  NULL);
    else if (GTK_IS_RANGE(self->input))
        set_value(self,
                  g_ascii_formatd(number, sizeof number, "%.2f",
                                  gtk_range_get_value(GTK_RANGE(self->input))),
                  self->entry->label);
    else if (!self->is_showing)
        set_value(self,
                  self->entry->choices[gtk_drop_down_get_selected(GTK_DROP_DOWN(self->input))],
                  NULL);
}

static void end_run(HopEntryControl *self)
{
    if (self->canvas)
        hop_editor_end_run(hop_canvas_get_editor(self->canvas));
}

static void on_answered(const char *answer, gpointer data)
{
    g_autoptr(HopEntryControl) self = data;
    if (answer)
        set_value(self, answer, NULL);
}

static void stop_picking(HopEntryControl *self)
{
    if (self->picker && self->canvas)
        gtk_widget_remove_controller(GTK_WIDGET(self->canvas), self->picker);
    self->picker = NULL;
}

static void on_picked(GtkGesture *gesture, int count, double x, double y, HopEntryControl *self)
{
    g_autofree char *id = g_strdup_printf(
        "%d", hop_editor_object_at(hop_canvas_get_editor(self->canvas),
                                   hop_canvas_to_map(self->canvas, (HopPoint){x, y})));
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    set_value(self, id, NULL);
}

static void on_choose(HopEntryControl *self)
{
    const HopEntry *entry = self->entry;
    if (entry->kind == HOP_ENTRY_COLOR) {
        hop_ask_color(self, entry->label, entry->value, on_answered, g_object_ref(self));
    } else if (entry->kind == HOP_ENTRY_FILE) {
        hop_choose_file(self, entry->label, entry->field ? HOP_FILES_IMAGES : HOP_FILES_ANY,
                        get_folder(self), on_answered, g_object_ref(self));
    } else if (!self->picker) {
        self->picker = g_object_connect(
            g_object_new(GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL),
            "signal::pressed", on_picked, self, "swapped-signal::released", stop_picking, self,
            NULL);
        gtk_widget_add_controller(GTK_WIDGET(self->canvas), self->picker);
        hop_editor_refuse(hop_canvas_get_editor(self->canvas), _("Click the object to link to"));
    }
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const HopEntry *entry = HOP_ENTRY_CONTROL(data)->entry;
    HopColor color = 0;
    hop_parse_color(entry ? entry->value : "", &color, NULL);
    cairo_rectangle(cr, 0.5, 0.5, width - 1, height - 1);
    hop_set_source_color(cr, color);
    cairo_fill_preserve(cr);
    hop_set_source_color(cr, 0xff808080);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void add_chooser(HopEntryControl *self, HopEntryKind kind)
{
    GtkWidget *button = gtk_button_new_from_icon_name(
        kind == HOP_ENTRY_FILE ? "document-open-symbolic" : "hop-picker-symbolic");
    if (kind == HOP_ENTRY_COLOR) {
        self->swatch =
            g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE, "content-height",
                         SWATCH_SIZE, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->swatch), draw_swatch, self, NULL);
        gtk_button_set_child(GTK_BUTTON(button), self->swatch);
    }
    hop_widget_describe(button, kind == HOP_ENTRY_OBJECT ? _("Pick on the Canvas") : _("Choose…"),
                        NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_choose), self);
    gtk_widget_add_css_class(GTK_WIDGET(self), "linked");
    gtk_box_append(GTK_BOX(self), button);
}

/* Text that is usually one of the project's classes, or some of an enum's flags. */
static void add_names(HopEntryControl *self, const HopEntry *entry)
{
    gboolean is_class =
        entry->field && g_strv_contains(HOP_CHOICES("class", "type"), entry->field->name);
    g_auto(GStrv) names =
        is_class
            ? hop_subject_list_classes(hop_canvas_get_editor(self->canvas)->map, entry->subject)
            : g_strdupv(entry->choices);
    if (!names || !*names)
        return;
    gtk_widget_add_css_class(GTK_WIDGET(self), "linked");
    gtk_box_append(GTK_BOX(self), hop_name_menu_new(GTK_ENTRY(self->input), names, !is_class));
}

/* Those of a custom property are the user's own words. */
static GListModel *list_choices(const HopEntry *entry)
{
    GtkStringList *list = gtk_string_list_new(NULL);
    for (char **name = entry->choices; *name; name++)
        gtk_string_list_append(list, entry->field ? hop_choice_get_label(*name) : *name);
    return G_LIST_MODEL(list);
}

static GtkWidget *make_input(HopEntryControl *self, const HopEntry *entry)
{
    GtkWidget *input;
    switch (entry->kind) {
    case HOP_ENTRY_SWITCH:
        return g_object_connect(gtk_check_button_new(), "swapped-signal::toggled", on_value_changed,
                                self, NULL);
    case HOP_ENTRY_CHOICE:
        input = gtk_drop_down_new(list_choices(entry), NULL);
        hop_drop_down_shorten(GTK_DROP_DOWN(input));
        return g_object_connect(input, "swapped-signal::notify::selected", on_value_changed, self,
                                NULL);
    case HOP_ENTRY_SHARE:
        input = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.01);
        g_object_set(input, "draw-value", TRUE, "value-pos", GTK_POS_RIGHT, NULL);
        return g_object_connect(input, "swapped-signal::value-changed", on_value_changed, self,
                                NULL);
    case HOP_ENTRY_LINES:
        input = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab",
                             FALSE, "height-request", 48, NULL);
        g_signal_connect_swapped(gtk_text_view_get_buffer(GTK_TEXT_VIEW(input)), "changed",
                                 G_CALLBACK(on_lines_changed), self);
        return input;
    default:
        input = g_object_new(GTK_TYPE_ENTRY, "width-chars", 3, "max-width-chars", 3, NULL);
        return g_object_connect(input, "swapped-signal::changed", on_typed, self,
                                "swapped-signal::activate", keep_typed, self, NULL);
    }
}

static void show_text(HopEntryControl *self, const HopEntry *entry)
{
    g_autofree char *relative = entry->kind == HOP_ENTRY_FILE && get_folder(self)
                                    ? hop_path_relative(get_folder(self), entry->value)
                                    : g_strdup(entry->value);
    g_autofree char *text = g_utf8_make_valid(entry->is_mixed ? "" : relative, -1);
    if (!self->is_typed_in && !g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(self->input))))
        gtk_editable_set_text(GTK_EDITABLE(self->input), text);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->input), entry->is_mixed ? _("Mixed")
                                                           : entry->kind == HOP_ENTRY_COLOR
                                                               ? _("None")
                                                               : NULL);
}

void hop_entry_control_show(HopEntryControl *self, const HopEntry *entry)
{
    gboolean truth = FALSE;
    if (entry && self->entry && !g_str_equal(entry->value, self->entry->value) &&
        gtk_widget_has_css_class(self->input, "error")) { /* the value has changed another way */
        self->is_typed_in = FALSE;
        hop_widget_show_refusal(self->input, self->reason, NULL);
    }
    gboolean is_typed_in = self->is_typed_in;
    self->entry = entry;
    if (!entry)
        return;
    self->is_showing = TRUE;
    if (entry->kind == HOP_ENTRY_SWITCH) {
        hop_parse_bool(entry->value, &truth, NULL);
        g_object_set(self->input, "active", truth, "inconsistent", entry->is_mixed, NULL);
    } else if (entry->kind == HOP_ENTRY_CHOICE) {
        for (guint i = 0; entry->choices[i]; i++)
            if (g_str_equal(entry->choices[i], entry->value))
                gtk_drop_down_set_selected(GTK_DROP_DOWN(self->input), i);
    } else if (entry->kind == HOP_ENTRY_SHARE) {
        gtk_range_set_value(GTK_RANGE(self->input), g_ascii_strtod(entry->value, NULL));
    } else if (entry->kind != HOP_ENTRY_LINES) {
        show_text(self, entry);
    } else if (!gtk_widget_is_focus(self->input)) {
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->input)),
                                 entry->is_mixed ? "" : entry->value, -1);
    }
    if (self->swatch)
        gtk_widget_queue_draw(self->swatch);
    self->is_showing = FALSE;
    self->is_typed_in = is_typed_in;
}

void hop_entry_control_set_check(HopEntryControl *self, HopValueCheck check, gconstpointer data)
{
    self->check = check;
    self->check_data = data;
}

HopEntryControl *hop_entry_control_new(HopCanvas *canvas, const HopEntry *entry, GtkLabel *reason)
{
    HopEntryControl *self = g_object_new(HOP_TYPE_ENTRY_CONTROL, "hexpand", TRUE, NULL);
    g_set_weak_pointer(&self->canvas, canvas);
    self->reason = reason;
    self->input = make_input(self, entry);
    gtk_widget_set_hexpand(self->input, TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->input), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   entry->label, -1);
    gtk_box_append(GTK_BOX(self), self->input);
    if (entry->kind == HOP_ENTRY_COLOR || entry->kind == HOP_ENTRY_FILE ||
        entry->kind == HOP_ENTRY_OBJECT)
        add_chooser(self, entry->kind);
    else if (entry->kind == HOP_ENTRY_TEXT)
        add_names(self, entry);
    gtk_widget_add_controller(GTK_WIDGET(self),
                              g_object_connect(gtk_event_controller_focus_new(),
                                               "swapped-signal::leave", keep_typed, self,
                                               "swapped-signal::leave", end_run, self, NULL));
    gtk_widget_add_controller(/* so that each drag of a slider is a step of its own */
                              GTK_WIDGET(self),
                              g_object_connect(g_object_new(GTK_TYPE_GESTURE_CLICK,
                                                            "propagation-phase", GTK_PHASE_CAPTURE,
                                                            NULL),
                                               "swapped-signal::pressed", end_run, self, NULL));
    hop_entry_control_show(self, entry);
    return self;
}

static void dispose(GObject *object)
{
    HopEntryControl *self = HOP_ENTRY_CONTROL(object);
    stop_picking(self);
    g_clear_weak_pointer(&self->canvas);
    G_OBJECT_CLASS(hop_entry_control_parent_class)->dispose(object);
}

static void hop_entry_control_class_init(HopEntryControlClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void hop_entry_control_init(HopEntryControl *self)
{
}
