/* Independent pieces of one job, shared out over the processors. */
#pragma once

#include <glib.h>

typedef void (*HopPieceFunc)(int piece, gpointer data);

/* Calls `func` for each of 0 to count - 1, and returns when all are done. */
void hop_run_in_parallel(int count, HopPieceFunc func, gpointer data);

/* Pieces that run at the same time are in different lanes, so what a job keeps for each lane needs
 * no lock. Outside any job it is 0. */
#define HOP_MAX_LANES 8
int hop_get_lane(void);
