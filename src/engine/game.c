#include "game.h"

#include "ball.h"
#include "hash.h"
#include "place.h"

/* A tick's change of aim, in degrees and px/s. */
#define AIM_TURN HOP_FIXED(0.5)
#define AIM_POWER HOP_INT(5)

HopGame hop_game_make(const HopWorld *world, HopVec position)
{
    HopGame game = {.body = hop_body_make(world, position)};
    game.respawn = game.body.position;
    game.view = hop_view_make(world, &game.body);
    if (world->level.settings.mode == HOP_MODE_TOP_DOWN)
        game.pose.facing = HOP_FACING_DOWN;
    return game;
}

const HopThing *hop_game_cannon(const HopWorld *world, const HopGame *game)
{
    if (!(world->roles & HOP_ROLES(CANNON)))
        return NULL;
    HopBox reach = world->level.settings.mode == HOP_MODE_CAMERA ? world->level.bounds
                                                                 : hop_body_box(world, &game->body);
    const HopThing *first = NULL;
    for (int i = 0; i < world->n_cannons && !first; i++)
        if (hop_box_overlaps(world->cannons[i]->box, reach))
            first = world->cannons[i];
    return first;
}

bool hop_game_up_is_free(const HopWorld *world, const HopGame *game)
{
    return world->level.settings.mode == HOP_MODE_PLATFORMER &&
           !(game->body.senses & (HOP_SENSE_LADDER | HOP_SENSE_DEEP)) &&
           !hop_game_cannon(world, game);
}

static HopEvents aim(const HopWorld *world, HopGame *game, const HopThing *cannon, HopButtons input)
{
    HopGunnery *gunnery = &game->gunnery;
    if (!gunnery->aimed || gunnery->cannon != cannon->item) {
        gunnery->aimed = true;
        gunnery->cannon = cannon->item;
        gunnery->angle = cannon->angle;
        gunnery->speed = cannon->speed;
    }
    gunnery->angle =
        hop_clamp(gunnery->angle - hop_input_y(input) * AIM_TURN, 0, HOP_CANNON_MAX_ANGLE);
    if (world->level.settings.mode == HOP_MODE_CAMERA)
        gunnery->speed = hop_clamp(gunnery->speed + hop_input_x(input) * AIM_POWER,
                                   -HOP_CANNON_MAX_SPEED, HOP_CANNON_MAX_SPEED);
    if (!(input & ~game->held & HOP_INPUT_FIRE))
        return 0;
    gunnery->shot = hop_cannon_shot(world, cannon, gunnery->angle, gunnery->speed);
    gunnery->status = HOP_SHOT_FLYING;
    gunnery->age = 0;
    gunnery->box = hop_shot_box(&gunnery->shot, 0);
    return HOP_EVENT_FIRE;
}

/* The player's shot is spent on the first enemy or fresh target in its way. */
static HopEvents fly(const HopWorld *world, HopHistory *history, HopGame *game)
{
    HopGunnery *gunnery = &game->gunnery;
    HopBody *body = &game->body;
    HopScene scene = hop_body_scene(world, history, body);
    HopBox from = gunnery->box;
    gunnery->status = hop_shot_fly(&scene, &gunnery->shot, ++gunnery->age, &gunnery->box);
    HopBox way = hop_box_union(from, gunnery->box);
    HopNear near;
    hop_near_find(&near, &scene, way, HOP_ROLES(TARGET) | HOP_ROLES(ENEMY));
    HopEvents events = 0;
    for (const HopPiece *piece = near.pieces; !events && piece < near.pieces + near.n_pieces;
         piece++) {
        if (!hop_piece_overlaps(piece, way) ||
            hop_history_taken_at(history, body->taken, piece->item))
            continue;
        body->taken = hop_history_take(history, body->taken, piece->item, body->tick);
        game->targets += piece->role == HOP_ROLE_TARGET;
        gunnery->status = HOP_SHOT_NONE;
        events = HOP_EVENT_HIT;
    }
    hop_near_clear(&near);
    return events;
}

static HopHeroAction find_action(const HopWorld *world, const HopBody *body)
{
    if (world->level.settings.mode != HOP_MODE_PLATFORMER)
        return hop_abs(body->velocity.x) + hop_abs(body->velocity.y) > HOP_ONE / 16
                   ? HOP_ACTION_WALK
                   : HOP_ACTION_IDLE;
    if (body->footing == HOP_FOOTING_LADDER)
        return HOP_ACTION_CLIMB;
    if (body->footing == HOP_FOOTING_GROUND)
        return hop_abs(body->velocity.x) > HOP_ONE / 16 ? HOP_ACTION_WALK : HOP_ACTION_IDLE;
    if (body->senses & HOP_SENSE_WATER)
        return HOP_ACTION_SWIM;
    return body->velocity.y < 0 ? HOP_ACTION_JUMP : HOP_ACTION_FALL;
}

