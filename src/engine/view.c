#include "view.h"

static HopFixed whole(HopFixed length)
{
    return HOP_INT(hop_round(length));
}

static HopVec clamped(const HopWorld *world, HopVec position)
{
    HopCamera camera = hop_camera_make(world->view);
    camera.position = position;
    if (world->level.settings.camera_clamp)
        hop_camera_clamp(&camera, world->level.bounds);
    return camera.position;
}

static HopVec centred(const HopWorld *world, HopBox box)
{
    return (HopVec){box.x - whole((world->view.x - box.w) / 2),
                    box.y - whole((world->view.y - box.h) / 2)};
}

/* Rooms are as large as the view, and count from the map's corner. */
static HopVec room_of(const HopWorld *world, HopBox box)
{
    HopVec centre = hop_box_centre(box);
    HopBox bounds = world->level.bounds;
    return (HopVec){centre.x - hop_floor_mod(centre.x - bounds.x, world->view.x),
                    centre.y - hop_floor_mod(centre.y - bounds.y, world->view.y)};
}

/* Closes a share of the gap, and at least a little, so that it arrives. */
static HopFixed ease(const HopWorld *world, HopFixed value, HopFixed target)
{
    HopFixed ticks = world->level.settings.camera_smoothing * HOP_TICKS_PER_SECOND;
    HopFixed by = hop_mul_div(hop_abs(target - value), HOP_ONE, ticks + HOP_ONE) + HOP_ONE / 8;
    return hop_clamp(target, value - by, value + by);
}

static void ease_to(const HopWorld *world, HopView *view, HopVec target)
{
    target = clamped(world, target);
    view->position =
        (HopVec){ease(world, view->position.x, target.x), ease(world, view->position.y, target.y)};
}

/* Half a dead zone, and the look-ahead, each small enough to keep the body in view. */
static HopFixed slack(HopFixed zone, HopFixed view)
{
    return whole(hop_min(zone / 2, view / 4));
}

static HopFixed full_lead(const HopWorld *world)
{
    const HopSettings *settings = &world->level.settings;
    if (!settings->look_ahead)
        return 0;
    return whole(hop_min(settings->look_ahead, world->view.x / 6)) +
           slack(settings->dead_zone_width, world->view.x);
}

HopView hop_view_make(const HopWorld *world, const HopBody *body)
{
    const HopSettings *settings = &world->level.settings;
    HopBox box = hop_body_box(world, body);
    HopView view = {centred(world, box)};
    bool has_body = settings->mode != HOP_MODE_CAMERA;
    if (has_body && settings->camera == HOP_VIEW_FOLLOW && settings->look_ahead) {
        view.lead = full_lead(world);
        view.position.x += view.lead - slack(settings->dead_zone_width, world->view.x);
    } else if (has_body && settings->camera == HOP_VIEW_ROOMS) {
        view.position = room_of(world, box);
    } else if (has_body && settings->camera == HOP_VIEW_SCROLL) {
        view.position.x = hop_body_scroll(world, body);
    }
    view.position = clamped(world, view.position);
    return view;
}

void hop_view_follow(const HopWorld *world, HopView *view, const HopBody *body, HopFixed moved)
{
    const HopSettings *settings = &world->level.settings;
    HopBox box = hop_body_box(world, body);
    HopVec target = centred(world, box), *position = &view->position;
    if (settings->camera == HOP_VIEW_CENTRED) {
        *position = clamped(world, target);
        return;
    }
    if (settings->camera == HOP_VIEW_ROOMS) {
        ease_to(world, view, room_of(world, box));
        return;
    }
    /* The lead swings round only as the body moves, so the view never drifts by itself. */
    view->lead = hop_clamp(view->lead + moved / 2, -full_lead(world), full_lead(world));
    HopFixed across = slack(settings->dead_zone_width, world->view.x);
    HopFixed up = slack(settings->dead_zone_height, world->view.y);
    position->x = settings->camera == HOP_VIEW_SCROLL
                      ? hop_body_scroll(world, body)
                      : hop_clamp(position->x, target.x + view->lead - across,
                                  target.x + view->lead + across);
    /* It keeps its height through a jump, and settles once there is footing again. */
    if (settings->mode != HOP_MODE_PLATFORMER || body->footing != HOP_FOOTING_AIR ||
        body->senses & HOP_SENSE_WATER)
        position->y = ease(world, position->y,
                           settings->mode == HOP_MODE_PLATFORMER
                               ? clamped(world, target).y
                               : hop_clamp(position->y, target.y - up / 2, target.y + up / 2));
    position->y = hop_clamp(position->y, target.y - up, target.y + up);
    *position = clamped(world, *position);
}

void hop_view_scroll(const HopWorld *world, HopView *view, HopButtons input)
{
    HopFixed speed = world->tuning.run;
    view->position = clamped(world, (HopVec){view->position.x + hop_input_x(input) * speed,
                                             view->position.y + hop_input_y(input) * speed});
}

void hop_view_ease_to(const HopWorld *world, HopView *view, HopBox box)
{
    ease_to(world, view, centred(world, box));
}
