#include "engine/camera.h"

#include <glib.h>

static const HopVec view = {HOP_INT(1280), HOP_INT(720)};

static void test_zoom_keeps_the_point(void)
{
    const HopVec pointer = {HOP_FIXED(333.25), HOP_INT(700)};
    HopCamera camera = hop_camera_make(view);
    camera.position = (HopVec){HOP_INT(-9000000), HOP_INT(30000000)};
    HopVec world = hop_camera_to_world(&camera, pointer);
    for (HopZoom zoom = HOP_ZOOM_MIN; zoom <= HOP_ZOOM_MAX; zoom = zoom * 13 / 10) {
        hop_camera_zoom_about(&camera, zoom, pointer);
        g_assert_cmpint(hop_camera_to_world(&camera, pointer).x, ==, world.x);
        HopVec screen = hop_camera_to_screen(&camera, world);
        g_assert_cmpint(hop_abs(screen.x - pointer.x), <, HOP_ONE / 500);
        g_assert_cmpint(hop_abs(screen.y - pointer.y), <, HOP_ONE / 500);
    }
    hop_camera_zoom_about(&camera, 0, pointer);
    g_assert_cmpint(camera.zoom, ==, HOP_ZOOM_MIN);
}

static void test_visible(void)
{
    HopCamera camera = hop_camera_make((HopVec){HOP_INT(800), HOP_INT(600)});
    hop_camera_zoom_about(&camera, 4 * HOP_ZOOM_ONE, (HopVec){0});
    hop_camera_pan(&camera, (HopVec){HOP_INT(-40), HOP_INT(8)});
    HopBox visible = hop_camera_visible(&camera);
    g_assert_true(visible.x == HOP_INT(-10) && visible.y == HOP_INT(2));
    g_assert_true(visible.w == HOP_INT(200) && visible.h == HOP_INT(150));
}

static void test_fit_and_clamp(void)
{
    const HopBox map = {HOP_INT(-500), 0, HOP_INT(2000000), HOP_INT(1000)};
    HopCamera camera = hop_camera_make(view);
    hop_camera_fit(&camera, map, HOP_INT(40));
    g_assert_cmpint(hop_round(hop_camera_to_screen(&camera, (HopVec){map.x, 0}).x), ==, 40);
    g_assert_cmpint(hop_round(hop_camera_to_screen(&camera, hop_box_centre(map)).y), ==, 360);

    camera = hop_camera_make(view);
    hop_camera_clamp(&camera, (HopBox){HOP_INT(10), 0, HOP_INT(5000), HOP_INT(700)});
    g_assert_cmpint(camera.position.x, ==, HOP_INT(10));
    g_assert_cmpint(camera.position.y, ==, HOP_INT(-10));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/camera/zoom-keeps-the-point", test_zoom_keeps_the_point);
    g_test_add_func("/camera/visible", test_visible);
    g_test_add_func("/camera/fit-and-clamp", test_fit_and_clamp);
    return g_test_run();
}
