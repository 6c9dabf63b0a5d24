/* Random levels, settings and keys from a seed, the same with every compiler. */
#pragma once

#include "engine/hash.h"
#include "sketch.h"

typedef struct {
    uint64_t state;
    HopVec points[256][5];
    HopOutline outlines[256];
    HopButtons buttons;
} Chance;

static inline int64_t roll(Chance *chance, int64_t sides)
{
    chance->state = hop_hash(chance->state, 1);
    return (int64_t)((chance->state >> 8) % (uint64_t)sides);
}

/* Mostly near the default, and sometimes anywhere in the range. */
static inline void roll_settings(Chance *chance, Sketch *s)
{
    const HopVec cell = {PX(16), PX(16)};
    for (const HopSetting *setting = hop_settings; setting->name; setting++) {
        if (setting->type == HOP_SETTING_TEXT || roll(chance, 4))
            continue;
        bool is_body = strncmp(setting->name, "body", 4) == 0;
        int64_t max = roll(chance, 8) || is_body
                          ? hop_min(setting->max, 3 * setting->initial + 1000)
                          : setting->max;
        int64_t value = setting->min + roll(chance, max - setting->min + 1) +
                        500 * (setting->type != HOP_SETTING_NUMBER);
        *hop_setting_place(setting, &s->level.settings) =
            value * hop_setting_unit(setting, cell) / 1000;
    }
    s->level.settings.mode = roll(chance, 3) ? HOP_MODE_PLATFORMER : 1 + roll(chance, 2);
    s->level.settings.camera = roll(chance, 4);
}

static inline HopVec roll_point(Chance *chance, HopFixed width, HopFixed height)
{
    HopFixed x = roll(chance, width);
    return (HopVec){x, roll(chance, height)};
}

static inline void roll_thing(Chance *chance, Sketch *s)
{
    static const HopRole roles[] = {HOP_ROLE_SOLID,   HOP_ROLE_SOLID,    HOP_ROLE_SOLID,
                                    HOP_ROLE_ONE_WAY, HOP_ROLE_PLATFORM, HOP_ROLE_PLATFORM,
                                    HOP_ROLE_HAZARD,  HOP_ROLE_BALL,     HOP_ROLE_CANNON,
                                    HOP_ROLE_ENEMY,   HOP_ROLE_TARGET};
    int n = s->level.n_things;
    HopVec at = roll_point(chance, s->level.bounds.w, s->level.bounds.h);
    HopVec size = roll_point(chance, PX(40), PX(24));
    HopRole role = roles[roll(chance, sizeof roles / sizeof *roles)];
    HopThing *thing = sketch_add(s, role, (HopBox){at.x, at.y, size.x + PX(1), size.y + PX(1)});
    thing->speed = roll(chance, PX(300));
    thing->angle = roll(chance, PX(80));
    thing->interval = roll(chance, 2) * HOP_ONE;
    thing->deadly = roll(chance, 2);
    thing->wraps = roll(chance, 2);
    for (int i = 0; i < 5; i++)
        chance->points[n][i] = roll_point(chance, PX(64), PX(64));
    int n_points = 2 + (int)roll(chance, 4);
    chance->outlines[n] = (HopOutline){chance->points[n], n_points, roll(chance, 2)};
    if (role == HOP_ROLE_PLATFORM || role == HOP_ROLE_HAZARD) {
        hop_points_place(chance->points[n], n_points, 0, at);
        thing->path = chance->outlines[n];
    } else if (role <= HOP_ROLE_ONE_WAY && roll(chance, 3)) {
        thing->traits = (HopTraits){&chance->outlines[n], 1};
    }
}

static inline void roll_level(Chance *chance, Sketch *s)
{
    static const char scatter[] = "##########===HH~~~^scookDKd//\\\\_u";
    int width = 24 + (int)roll(chance, 24), height = 12 + (int)roll(chance, 12);
    bool plain = roll(chance, 3) == 0;
    sketch_begin(s, width, height);
    sketch_put(s, 3, 3, 'S');
    for (int x = 0; x < width; x++)
        for (int y = 0; y < height; y++)
            if (y == height - 1 || roll(chance, 6) == 0)
                sketch_put(s, x, y,
                           scatter[y == height - 1 ? 0 : roll(chance, sizeof scatter - 1)]);
    if (plain) {
        sketch_flatten(s);
    } else {
        s->grids[1] = s->grids[0];
        s->grids[1].id = 2;
        s->grids[1].offset = roll_point(chance, PX(400), PX(100));
        s->level.n_grids += (int)roll(chance, 2);
    }
    for (int64_t n = plain ? 0 : roll(chance, 40); n > 0; n--)
        roll_thing(chance, s);
    roll_settings(chance, s);
}

/* Keys are held for a while, as a player holds them. */
static inline HopButtons roll_buttons(Chance *chance)
{
    if (roll(chance, 10) == 0)
        chance->buttons = (HopButtons)roll(chance, HOP_INPUT_HELP);
    return chance->buttons;
}

/* The hash of every state of long runs through many levels. */
static inline uint64_t golden_hash(void)
{
    static Sketch s;
    static Chance chance;
    uint64_t hash = 0;
    for (int seed = 0; seed < 40; seed++) {
        chance.state = seed;
        chance.buttons = 0;
        roll_level(&chance, &s);
        sketch_start(&s);
        for (int tick = 0; tick < 3600; tick++) {
            sketch_hold(&s, 1, roll_buttons(&chance));
            hash = hop_hash(hash, hop_game_hash(&s.game));
        }
        sketch_clear(&s);
    }
    return hash;
}

/* This changes only when the rules of movement are meant to. */
#define GOLDEN_HASH UINT64_C(0xc7b201de549c5042)
