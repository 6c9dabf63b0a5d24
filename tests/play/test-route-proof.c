/* The route search against two witnesses: random runs, and a search that merges no states. With
 * "-m thorough" there are thousands of levels, and the sweeps are finer. */
#include "../engine/chance.h"
#include "play/route.h"

#include <glib.h>

#define CELL PX(16)

static HopVerdict judge(const HopWorld *world, double seconds)
{
    HopEffort effort = {.by_thread_time = TRUE};
    effort.deadline = hop_effort_get_time(&effort) + (gint64)(seconds * G_USEC_PER_SEC);
    g_autoptr(HopChart) chart = hop_chart_new(world);
    g_auto(HopRoute) route = hop_route_find(chart, &effort);
    if (route.verdict == HOP_VERDICT_FINISHABLE) {
        HopHistory history = {0};
        HopGame game = hop_game_make(world, world->start);
        for (guint i = 0; i < route.inputs->len; i++) {
            g_assert_cmpint(game.body.status, ==, HOP_STATUS_PLAYING);
            hop_game_step(world, &history, &game, route.inputs->data[i]);
        }
        g_assert_cmpint(game.body.status, ==, HOP_STATUS_WON);
        hop_history_clear(&history);
    }
    return route.verdict;
}

/* Dense rock with the default settings: full of openings that only some jumps get into. */
static void roll_cavern(Chance *chance, Sketch *s)
{
    static const char scatter[] = "################===H~^skD";
    int width = 24 + (int)roll(chance, 16), height = 12 + (int)roll(chance, 8);
    int64_t density = 15 + roll(chance, 25);
    sketch_begin(s, width, height);
    sketch_put(s, width / 2, height / 2, 'S');
    for (int x = 0; x < width; x++)
        for (int y = 0; y < height; y++)
            if (y == height - 1 || roll(chance, 100) < density)
                sketch_put(s, x, y,
                           scatter[y == height - 1 ? 0 : roll(chance, sizeof scatter - 1)]);
    sketch_flatten(s);
    s->level.settings.mode = roll(chance, 8) ? HOP_MODE_PLATFORMER : 1 + roll(chance, 2);
}

/* The last cell that some random lives come upon, which tends to be the hardest to get to. */
static HopBox wander(Chance *chance, Sketch *s)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    HopBox last = sketch_body(s);
    for (int tick = 0; tick < 12000; tick++) {
        if (s->game.body.status != HOP_STATUS_PLAYING || tick % 4000 == 0)
            s->game = hop_game_make(s->world, s->world->start);
        sketch_hold(s, 1, roll_buttons(chance));
        HopVec centre = hop_box_centre(sketch_body(s));
        int x = (int)(centre.x / CELL), y = (int)(centre.y / CELL);
        if (hop_box_contains(s->level.bounds, centre) &&
            g_hash_table_add(seen, GINT_TO_POINTER(y << 8 | x)))
            last = (HopBox){x * CELL, y * CELL, CELL, CELL};
    }
    return last;
}

static void try_random_levels(void (*make)(Chance *, Sketch *))
{
    static Sketch s;
    static Chance chance;
    int count = g_test_thorough() ? 1500 : 25, found = 0;
    for (int seed = 0; seed < count; seed++) {
        chance = (Chance){seed};
        make(&chance, &s);
        sketch_start(&s);
        HopBox goal = wander(&chance, &s);
        sketch_add(&s, HOP_ROLE_GOAL, goal);
        sketch_start(&s);
        HopVerdict verdict = judge(s.world, 0.5);
        if (verdict == HOP_VERDICT_NO_ROUTE) {
            g_test_message("seed %d: a false no-route", seed);
            g_test_fail();
        }
        found += verdict == HOP_VERDICT_FINISHABLE;
        sketch_clear(&s);
    }
    g_test_message("%d of %d routes found", found, count);
    /* Giving up is never wrong, but it must not be how this passes. */
    g_assert_cmpint(found, >=, count * 3 / 4);
}

static void test_caverns(void)
{
    try_random_levels(roll_cavern);
}

static void test_any_settings(void)
{
    try_random_levels(roll_level);
}

typedef struct {
    const char *name;
    gboolean nimble; /* at full speed at once, so that all states can be listed */
    int air_jumps;
    gboolean assisted;
} Hero;

/* A floor, a pit, and a ledge that is so much higher, with the goal a little way along it. */
static void build_jump(Sketch *s, const Hero *hero, HopFixed gap, HopFixed rise)
{
    sketch_clear(s);
    sketch_begin(s, 26, 12);
    sketch_put(s, 0, 9, 'S');
    for (int x = 0; x < 4; x++)
        sketch_put(s, x, 10, '#');
    sketch_flatten(s);
    HopBox ledge = {4 * CELL + gap, 10 * CELL - rise, 22 * CELL - gap, 2 * CELL + rise};
    sketch_add(s, HOP_ROLE_SOLID, ledge);
    sketch_add(s, HOP_ROLE_GOAL, (HopBox){25 * CELL, ledge.y - CELL, CELL, CELL});
    HopSettings *settings = &s->level.settings;
    settings->air_jumps = hero->air_jumps;
    /* Speeds that are whole numbers of one small step keep the exact states few. */
    if (hero->nimble) {
        settings->run_speed = PX(120);
        settings->gravity = PX(1800);
        settings->jump_speed = PX(450);
        settings->max_fall = PX(360);
        settings->variable_jump = FALSE;
        settings->acceleration = settings->friction = settings->air_acceleration =
            settings->air_friction = 36000 * CELL;
    }
    if (!hero->assisted)
        settings->variable_jump = settings->grace = settings->jump_buffer =
            settings->corner_correction = settings->step_height = 0;
    sketch_start(s);
}

