/* How far a load or a save has come, for another thread to show. The meter belongs to the thread,
 * so that readers and writers need not pass it along; without one, counting does nothing. */
#pragma once

#include "model/map.h"

#define HOP_PROGRESS_PER_OBJECT 200 /* the cells that take as long as one object */

/* Starts as zeros. */
typedef struct {
    _Atomic double fraction; /* never falls */
    double step;
} HopProgress;

void hop_progress_attach(HopProgress *progress); /* to this thread; NULL takes it off */

/* The work that is left comes to this amount, in bytes or cells. */
void hop_progress_expect(gint64 amount);
/* The same, for writing this map. Its cells count as hop_cells_read_row() gives them. */
void hop_progress_expect_map(const HopMap *map);
void hop_progress_add(gint64 amount);
