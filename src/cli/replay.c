#include "cli/cli.h"

#include "engine/game.h"
#include "play/inputs.h"
#include "play/stage.h"

#include <stdio.h>

static gboolean trace;

/* To five places, which tell a 1/65536 from nothing, without the zeros after them. */
static void print_fixed(HopFixed value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    char *end = strchr(g_ascii_formatd(digits, sizeof digits, "%.5f", HOP_REAL(value)), '\0');
    while (end[-1] == '0')
        end--;
    printf(",%.*s", (int)(end - digits) - (end[-1] == '.'), digits);
}

static void print_row(const HopWorld *world, const HopGame *game)
{
    static const char *const states[] = {"playing", "won", "dead"};
    const HopBody *body = &game->body;
    HopBox box = hop_body_box(world, body);
    printf("%u", body->tick);
    print_fixed(box.x);
    print_fixed(box.y);
    print_fixed(box.w);
    print_fixed(box.h);
    printf(",%d", body->footing == HOP_FOOTING_GROUND);
    print_fixed(game->view.position.x);
    print_fixed(game->view.position.y);
    printf(",%s", states[body->status]);
    print_fixed(body->velocity.x);
    print_fixed(body->velocity.y);
    printf(",%u,%u,%u\n", game->coins, game->keys, game->targets);
}

static void print_outcome(const HopWorld *world, const HopGame *game)
{
    const HopBody *body = &game->body;
    HopVec centre = hop_body_centre(world, body);
    const char *outcome = body->status == HOP_STATUS_WON    ? "won"
                          : body->status == HOP_STATUS_DEAD ? "dead"
                                                            : "still playing";
    hop_cli_stop_translating();
    printf("%s at tick %u (%.2f s), in cell %d,%d\n", outcome, body->tick,
           (double)body->tick / HOP_TICKS_PER_SECOND, (int)hop_floor_div(centre.x, world->cell.x),
           (int)hop_floor_div(centre.y, world->cell.y));
}

static HopExit run(const HopArguments *arguments, GError **error)
{
    g_autoptr(HopMap) map = hop_cli_load(arguments, arguments->files[0], NULL, error);
    g_autoptr(GByteArray) inputs = map ? hop_inputs_load(arguments->files[1], error) : NULL;
    if (!inputs)
        return HOP_EXIT_ERROR;
    g_autoptr(HopStage) stage = hop_stage_new(map, NULL, error);
    if (!stage) {
        hop_fail_at(error, arguments->files[0], 0, 0);
        return HOP_EXIT_ERROR;
    }
    if (hop_stage_lacks_roles(stage))
        fprintf(stderr, "tilehop: %s\n",
                _("nothing in the map is solid; give roles with --role or --layer-role"));

    const HopWorld *world = stage->world;
    HopHistory history = {0};
    HopGame game = hop_game_make(world, world->start);
    if (trace)
        puts("tick,x,y,w,h,ground,camera_x,camera_y,state,vx,vy,coins,keys,targets");
    for (guint i = 0; i < inputs->len && game.body.status == HOP_STATUS_PLAYING; i++) {
        hop_game_step(world, &history, &game, inputs->data[i]);
        if (trace)
            print_row(world, &game);
    }
    hop_history_clear(&history);
    if (!trace)
        print_outcome(world, &game);
    return game.body.status == HOP_STATUS_WON ? HOP_EXIT_FINE : HOP_EXIT_NO;
}

static const GOptionEntry options[] = {
    {"trace", 0, 0, G_OPTION_ARG_NONE, &trace, N_("Print the state after each tick, as CSV")},
    {0},
};

const HopCommand hop_replay_command = {
    "replay", N_("FILE INPUTS"), N_("Play a level with recorded keys"), 2, 2, options, run};
