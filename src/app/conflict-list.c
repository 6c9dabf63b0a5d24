#include "app/conflict-list.h"

#include "edit/selection.h"
#include "model/error.h"
#include "model/object-geometry.h"

#define MAX_ROWS 50 /* the others move up as these are settled */
#define LEGIBLE_CELL 16.0

struct _HopConflictList {
    GtkBox parent;
    GtkLabel *heading;
    GtkListBox *list;
    GtkWidget *all_mine, *all_theirs;
    GArray *conflicts;
};

G_DEFINE_FINAL_TYPE(HopConflictList, hop_conflict_list, GTK_TYPE_BOX)

static HopCanvas *get_canvas(HopConflictList *self)
{
    return hop_window_get_canvas(HOP_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
}

static void bring_into_view(HopCanvas *canvas, HopArea area)
{
    const HopEditor *editor = hop_canvas_get_editor(canvas);
    double legible = LEGIBLE_CELL / MAX(editor->map->tile_width, 1);
    if (HOP_ZOOM_REAL(editor->camera.zoom) < legible)
        hop_canvas_zoom_to(canvas, legible);
    hop_canvas_centre_on(canvas, (HopPoint){area.x + area.width / 2, area.y + area.height / 2});
}

static void go_to(HopCanvas *canvas, const HopConflict *conflict)
{
    HopEditor *editor = hop_canvas_get_editor(canvas);
    const HopLayer *layer = NULL;
    const HopObject *object = hop_map_find_object(editor->map, conflict->object, &layer);
    HopArea area = object ? hop_object_bounds(editor->map, object)
                          : hop_grid_bounds(editor->map, conflict->cells);
    hop_editor_set_layer(editor, object ? layer->id : conflict->layer);
    if (object) {
        g_autoptr(HopIds) ids = hop_ids_new(&conflict->object, 1);
        hop_editor_select_objects(editor, ids, HOP_REPLACE);
    } else if (!hop_rect_is_empty(conflict->cells)) {
        g_autoptr(HopCells) mask = NULL;
        hop_cells_fill(&mask, conflict->cells, 1);
        hop_editor_select_cells(editor, mask, HOP_REPLACE);
    } else {
        return;
    }
    bring_into_view(canvas, area);
}

static void on_row_activated(HopConflictList *self, GtkListBoxRow *row)
{
    go_to(get_canvas(self),
          &g_array_index(self->conflicts, HopConflict, gtk_list_box_row_get_index(row)));
}

typedef struct {
    GArray *conflicts;
    int side, first, last;
} Choice;

static void free_choice(gpointer choice)
{
    g_array_unref(((Choice *)choice)->conflicts);
    g_free(choice);
}

static HopMap *work_out_choice(const HopMap *map, gpointer data)
{
    const Choice *choice = data;
    HopMap *chosen = hop_node_copy(map);
    for (int i = choice->first; i <= choice->last && i < (int)choice->conflicts->len; i++)
        hop_conflict_choose(chosen, &g_array_index(choice->conflicts, HopConflict, i),
                            choice->side);
    return chosen;
}

static void take_choice(HopDocument *document, const HopMap *chosen, gpointer data)
{
    const Choice *choice = data;
    HopEditor *editor = hop_document_get_editor(document);
    hop_editor_replace_map(editor, chosen,
                           choice->side == HOP_OURS ? _("Keep Mine") : _("Take Theirs"));
    hop_editor_select_none(editor); /* else the brush would go on painting only there */
}

/* The parameter is the side, and the first and the last conflict that it is for. */
static void choose(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopConflictList *self = HOP_CONFLICT_LIST(widget);
    Choice *choice = g_new(Choice, 1);
    choice->conflicts = g_array_ref(self->conflicts);
    g_variant_get(parameter, "(iii)", &choice->side, &choice->first, &choice->last);
    hop_document_rework(
        hop_canvas_get_document(get_canvas(self)),
        (HopRework){_("Settling conflicts"), work_out_choice, take_choice, choice, free_choice});
}

static void aim_button(gpointer button, HopVersion side, int first, int last)
{
    gtk_actionable_set_action_target(button, "(iii)", side, first, last);
    gtk_actionable_set_action_name(button, "conflicts.choose");
}

static char *describe(const HopConflict *conflict)
{
    GString *text = g_string_new(conflict->title);
    for (guint i = 0; i < conflict->details->len; i++) {
        const HopDetail *detail = &g_array_index(conflict->details, HopDetail, i);
        g_string_append(text, i ? "; " : " — ");
        if (detail->before || detail->after)
            g_string_append_printf(text, _("%s: mine %s, theirs %s"), detail->what,
                                   detail->before ? detail->before : _("none"),
                                   detail->after ? detail->after : _("none"));
        else
            g_string_append(text, detail->what);
    }
    return g_string_free(text, FALSE);
}

static GtkWidget *make_row(const HopConflict *conflict, int index)
{
    g_autofree char *text = describe(conflict);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", text, "tooltip-text", text, "xalign",
                                     0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    for (HopVersion side = HOP_OURS; side <= HOP_THEIRS; side++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "label", side == HOP_OURS ? _("Mine") : _("Theirs"),
                         "focus-on-click", FALSE, NULL);
        aim_button(button, side, index, index);
        gtk_box_append(box, button);
    }
    return GTK_WIDGET(box);
}

void hop_conflict_list_show(HopConflictList *self, GArray *conflicts)
{
    g_clear_pointer(&self->conflicts, g_array_unref);
    self->conflicts = g_array_ref(conflicts);
    g_autofree char *heading = g_strdup_printf(
        ngettext("The merge left %u conflict", "The merge left %u conflicts", conflicts->len),
        conflicts->len);
    gtk_label_set_text(self->heading, heading);
    hop_list_box_truncate(self->list, 0);
    for (guint i = 0; i < MIN(conflicts->len, MAX_ROWS); i++)
        gtk_list_box_append(self->list,
                            make_row(&g_array_index(conflicts, HopConflict, i), (int)i));
}

static void finalize(GObject *object)
{
    g_clear_pointer(&HOP_CONFLICT_LIST(object)->conflicts, g_array_unref);
    G_OBJECT_CLASS(hop_conflict_list_parent_class)->finalize(object);
}

static void hop_conflict_list_class_init(HopConflictListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_install_action(widget_class, "conflicts.choose", "(iii)", choose);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("conflict-list"));
    gtk_widget_class_bind_template_child(widget_class, HopConflictList, heading);
    gtk_widget_class_bind_template_child(widget_class, HopConflictList, list);
    gtk_widget_class_bind_template_child(widget_class, HopConflictList, all_mine);
    gtk_widget_class_bind_template_child(widget_class, HopConflictList, all_theirs);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void hop_conflict_list_init(HopConflictList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    aim_button(self->all_mine, HOP_OURS, 0, G_MAXINT);
    aim_button(self->all_theirs, HOP_THEIRS, 0, G_MAXINT);
}
