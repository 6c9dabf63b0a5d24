/* Preloaded into the program by tests/bench/wide, to note how long each turn of the main loop
 * takes. No input is read and no frame drawn during a turn, so that is how long the window is held.
 * The clock is the thread's CPU time, which other work on the machine does not stretch. */
#include <glib.h>
#include <stdio.h>
#include <time.h>

static FILE *notes;

static double cpu_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static gint note_and_poll(GPollFD *fds, guint count, gint timeout)
{
    static double woke;
    fprintf(notes, "%.2f\n", cpu_milliseconds() - woke);
    fflush(notes);
    gint ready = g_poll(fds, count, timeout);
    woke = cpu_milliseconds();
    return ready;
}

__attribute__((constructor)) static void start(void)
{
    notes = fopen(g_getenv("TURNS"), "ae");
    g_unsetenv("LD_PRELOAD");
    g_main_context_set_poll_func(NULL, note_and_poll);
}
