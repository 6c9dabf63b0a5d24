#include "play/check.h"

#include "model/error.h"
#include "play/lint.h"
#include "play/reach.h"

const char *const hop_verdict_names[] = {
    [HOP_VERDICT_FINISHABLE] = "finishable",
    [HOP_VERDICT_NO_ROUTE] = "no-route",
    [HOP_VERDICT_GAVE_UP] = "gave-up",
    [HOP_VERDICT_NO_GOAL] = "no-goal",
};

static void clear_report(gpointer data)
{
    HopReport *report = data;
    hop_unref(report->map);
    g_clear_pointer(&report->stage, hop_stage_unref);
    g_clear_pointer(&report->inputs, g_byte_array_unref);
    g_clear_pointer(&report->last_inputs, g_byte_array_unref);
    g_array_unref(report->findings.problems);
    g_array_unref(report->findings.trail);
    g_free(report->findings.zones);
}

HopReport *hop_report_ref(HopReport *report)
{
    return g_atomic_rc_box_acquire(report);
}

void hop_report_unref(HopReport *report)
{
    g_atomic_rc_box_release_full(report, clear_report);
}

static HopReport *copy_report(const HopReport *report)
{
    HopReport *copy = g_atomic_rc_box_new(HopReport);
    *copy = *report;
    hop_ref(copy->map);
    hop_stage_ref(copy->stage);
    if (copy->inputs)
        g_byte_array_ref(copy->inputs);
    if (copy->last_inputs)
        g_byte_array_ref(copy->last_inputs);
    copy->findings.trail = g_array_copy(report->findings.trail);
    copy->findings.problems = hop_problems_new();
    for (guint i = 0; i < report->findings.problems->len; i++) {
        HopProblem problem = g_array_index(report->findings.problems, HopProblem, i);
        hop_problems_add(copy->findings.problems, problem, "%s", problem.message);
    }
    return copy;
}

char *hop_report_dup_summary(const HopReport *report)
{
    switch (report->verdict) {
    case HOP_VERDICT_FINISHABLE:
        return g_strdup_printf(_("Can be finished in %.1f s"),
                               (double)report->inputs->len / HOP_TICKS_PER_SECOND);
    case HOP_VERDICT_NO_ROUTE:
        return g_strdup(_("Cannot be finished"));
    case HOP_VERDICT_GAVE_UP:
        return g_strdup(_("No route found yet"));
    default:
        return g_strdup(report->stage ? _("No goal") : _("Cannot be played"));
    }
}

GStrv hop_report_dup_remarks(const HopReport *report)
{
    static const char *const doubts[] = {
        [HOP_DOUBT_SIZE] = N_("The search gave up before it had tried everything."),
        [HOP_DOUBT_TIMING] =
            N_("There is a way if the things that move always help, but the search "
               "gave up before it found the timing."),
        [HOP_DOUBT_DEATH] = N_("There is no route in one life, but there may be one for a player "
                               "who takes a key and then dies."),
        [HOP_DOUBT_FIT] =
            N_("The only way seems to lead through an opening that is exactly as large as the "
               "body, which a player will hardly hit. Make the body a little smaller."),
    };
    g_autoptr(GStrvBuilder) remarks = g_strv_builder_new();
    if (report->verdict == HOP_VERDICT_GAVE_UP)
        g_strv_builder_add(remarks, _(doubts[report->doubt]));
    else if (report->is_partial)
        g_strv_builder_add(
            remarks,
            _("There was too much ground to look for traps and for things that are out of reach."));
    if (report->verdict == HOP_VERDICT_NO_GOAL)
        return g_strv_builder_end(remarks);
    if (report->stage->default_settings)
        g_strv_builder_add(remarks, _("The play settings are still the defaults."));
    guint count = report->stage->n_unassigned;
    g_autofree char *unassigned = g_strdup_printf(
        ngettext("%u object has no role.", "%u objects have no role.", count), count);
    if (count)
        g_strv_builder_add(remarks, unassigned);
    return g_strv_builder_end(remarks);
}

void hop_check_clear(HopCheck *check)
{
    hop_route_clear(&check->route);
    g_clear_pointer(&check->chart, hop_chart_free);
    g_clear_pointer(&check->report, hop_report_unref);
}

static gboolean has_goal(const HopStage *stage)
{
    return stage && stage->world->roles & HOP_ROLES_FINISH &&
           stage->world->level.settings.mode != HOP_MODE_CAMERA;
}

static HopChart *get_chart(HopCheck *check)
{
    if (!check->chart)
        check->chart = hop_chart_new(check->report->stage->world);
    return check->chart;
}

static void find_route(HopCheck *check, HopReport *report)
{
    const HopWorld *world = report->stage->world;
    HopRoute *route = &check->route;
    route->inputs = report->last_inputs ? hop_route_replay(world, report->last_inputs, NULL) : NULL;
    if (route->inputs)
        route->verdict = HOP_VERDICT_FINISHABLE;
    else
        *route = hop_route_find(get_chart(check), &check->effort);
    if (!route->inputs)
        return;
    report->inputs = hop_route_replay(world, route->inputs, report->findings.trail);
    g_clear_pointer(&report->last_inputs, g_byte_array_unref);
    report->last_inputs = g_byte_array_ref(report->inputs);
}

HopReport *hop_check_judge(HopCheck *check, const HopMap *map, const HopReport *before)
{
    gint64 began = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    HopReport *report = check->report = g_atomic_rc_box_new(HopReport);
    *report = (HopReport){
        .map = hop_ref(map),
        .stage = hop_stage_new(map, before ? before->stage : NULL, &error),
        .findings = {hop_problems_new(), g_array_new(FALSE, FALSE, sizeof(HopPoint))},
        .last_inputs = before && before->last_inputs ? g_byte_array_ref(before->last_inputs) : NULL,
    };
    check->route.verdict = HOP_VERDICT_NO_GOAL;
    if (has_goal(report->stage))
        find_route(check, report);
    report->verdict = check->route.verdict;
    report->doubt = check->route.doubt;
    report->microseconds = g_get_monotonic_time() - began;

    GArray *problems = report->findings.problems;
    if (report->stage)
        hop_lint_stage(report->stage, problems);
    else
        hop_problems_add(problems, (HopProblem){HOP_PROBLEM_UNPLAYABLE}, "%s", error->message);
    report->cells_are_sound =
        hop_lint_map(map, before && before->cells_are_sound ? before->map : NULL, problems);
    return hop_report_ref(report);
}

HopReport *hop_check_survey(HopCheck *check, gboolean for_picture)
{
    /* Where there is no goal, the reach is only worked out to be looked at. */
    const HopStage *stage = check->report->stage;
    if (!stage || stage->world->level.settings.mode == HOP_MODE_CAMERA ||
        !(for_picture || has_goal(stage)))
        return hop_report_ref(check->report);
    HopReport *report = copy_report(check->report);
    report->is_partial = hop_effort_is_spent(&check->effort) ||
                         !hop_reach_survey(get_chart(check), &check->route, for_picture,
                                           &check->effort, &report->findings);
    return report;
}
