#include "app/verdict-bar.h"

#include "app/checker.h"
#include "app/commands.h"
#include "app/problem-list.h"
#include "app/settings.h"
#include "model/error.h"

struct _HopVerdictBar {
    HopPanel parent;
    HopChecker *checker;
    GtkWidget *verdict, *tools;
    GtkImage *icon;
    GtkLabel *summary, *caveat, *count;
    GtkMenuButton *problems;
};

G_DEFINE_FINAL_TYPE(HopVerdictBar, hop_verdict_bar, HOP_TYPE_PANEL)

typedef struct {
    const char *icon, *style;
    const char *hint; /* to be translated */
    gboolean has_route;
} Look;

static const Look looks[] = {
    [HOP_VERDICT_FINISHABLE] = {"emblem-ok-symbolic", "success", N_("Click to show the route."),
                                TRUE},
    [HOP_VERDICT_NO_ROUTE] = {"dialog-error-symbolic", "error",
                              N_("Click to show how far the player gets."), TRUE},
    [HOP_VERDICT_GAVE_UP] = {"dialog-question-symbolic", "warning", N_("Play it to find out.")},
    [HOP_VERDICT_NO_GOAL] = {"action-unavailable-symbolic", "dim-label",
                             N_("Place a goal, and this says whether the player can get to it.")},
};
static const Look checking = {"content-loading-symbolic", "dim-label",
                              N_("Looking for a route from the start to the goal.")};

/* What the verdict takes for granted, in a few words. */
static char *describe_caveats(const HopReport *report)
{
    if (!report || report->verdict == HOP_VERDICT_NO_GOAL)
        return g_strdup("");
    GString *text = g_string_new(report->stage->default_settings ? _("default settings") : NULL);
    guint count = report->stage->n_unassigned;
    if (count)
        g_string_append_printf(g_string_append(text, text->len ? " · " : ""),
                               ngettext("%u without a role", "%u without a role", count), count);
    return g_string_free(text, FALSE);
}

static char *describe_fully(const HopReport *report, const Look *look)
{
    if (report && !report->stage)
        return g_strdup(g_array_index(report->findings.problems, HopProblem, 0).message);
    g_auto(GStrv) remarks = report ? hop_report_dup_remarks(report) : g_new0(char *, 1);
    g_autofree char *joined = g_strjoinv(" ", remarks);
    g_autofree char *key = hop_command_dup_key_label("win.show-route");
    GString *text = g_string_new(joined);
    g_string_append_printf(text, "%s%s", *joined ? "\n" : "", _(look->hint));
    if (*key && look->has_route)
        g_string_append_printf(text, " (%s)", key);
    return g_string_free(text, FALSE);
}

static void show_verdict(HopVerdictBar *self, const HopReport *report)
{
    const Look *look = report ? &looks[report->verdict] : &checking;
    g_autofree char *summary = report ? hop_report_dup_summary(report) : g_strdup(_("Checking…"));
    g_autofree char *caveats = describe_caveats(report), *tooltip = describe_fully(report, look);
    if (g_strcmp0(gtk_image_get_icon_name(self->icon), look->icon) != 0) {
        gtk_image_set_from_icon_name(self->icon, look->icon);
        gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){look->style, NULL});
    }
    gtk_label_set_label(self->summary, summary);
    gtk_label_set_label(self->caveat, caveats);
    gtk_widget_set_visible(GTK_WIDGET(self->caveat), *caveats);
    hop_widget_describe(self->verdict, summary, NULL);
    hop_widget_set_tooltip(self->verdict, tooltip);
}

static void on_report(HopVerdictBar *self)
{
    const HopWatch *watch = hop_checker_get_watch(self->checker);
    if (!watch)
        return;
    const HopReport *judged = watch->judged;
    gboolean has_body =
        !judged || (judged->stage && judged->stage->world->level.settings.mode != HOP_MODE_CAMERA);
    show_verdict(self, watch->is_late ? NULL : judged);
    gtk_widget_set_visible(self->verdict, has_body || !judged->stage);
    gtk_widget_set_visible(self->tools, has_body);

    guint count = watch->surveyed ? watch->surveyed->findings.problems->len : 0;
    g_autofree char *text = g_strdup_printf(ngettext("%u problem", "%u problems", count), count);
    gtk_label_set_label(self->count, text);
    gtk_widget_set_visible(GTK_WIDGET(self->problems), count > 0);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopVerdictBar *self = HOP_VERDICT_BAR(panel);
    self->checker = hop_checker_of(hop_panel_get_window(self));
    g_signal_connect_object(self->checker, "changed", G_CALLBACK(on_report), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(hop_get_settings(), "changed::keys", G_CALLBACK(on_report), self,
                            G_CONNECT_SWAPPED);
    on_report(self);
}

/* The list is made on each opening, and does not change under the pointer. */
static void make_list(GtkMenuButton *button, gpointer data)
{
    HopVerdictBar *self = data;
    GtkWidget *list =
        hop_problem_list_new(self->checker, hop_checker_get_watch(self->checker)->surveyed);
    gtk_menu_button_set_popover(button, list);
}

static void hop_verdict_bar_class_init(HopVerdictBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    /* With no interests it is updated once, when it has found its window. */
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("verdict-bar"));
    gtk_widget_class_bind_template_child(widget_class, HopVerdictBar, verdict);
    gtk_widget_class_bind_template_child(widget_class, HopVerdictBar, tools);
    gtk_widget_class_bind_template_child(widget_class, HopVerdictBar, icon);
    gtk_widget_class_bind_template_child(widget_class, HopVerdictBar, summary);
    gtk_widget_class_bind_template_child(widget_class, HopVerdictBar, caveat);
    gtk_widget_class_bind_template_child(widget_class, HopVerdictBar, count);
    gtk_widget_class_bind_template_child(widget_class, HopVerdictBar, problems);
}

static void hop_verdict_bar_init(HopVerdictBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->problems, make_list, self, NULL);
}
