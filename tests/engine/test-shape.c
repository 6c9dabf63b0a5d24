#include "engine/shape.h"

#include <glib.h>
#include <math.h>

#define V(x, y) ((HopVec){HOP_INT(x), HOP_INT(y)})
#define BOX(x, y, w, h) ((HopBox){HOP_INT(x), HOP_INT(y), HOP_INT(w), HOP_INT(h)})

static void test_angles(void)
{
    for (int degrees = -179; degrees <= 180; degrees++) {
        HopVec v = hop_rotate(V(100000, 0), HOP_INT(degrees));
        g_assert_cmpfloat_with_epsilon(HOP_REAL(v.x), 100000 * cos(degrees * G_PI / 180), 1e-4);
        g_assert_cmpfloat_with_epsilon(HOP_REAL(v.y), 100000 * sin(degrees * G_PI / 180), 1e-4);
        g_assert_cmpint(hop_abs(hop_angle(v) - HOP_INT(degrees)), <=, 1);
        g_assert_cmpint(hop_abs(hop_length(v) - HOP_INT(100000)), <=, 2);
    }
    HopVec quarter = hop_rotate(V(7, 3), HOP_INT(90));
    g_assert_true(quarter.x == HOP_INT(-3) && quarter.y == HOP_INT(7));
}

static void test_touching_is_not_overlap(void)
{
    g_assert_false(hop_box_overlaps(BOX(0, 0, 8, 8), BOX(8, 0, 8, 8)));
    g_assert_true(hop_box_overlaps(BOX(0, 0, 8, 8), hop_box_move(BOX(8, 0, 8, 8), -1, 0)));
    g_assert_false(hop_segment_overlaps(V(0, 16), V(16, 0), BOX(0, 0, 8, 8)));
    g_assert_true(hop_segment_overlaps(V(0, 16), V(16, 0), hop_box_move(BOX(0, 0, 8, 8), 0, 1)));
    g_assert_false(hop_segment_overlaps(V(0, 8), V(16, 8), BOX(0, 0, 8, 8)));
}

static void test_concave_polygon(void)
{
    const HopVec cup[] = {V(0, 0),  V(10, 0), V(10, 20), V(20, 20),
                          V(20, 0), V(30, 0), V(30, 30), V(0, 30)};
    HopOutline outline = {cup, G_N_ELEMENTS(cup), true};
    g_assert_true(hop_outline_contains(outline, V(5, 20)));
    g_assert_false(hop_outline_contains(outline, V(15, 10)));
    g_assert_false(hop_outline_overlaps(outline, BOX(10, 0, 10, 20)));
    g_assert_true(hop_outline_overlaps(outline, BOX(2, 2, 2, 2)));
    g_assert_true(hop_outline_overlaps(outline, BOX(-5, -5, 50, 50)));
    outline.closed = false;
    g_assert_false(hop_outline_overlaps(outline, BOX(-1, 2, 4, 2)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shape/angles", test_angles);
    g_test_add_func("/shape/touching-is-not-overlap", test_touching_is_not_overlap);
    g_test_add_func("/shape/concave-polygon", test_concave_polygon);
    return g_test_run();
}
