#include "edit/generate.h"
#include "fixture.h"
#include "model/symbols.h"

static void test_a_jump_of_the_pointer_is_one_unbroken_stroke(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, 40, 8);
    drag(editor, 2, 1, 32, 6, 0);
    g_assert_cmpint(count_cells(cells_of(editor), 1), ==, 31);
    g_assert_true(hop_editor_is_modified(editor));
    g_assert_cmpint(undo_all(editor), ==, 1);
    g_assert_false(hop_editor_is_modified(editor));
}

static void test_strokes_and_fills_hold_together_on_every_grid(void)
{
    for (HopOrientation grid = 0; grid <= HOP_OBLIQUE; grid++) {
        for (int axis = 0; axis < 2; axis++) {
            g_autoptr(HopEditor) editor = new_editor_on(grid, 70, 70);
            hop_editor_begin(editor)->stagger_axis = axis;
            hop_editor_commit(editor, "Axis", NULL);
            hop_editor_set_tool(editor, HOP_TOOL_SHAPE);
            drag(editor, 20, 0, 40, 69, 0);
            hold(editor, "b");
            hop_editor_set_tool(editor, HOP_TOOL_FILL);
            click(editor, 50, 33, 0);
            g_assert_cmpint(count_cells(cells_of(editor), 2), ==, 29 * 70);
        }
    }
}

static void test_shift_click_continues_in_a_line(void)
{
    g_autoptr(HopEditor) editor = new_editor("....|....|....");
    click(editor, 0, 0, 0);
    click(editor, 3, 0, HOP_SHIFT);
    click(editor, 3, 2, HOP_SHIFT);
    assert_layer(editor, "aaaa|...a|...a");
}

static void test_a_change_of_nothing_is_no_step(void)
{
    g_autoptr(HopEditor) editor = new_editor("a.");
    click(editor, 0, 0, 0);
    click(editor, 7, 7, 0);
    g_assert_null(hop_editor_get_undo_label(editor));
}

static void set_opacity(HopEditor *editor, double opacity)
{
    hop_map_edit_layer(hop_editor_begin(editor), TILES)->opacity = opacity;
    hop_editor_commit(editor, "Opacity", "slider");
}

static void test_a_run_is_one_step(void)
{
    g_autoptr(HopEditor) editor = new_editor("a.");
    set_opacity(editor, 0.9);
    set_opacity(editor, 1);
    g_assert_null(hop_editor_get_undo_label(editor));
    set_opacity(editor, 0.8);
    set_opacity(editor, 0.5);
    hop_editor_end_run(editor);
    set_opacity(editor, 0.2);
    g_assert_cmpint(undo_all(editor), ==, 2);
    hop_editor_redo(editor);
    g_assert_cmpfloat(hop_editor_get_layer(editor)->opacity, ==, 0.5);
}

static void test_escape_takes_back_a_stroke(void)
{
    g_autoptr(HopEditor) editor = new_editor("...");
    hop_tool_press(editor, (HopPoint){8, 8}, 0);
    assert_layer(editor, "a..");
    g_assert_true(hop_tool_cancel(editor));
    hop_tool_release(editor, (HopPoint){40, 8}, 0);
    assert_layer(editor, "...");
    g_assert_cmpint(undo_all(editor), ==, 0);
}

static void test_locked_and_hidden_layers_say_so(void)
{
    g_autoptr(HopEditor) editor = new_editor("..");
    hop_map_edit_layer(hop_editor_begin(editor), TILES)->locked = TRUE;
    hop_editor_commit(editor, "Lock", NULL);
    click(editor, 0, 0, 0);
    g_assert_nonnull(strstr(editor->notice, "locked"));
    hop_editor_undo(editor);
    hop_map_edit_layer(hop_editor_begin(editor), TILES)->visible = FALSE;
    hop_editor_commit(editor, "Hide", NULL);
    click(editor, 0, 0, 0);
    g_assert_nonnull(strstr(editor->notice, "hidden"));
    assert_layer(editor, "..");
}

static void test_a_layer_is_painted_where_it_is_drawn(void)
{
    g_autoptr(HopEditor) editor = new_editor("....");
    hop_map_edit_layer(hop_editor_begin(editor), TILES)->offset_x = 32;
    hop_editor_commit(editor, "Offset", NULL);
    click(editor, 3, 0, 0);
    assert_layer(editor, ".a..");
}

