#include "app/state-folder.h"

typedef struct {
    GTask *task;
    HopStateWork work;
} Job;

static GThreadPool *queue;

char *hop_state_dup_path(const char *name)
{
    return g_build_filename(g_get_user_state_dir(), "tilehop", name, NULL);
}

static void run(gpointer data, gpointer unused)
{
    g_autofree Job *job = data;
    g_autoptr(GTask) task = job->task;
    GError *error = NULL;
    if (job->work(g_task_get_task_data(task), &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

void hop_state_queue(GTask *task, HopStateWork work)
{
    if (!queue)
        queue = g_thread_pool_new(run, NULL, 1, FALSE, NULL);
    g_thread_pool_push(queue, g_memdup2(&(Job){task, work}, sizeof(Job)), NULL);
}

void hop_state_finish(void)
{
    if (queue)
        g_thread_pool_free(g_steal_pointer(&queue), FALSE, TRUE);
}
