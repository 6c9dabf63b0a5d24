#include "fixture.h"
#include "model/object-geometry.h"
#include "model/property.h"

static const HopObject *object_of(const HopEditor *editor, int id)
{
    return hop_map_find_object(editor->map, id, NULL);
}

#define assert_bounds(editor, id, text)                                                            \
    do {                                                                                           \
        HopArea area = hop_object_bounds((editor)->map, object_of(editor, id));                    \
        g_autofree char *shown =                                                                   \
            g_strdup_printf("%g,%g %gx%g", area.x, area.y, area.width, area.height);               \
        g_assert_cmpstr(shown, ==, text);                                                          \
    } while (0)

/* With a box of 64 by 32 at 32,32, selected, and the tool that selects in hand. */
static HopEditor *new_editor_with_box(void)
{
    HopEditor *editor = new_editor_on(HOP_ORTHOGONAL, 30, 20);
    hop_editor_set_layer(editor, OBJECTS);
    take_tool(editor, 'r');
    drag_pixels(editor, (HopPoint){98, 61}, (HopPoint){30, 35}, 0);
    take_tool(editor, 's');
    return editor;
}

static void click_pixel(HopEditor *editor, double x, double y, HopModifiers modifiers)
{
    drag_pixels(editor, (HopPoint){x, y}, (HopPoint){x, y}, modifiers);
}

static void test_each_tool_makes_its_shape(void)
{
    g_autoptr(HopEditor) editor = new_editor_with_box();
    assert_bounds(editor, 1, "32,32 64x32");
    const HopShapeKind shapes[] = {HOP_SHAPE_ELLIPSE, HOP_SHAPE_CAPSULE, HOP_SHAPE_POINT,
                                   HOP_SHAPE_TEXT, HOP_SHAPE_RECTANGLE};
    for (int i = 0; i < 5; i++) {
        take_tool(editor, "cCiet"[i]);
        click_pixel(editor, 203, 101, 0);
        g_assert_cmpint(object_of(editor, i + 2)->shape, ==, shapes[i]);
        g_assert_true(hop_ids_contain(editor->objects, i + 2));
    }
    assert_bounds(editor, 2, "192,96 16x16");
    assert_bounds(editor, 4, "208,96 0x0");
    assert_bounds(editor, 6, "192,96 16x16");
    g_assert_cmpint(object_of(editor, 6)->cell, ==, 1);
    g_assert_cmpint(undo_all(editor), ==, 6);
}

static void test_polygons_are_drawn_and_their_points_edited(void)
{
    g_autoptr(HopEditor) editor = new_editor_with_box();
    take_tool(editor, 'p');
    click_pixel(editor, 160, 160, 0);
    click_pixel(editor, 224, 160, 0);
    click_pixel(editor, 224, 224, 0);
    g_assert_null(object_of(editor, 2));
    click_pixel(editor, 162, 158, 0);
    g_assert_cmpint(object_of(editor, 2)->shape, ==, HOP_SHAPE_POLYGON);
    take_tool(editor, 'o');
    drag_pixels(editor, (HopPoint){224, 224}, (HopPoint){239, 242}, 0);
    drag_pixels(editor, (HopPoint){192, 160}, (HopPoint){192, 128}, 0);
    assert_bounds(editor, 2, "160,128 80x112");
    hop_editor_delete(editor);
    hop_editor_delete(editor);
    assert_bounds(editor, 2, "160,160 80x80");
    g_assert_cmpint(object_of(editor, 2)->points->length, ==, 3);

    take_tool(editor, 'l');
    click_pixel(editor, 0, 0, 0);
    hop_tool_cancel(editor);
    click_pixel(editor, 16, 0, 0);
    click_pixel(editor, 64, 0, 0);
    g_assert_true(hop_tool_confirm(editor));
    assert_bounds(editor, 3, "16,0 48x0");
}

static void test_moving_snaps_unless_ctrl_is_held(void)
{
    g_autoptr(HopEditor) editor = new_editor_with_box();
    drag_pixels(editor, (HopPoint){60, 50}, (HopPoint){81, 53}, 0);
    assert_bounds(editor, 1, "48,32 64x32");
    drag_pixels(editor, (HopPoint){70, 50}, (HopPoint){75, 57}, HOP_CONTROL);
    hop_tool_nudge(editor, 1, 0, 0);
    hop_tool_nudge(editor, 0, 1, HOP_SHIFT);
    assert_bounds(editor, 1, "54,55 64x32");
    click_pixel(editor, 70, 70, 0);
    g_assert_cmpint(undo_all(editor), ==, 4);
}

static HopPoint find_handle(HopEditor *editor, HopHandleLook look)
{
    g_autoptr(HopOverlay) overlay = hop_overlay_of_selection(editor);
    HopPoint best = {0};
    for (guint i = 0; i < overlay->handles->len; i++) {
        HopHandle handle = g_array_index(overlay->handles, HopHandle, i);
        if (handle.look == look && handle.at.x + handle.at.y > best.x + best.y)
            best = handle.at;
    }
    return best;
}

static void test_handles_resize_and_rotate(void)
{
    g_autoptr(HopEditor) editor = new_editor_with_box();
    HopPoint corner = find_handle(editor, HOP_HANDLE_SQUARE);
    drag_pixels(editor, corner, (HopPoint){corner.x + 30, corner.y + 33}, 0);
    assert_bounds(editor, 1, "32,32 96x64");
    drag_pixels(editor, find_handle(editor, HOP_HANDLE_ROUND), (HopPoint){200, 66}, 0);
    g_assert_cmpfloat(object_of(editor, 1)->rotation, ==, 90);
    assert_bounds(editor, 1, "48,16 64x96");
    hop_editor_turn(editor, HOP_FLIP_ACROSS);
    assert_bounds(editor, 1, "48,16 64x96");
}

