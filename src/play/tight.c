#include "play/tight.h"

#define PARTS_OF_CELL 8 /* the smaller body lacks one of these */

static gboolean is_wall(const HopChart *chart, int index)
{
    return index >= 0 && index < hop_chart_size(chart) && chart->squares[index] & HOP_SQUARE_WALL;
}

/* Whether a square is in a run of just `size` open ones between two walls. */
static gboolean is_slot(const HopChart *chart, int index, int stride, int size)
{
    int before = 0, after = 0;
    while (before < size && !is_wall(chart, index - (before + 1) * stride))
        before++;
    while (after < size && !is_wall(chart, index + (after + 1) * stride))
        after++;
    return before + after + 1 == size;
}

/* `along` leads through the slot, and `across` from one of its walls to the other. */
static gboolean missed_slot(const HopSearch *search, int along, int across, HopFixed size,
                            HopFixed side)
{
    const HopChart *chart = search->chart;
    for (int i = along; size % side == 0 && i < hop_chart_size(chart) - along; i++)
        if (!search->visited[i] && (search->visited[i - along] || search->visited[i + along]) &&
            !is_wall(chart, i) && is_slot(chart, i, across, (int)(size / side)))
            return TRUE;
    return FALSE;
}

gboolean hop_search_may_squeeze(const HopSearch *search)
{
    HopChart *chart = search->chart;
    const HopSettings *settings = &search->world.level.settings;
    if (settings->corner_correction && settings->mode != HOP_MODE_PLATFORMER)
        return FALSE;
    gboolean is_low = missed_slot(search, 1, chart->width, settings->body_height, chart->side.y);
    gboolean is_narrow = missed_slot(search, chart->width, 1, settings->body_width, chart->side.x);
    if (!is_low && !is_narrow)
        return FALSE;
    g_autoptr(HopSearch) smaller = hop_search_new(chart, TRUE, HOP_GRAIN_USUAL, search->effort);
    smaller->world.level.settings.body_height -= is_low * chart->side.y / PARTS_OF_CELL;
    smaller->world.level.settings.body_width -= is_narrow * chart->side.x / PARTS_OF_CELL;
    return hop_search_run(smaller, G_MAXUINT64) != HOP_SEARCH_EXHAUSTED;
}
