/* How far each square of a chart is from the goal. */
#include "play/chart.h"
#include "play/frontier.h"

#define MAX_FIELD_BYTES (64 << 20)

static gboolean has_lock(HopSquare square, HopSquare kind, guint32 locks)
{
    return square & kind && locks >> (square >> HOP_SQUARE_LOCK_SHIFT) & 1;
}

/* Seen from the side, rising and falling happen on the way across, and so cost little; but a rise
 * that no jump is likely to make costs much. */
static guint32 cost_of(const HopChart *chart, int from, int to)
{
    if (chart->world->level.settings.mode != HOP_MODE_PLATFORMER || ABS(from - to) == 1)
        return HOP_SQUARE_DISTANCE;
    return to > from || chart->squares[to] & HOP_SQUARE_LIFT ? 1 : 25 * HOP_SQUARE_DISTANCE;
}

/* Spreads from the goals over the squares that have none of the `barred` flags. A door whose key is
 * missing bars too; and then it also spreads from that key, at its distance with all doors `open`.
 */
static guint32 *measure(const HopChart *chart, HopSquare barred, guint32 missing,
                        const guint32 *open)
{
    guint32 *distances = g_new(guint32, hop_chart_size(chart));
    HopFrontier frontier = {0};
    for (int i = 0; i < hop_chart_size(chart); i++) {
        HopSquare square = chart->squares[i];
        gboolean is_wanted = open && has_lock(square, HOP_SQUARE_KEY, missing);
        distances[i] = square & HOP_SQUARE_GOAL ? 0 : is_wanted ? open[i] : HOP_NO_WAY;
        if (distances[i] != HOP_NO_WAY)
            hop_frontier_push(&frontier, (float)distances[i], i);
    }
    while (frontier.n_queued) {
        int to = (int)hop_frontier_pop(&frontier), neighbours[4];
        for (int n = hop_chart_neighbours(chart, to, neighbours); n--;) {
            int from = neighbours[n];
            guint32 distance = distances[to] + cost_of(chart, from, to);
            if (distances[from] <= distance || chart->squares[from] & barred ||
                has_lock(chart->squares[from], HOP_SQUARE_DOOR, missing))
                continue;
            distances[from] = distance;
            hop_frontier_push(&frontier, (float)distance, from);
        }
    }
    hop_frontier_clear(&frontier);
    return distances;
}

static const guint32 *get_field(HopChart *chart, guint32 missing, const guint32 *open)
{
    guint32 *distances = g_hash_table_lookup(chart->fields, GUINT_TO_POINTER(missing));
    gsize spent = g_hash_table_size(chart->fields) * sizeof(guint32) * hop_chart_size(chart);
    if (distances || spent > MAX_FIELD_BYTES)
        return distances ? distances : open;
    /* A platform can take the body across hazards that are seen from above. */
    gboolean ferried = chart->world->level.settings.mode != HOP_MODE_PLATFORMER &&
                       chart->world->roles & HOP_ROLES(PLATFORM);
    distances = measure(chart, HOP_SQUARE_WALL | (ferried ? 0 : HOP_SQUARE_HAZARD), missing, open);
    g_hash_table_insert(chart->fields, GUINT_TO_POINTER(missing), distances);
    return distances;
}

const guint32 *hop_chart_get_distances(HopChart *chart, guint32 keys)
{
    return get_field(chart, chart->locks & ~keys, get_field(chart, 0, NULL));
}

guint32 *hop_chart_dup_bearings(const HopChart *chart)
{
    return measure(chart, 0, 0, NULL);
}
