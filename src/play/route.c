#include "play/route.h"

#include "engine/game.h"
#include "model/geometry.h"
#include "play/tight.h"

/* Most levels are won within this, and so never need the generous search. */
#define FIRST_STEPS 200000
/* A search that was exhausted within this is cheap enough to repeat at the next finer grain. */
#define REFINE_STEPS 250000

void hop_route_clear(HopRoute *route)
{
    g_clear_pointer(&route->inputs, g_byte_array_unref);
    g_clear_pointer(&route->proof, hop_search_free);
}

GByteArray *hop_route_replay(const HopWorld *world, const GByteArray *inputs, GArray *trail)
{
    HopHistory history = {0};
    HopGame game = hop_game_make(world, world->start);
    for (guint tick = 0;; tick++) {
        HopPoint centre = hop_point_from_vec(hop_body_centre(world, &game.body));
        if (trail)
            g_array_append_val(trail, centre);
        if (tick == inputs->len || game.body.status != HOP_STATUS_PLAYING)
            break;
        hop_game_step(world, &history, &game, inputs->data[tick]);
    }
    hop_history_clear(&history);
    if (game.body.status != HOP_STATUS_WON)
        return NULL;
    return g_byte_array_append(g_byte_array_new(), inputs->data, game.body.tick);
}

static HopRoute give_up(HopDoubt doubt)
{
    return (HopRoute){HOP_VERDICT_GAVE_UP, doubt};
}

static HopRoute confirm(const HopSearch *search)
{
    g_autoptr(GByteArray) inputs = hop_search_dup_inputs(search, search->winner);
    for (guint i = 0; i < inputs->len; i++)
        inputs->data[i] &= ~HOP_INPUT_HELP;
    GByteArray *won = hop_route_replay(search->chart->world, inputs, NULL);
    return won ? (HopRoute){HOP_VERDICT_FINISHABLE, .inputs = won} : give_up(HOP_DOUBT_TIMING);
}

/* Takes a search that has run out of states. */
static HopRoute deny(HopSearch *exhausted)
{
    g_autoptr(HopSearch) search = exhausted;
    while (hop_search_revive(search)) {
        HopSearchResult result = hop_search_run(search, G_MAXUINT64);
        if (result != HOP_SEARCH_EXHAUSTED)
            return give_up(result == HOP_SEARCH_WON ? HOP_DOUBT_DEATH : HOP_DOUBT_SIZE);
    }
    if (hop_search_may_squeeze(search))
        return give_up(HOP_DOUBT_FIT);
    return (HopRoute){HOP_VERDICT_NO_ROUTE, .proof = g_steal_pointer(&search)};
}

/* Where nothing moves, the generous world is the real one. */
static HopRoute search_generously(HopChart *chart, const HopEffort *effort)
{
    for (HopFineness fineness = HOP_GRAIN_USUAL;; fineness++) {
        g_autoptr(HopSearch) search = hop_search_new(chart, TRUE, fineness, effort);
        HopSearchResult result = hop_search_run(search, G_MAXUINT64);
        if (result != HOP_SEARCH_EXHAUSTED)
            return result == HOP_SEARCH_WON ? confirm(search) : give_up(HOP_DOUBT_SIZE);
        if (fineness == HOP_GRAIN_FINEST || search->steps - search->nudge_steps > REFINE_STEPS)
            return deny(g_steal_pointer(&search));
    }
}

HopRoute hop_route_find(HopChart *chart, const HopEffort *effort)
{
    if (hop_chart_is_sealed(chart))
        return (HopRoute){HOP_VERDICT_NO_ROUTE};
    if (!chart->world->timed)
        return search_generously(chart, effort);

    g_autoptr(HopSearch) search = hop_search_new(chart, FALSE, HOP_GRAIN_USUAL, effort);
    if (hop_search_run(search, FIRST_STEPS) == HOP_SEARCH_WON)
        return confirm(search);
    HopRoute route = search_generously(chart, effort);
    if (route.verdict != HOP_VERDICT_GAVE_UP || route.doubt == HOP_DOUBT_DEATH)
        return route;
    for (HopFineness next = HOP_GRAIN_FINE;; next++) {
        if (hop_search_run(search, G_MAXUINT64) == HOP_SEARCH_WON)
            return confirm(search);
        if (next > HOP_GRAIN_FINEST || hop_effort_is_spent(effort))
            return route;
        hop_search_free(search);
        search = hop_search_new(chart, FALSE, next, effort);
    }
}
