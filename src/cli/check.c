#include "cli/cli.h"

#include "model/path.h"
#include "model/value.h"
#include "play/check.h"
#include "play/inputs.h"
#include "render/findings.h"
#include "render/png-writer.h"

#include <jansson.h>
#include <stdio.h>

#define MAX_SECONDS 86400

static gboolean json, strict;
static char *route_file, *image_file, *timeout_text;

/* One file, checked on a thread of the pool and printed in its turn. */
typedef struct {
    const HopArguments *arguments;
    const char *file;
    double seconds;
    GAsyncQueue *done; /* gets the job itself */
    HopReport *report;
    GError *error;
} Job;

static void draw_overlay(cairo_t *cr, double scale, gpointer findings)
{
    hop_findings_draw(findings, HOP_SHOW_ROUTE | HOP_SHOW_REACH, cr, scale);
}

static gboolean write_files(HopReport *report, GError **error)
{
    g_autofree char *route = route_file ? hop_path_absolute(route_file) : NULL;
    g_autofree char *image = image_file ? hop_path_absolute(image_file) : NULL;
    HopPngOptions options = {
        .size = HOP_MAX_IMAGE_SIDE, .overlay = draw_overlay, .overlay_data = &report->findings};
    return (!route || !report->inputs || hop_inputs_save(report->inputs, route, error)) &&
           (!image || hop_png_save(report->map, &options, image, error));
}

static HopReport *check_file(const Job *job, GError **error)
{
    g_auto(HopCheck) check = {{g_get_monotonic_time() + (gint64)(job->seconds * G_USEC_PER_SEC)}};
    g_autoptr(HopMap) map = hop_cli_load(job->arguments, job->file, NULL, error);
    if (!map)
        return NULL;
    g_autoptr(HopReport) first = hop_check_judge(&check, map, NULL);
    if (!first->stage) {
        hop_fail_in(error, job->file, HOP_ERROR_INVALID, "%s",
                    g_array_index(first->findings.problems, HopProblem, 0).message);
        return NULL;
    }
    return hop_check_survey(&check, image_file != NULL);
}

static void work(gpointer data, gpointer unused)
{
    Job *job = data;
    job->report = check_file(job, &job->error);
    if (job->report)
        write_files(job->report, &job->error);
    g_async_queue_push(job->done, job);
}

static void print_text(const char *file, const HopReport *report)
{
    g_autofree char *summary = hop_report_dup_summary(report);
    g_auto(GStrv) remarks = hop_report_dup_remarks(report);
    printf("%s: %s: %s\n", file, hop_verdict_names[report->verdict], summary);
    for (guint i = 0; i < report->findings.problems->len; i++) {
        const HopProblem *problem = &g_array_index(report->findings.problems, HopProblem, i);
        HopCoord cell = hop_problem_get_cell(problem, report->map);
        if (problem->has_place)
            printf(_("  %s (cell %d,%d)\n"), problem->message, cell.x, cell.y);
        else
            printf("  %s\n", problem->message);
    }
    for (char **remark = remarks; *remark; remark++)
        printf("  %s\n", *remark);
}

static void describe(json_t *object, const HopReport *report)
{
    json_object_set_new(object, "verdict", json_string(hop_verdict_names[report->verdict]));
    for (guint i = 0; i < report->findings.problems->len; i++) {
        const HopProblem *problem = &g_array_index(report->findings.problems, HopProblem, i);
        json_t *entry = json_pack("{ss so}", "kind", hop_problem_names[problem->kind], "message",
                                  hop_cli_json_string(problem->message));
        HopCoord cell = hop_problem_get_cell(problem, report->map);
        if (problem->has_place)
            json_object_update_new(entry, json_pack("{si si}", "x", cell.x, "y", cell.y));
        if (problem->object_id)
            json_object_set_new(entry, "object", json_integer(problem->object_id));
        json_array_append_new(json_object_get(object, "problems"), entry);
    }
    if (report->inputs)
        json_object_update_new(object,
                               json_pack("{si sf}", "ticks", report->inputs->len, "seconds",
                                         (double)report->inputs->len / HOP_TICKS_PER_SECOND));
    json_object_update_new(object, json_pack("{sb sb si sf}", "surveyed", !report->is_partial,
                                             "default_settings", report->stage->default_settings,
                                             "objects_without_role", report->stage->n_unassigned,
                                             "search_ms", (double)report->microseconds / 1000));
}

