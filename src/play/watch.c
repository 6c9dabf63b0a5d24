#include "play/watch.h"

#include <sys/resource.h>

/* In milliseconds. While there is a verdict to give it follows the brush; otherwise the problems
 * can wait for a pause. */
#define FOLLOW_DELAY 40
#define PAUSE_DELAY 600
#define LATE_DELAY 350
#define NICENESS 5

typedef struct HopWatchJob {
    HopWatch *watch;
    GThread *thread;
    GSource *news; /* made ready when the thread has set one of these */
    HopReport *judged, *surveyed;
    GCancellable *cancellable;
    HopMap *map;
    HopReport *before;
    gboolean for_picture;
} Job;

static void post(Job *job, HopReport **place, HopReport *report)
{
    g_atomic_pointer_set(place, report);
    g_source_set_ready_time(job->news, 0);
}

/* Posts two reports, whatever happens. */
static gpointer work(gpointer data)
{
    Job *job = data;
    setpriority(PRIO_PROCESS, (id_t)gettid(), NICENESS);
    HopCheck check = {{HOP_CHECK_SECONDS * G_TIME_SPAN_SECOND, job->cancellable, TRUE}};
    post(job, &job->judged, hop_check_judge(&check, job->map, job->before));
    HopReport *report = hop_check_survey(&check, job->for_picture);
    hop_check_clear(&check);
    post(job, &job->surveyed, report);
    return NULL;
}

static void free_job(Job *job)
{
    g_cancellable_cancel(job->cancellable);
    g_thread_join(job->thread);
    g_source_destroy(job->news);
    g_source_unref(job->news);
    hop_report_unref(job->judged);
    hop_report_unref(job->surveyed);
    g_object_unref(job->cancellable);
    g_clear_pointer(&job->before, hop_report_unref);
    hop_unref(job->map);
    g_free(job);
}

static void keep(HopReport **place, HopReport *report)
{
    g_clear_pointer(place, hop_report_unref);
    *place = hop_report_ref(report);
}

static void start_if_due(HopWatch *watch);

static gboolean dispatch_news(GSource *source, GSourceFunc callback, gpointer data)
{
    Job *job = data;
    HopWatch *watch = job->watch;
    g_source_set_ready_time(source, -1);
    HopReport *surveyed = g_atomic_pointer_get(&job->surveyed);
    gboolean holds = !g_cancellable_is_cancelled(job->cancellable);
    if (holds) {
        keep(&watch->judged, surveyed ? surveyed : g_atomic_pointer_get(&job->judged));
        if (surveyed)
            keep(&watch->surveyed, surveyed);
        g_clear_handle_id(&watch->late_timer, g_source_remove);
        watch->is_late = FALSE;
    }
    if (surveyed)
        g_clear_pointer(&watch->job, free_job);
    start_if_due(watch);
    if (holds)
        watch->changed(watch->data);
    return G_SOURCE_CONTINUE;
}

/* A job that was cancelled is waited for, so that there is never more than one search in memory. */
static void start_if_due(HopWatch *watch)
{
    static GSourceFuncs news = {.dispatch = dispatch_news};
    if (!watch->is_due || watch->job)
        return;
    watch->is_due = FALSE;
    Job *job = watch->job = g_new(Job, 1);
    *job = (Job){
        .watch = watch,
        .news = g_source_new(&news, sizeof(GSource)),
        .cancellable = g_cancellable_new(),
        .map = hop_ref(*watch->map),
        .before = watch->judged ? hop_report_ref(watch->judged) : NULL,
        .for_picture = watch->for_picture,
    };
    g_source_set_callback(job->news, NULL, job, NULL);
    g_source_attach(job->news, NULL);
    job->thread = g_thread_new("check", work, job);
}

static void on_late(gpointer data)
{
    HopWatch *watch = data;
    watch->late_timer = 0;
    watch->is_late = TRUE;
    watch->changed(watch->data);
}

static void expect_verdict(HopWatch *watch)
{
    if (!watch->late_timer && !watch->is_late)
        watch->late_timer = g_timeout_add_once(LATE_DELAY, on_late, watch);
}

static void on_time_to_start(gpointer data)
{
    HopWatch *watch = data;
    watch->start_timer = 0;
    watch->is_due = TRUE;
    expect_verdict(watch);
    start_if_due(watch);
}

void hop_watch_restart(HopWatch *watch)
{
    if (watch->job)
        g_cancellable_cancel(watch->job->cancellable);
    gboolean follows =
        !watch->judged || watch->judged->verdict != HOP_VERDICT_NO_GOAL || watch->for_picture;
    if (!follows)
        g_clear_handle_id(&watch->start_timer, g_source_remove);
    if (!watch->start_timer)
        watch->start_timer =
            g_timeout_add_once(follows ? FOLLOW_DELAY : PAUSE_DELAY, on_time_to_start, watch);
    if (follows)
        expect_verdict(watch);
}

void hop_watch_set_picture(HopWatch *watch, gboolean for_picture)
{
    gboolean has_picture = hop_watch_is_settled(watch) && watch->surveyed->findings.zones;
    gboolean is_lacking = for_picture && !watch->for_picture && !has_picture;
    watch->for_picture = for_picture;
    if (is_lacking)
        hop_watch_restart(watch);
}

gboolean hop_watch_is_settled(const HopWatch *watch)
{
    return !watch->job && !watch->start_timer;
}

HopWatch *hop_watch_new(HopMap *const *map, HopWatchFunc changed, gpointer data)
{
    HopWatch *watch = g_new(HopWatch, 1);
    *watch = (HopWatch){.map = map, .changed = changed, .data = data};
    hop_watch_restart(watch);
    return watch;
}

void hop_watch_free(HopWatch *watch)
{
    g_clear_pointer(&watch->job, free_job);
    g_clear_handle_id(&watch->start_timer, g_source_remove);
    g_clear_handle_id(&watch->late_timer, g_source_remove);
    g_clear_pointer(&watch->judged, hop_report_unref);
    g_clear_pointer(&watch->surveyed, hop_report_unref);
    g_free(watch);
}
