#include "fixture.h"

static void test_rectangles_add_and_subtract(void)
{
    g_autoptr(HopEditor) editor = new_editor("....|....|....");
    take_tool(editor, 'r');
    drag(editor, 0, 0, 1, 1, 0);
    drag(editor, 1, 1, 9, 9, HOP_SHIFT);
    click(editor, 2, 1, HOP_CONTROL);
    assert_selection(editor, "aa..|aa.a|.aaa");
    hop_editor_invert_selection(editor);
    assert_selection(editor, "..aa|..a.|a...");
    g_autoptr(HopOverlay) overlay = hop_overlay_of_selection(editor);
    g_assert_cmpint(overlay->lines[HOP_MARK_SELECTION]->len, ==, 6 + 4);
    click(editor, 0, 0, 0);
    g_assert_null(editor->selection);
    g_assert_cmpint(undo_all(editor), ==, 0);
}

static void test_wand_and_same_tile(void)
{
    g_autoptr(HopEditor) editor = new_editor("bb.b|b.b.");
    take_tool(editor, 'w');
    click(editor, 0, 0, 0);
    assert_selection(editor, "aa..|a...");
    take_tool(editor, 's');
    click(editor, 3, 0, 0);
    assert_selection(editor, "aa.a|a.a.");
    hop_editor_delete(editor);
    assert_layer(editor, "....|....");
}

static void test_a_dragged_selection_is_undone_whole(void)
{
    g_autoptr(HopEditor) editor = new_editor("ab.z.|c..zz");
    take_tool(editor, 'r');
    drag(editor, 0, 0, 1, 1, 0);
    drag_pixels(editor, (HopPoint){8, 8}, (HopPoint){56, 8}, 0);
    assert_layer(editor, "...ab|...cz");
    assert_selection(editor, "...aa|...aa");
    hop_editor_undo(editor);
    assert_layer(editor, "ab.z.|c..zz");
    assert_selection(editor, "aa...|aa...");
    g_assert_false(hop_editor_is_modified(editor));
}

static void test_a_selection_turns_in_place(void)
{
    g_autoptr(HopEditor) editor = new_editor("...|abc|...");
    take_tool(editor, 'r');
    drag(editor, 0, 1, 2, 1, 0);
    hop_editor_turn(editor, HOP_TURN_RIGHT);
    assert_layer(editor, ".a.|.b.|.c.");
    hop_editor_turn(editor, HOP_FLIP_DOWN);
    for (int i = 0; i < 3; i++)
        hop_tool_nudge(editor, 1, 0, 0);
    assert_layer(editor, "..c|..b|..a");
}

static void test_all_layers_move_and_paste_with_their_objects(void)
{
    g_autoptr(HopEditor) editor = new_editor("a...");
    hop_editor_add_layer(editor, HOP_LAYER_TILES, "Above");
    int above = editor->layer;
    hold(editor, "b");
    click(editor, 1, 0, 0);
    hop_editor_set_tool(editor, HOP_TOOL_RECTANGLE);
    click(editor, 0, 0, 0);
    hop_editor_set_tool(editor, HOP_TOOL_SELECT);
    g_assert_cmpint(editor->layer, ==, above);
    editor->options.all_layers = TRUE;
    drag(editor, 0, 0, 1, 0, 0);
    drag(editor, 0, 0, 2, 0, 0);
    assert_layer(editor, "...b");
    assert_cells(editor, hop_map_find_layer(editor->map, TILES)->cells, "..a.");
    g_assert_cmpfloat(hop_map_find_object(editor->map, 1, NULL)->x, ==, 32);

    g_autoptr(HopMap) piece = hop_editor_cut(editor);
    g_assert_null(hop_map_find_object(editor->map, 1, NULL));
    g_autoptr(HopMap) empty = hop_map_new_empty(HOP_ORTHOGONAL, 4, 1, 16, 16);
    hop_map_add_tileset(empty, new_sheet("/art/other.png", 2, 1));
    g_autoptr(HopEditor) other = hop_editor_new(empty);
    hop_editor_paste(other, piece);
    click(other, 2, 0, 0);
    click(other, 2, 0, 0);
    assert_layer(other, ".c..");
    assert_cells(other, hop_map_find_layer(other->map, 3)->cells, "..d.");
    g_assert_cmpfloat(hop_map_find_object(other->map, 1, NULL)->x, ==, 16);
    g_assert_cmpint(hop_list_length(other->map->tilesets), ==, 2);
}

static void test_a_shape_keeps_its_form_on_shifted_rows(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_HEXAGONAL, 3, 3);
    click(editor, 0, 0, 0);
    click(editor, 0, 1, 0);
    take_tool(editor, 'w');
    click(editor, 0, 0, 0);
    drag(editor, 0, 0, 0, 1, 0);
    assert_layer(editor, "...|a..|.a.");
    g_autoptr(HopOverlay) overlay = hop_overlay_of_selection(editor);
    g_assert_cmpint(overlay->lines[HOP_MARK_SELECTION]->len, ==, 10);
}

static void test_saved_stamps_stay_with_the_project(void)
{
    g_autoptr(HopEditor) editor = new_editor("ab");
    hop_editor_save_stamp(editor, "hut");
    hop_editor_select_all(editor);
    hop_editor_save_stamp(editor, "hut");
    g_assert_cmpint(hop_list_length(editor->map->project->stamps), ==, 1);
    g_assert_cmpint(
        ((const HopSavedStamp *)hop_list_get(editor->map->project->stamps, 0))->piece->width, ==,
        2);
    hop_editor_remove_saved_stamp(editor, 0);
    g_assert_cmpint(undo_all(editor), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("selection", rectangles_add_and_subtract);
    ADD_TEST("selection", wand_and_same_tile);
    ADD_TEST("selection", a_dragged_selection_is_undone_whole);
    ADD_TEST("selection", a_selection_turns_in_place);
    ADD_TEST("selection", all_layers_move_and_paste_with_their_objects);
    ADD_TEST("selection", a_shape_keeps_its_form_on_shifted_rows);
    ADD_TEST("selection", saved_stamps_stay_with_the_project);
    return g_test_run();
}
