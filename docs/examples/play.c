/* Plays a level that was exported as level.h, with the movement that it has in Tilehop.
 *
 *     tilehop convert my.level level.h
 *     cc -I. play.c $(pkg-config --cflags --libs tilehop-engine) -o play
 *     printf '60 right\n20 right jump\n' | ./play
 *
 * It reads keys as an inputs file has them, and prints the camera's last view. In a real game,
 * take the keys from the keyboard and call hop_game_step() 60 times a second. */
#include <tilehop/engine.h>

#include "level.h" /* after the engine, so that it defines level_level */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static HopButtons read_keys(const char *line)
{
    static const struct {
        const char *name;
        HopButtons button;
    } keys[] = {
        {"left", HOP_INPUT_LEFT}, {"right", HOP_INPUT_RIGHT}, {"up", HOP_INPUT_UP},
        {"down", HOP_INPUT_DOWN}, {"jump", HOP_INPUT_JUMP},   {"fire", HOP_INPUT_FIRE},
    };
    HopButtons held = 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (strstr(line, keys[i].name))
            held |= keys[i].button;
    return held;
}

static char symbol_of(int role)
{
    switch (role) {
    case TILEHOP_SOLID:
        return '#';
    case TILEHOP_ONE_WAY:
        return '-';
    case TILEHOP_LADDER:
        return 'H';
    case TILEHOP_WATER:
        return '~';
    case TILEHOP_HAZARD:
        return '^';
    default:
        return ' ';
    }
}

/* Positions are in 65536ths of a pixel. The header's plain arrays say what to draw. */
static void draw(const HopWorld *world, const HopGame *game)
{
    HopVec cell = world->cell, hero = hop_box_centre(hop_body_box(world, &game->body));
    int left = (int)hop_floor_div(game->view.position.x, cell.x);
    int top = (int)hop_floor_div(game->view.position.y, cell.y);
    for (int y = top; y < top + world->view.y / cell.y; y++) {
        for (int x = left; x < left + world->view.x / cell.x; x++) {
            bool is_hero = x == hop_floor_div(hero.x, cell.x) && y == hop_floor_div(hero.y, cell.y);
            putchar(is_hero ? '@' : symbol_of(level_role_at(x - LEVEL_LEFT, y - LEVEL_TOP)));
        }
        putchar('\n');
    }
}

static void report(const HopWorld *world, const HopGame *game)
{
    static const char *const states[] = {"playing", "won", "dead"};
    HopBox box = hop_body_box(world, &game->body);
    printf("state=%s tick=%u x=%.5f y=%.5f vx=%.5f vy=%.5f camera_x=%.5f camera_y=%.5f "
           "coins=%u keys=%u targets=%u\n",
           states[game->body.status], game->body.tick, HOP_REAL(box.x), HOP_REAL(box.y),
           HOP_REAL(game->body.velocity.x), HOP_REAL(game->body.velocity.y),
           HOP_REAL(game->view.position.x), HOP_REAL(game->view.position.y), game->coins,
           game->keys, game->targets);
}

int main(void)
{
    /* The world never changes. The game is a plain value, and the history remembers what it took.
     */
    HopWorld *world = hop_world_new(&level_level, NULL);
    HopGame game = hop_game_make(world, world->start);
    HopHistory history;
    memset(&history, 0, sizeof history);

    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        long ticks = strtol(line, NULL, 10);
        while (ticks-- > 0 && game.body.status == HOP_STATUS_PLAYING)
            hop_game_step(world, &history, &game, read_keys(line));
    }
    draw(world, &game);
    report(world, &game);

    hop_history_clear(&history);
    hop_world_free(world);
    return 0;
}
