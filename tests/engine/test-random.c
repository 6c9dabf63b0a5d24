#include <glib.h>

#include "chance.h"
#include "engine/actor.h"
#include "engine/place.h"

#define N_LEVELS (g_test_thorough() ? 20000 : 200)
#define N_TICKS 600

/* Looks at every cell about the body and every thing, without the engine's own search. */
static gboolean is_inside_plain_wall(const Sketch *s)
{
    HopBox body = sketch_body(s);
    HopVec cell = s->world->cell;
    for (int64_t y = MAX(body.y / cell.y, 0); y < HOP_GRID_CHUNK && y * cell.y < body.y + body.h;
         y++)
        for (int64_t x = MAX(body.x / cell.x, 0);
             x < (int64_t)HOP_GRID_CHUNK * SKETCH_CHUNKS && x * cell.x < body.x + body.w; x++)
            if (s->cells[x / HOP_GRID_CHUNK][y * HOP_GRID_CHUNK + x % HOP_GRID_CHUNK] == 1)
                return TRUE;
    for (const HopThing *thing = s->things; thing < s->things + s->level.n_things; thing++) {
        if (thing->role != HOP_ROLE_SOLID)
            continue;
        HopBox own = hop_box_move(body, -thing->box.x, -thing->box.y);
        if (thing->traits.outlines ? hop_outline_overlaps(*thing->traits.outlines, own)
                                   : hop_box_overlaps(thing->box, body))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_blocked(const Sketch *s)
{
    return hop_place_is_blocked(&(HopScene){s->world, .keys = s->game.body.keys}, sketch_body(s));
}

static void test_never_inside_a_wall(void)
{
    int tried = 0;
    for (int seed = 0; seed < N_LEVELS; seed++) {
        Chance chance = {seed};
        g_auto(Sketch) s;
        roll_level(&chance, &s);
        sketch_start(&s);
        if (is_blocked(&s)) /* a large body in a crowded level */
            continue;
        tried++;
        for (int tick = 0; tick < N_TICKS; tick++) {
            HopEvents events = sketch_hold(&s, 1, roll_buttons(&chance));
            if (events & HOP_EVENT_RESPAWN && is_blocked(&s))
                break;
            if (is_blocked(&s) || is_inside_plain_wall(&s))
                g_error("seed %d, tick %d: inside a wall", seed, tick);
        }
    }
    g_assert_cmpint(tried, >, N_LEVELS * 9 / 10);
}

static void test_going_back_gives_the_same(void)
{
    for (int seed = 0; seed < N_LEVELS / 4; seed++) {
        Chance chance = {seed};
        g_auto(Sketch) s;
        roll_level(&chance, &s);
        sketch_start(&s);
        HopButtons inputs[N_TICKS];
        HopGame saved = s.game;
        int saved_tick = (int)roll(&chance, N_TICKS);
        for (int tick = 0; tick < N_TICKS; tick++) {
            saved = tick == saved_tick ? s.game : saved;
            sketch_hold(&s, 1, inputs[tick] = roll_buttons(&chance));
        }
        uint64_t hash = hop_game_hash(&s.game);
        /* Another branch in between must leave no mark. */
        s.game = saved;
        for (int tick = 0; tick < 200; tick++)
            sketch_hold(&s, 1, roll_buttons(&chance));
        s.game = saved;
        for (int tick = saved_tick; tick < N_TICKS; tick++)
            sketch_hold(&s, 1, inputs[tick]);
        g_assert_cmphex(hop_game_hash(&s.game), ==, hash);
    }
}

static void test_generous_world_has_no_time(void)
{
    for (int seed = 0; seed < N_LEVELS / 4; seed++) {
        Chance chance = {seed};
        g_auto(Sketch) s;
        roll_level(&chance, &s);
        sketch_start(&s);
        HopWorld generous = hop_world_generous(s.world);
        HopBody early = s.game.body, late = early;
        late.tick = 12345;
        for (int tick = 0; tick < N_TICKS; tick++) {
            HopButtons buttons = roll_buttons(&chance) | (tick & 32 ? HOP_INPUT_HELP : 0);
            hop_body_step(&generous, &s.history, &early, buttons);
            hop_body_step(&generous, &s.history, &late, buttons);
        }
        g_assert_cmpmem(&early.position, sizeof(HopVec), &late.position, sizeof(HopVec));
    }
}

static void count_found(int number, void *counts)
{
    ((int *)counts)[number]++;
}

static void check_index(int n)
{
    enum { N = 700 };
    Chance chance = {7};
    HopIndexEntry entries[N];
    for (int i = 0; i < n; i++) {
        HopVec at = roll_point(&chance, PX(8000), PX(8000));
        HopVec size = roll_point(&chance, PX(10) << i % 12, PX(300));
        entries[i] =
            (HopIndexEntry){{at.x - PX(4000), at.y - PX(4000), size.x, size.y}, .number = i};
    }
    HopPool *pool = NULL;
    HopIndex index = hop_index_make(&pool, entries, n);
    for (int i = 0; i < n; i++) {
        int counts[N] = {0};
        hop_index_find(&index, entries[i].box, count_found, counts);
        for (int j = 0; j < n; j++)
            g_assert_cmpint(counts[j], ==, hop_box_overlaps(entries[i].box, entries[j].box));
    }
    hop_pool_free(pool);
}

/* By strips, and with more boxes by hash. */
static void test_index_finds_each_box_once(void)
{
    check_index(1);
    check_index(65);
    check_index(500);
    check_index(700);
}

static void test_golden_hash(void)
{
    g_assert_cmphex(golden_hash(), ==, GOLDEN_HASH);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/random/never-inside-a-wall", test_never_inside_a_wall);
    g_test_add_func("/random/going-back-gives-the-same", test_going_back_gives_the_same);
    g_test_add_func("/random/generous-world-has-no-time", test_generous_world_has_no_time);
    g_test_add_func("/random/index-finds-each-box-once", test_index_finds_each_box_once);
    g_test_add_func("/random/golden-hash", test_golden_hash);
    return g_test_run();
}
