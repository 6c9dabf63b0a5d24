#include "render/parallel.h"

#define MAX_THREADS 8
#define PIECES_PER_THREAD 3 /* fewer do not pay for starting one */

typedef struct {
    HopPieceFunc func;
    gpointer data;
    int count;
    gint next;
} Job;

static gpointer work(gpointer data)
{
    Job *job = data;
    for (int piece; (piece = g_atomic_int_add(&job->next, 1)) < job->count;)
        job->func(piece, job->data);
    return NULL;
}

void hop_run_in_parallel(int count, HopPieceFunc func, gpointer data)
{
    Job job = {func, data, count};
    GThread *threads[MAX_THREADS] = {0};
    int wanted = MIN(count / PIECES_PER_THREAD, MAX_THREADS);
    if (wanted > 1)
        wanted = MIN(wanted, (int)g_get_num_processors());
    for (int i = 1; i < wanted; i++)
        threads[i] = g_thread_try_new("draw", work, &job, NULL);
    work(&job);
    for (int i = 1; i < wanted; i++)
        if (threads[i])
            g_thread_join(threads[i]);
}
