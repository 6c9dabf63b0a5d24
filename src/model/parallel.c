#include "model/parallel.h"

#define PIECES_PER_THREAD 3 /* fewer do not pay for starting one */

typedef struct {
    HopPieceFunc func;
    gpointer data;
    int count;
    gint next, n_helpers;
} Job;

static _Thread_local int lane;

int hop_get_lane(void)
{
    return lane;
}

static void work(Job *job)
{
    for (int piece; (piece = g_atomic_int_add(&job->next, 1)) < job->count;)
        job->func(piece, job->data);
}

static gpointer help(gpointer data)
{
    Job *job = data;
    lane = 1 + g_atomic_int_add(&job->n_helpers, 1);
    work(job);
    return NULL;
}

void hop_run_in_parallel(int count, HopPieceFunc func, gpointer data)
{
    Job job = {func, data, count};
    GThread *threads[HOP_MAX_LANES] = {0};
    int wanted = MIN(count / PIECES_PER_THREAD, HOP_MAX_LANES);
    if (wanted > 1)
        wanted = lane ? 1 : MIN(wanted, (int)g_get_num_processors());
    for (int i = 1; i < wanted; i++)
        threads[i] = g_thread_try_new("help", help, &job, NULL);
    work(&job);
    for (int i = 1; i < wanted; i++)
        if (threads[i])
            g_thread_join(threads[i]);
}
