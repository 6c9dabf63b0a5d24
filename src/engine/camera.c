#include "camera.h"

static HopFixed to_world(const HopCamera *camera, HopFixed length)
{
    return hop_mul_div(length, HOP_ZOOM_ONE, camera->zoom);
}

static HopFixed to_screen(const HopCamera *camera, HopFixed length)
{
    return hop_mul_div(length, camera->zoom, HOP_ZOOM_ONE);
}

HopCamera hop_camera_make(HopVec view)
{
    return (HopCamera){.view = view, .zoom = HOP_ZOOM_ONE};
}

HopVec hop_camera_to_world(const HopCamera *camera, HopVec screen)
{
    return (HopVec){camera->position.x + to_world(camera, screen.x),
                    camera->position.y + to_world(camera, screen.y)};
}

HopVec hop_camera_to_screen(const HopCamera *camera, HopVec world)
{
    return (HopVec){to_screen(camera, world.x - camera->position.x),
                    to_screen(camera, world.y - camera->position.y)};
}

HopBox hop_camera_visible(const HopCamera *camera)
{
    return (HopBox){camera->position.x, camera->position.y, to_world(camera, camera->view.x),
                    to_world(camera, camera->view.y)};
}

void hop_camera_pan(HopCamera *camera, HopVec screen_distance)
{
    camera->position = hop_camera_to_world(camera, screen_distance);
}

void hop_camera_zoom_about(HopCamera *camera, HopZoom zoom, HopVec screen)
{
    HopVec world = hop_camera_to_world(camera, screen);
    camera->zoom = hop_clamp(zoom, HOP_ZOOM_MIN, HOP_ZOOM_MAX);
    camera->position =
        (HopVec){world.x - to_world(camera, screen.x), world.y - to_world(camera, screen.y)};
}

void hop_camera_centre_on(HopCamera *camera, HopVec world)
{
    HopBox visible = hop_camera_visible(camera);
    camera->position = (HopVec){world.x - visible.w / 2, world.y - visible.h / 2};
}

static HopZoom zoom_to_fit(HopFixed view, HopFixed margin, HopFixed length)
{
    HopFixed room = hop_max(view - 2 * margin, view / 2);
    return hop_mul_div(room, HOP_ZOOM_ONE, hop_max(length, HOP_ONE));
}

void hop_camera_fit(HopCamera *camera, HopBox box, HopFixed margin)
{
    HopZoom zoom = hop_min(zoom_to_fit(camera->view.x, margin, box.w),
                           zoom_to_fit(camera->view.y, margin, box.h));
    camera->zoom = hop_clamp(zoom, HOP_ZOOM_MIN, HOP_ZOOM_MAX);
    hop_camera_centre_on(camera, hop_box_centre(box));
}

static HopFixed clamp_axis(HopFixed position, HopFixed visible, HopFixed start, HopFixed length)
{
    if (length < visible)
        return start - (visible - length) / 2;
    return hop_clamp(position, start, start + length - visible);
}

void hop_camera_clamp(HopCamera *camera, HopBox bounds)
{
    HopBox visible = hop_camera_visible(camera);
    camera->position = (HopVec){clamp_axis(visible.x, visible.w, bounds.x, bounds.w),
                                clamp_axis(visible.y, visible.h, bounds.y, bounds.h)};
}