static gboolean is_across(const Sketch *s, const HopBody *body)
{
    HopBox ledge = s->things[1].box, box = hop_body_box(s->world, body);
    return body->footing == HOP_FOOTING_GROUND && box.y + box.h == ledge.y &&
           box.x + box.w > ledge.x;
}

static guint64 hash_exactly(const HopBody *body)
{
    HopGame game = {*body};
    game.body.tick = 0;
    return hop_game_hash(&game);
}

/* Every input at every tick. Only states that are equal in every bit are not tried twice. */
static gboolean try_everything(Sketch *s)
{
    static const HopButtons inputs[] = {0, J, L, L | J, R, R | J};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(HopBody));
    g_array_append_val(pending, s->game.body);
    while (pending->len) {
        HopBody from = g_array_index(pending, HopBody, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++) {
            HopBody body = from;
            hop_body_step(s->world, &s->history, &body, inputs[i]);
            if (is_across(s, &body))
                return TRUE;
            if (body.status == HOP_STATUS_PLAYING &&
                g_hash_table_add(seen, GSIZE_TO_POINTER(hash_exactly(&body))))
                g_array_append_val(pending, body);
        }
    }
    return FALSE;
}

static gboolean jumps_across(Sketch *s, HopBody body)
{
    do
        hop_body_step(s->world, &s->history, &body, R | J);
    while (body.status == HOP_STATUS_PLAYING && body.footing == HOP_FOOTING_AIR);
    return is_across(s, &body);
}

/* With gradual speed the states are past counting. So: every way to steer in the first ticks, then
 * a run, with a full jump at each tick of it. */
static gboolean try_every_run(Sketch *s, HopBody body, int ticks)
{
    static const HopButtons inputs[] = {0, L, R};
    for (gsize i = 0; ticks && i < G_N_ELEMENTS(inputs); i++) {
        HopBody next = body;
        hop_body_step(s->world, &s->history, &next, inputs[i]);
        if (try_every_run(s, next, ticks - 1))
            return TRUE;
    }
    for (int tick = 0; !ticks && tick < 40; tick++) {
        if (body.position.x > 2 * CELL && jumps_across(s, body))
            return TRUE;
        hop_body_step(s->world, &s->history, &body, R);
    }
    return FALSE;
}

static gboolean is_possible(Sketch *s, const Hero *hero, HopFixed gap, HopFixed rise)
{
    build_jump(s, hero, gap, rise);
    return hero->nimble ? try_everything(s) : try_every_run(s, s->game.body, 5);
}

/* Finds the last of gaps (or, with none, of ledges) half a pixel apart that the witness can jump,
 * and compares the verdicts on both sides of it. */
static void sweep(const Hero *hero, gboolean of_gaps, HopFixed rise)
{
    static Sketch s;
    const HopFixed step = PX(0.5);
    int low = 0, high = of_gaps ? 640 : 300;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        gboolean possible = of_gaps ? is_possible(&s, hero, middle * step, rise)
                                    : is_possible(&s, hero, 0, middle * step);
        *(possible ? &low : &high) = middle;
    }
    g_assert_cmpint(low, >, 32);
    int width = g_test_thorough() ? 4 : 1;
    for (int i = high - width; i < high + width; i++) {
        build_jump(&s, hero, of_gaps ? i * step : 0, of_gaps ? rise : i * step);
        HopVerdict verdict = judge(s.world, 600);
        if (verdict != (i <= low ? HOP_VERDICT_FINISHABLE : HOP_VERDICT_NO_ROUTE)) {
            g_test_message("%s, rise %g: verdict %d at %g px, where the limit is %g", hero->name,
                           HOP_REAL(rise), verdict, i / 2.0, low / 2.0);
            g_test_fail();
        }
    }
    sketch_clear(&s);
}

static void test_limits(void)
{
    static const Hero heroes[] = {
        {"default", FALSE, 0, TRUE},       {"plain", FALSE, 0, FALSE},
        {"nimble", TRUE, 0, TRUE},         {"nimble and plain", TRUE, 0, FALSE},
        {"double jumper", TRUE, 1, FALSE},
    };
    for (gsize i = 0; i < (g_test_thorough() ? G_N_ELEMENTS(heroes) : 1); i++) {
        sweep(&heroes[i], FALSE, 0);
        for (int rise = g_test_thorough() ? -1 : 3; rise <= 3; rise++)
            sweep(&heroes[i], TRUE, rise * CELL);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/route-proof/caverns", test_caverns);
    g_test_add_func("/route-proof/any-settings", test_any_settings);
    g_test_add_func("/route-proof/limits", test_limits);
    return g_test_run();
}
