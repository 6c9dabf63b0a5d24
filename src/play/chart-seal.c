/* A quick proof that there is no route, for the commonest cause: a wall across the level. It floods
 * the squares from the start, as far as walls allow, and no higher than the greatest leap from the
 * highest foothold so far. Each bound errs on the side of the player. */
#include "engine/place.h"
#include "play/chart.h"
#include "play/frontier.h"

#include <math.h>

/* How many squares above its own the head can get from a foothold, after a launch at this speed. */
static double headroom(const HopChart *chart, HopFixed speed)
{
    const HopWorld *world = chart->world;
    const HopSettings *settings = &world->level.settings;
    if (settings->mode != HOP_MODE_PLATFORMER || settings->wall_jumps)
        return HUGE_VAL;
    double launch = (double)speed, jump = (double)world->tuning.jump;
    double jumps =
        (double)settings->air_jumps + (settings->grace > 0 && speed > world->tuning.jump);
    double rise = (launch * launch + jumps * jump * jump) / (2.0 * (double)world->tuning.gravity) +
                  launch + jumps * jump;
    return (rise + (double)(settings->body_height + settings->step_height)) * chart->density.y;
}

static gboolean is_foothold(const HopChart *chart, int index)
{
    int below = index + chart->width;
    return chart->squares[index] & (HOP_SQUARE_FLOOR | HOP_SQUARE_GRIP | HOP_SQUARE_ENEMY) ||
           (below < hop_chart_size(chart) && chart->squares[below] & HOP_SQUARE_FLOOR);
}

gboolean hop_chart_is_sealed(const HopChart *chart)
{
    const HopWorld *world = chart->world;
    const HopTuning *tuning = &world->tuning;
    HopBox body = {world->start.x, world->start.y, world->level.settings.body_width,
                   world->level.settings.body_height};
    if (hop_place_is_blocked(&(HopScene){world}, body))
        return FALSE;
    HopFixed launch = hop_max(tuning->jump, hop_max(2 * tuning->swim, tuning->climb));
    double leap = headroom(chart, launch);
    double bounce =
        headroom(chart, hop_max(launch, hop_world_launch_speed(world, chart->highest_spring)));

    int start = hop_chart_index(chart, hop_box_centre(body)), start_row = start / chart->width;
    double ceiling = start_row - leap;
    g_autofree guint8 *seen = g_new0(guint8, hop_chart_size(chart));
    HopFrontier frontier = {0};
    hop_frontier_push(&frontier, 0, start);
    gboolean sealed = TRUE;
    /* The lowest square comes first, so the first that is too high is the end. */
    while (sealed && frontier.n_queued) {
        int index = (int)hop_frontier_pop(&frontier), row = index / chart->width, neighbours[4];
        HopSquare square = chart->squares[index];
        if (row + 1 < ceiling)
            break;
        sealed = !(square & HOP_SQUARE_GOAL);
        gboolean has_fallen_out =
            row == chart->height - 1 && world->level.settings.mode == HOP_MODE_PLATFORMER;
        if (square & HOP_SQUARE_WALL || has_fallen_out)
            continue;
        if (is_foothold(chart, index))
            ceiling = MIN(ceiling, row - (square & HOP_SQUARE_SPRING ? bounce : leap));
        for (int n = hop_chart_neighbours(chart, index, neighbours); n--;) {
            int next_row = neighbours[n] / chart->width;
            if (!seen[neighbours[n]])
                hop_frontier_push(&frontier, (float)-next_row, neighbours[n]);
            seen[neighbours[n]] = TRUE;
        }
    }
    hop_frontier_clear(&frontier);
    return sealed;
}
