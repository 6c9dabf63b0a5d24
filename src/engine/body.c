#include "place.h"
#include "step.h"

HopFixed hop_body_scroll(const HopWorld *world, const HopBody *body)
{
    HopBox bounds = world->level.bounds;
    HopFixed scrolled = body->scrolled * world->tuning.scroll;
    if (world->level.settings.camera_clamp)
        scrolled = hop_min(scrolled, bounds.w - world->view.x);
    return bounds.x + scrolled;
}

/* The view's left edge pushes the body, its right edge holds it back, and a body that is held up
 * until it is out of sight dies. */
static void keep_in_view(HopStep *step)
{
    step->body->scrolled++;
    HopFixed left = hop_body_scroll(step->world, step->body);
    HopFixed wanted = hop_clamp(step->box.x, left, left + step->world->view.x - step->box.w);
    if (wanted == step->box.x)
        return;
    HopScene scene = hop_body_scene(step->world, NULL, step->body);
    scene.taken = 0;
    HopBox way = hop_box_union(step->box, hop_box_move(step->box, wanted - step->box.x, 0));
    HopNear near;
    hop_near_find(&near, &scene, way, HOP_ROLES_WALL);
    hop_sweep_x(&near, &step->box, wanted - step->box.x);
    hop_near_clear(&near);
    if (step->box.x + step->box.w <= left)
        step->events |= HOP_EVENT_DEATH;
}

/* All that a move of this distance can come to touch. */
static HopBox reach(const HopStep *step, HopVec distance)
{
    const HopSettings *settings = step->settings;
    HopVec margin = {1, 1};
    if (settings->mode != HOP_MODE_PLATFORMER) {
        margin.x = margin.y = settings->corner_correction + 1;
        if (step->world->uneven)
            margin.x = margin.y = margin.x + hop_abs(distance.x) + hop_abs(distance.y);
    } else {
        if (distance.y < 0)
            margin.x += settings->corner_correction;
        if (step->world->uneven) {
            /* Each stride of a walk may take a step. */
            HopFixed across = hop_abs(distance.x), strides = across / (hop_step_stride(step)) + 1;
            margin.x += hop_abs(distance.y);
            margin.y +=
                hop_mul(across, step->tuning->slope) + strides * (settings->step_height + 4);
        }
        if (step->body->footing == HOP_FOOTING_LADDER)
            margin = (HopVec){margin.x + step->tuning->climb, margin.y + step->tuning->climb};
    }
    HopBox box = step->box;
    return (HopBox){
        box.x + hop_min(distance.x, 0) - margin.x, box.y + hop_min(distance.y, 0) - margin.y,
        box.w + hop_abs(distance.x) + 2 * margin.x, box.h + hop_abs(distance.y) + 2 * margin.y};
}

static HopStep begin(const HopWorld *world, HopHistory *history, HopBody *body, HopNear *near)
{
    return (HopStep){world, &world->level.settings,           &world->tuning, history,
                     body,  .box = hop_body_box(world, body), .near = near};
}

HopEvents hop_body_step(const HopWorld *world, HopHistory *history, HopBody *body, HopButtons input)
{
    if (body->status != HOP_STATUS_PLAYING)
        return 0;
    body->tick++;
    body->coins = 0;
    if (world->level.settings.mode == HOP_MODE_CAMERA)
        return 0;

    HopNear near;
    HopStep step = begin(world, history, body, &near);
    step.input = input;
    if (step.settings->camera == HOP_VIEW_SCROLL)
        keep_in_view(&step);
    if (world->roles & HOP_ROLES(PLATFORM))
        hop_step_ride(&step);
    step.from = (HopVec){step.box.x, step.box.y};
    HopVec distance = hop_step_steer(&step);

    HopScene scene = hop_body_scene(world, history, body);
    HopRoles roles = history->ignore_coins ? world->felt & ~HOP_ROLES(COIN) : world->felt;
    hop_near_find(&near, &scene, reach(&step, distance), roles);
    hop_step_move(&step, distance);
    hop_step_sense(&step);
    hop_step_touch(&step);
    hop_near_clear(&near);

    body->position = (HopVec){step.box.x, step.box.y};
    body->jump_held = input & HOP_INPUT_JUMP;
    return step.events;
}

void hop_body_put(const HopWorld *world, HopBody *body, HopVec position)
{
    *body = (HopBody){position,
                      .tick = body->tick,
                      .keys = body->keys,
                      .taken = body->taken,
                      .defeated = body->defeated,
                      .jump_held = body->jump_held};
    if (world->level.settings.mode == HOP_MODE_CAMERA)
        return;
    HopNear near;
    HopStep step = begin(world, NULL, body, &near);
    HopScene scene = {world, .keys = body->keys};
    step.box = hop_place_free(&scene, step.box, HOP_PLACE_BODY_CELLS);
    body->position = (HopVec){step.box.x, step.box.y};
    /* A move too small to see finds the floor, so that the very first tick can jump. */
    hop_near_find(&near, &scene, hop_box_grow(step.box, 2), world->felt);
    hop_step_move(&step, (HopVec){0, world->level.settings.mode == HOP_MODE_PLATFORMER});
    hop_step_sense(&step);
    hop_near_clear(&near);

    HopFixed behind = body->position.x - world->view.x / 3 - world->level.bounds.x;
    if (world->level.settings.camera == HOP_VIEW_SCROLL)
        body->scrolled = hop_max(behind, 0) / hop_max(world->tuning.scroll, 1);
}

HopBody hop_body_make(const HopWorld *world, HopVec position)
{
    HopBody body = {0};
    hop_body_put(world, &body, position);
    return body;
}