static void test_many_are_selected_flipped_and_restacked(void)
{
    g_autoptr(HopEditor) editor = new_editor_with_box();
    take_tool(editor, 't');
    click_pixel(editor, 88, 40, 0);
    take_tool(editor, 's');
    g_assert_cmpint(hop_editor_object_at(editor, (HopPoint){88, 40}), ==, 2);
    hop_editor_restack_objects(editor, HOP_TO_BOTTOM);
    g_assert_cmpint(hop_editor_object_at(editor, (HopPoint){88, 40}), ==, 1);
    hop_editor_restack_objects(editor, HOP_RAISE);
    g_assert_cmpint(hop_editor_object_at(editor, (HopPoint){88, 40}), ==, 2);
    drag_pixels(editor, (HopPoint){300, 200}, (HopPoint){90, 40}, 0);
    g_assert_cmpint(hop_ids_length(editor->objects), ==, 2);
    hop_editor_turn(editor, HOP_FLIP_ACROSS);
    assert_bounds(editor, 2, "32,32 16x16");
    g_assert_cmphex(object_of(editor, 2)->cell, ==, 1 | HOP_CELL_FLIP_H);
    click_pixel(editor, 70, 50, HOP_SHIFT);
    hop_editor_delete(editor);
    g_assert_true(object_of(editor, 1) && !object_of(editor, 2));
}

static void link_to(HopObject *object, gpointer id)
{
    hop_properties_set(&object->properties, "path", HOP_PROPERTY_OBJECT, id);
}

#define assert_link(editor, id, to)                                                                \
    g_assert_cmpstr(hop_properties_get(object_of(editor, id)->properties, "path"), ==, to)

static void select_one(HopEditor *editor, int id)
{
    g_autoptr(HopIds) ids = hop_ids_new(&id, 1);
    hop_editor_select_objects(editor, ids, HOP_REPLACE);
}

static void test_copies_keep_their_links(void)
{
    g_autoptr(HopEditor) editor = new_editor_with_box();
    hop_editor_duplicate_objects(editor);
    hop_editor_begin(editor);
    hop_editor_change_objects(editor, link_to, "1");
    hop_editor_commit(editor, "Link", NULL);
    g_autoptr(HopOverlay) overlay = hop_overlay_of_selection(editor);
    g_assert_cmpint(overlay->lines[HOP_MARK_LINK]->len, ==, 3);
    g_autoptr(HopMap) half = hop_editor_copy(editor);

    hop_editor_select_all(editor);
    g_autoptr(HopMap) both = hop_editor_copy(editor);
    hop_editor_duplicate_objects(editor);
    assert_link(editor, 4, "3");
    hop_editor_paste(editor, both);
    assert_link(editor, 6, "5");
    hop_editor_paste(editor, half);
    assert_link(editor, 7, "1");

    select_one(editor, 1);
    g_autoptr(HopMap) cut = hop_editor_cut(editor);
    hop_editor_paste(editor, cut);
    assert_link(editor, 2, "8");
    hop_editor_duplicate_layer(editor, OBJECTS);
    assert_link(editor, 9, "15");

    g_autoptr(HopEditor) other = new_editor_with_box();
    hop_editor_paste(other, half);
    assert_link(other, 2, "0");
}

static void make_instance(HopObject *object, gpointer data)
{
    object->given = 0;
    HOP_SET_STRING(object, template_path, "/crate.tx");
}

static void test_an_instance_overrides_only_what_changes(void)
{
    g_autoptr(HopEditor) editor = new_editor_with_box();
    hop_editor_begin(editor);
    hop_editor_change_objects(editor, make_instance, NULL);
    hop_editor_commit(editor, "Template", NULL);
    drag_pixels(editor, (HopPoint){60, 50}, (HopPoint){92, 50}, 0);
    hop_editor_turn(editor, HOP_FLIP_DOWN);
    const HopObject *object = object_of(editor, 1);
    g_assert_false(HOP_IS_GIVEN(object, width) || HOP_IS_GIVEN(object, rotation) ||
                   HOP_IS_GIVEN(object, shape));
    HopPoint corner = find_handle(editor, HOP_HANDLE_SQUARE);
    drag_pixels(editor, corner, (HopPoint){corner.x + 16, corner.y}, 0);
    object = object_of(editor, 1);
    g_assert_true(HOP_IS_GIVEN(object, width) && HOP_IS_GIVEN(object, height));
    g_assert_false(HOP_IS_GIVEN(object, rotation));
}

static void test_a_locked_layer_keeps_its_objects(void)
{
    g_autoptr(HopEditor) editor = new_editor_with_box();
    hop_map_edit_layer(hop_editor_begin(editor), OBJECTS)->locked = TRUE;
    hop_editor_commit(editor, "Lock", NULL);
    hop_editor_delete(editor);
    hop_tool_nudge(editor, 1, 1, 0);
    drag_pixels(editor, (HopPoint){60, 50}, (HopPoint){92, 50}, 0);
    assert_bounds(editor, 1, "32,32 64x32");
    g_assert_nonnull(strstr(editor->notice, "locked"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("objects", each_tool_makes_its_shape);
    ADD_TEST("objects", polygons_are_drawn_and_their_points_edited);
    ADD_TEST("objects", moving_snaps_unless_ctrl_is_held);
    ADD_TEST("objects", handles_resize_and_rotate);
    ADD_TEST("objects", many_are_selected_flipped_and_restacked);
    ADD_TEST("objects", copies_keep_their_links);
    ADD_TEST("objects", an_instance_overrides_only_what_changes);
    ADD_TEST("objects", a_locked_layer_keeps_its_objects);
    return g_test_run();
}