static void test_stamps_go_side_by_side_and_turn(void)
{
    g_autoptr(HopEditor) editor = new_editor("......|......|......|......");
    hold(editor, "ab|c.");
    drag(editor, 1, 1, 5, 1, 0);
    hop_editor_turn(editor, HOP_TURN_RIGHT);
    click(editor, 1, 3, 0);
    hop_editor_turn(editor, HOP_FLIP_ACROSS);
    click(editor, 5, 3, 0);
    assert_layer(editor, "ababab|c.c.c.|ca..ac|.b..b.");
    g_assert_cmphex(hop_cells_get(cells_of(editor), 1, 2), ==,
                    1 | HOP_CELL_FLIP_D | HOP_CELL_FLIP_H);
    g_assert_cmpint(hop_list_length(editor->map->tilesets), ==, 1);
}

static void test_a_full_turn_gives_the_same_stamp_on_every_grid(void)
{
    for (HopOrientation grid = 0; grid <= HOP_OBLIQUE; grid++) {
        g_autoptr(HopEditor) editor = new_editor_on(grid, 8, 8);
        g_autoptr(HopMap) first =
            hop_piece_of_cells(editor->map, (HopCell[]){1, 2, 3, 4, 5, 6}, 3, 2);
        hop_editor_set_stamp(editor, first);
        for (int i = 0; i < (grid == HOP_HEXAGONAL ? 6 : 4); i++) {
            hop_editor_turn(editor, HOP_TURN_RIGHT);
            g_assert_cmpint(hop_equal(first, editor->stamp), ==,
                            i == (grid == HOP_HEXAGONAL ? 5 : 3));
        }
        hop_editor_turn(editor, HOP_TURN_LEFT);
        hop_editor_turn(editor, HOP_FLIP_ACROSS);
        hop_editor_turn(editor, HOP_TURN_LEFT);
        hop_editor_turn(editor, HOP_FLIP_ACROSS);
        g_assert_true(hop_equal(first, editor->stamp));
    }
}

static void test_shapes_and_lines(void)
{
    g_autoptr(HopEditor) editor = new_editor(".......|.......|.......|.......|.......");
    take_tool(editor, 'p');
    editor->options.outline = TRUE;
    drag_pixels(editor, (HopPoint){100, 70}, (HopPoint){20, 20}, 0);
    assert_layer(editor, ".......|.aaaaaa|.a....a|.a....a|.aaaaaa");
    hop_editor_undo(editor);
    editor->options.ellipse = TRUE;
    drag(editor, 0, 0, 6, 4, 0);
    assert_layer(editor, ".aaaaa.|a.....a|a.....a|a.....a|.aaaaa.");
    hop_editor_undo(editor);
    take_tool(editor, 'l');
    drag(editor, 0, 0, 4, 3, HOP_SHIFT);
    assert_layer(editor, "a......|.a.....|..a....|...a...|....a..");
}

static void test_fill_stops_at_walls_and_repeats_a_stamp(void)
{
    g_autoptr(HopEditor) editor = new_editor("...z.|..z..|.z...");
    hold(editor, "ab");
    take_tool(editor, 'f');
    click(editor, 0, 0, 0);
    assert_layer(editor, "abaz.|abz..|az...");
    hold(editor, "c");
    click(editor, 3, 0, HOP_SHIFT);
    assert_layer(editor, "abac.|abc..|ac...");
}

static void test_a_filled_layer_shares_its_chunks(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, 2000, 2000);
    take_tool(editor, 'f');
    click(editor, 900, 900, 0);
    g_assert_cmpint(count_cells(cells_of(editor), 1), ==, 2000 * 2000);
    g_assert_true(hop_cells_get_chunk(cells_of(editor), 1, 1) ==
                  hop_cells_get_chunk(cells_of(editor), 9, 9));
}

static void test_fills_keep_within_limits(void)
{
    g_autoptr(HopEditor) editor = new_editor("..");
    hop_editor_set_infinite(editor, TRUE);
    take_tool(editor, 'f');
    click(editor, 3, 3, 0);
    HopRect filled = hop_cells_bounds(cells_of(editor));
    g_assert_cmpint(filled.width, >=, 64); /* what is in view */
    g_assert_cmpint(filled.width, <=, 66);

    g_autoptr(HopEditor) huge = new_editor_on(HOP_ORTHOGONAL, 17000, 17000);
    take_tool(huge, 'p');
    drag(huge, 0, 0, 16999, 16999, 0);
    g_assert_nonnull(strstr(huge->notice, "limit"));
    g_assert_false(hop_editor_is_modified(huge));
}

