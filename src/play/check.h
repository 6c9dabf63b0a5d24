/* The check of a level, as the command line and the window both run it. It is made in two parts, so
 * that the verdict need not wait for the slower survey. A report never changes once it is returned,
 * and may be shared between threads. */
#pragma once

#include "play/problems.h"
#include "play/route.h"
#include "play/stage.h"

#define HOP_CHECK_SECONDS 10

typedef struct {
    HopMap *map;
    HopStage *stage; /* NULL if the map cannot be played: the first problem says why */
    HopVerdict verdict;
    HopDoubt doubt;
    GByteArray *inputs; /* that win; or, without a route, NULL */
    HopFindings findings;
    gboolean is_partial; /* the survey was left unfinished */
    gint64 microseconds; /* that the verdict took */

    /* Private. */
    GByteArray *last_inputs; /* the latest that won in any version of the map */
    gboolean cells_are_sound;
} HopReport;

HopReport *hop_report_ref(HopReport *report);
void hop_report_unref(HopReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopReport, hop_report_unref)

/* By verdict, for programs to read. */
extern const char *const hop_verdict_names[];

/* "Can be finished in 14.2 s" */
char *hop_report_dup_summary(const HopReport *report);
/* Whole sentences on why it gave up, and on what the verdict takes for granted. */
GStrv hop_report_dup_remarks(const HopReport *report);

/* What the first part keeps for the second. Set `effort`, and leave the rest zeroed. */
typedef struct {
    HopEffort effort;
    HopReport *report;
    HopChart *chart;
    HopRoute route;
} HopCheck;

void hop_check_clear(HopCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopCheck, hop_check_clear)

/* The verdict, and the problems that show without playing. `before` may be NULL, or the report on
 * an earlier version of the map; its route is tried first. */
HopReport *hop_check_judge(HopCheck *check, const HopMap *map, const HopReport *before);
/* The same with what follows from the reach; see hop_reach_survey(). */
HopReport *hop_check_survey(HopCheck *check, gboolean for_picture);
