/* Keeps the check of a map up to date while it is edited. The work is done on a snapshot, on a
 * thread of low priority, and each edit starts it again. All calls, and the callback, belong to the
 * thread of the default main context. Between checks it holds only the reports. */
#pragma once

#include "play/check.h"

typedef struct HopWatch HopWatch;
typedef void (*HopWatchFunc)(gpointer data);

/* Members are only to be read. */
struct HopWatch {
    HopReport *judged;   /* the latest verdict, or NULL */
    HopReport *surveyed; /* the latest that is complete, which may be of an earlier version */
    gboolean is_late;    /* the verdict on the map as it is now has been a while in coming */

    /* Private. */
    HopMap *const *map;
    gboolean for_picture, is_due;
    guint start_timer, late_timer;
    struct HopWatchJob *job;
    HopWatchFunc changed;
    gpointer data;
};

/* `map` is where the present version is always to be found. */
HopWatch *hop_watch_new(HopMap *const *map, HopWatchFunc changed, gpointer data);
void hop_watch_free(HopWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopWatch, hop_watch_free)

/* After each change to the map. It costs next to nothing. */
void hop_watch_restart(HopWatch *watch);
/* Whether the reach is to be worked out in full, to be drawn. */
void hop_watch_set_picture(HopWatch *watch, gboolean for_picture);
/* Whether both reports are of the map as it is now. */
gboolean hop_watch_is_settled(const HopWatch *watch);
