#include "play/guide.h"

#include "engine/game.h"
#include "engine/place.h"

#define LONGEST_JUMP (5 * HOP_TICKS_PER_SECOND)
/* How far from the pointer a floor is looked for, in cells. */
#define FLOOR_RANGE 6

static void add_feet(GArray *points, HopBox box)
{
    HopVec feet = {box.x + box.w / 2, box.y + box.h};
    g_array_append_val(points, feet);
}

/* Where damping and the push are level, if that comes before the limit. */
static HopFixed top_speed(const HopWorld *world)
{
    HopFixed damping = world->level.settings.damping, limit = hop_mul(world->tuning.run, damping);
    if (damping == HOP_ONE)
        return limit;
    return hop_min(limit, hop_mul_div(world->tuning.acceleration, damping, HOP_ONE - damping));
}

static HopJumpArc fly(const HopWorld *world, HopBody body, int way, gboolean running)
{
    HopJumpArc arc = {g_array_new(FALSE, FALSE, sizeof(HopVec)), running, HOP_ARC_GOES_ON};
    HopHistory history = {.ignore_coins = true};
    HopButtons keys = HOP_INPUT_JUMP | (way < 0 ? HOP_INPUT_LEFT : HOP_INPUT_RIGHT);
    body.velocity.x = running ? way * top_speed(world) : 0;
    add_feet(arc.points, hop_body_box(world, &body));
    while (body.tick < LONGEST_JUMP && arc.end == HOP_ARC_GOES_ON) {
        HopEvents events = hop_body_step(world, &history, &body, keys);
        add_feet(arc.points, hop_body_box(world, &body));
        if (events & HOP_EVENT_DEATH)
            arc.end = HOP_ARC_DIES;
        else if (events & HOP_EVENT_WIN || body.footing == HOP_FOOTING_GROUND)
            arc.end = HOP_ARC_LANDS;
    }
    hop_history_clear(&history);
    return arc;
}

static void clear_arc(gpointer arc)
{
    g_array_unref(((HopJumpArc *)arc)->points);
}

GArray *hop_guide_jumps(const HopStage *stage, HopVec point)
{
    GArray *arcs = g_array_new(FALSE, FALSE, sizeof(HopJumpArc));
    g_array_set_clear_func(arcs, clear_arc);
    /* Without what moves, which would be somewhere else by the time that the player comes. */
    const HopWorld world = hop_world_generous(stage->world);
    const HopScene scene = {&world};
    HopBox box = hop_place_body(&world, (HopBox){point.x, point.y});
    for (int i = 0; i < FLOOR_RANGE && hop_place_is_blocked(&scene, box); i++)
        box.y -= world.cell.y;
    if (world.level.settings.mode != HOP_MODE_PLATFORMER || hop_place_is_blocked(&scene, box) ||
        !hop_place_drop(&scene, &box, FLOOR_RANGE * world.cell.y))
        return arcs;
    HopBody body = hop_body_make(&world, (HopVec){box.x, box.y});
    for (int i = 0; i < 4; i++) {
        HopJumpArc arc = fly(&world, body, i % 2 ? 1 : -1, i / 2);
        g_array_append_val(arcs, arc);
    }
    return arcs;
}

GArray *hop_guide_shot(const HopStage *stage, const HopThing *cannon, HopFixed angle,
                       HopFixed speed)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(HopVec));
    HopShot shot = hop_cannon_shot(stage->world, cannon, angle, speed);
    g_array_append_val(points, shot.muzzle);
    for (HopShotStatus status = HOP_SHOT_FLYING; status == HOP_SHOT_FLYING;) {
        HopBox box;
        status = hop_shot_fly(&(HopScene){stage->world}, &shot, points->len, &box);
        HopVec centre = hop_box_centre(box);
        g_array_append_val(points, centre);
    }
    return points;
}

HopBox hop_guide_view(const HopStage *stage, const HopVec *point)
{
    const HopWorld *world = stage->world;
    HopBox body = point ? hop_place_body(world, (HopBox){point->x, point->y})
                        : (HopBox){world->start.x, world->start.y};
    HopVec corner = hop_game_make(world, (HopVec){body.x, body.y}).view.position;
    return (HopBox){corner.x, corner.y, world->view.x, world->view.y};
}
