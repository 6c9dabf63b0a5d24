/* Independent pieces of one job, shared out over the processors. */
#pragma once

#include <glib.h>

typedef void (*HopPieceFunc)(int piece, gpointer data);

/* Calls `func` for each of 0 to count - 1, and returns when all are done. */
void hop_run_in_parallel(int count, HopPieceFunc func, gpointer data);