static void test_random_follows_probability(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, 100, 100);
    HopTileset *sheet = hop_map_edit_tileset(hop_editor_begin(editor), 0);
    hop_tileset_edit_tile(sheet, 1)->probability = 0.25;
    hop_tileset_edit_tile(sheet, 2)->probability = 0;
    hop_editor_commit(editor, "Weigh", NULL);
    hold(editor, "abc");
    editor->options.random = TRUE;
    take_tool(editor, 'f');
    click(editor, 0, 0, 0);
    g_assert_cmpfloat_with_epsilon(count_cells(cells_of(editor), 2), 2000, 150);
    g_assert_cmpint(count_cells(cells_of(editor), 1) + count_cells(cells_of(editor), 2), ==, 10000);
}

static void test_mirror_and_selection_bound_painting(void)
{
    g_autoptr(HopEditor) editor = new_editor(".....|.....|.....");
    editor->options.mirror_x = editor->options.mirror_y = TRUE;
    hold(editor, "ab");
    click(editor, 1, 0, 0);
    assert_layer(editor, "ab.ba|.....|ab.ba");
    editor->options = (HopToolOptions){.size = 1};
    take_tool(editor, 'r');
    drag(editor, 1, 0, 3, 1, 0);
    hold(editor, "c");
    drag(editor, 0, 1, 4, 1, 0);
    assert_layer(editor, "ab.ba|.ccc.|ab.ba");
}

static void test_the_right_button_picks_or_erases(void)
{
    g_autoptr(HopEditor) editor = new_editor("cd..|....");
    drag(editor, 0, 0, 1, 0, HOP_RIGHT_BUTTON);
    g_assert_true(hop_editor_stamp_has(editor, 4));
    g_assert_false(hop_editor_stamp_has(editor, 1));
    click(editor, 3, 1, 0);
    editor->options.right_erases = TRUE;
    click(editor, 0, 0, HOP_RIGHT_BUTTON);
    click(editor, 1, 0, HOP_ALT);
    hop_editor_store_stamp(editor, 0);
    hold(editor, "z");
    hop_editor_recall_stamp(editor, 0);
    click(editor, 0, 1, 0);
    assert_layer(editor, ".d..|d.cd");
}

static void test_a_grid_is_erased_to_its_blank_and_takes_pasted_symbols(void)
{
    HopMap *maps[2];
    for (int i = 0; i < 2; i++) {
        maps[i] = hop_map_new_empty(HOP_ORTHOGONAL, 3 - 2 * i, 1, 16, 16);
        hop_map_add_tileset(maps[i], hop_symbols_new(FALSE));
        HopCell cell = hop_map_add_symbol(maps[i], i ? "é" : "#", NULL);
        hop_cells_fill(&hop_map_edit_layer(maps[i], TILES)->cells, hop_map_used_area(maps[i]),
                       cell);
    }
    HopCell dot = hop_map_add_symbol(maps[0], ".", NULL);
    g_autoptr(HopEditor) editor = hop_editor_new(maps[0]);
    editor->blank = dot;
    hop_editor_paste(editor, maps[1]);
    hop_editor_turn(editor, HOP_FLIP_ACROSS);
    click(editor, 2, 0, 0);
    take_tool(editor, 'e');
    click(editor, 0, 0, 0);
    hop_editor_resize(editor, (HopRect){0, 0, 4, 1});
    for (int x = 0; x < 4; x++) {
        HopCell cell = hop_cells_get(cells_of(editor), x, 0);
        g_assert_cmpstr(hop_map_find_tile(editor->map, cell)->symbol, ==,
                        ((const char *[]){".", "#", "é", "."})[x]);
        g_assert_false(cell & HOP_CELL_FLAGS);
    }
    g_assert_cmpint(hop_list_length(editor->map->tilesets), ==, 1);
    hop_unref(maps[0]);
    hop_unref(maps[1]);
}

static void test_the_ghost_is_the_brush_alone(void)
{
    g_autoptr(HopEditor) editor = new_editor("zzz|zzz");
    hold(editor, "ab");
    hop_tool_move(editor, (HopPoint){40, 24}, 0);
    g_autoptr(HopOverlay) brush = hop_overlay_of_pointer(editor);
    assert_cells(editor, hop_map_find_layer(brush->ghost, TILES)->cells, "...|.ab");
    g_assert_cmpint(brush->ghost_box.w, ==, HOP_INT(32));
    take_tool(editor, 'f');
    g_autoptr(HopOverlay) fill = hop_overlay_of_pointer(editor);
    assert_cells(editor, hop_map_find_layer(fill->ghost, TILES)->cells, "...|..a");
    g_assert_false(hop_editor_is_modified(editor));
}