static void print_json(const Job *job)
{
    json_t *object =
        json_pack("{so sn s[]}", "file", hop_cli_json_string(job->file), "verdict", "problems");
    if (job->report)
        describe(object, job->report);
    if (job->error)
        json_object_set_new(object, "error", hop_cli_json_string(job->error->message));
    json_dumpf(object, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(object);
}

static HopExit finish(const Job *job)
{
    if (json)
        print_json(job);
    else if (job->report)
        print_text(job->file, job->report);
    fflush(stdout);
    if (job->error)
        fprintf(stderr, "tilehop: %s\n", job->error->message);
    if (job->error || !job->report)
        return HOP_EXIT_ERROR;
    HopVerdict verdict = job->report->verdict;
    if (route_file && verdict != HOP_VERDICT_FINISHABLE)
        fprintf(stderr, _("tilehop: there is no route to write to “%s”\n"), route_file);
    if (strict && job->report->findings.problems->len)
        return HOP_EXIT_NO;
    return verdict == HOP_VERDICT_FINISHABLE ? HOP_EXIT_FINE
           : verdict == HOP_VERDICT_GAVE_UP  ? HOP_EXIT_GAVE_UP
                                             : HOP_EXIT_NO;
}

static HopExit worse(HopExit a, HopExit b)
{
    static const int severity[] = {
        [HOP_EXIT_FINE] = 0, [HOP_EXIT_GAVE_UP] = 1, [HOP_EXIT_NO] = 2, [HOP_EXIT_ERROR] = 3};
    return severity[a] >= severity[b] ? a : b;
}

/* So that `check --route a.level b.level` does not put a route in the place of a map. */
static gboolean check_route_file(GError **error)
{
    if (!route_file || !g_file_test(route_file, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    g_autoptr(GByteArray) old = hop_inputs_load(route_file, NULL);
    return old || hop_fail(error, HOP_ERROR_INVALID,
                           _("“%s” holds something other than inputs, and is not overwritten"),
                           route_file);
}

static gboolean read_options(int n_files, double *seconds, GError **error)
{
    if (timeout_text &&
        !(hop_parse_real(timeout_text, seconds, NULL) && *seconds > 0 && *seconds <= MAX_SECONDS))
        return hop_fail(error, HOP_ERROR_INVALID,
                        _("--timeout takes a number of seconds above 0 and up to %d, not “%s”"),
                        MAX_SECONDS, timeout_text);
    if ((route_file || image_file) && n_files > 1)
        return hop_fail(error, HOP_ERROR_INVALID, _("--route and --image take one map at a time"));
    return check_route_file(error) && (!image_file || hop_cli_check_png_name(image_file, error));
}

static HopExit run(const HopArguments *arguments, GError **error)
{
    double seconds = HOP_CHECK_SECONDS;
    if (!read_options(arguments->n_files, &seconds, error))
        return HOP_EXIT_ERROR;
    if (json)
        hop_cli_stop_translating();
    GThreadPool *pool = g_thread_pool_new(work, NULL, (int)g_get_num_processors(), FALSE, NULL);
    g_autofree Job *jobs = g_new(Job, arguments->n_files);
    for (int i = 0; i < arguments->n_files; i++) {
        jobs[i] = (Job){arguments, arguments->files[i], seconds, g_async_queue_new()};
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    HopExit status = HOP_EXIT_FINE;
    for (int i = 0; i < arguments->n_files; i++) {
        status = worse(status, finish(g_async_queue_pop(jobs[i].done)));
        g_clear_pointer(&jobs[i].report, hop_report_unref);
        g_clear_error(&jobs[i].error);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    for (int i = 0; i < arguments->n_files; i++)
        g_async_queue_unref(jobs[i].done);
    return status;
}

static const GOptionEntry entries[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print a line of JSON for each file")},
    {"route", 0, 0, G_OPTION_ARG_FILENAME, &route_file, N_("Write the keys that win to this file"),
     N_("INPUTS")},
    {"image", 0, 0, G_OPTION_ARG_FILENAME, &image_file,
     N_("Draw the route and what can be reached"), N_("OUT.png")},
    {"timeout", 0, 0, G_OPTION_ARG_STRING, &timeout_text,
     N_("Give up on a file after this long (default: 10)"), N_("SECONDS")},
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, N_("Fail on any problem, also with a route")},
    {0},
};

const HopCommand hop_check_command = {
    "check", N_("FILE…"), N_("Find out whether levels can be finished"), 1, G_MAXINT, entries, run};
