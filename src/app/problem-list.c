#include "app/problem-list.h"

struct _HopProblemList {
    GtkPopover parent;
    GtkListBox *list;
    HopChecker *checker;
    HopReport *report;
};

G_DEFINE_FINAL_TYPE(HopProblemList, hop_problem_list, GTK_TYPE_POPOVER)

static GtkWidget *make_icon(HopProblemKind kind)
{
    gboolean stops_play =
        kind == HOP_PROBLEM_UNPLAYABLE || kind == HOP_PROBLEM_GAP || kind == HOP_PROBLEM_TRAP;
    GtkWidget *icon = gtk_image_new_from_icon_name(stops_play ? "dialog-error-symbolic"
                                                              : "dialog-warning-symbolic");
    gtk_widget_add_css_class(icon, stops_play ? "error" : "warning");
    return icon;
}

static GtkWidget *make_row(const HopProblem *problem, const HopMap *map)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    gtk_box_append(box, make_icon(problem->kind));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", problem->message, "xalign", 0.0,
                                     "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "max-width-chars", 60, NULL));
    if (problem->has_place) {
        HopCoord cell = hop_problem_get_cell(problem, map);
        g_autofree char *place = g_strdup_printf("%d, %d", cell.x, cell.y);
        gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", place, "css-classes",
                                         (const char *[]){"dim-label", "numeric", NULL}, NULL));
    }
    return GTK_WIDGET(box);
}

static void on_row_activated(HopProblemList *self, GtkListBoxRow *row)
{
    gtk_popover_popdown(GTK_POPOVER(self));
    hop_checker_go_to(self->checker, &g_array_index(self->report->findings.problems, HopProblem,
                                                    gtk_list_box_row_get_index(row)));
}

GtkWidget *hop_problem_list_new(HopChecker *checker, HopReport *report)
{
    HopProblemList *self = g_object_new(HOP_TYPE_PROBLEM_LIST, NULL);
    self->checker = checker;
    self->report = hop_report_ref(report);
    const GArray *problems = report->findings.problems;
    for (guint i = 0; i < problems->len; i++)
        gtk_list_box_append(self->list,
                            make_row(&g_array_index(problems, HopProblem, i), report->map));
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    hop_report_unref(HOP_PROBLEM_LIST(object)->report);
    G_OBJECT_CLASS(hop_problem_list_parent_class)->finalize(object);
}

static void hop_problem_list_class_init(HopProblemListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("problem-list"));
    gtk_widget_class_bind_template_child(widget_class, HopProblemList, list);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void hop_problem_list_init(HopProblemList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