static void test_generators_are_seeded_previews(void)
{
    for (HopGeneratorKind kind = 0; kind <= HOP_GENERATE_CAVES; kind++) {
        g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, 60, 40);
        HopGenerator generator = {kind, 7, 0.45, TRUE, TRUE};
        hop_editor_preview_generator(editor, generator);
        g_autoptr(HopMap) first = hop_ref(editor->map);
        g_assert_cmpfloat_with_epsilon(count_cells(cells_of(editor), 1), 1150, 300);
        for (int x = 0; x < 60; x++)
            g_assert_true(hop_cells_get(cells_of(editor), x, 0) &&
                          hop_cells_get(cells_of(editor), x, 39));
        g_assert_false(hop_cells_get(cells_of(editor), 1, 1) ||
                       hop_cells_get(cells_of(editor), 2, 2));
        hop_editor_preview_generator(editor, (HopGenerator){kind, 8, 0.45, TRUE, TRUE});
        g_assert_false(hop_equal(first, editor->map));
        hop_editor_cancel(editor);
        g_assert_false(hop_editor_is_modified(editor));
        hop_editor_preview_generator(editor, generator);
        hop_editor_commit(editor, "Generate", NULL);
        g_assert_true(hop_equal(first, editor->map));
        g_assert_cmpint(undo_all(editor), ==, 1);
    }
}

static void test_a_generators_border_follows_the_selection(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, 90, 80);
    HopRect area = {21, 13, 50, 60};
    hop_replace(&editor->selection, hop_mask_of_rect(area));
    hop_editor_preview_generator(editor, (HopGenerator){HOP_GENERATE_SCATTER, .border = TRUE});
    g_autoptr(HopCells) ring = hop_mask_of_shape(area, FALSE, TRUE, area);
    g_assert_true(hop_equal(cells_of(editor), ring));
}

static void test_a_random_scatter_uses_every_tile_and_keeps_the_ground(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, 60, 40);
    hop_cells_fill(&hop_map_edit_layer(hop_editor_begin(editor), editor->layer)->cells,
                   (HopRect){0, 0, 60, 40}, 3);
    hop_editor_commit(editor, "Ground", NULL);
    g_autoptr(HopMap) two_tiles = hop_piece_of_cells(editor->map, (HopCell[]){1, 2}, 2, 1);
    hop_editor_set_stamp(editor, two_tiles);
    editor->options.random = TRUE;
    hop_editor_preview_generator(editor, (HopGenerator){HOP_GENERATE_SCATTER, 1, 0.25});
    g_assert_cmpfloat_with_epsilon(count_cells(cells_of(editor), 1), 300, 60);
    g_assert_cmpfloat_with_epsilon(count_cells(cells_of(editor), 2), 300, 60);
    g_assert_cmpfloat_with_epsilon(count_cells(cells_of(editor), 3), 1800, 90);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("paint", a_jump_of_the_pointer_is_one_unbroken_stroke);
    ADD_TEST("paint", strokes_and_fills_hold_together_on_every_grid);
    ADD_TEST("paint", shift_click_continues_in_a_line);
    ADD_TEST("paint", a_change_of_nothing_is_no_step);
    ADD_TEST("paint", a_run_is_one_step);
    ADD_TEST("paint", escape_takes_back_a_stroke);
    ADD_TEST("paint", locked_and_hidden_layers_say_so);
    ADD_TEST("paint", a_layer_is_painted_where_it_is_drawn);
    ADD_TEST("paint", stamps_go_side_by_side_and_turn);
    ADD_TEST("paint", a_full_turn_gives_the_same_stamp_on_every_grid);
    ADD_TEST("paint", shapes_and_lines);
    ADD_TEST("paint", fill_stops_at_walls_and_repeats_a_stamp);
    ADD_TEST("paint", a_filled_layer_shares_its_chunks);
    ADD_TEST("paint", fills_keep_within_limits);
    ADD_TEST("paint", random_follows_probability);
    ADD_TEST("paint", mirror_and_selection_bound_painting);
    ADD_TEST("paint", the_right_button_picks_or_erases);
    ADD_TEST("paint", a_grid_is_erased_to_its_blank_and_takes_pasted_symbols);
    ADD_TEST("paint", the_ghost_is_the_brush_alone);
    ADD_TEST("paint", generators_are_seeded_previews);
    ADD_TEST("paint", a_generators_border_follows_the_selection);
    ADD_TEST("paint", a_random_scatter_uses_every_tile_and_keeps_the_ground);
    return g_test_run();
}
