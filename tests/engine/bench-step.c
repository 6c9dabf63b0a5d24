/* Steps of a body a second, with the keys changed every four ticks as a search changes them. */
#include "chance.h"

#include <stdio.h>
#include <time.h>

#define N_STEPS 10000000
#define N_INPUTS 4096

static void measure(const char *name, char bump, bool enemies)
{
    static Sketch s;
    static Chance chance;
    static HopButtons inputs[N_INPUTS];
    sketch_begin(&s, 250, 16);
    sketch_put(&s, 2, 13, 'S');
    for (int x = 0; x < 250; x++) {
        sketch_put(&s, x, 14, '#');
        sketch_put(&s, x, 15, '#');
        sketch_put(&s, x, 10, x % 7 ? '.' : '#');
        if (x % 23 == 22 || (enemies && x % 12 == 11))
            sketch_put(&s, x, 13, x % 23 == 22 ? bump : 'E');
    }
    if (bump == '#')
        sketch_flatten(&s);
    s.level.settings.hazards_kill = false;
    sketch_start(&s);
    const HopButtons choices[] = {R, R | J, L, L | J, R, R | J, 0, J};
    for (int i = 0; i < N_INPUTS; i++)
        inputs[i] = i % 4 ? inputs[i - 1] : choices[roll(&chance, sizeof choices)];

    clock_t start = clock();
    HopBody body;
    for (int i = 0; i < N_STEPS; i++) {
        if (i % N_INPUTS == 0)
            body = s.game.body;
        hop_body_step(s.world, &s.history, &body, inputs[i % N_INPUTS]);
    }
    printf("%s: %.1f million steps a second\n", name,
           N_STEPS / 1e6 * CLOCKS_PER_SEC / (double)(clock() - start));
    sketch_clear(&s);
}

int main(void)
{
    measure("whole tiles", '#', false);
    measure("with slopes", '/', false);
    measure("with enemies", '#', true);
    return 0;
}