static void strike_pose(const HopWorld *world, HopGame *game, HopButtons input)
{
    const HopBody *body = &game->body;
    HopHeroPose *pose = &game->pose;
    HopMode mode = world->level.settings.mode;
    HopHeroAction action = find_action(world, body);
    bool hanging = action == HOP_ACTION_CLIMB && !body->velocity.x && !body->velocity.y;
    pose->ticks = action == pose->action ? pose->ticks + !hanging : 0;
    pose->action = action;

    int x =
        mode == HOP_MODE_FLYER || body->wall_lock ? hop_sign(body->velocity.x) : hop_input_x(input);
    int y = mode == HOP_MODE_TOP_DOWN ? hop_input_y(input) : 0;
    HopFacing across = x < 0 ? HOP_FACING_LEFT : HOP_FACING_RIGHT;
    HopFacing along = y < 0 ? HOP_FACING_UP : HOP_FACING_DOWN;
    /* On a diagonal it keeps whichever of the two ways it had. */
    if (x && !(y && pose->facing == along))
        pose->facing = across;
    else if (y)
        pose->facing = along;
    if (mode == HOP_MODE_FLYER && action == HOP_ACTION_WALK) {
        pose->angle = hop_angle((HopVec){hop_abs(body->velocity.x), body->velocity.y});
        pose->angle = pose->facing == HOP_FACING_LEFT ? -pose->angle : pose->angle;
    }
}

static HopEvents keep_score(const HopWorld *world, HopGame *game, HopBox from, HopEvents events)
{
    game->coins += game->body.coins;
    game->keys += (events & HOP_EVENT_KEY) != 0;
    game->deaths += (events & HOP_EVENT_DEATH) != 0;
    if (!(events & (HOP_EVENT_WIN | HOP_EVENT_CHECKPOINT)))
        return events;
    const HopScene still = {world};
    HopBox way = hop_box_union(from, hop_body_box(world, &game->body));
    HopPiece piece;
    if (events & HOP_EVENT_WIN && hop_scene_first(&still, way, HOP_ROLES_FINISH, &piece))
        game->finish = piece.item;
    if (!(events & HOP_EVENT_CHECKPOINT) ||
        !hop_scene_first(&still, way, HOP_ROLES(CHECKPOINT), &piece) ||
        piece.item == game->checkpoint)
        return events & ~HOP_EVENT_CHECKPOINT;
    HopBox place = hop_place_body(world, piece.shape.box);
    game->checkpoint = piece.item;
    game->respawn = (HopVec){place.x, place.y};
    return events;
}

HopEvents hop_game_step(const HopWorld *world, HopHistory *history, HopGame *game, HopButtons input)
{
    HopBody *body = &game->body;
    if (body->status == HOP_STATUS_WON)
        return 0;
    if (body->status == HOP_STATUS_DEAD) {
        body->tick++;
        hop_body_put(world, body, game->respawn);
        game->view = hop_view_make(world, body);
        return HOP_EVENT_RESPAWN;
    }
    const HopThing *cannon = hop_game_cannon(world, game);
    HopBox from = hop_body_box(world, body);
    HopEvents events = keep_score(world, game, from, hop_body_step(world, history, body, input));
    if (game->gunnery.status == HOP_SHOT_FLYING)
        events |= fly(world, history, game);
    if (cannon)
        events |= aim(world, game, cannon, input);
    strike_pose(world, game, input);

    if (world->level.settings.mode != HOP_MODE_CAMERA)
        hop_view_follow(world, &game->view, body, body->position.x - from.x);
    else if (cannon)
        hop_view_ease_to(world, &game->view,
                         game->gunnery.status == HOP_SHOT_FLYING ? game->gunnery.box : cannon->box);
    else
        hop_view_scroll(world, &game->view, input);
    game->held = input;
    return events;
}

void hop_game_adopt(const HopWorld *from, const HopWorld *to, HopHistory *history, HopGame *game)
{
    const HopSettings *old = &from->level.settings, *new = &to->level.settings;
    HopBody *body = &game->body;
    hop_balls_carry_over(history, from, to, body->tick);
    game->gunnery.aimed = false;
    if (game->respawn.x == from->start.x && game->respawn.y == from->start.y)
        game->respawn = to->start;
    if (old->mode != new->mode || old->camera != new->camera) {
        hop_body_put(to, body, old->mode == HOP_MODE_CAMERA ? game->respawn : body->position);
        game->view = hop_view_make(to, body);
        game->pose = (HopHeroPose){0};
        return;
    }
    HopBox box = hop_place_body(to, hop_body_box(from, body));
    box = hop_place_free(&(HopScene){to, .keys = body->keys}, box, HOP_PLACE_BODY_CELLS);
    body->position = (HopVec){box.x, box.y};
    body->scrolled = body->scrolled * from->tuning.scroll / hop_max(to->tuning.scroll, 1);
}

uint64_t hop_game_hash(const HopGame *game)
{
    const HopBody *body = &game->body;
    const HopGunnery *gunnery = &game->gunnery;
    /* The number of the taken set is left out: it depends on what else shared the history. */
    const int64_t fields[] = {
        body->position.x,
        body->position.y,
        body->velocity.x,
        body->velocity.y,
        body->tick,
        body->scrolled,
        body->keys,
        body->defeated,
        body->status,
        body->footing,
        body->senses,
        body->jump_held,
        body->rising,
        body->air_jumps,
        body->grace,
        body->buffer,
        body->wall_lock,
        body->drop,
        game->view.position.x,
        game->view.position.y,
        game->view.lead,
        game->pose.action,
        game->pose.facing,
        game->pose.ticks,
        game->pose.angle,
        gunnery->angle,
        gunnery->speed,
        gunnery->status,
        gunnery->box.x,
        gunnery->box.y,
        game->respawn.x,
        game->respawn.y,
        game->coins,
        game->keys,
        game->targets,
        game->deaths,
        game->held,
    };
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        hash = hop_hash(hash, (uint64_t)fields[i]);
    return hash;
}
