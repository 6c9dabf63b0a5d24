/* Preloaded into the program by tests/bench/wide, to note how long each turn of the main loop
 * takes. No input is read and no frame drawn during a turn, so that is how long the window is held.
 * The clock is the thread's CPU time, which other work on the machine does not stretch, plus the
 * time for which it waits for the program's other threads, which that does. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>
#include <time.h>

static FILE *notes;
static _Thread_local gint64 waited; /* in microseconds */

static double held_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6 + (double)waited / 1e3;
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end)
{
    gboolean (*wait)(GCond *, GMutex *, gint64) = dlsym(RTLD_NEXT, "g_cond_wait_until");
    gint64 start = g_get_monotonic_time();
    gboolean was_signalled = wait(cond, mutex, end);
    waited += MAX(MIN(g_get_monotonic_time(), end) - start, 0);
    return was_signalled;
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    g_cond_wait_until(cond, mutex, g_get_monotonic_time() + G_TIME_SPAN_HOUR);
}

gpointer g_thread_join(GThread *thread)
{
    gpointer (*join)(GThread *) = dlsym(RTLD_NEXT, "g_thread_join");
    gint64 start = g_get_monotonic_time();
    gpointer result = join(thread);
    waited += g_get_monotonic_time() - start;
    return result;
}

static gint note_and_poll(GPollFD *fds, guint count, gint timeout)
{
    static double woke;
    fprintf(notes, "%.2f\n", held_milliseconds() - woke);
    fflush(notes);
    gint ready = g_poll(fds, count, timeout);
    woke = held_milliseconds();
    return ready;
}

__attribute__((constructor)) static void start(void)
{
    notes = fopen(g_getenv("TURNS"), "ae");
    g_unsetenv("LD_PRELOAD");
    g_main_context_set_poll_func(NULL, note_and_poll);
}
