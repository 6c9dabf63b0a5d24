/* Levels for the engine's tests, drawn as text in cells of 16 pixels. It needs only the C library,
 * so that the golden runs can be built with any compiler. */
#pragma once

#include "engine/game.h"

#include <string.h>

#define L HOP_INPUT_LEFT
#define R HOP_INPUT_RIGHT
#define U HOP_INPUT_UP
#define D HOP_INPUT_DOWN
#define J HOP_INPUT_JUMP

#define PX(n) HOP_FIXED(n)
#define BOX(x, y, w, h) ((HopBox){PX(x), PX(y), PX(w), PX(h)})
#define ROWS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A symbol's place here is its tile. "/" rises, "_" is half a block and "u" a one-way slope; "\" is
 * "/" flipped. */
#define SYMBOLS ".#=H~^sSGcokDE/_uKd"
#define SKETCH_CHUNKS 8

typedef struct {
    HopLevel level;
    HopLevelTile tiles[sizeof SYMBOLS];
    HopLevelGrid grids[2];
    uint32_t cells[SKETCH_CHUNKS][HOP_GRID_CHUNK * HOP_GRID_CHUNK];
    const uint32_t *chunks[SKETCH_CHUNKS];
    HopThing things[256];
    HopWorld *world;
    HopHistory history;
    HopGame game;
} Sketch;

static inline HopThing *sketch_add(Sketch *s, HopRole role, HopBox box)
{
    int n = s->level.n_things++;
    s->things[n] = (HopThing){hop_object_item(n + 1), role, box, .gravity = -1};
    return &s->things[n];
}

static inline void sketch_put(Sketch *s, int x, int y, char symbol)
{
    uint32_t cell = (uint32_t)(strchr(SYMBOLS, symbol == '\\' ? '/' : symbol) - SYMBOLS);
    if (symbol == 'S' || symbol == 'E')
        sketch_add(s, s->grids[0].roles[cell], BOX(16 * x, 16 * y, 16, 16))->speed = PX(48);
    s->cells[x / HOP_GRID_CHUNK][y * HOP_GRID_CHUNK + x % HOP_GRID_CHUNK] =
        symbol == '\\' ? cell | 0x80000000u : cell;
}

static inline void sketch_begin(Sketch *s, int width, int height)
{
    static const uint8_t roles[sizeof SYMBOLS] = {
        HOP_ROLE_NONE,   HOP_ROLE_SOLID,   HOP_ROLE_ONE_WAY, HOP_ROLE_LADDER, HOP_ROLE_WATER,
        HOP_ROLE_HAZARD, HOP_ROLE_SPRING,  HOP_ROLE_START,   HOP_ROLE_GOAL,   HOP_ROLE_CHECKPOINT,
        HOP_ROLE_COIN,   HOP_ROLE_KEY,     HOP_ROLE_DOOR,    HOP_ROLE_ENEMY,  HOP_ROLE_SOLID,
        HOP_ROLE_SOLID,  HOP_ROLE_ONE_WAY, HOP_ROLE_KEY,     HOP_ROLE_DOOR};
    static const HopVec slope[] = {{0, PX(16)}, {PX(16), 0}, {PX(16), PX(16)}};
    static const HopVec half[] = {{0, PX(8)}, {PX(16), PX(8)}, {PX(16), PX(16)}, {0, PX(16)}};
    static const HopOutline outlines[] = {{slope, 3, true}, {half, 4, true}, {slope, 2, false}};
    memset(s, 0, sizeof *s);
    for (int i = 0; i < SKETCH_CHUNKS; i++)
        s->chunks[i] = s->cells[i];
    s->grids[0] = (HopLevelGrid){1, {0}, s->chunks, 0, 0, SKETCH_CHUNKS, 1, roles};
    s->level = (HopLevel){hop_settings_default((HopVec){PX(16), PX(16)}),
                          16,
                          16,
                          BOX(0, 0, 16 * width, 16 * height),
                          s->tiles,
                          sizeof SYMBOLS,
                          s->grids,
                          1,
                          s->things};
    for (int i = 0; i < 3; i++)
        s->tiles[strchr(SYMBOLS, '/') - SYMBOLS + i] =
            (HopLevelTile){{&outlines[i], 1}, {PX(16), PX(16)}};
    s->tiles[strchr(SYMBOLS, 'K') - SYMBOLS].traits.lock = 1;
    s->tiles[strchr(SYMBOLS, 'd') - SYMBOLS].traits.lock = 1;
}

/* Forgets the shaped tiles, so that the engine takes its quick way over a plain grid. */
static inline void sketch_flatten(Sketch *s)
{
    for (size_t i = 0; i < sizeof SYMBOLS; i++)
        s->tiles[i].traits.n_outlines = 0;
}

static inline void sketch_draw(Sketch *s, const char *const *rows)
{
    int height = 0;
    bool shaped = false;
    while (rows[height])
        shaped |= strpbrk(rows[height++], "/\\_u") != NULL;
    sketch_begin(s, (int)strlen(rows[0]), height);
    for (int y = 0; y < height; y++)
        for (int x = 0; rows[y][x]; x++)
            sketch_put(s, x, y, rows[y][x]);
    if (!shaped)
        sketch_flatten(s);
}

static inline void sketch_clear(Sketch *s)
{
    hop_world_free(s->world);
    hop_history_clear(&s->history);
    s->world = NULL;
}

/* Again after each change to the level. */
static inline void sketch_start(Sketch *s)
{
    sketch_clear(s);
    s->world = hop_world_new(&s->level, NULL);
    s->game = hop_game_make(s->world, s->world->start);
}

static inline HopEvents sketch_hold(Sketch *s, int ticks, HopButtons buttons)
{
    HopEvents events = 0;
    while (ticks--)
        events |= hop_game_step(s->world, &s->history, &s->game, buttons);
    return events;
}

static inline HopBox sketch_body(const Sketch *s)
{
    return hop_body_box(s->world, &s->game.body);
}

static inline double sketch_x(const Sketch *s)
{
    return HOP_REAL(s->game.body.position.x);
}

static inline double sketch_feet(const Sketch *s)
{
    return HOP_REAL(sketch_body(s).y + sketch_body(s).h);
}

static inline bool sketch_stands(const Sketch *s)
{
    return s->game.body.footing == HOP_FOOTING_GROUND;
}

/* How far the feet get above where they are now. */
static inline double sketch_rise(Sketch *s, int ticks, HopButtons buttons)
{
    double from = sketch_feet(s), top = from;
    while (ticks--) {
        sketch_hold(s, 1, buttons);
        top = sketch_feet(s) < top ? sketch_feet(s) : top;
    }
    return from - top;
}

#ifdef G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sketch, sketch_clear)
#endif
