#include "edit/terrain-setup.h"
#include "edit/tile-setup.h"
#include "fixture.h"
#include "model/roles.h"

static char *list_layers(const HopEditor *editor)
{
    GString *text = g_string_new("");
    HOP_FOREACH_LAYER (placed, editor->map)
        g_string_append_printf(text, "%.*s%s;", placed->depth, ">>>", placed->layer->name);
    return g_string_free(text, FALSE);
}

#define assert_layers(editor, names)                                                               \
    do {                                                                                           \
        g_autofree char *listed = list_layers(editor);                                             \
        g_assert_cmpstr(listed, ==, names);                                                        \
    } while (0)

static void test_a_removed_layer_comes_back(void)
{
    g_autoptr(HopEditor) editor = new_editor("ab");
    hop_editor_remove_layer(editor, TILES);
    g_assert_cmpint(editor->tool, ==, HOP_TOOL_OBJECT_SELECT);
    hop_editor_remove_layer(editor, OBJECTS);
    click(editor, 0, 0, 0);
    g_assert_cmpint(undo_all(editor), ==, 2);
    assert_layers(editor, "Tiles;Objects;");
    assert_layer(editor, "ab");
}

static void test_layers_move_through_groups(void)
{
    g_autoptr(HopEditor) editor = new_editor("ab");
    hop_editor_add_layer(editor, HOP_LAYER_GROUP, NULL);
    int group = editor->layer;
    hop_editor_raise_layer(editor, TILES, 1);
    assert_layers(editor, "Group;>Tiles;Objects;");
    hop_editor_duplicate_layer(editor, TILES);
    hop_editor_move_layer(editor, group, group, 0);
    hop_editor_move_layer(editor, OBJECTS, group, 1);
    assert_layers(editor, "Group;>Tiles;>Objects;>Tiles 2;");
    hop_editor_raise_layer(editor, editor->layer, 1);
    hop_editor_raise_layer(editor, OBJECTS, -1);
    assert_layers(editor, "Group;>Objects;>Tiles;Tiles 2;");
}

static void test_merging_keeps_what_was_seen(void)
{
    g_autoptr(HopEditor) editor = new_editor("ab.");
    hop_editor_add_layer(editor, HOP_LAYER_TILES, NULL);
    hold(editor, "c");
    click(editor, 0, 0, 0);
    hop_map_edit_layer(hop_editor_begin(editor), editor->layer)->offset_x = 16;
    hop_editor_commit(editor, "Offset", NULL);
    g_assert_false(hop_map_can_merge_down(editor->map, OBJECTS));
    hop_editor_merge_down(editor, editor->layer);
    assert_layers(editor, "Tiles;Objects;");
    assert_layer(editor, "ac.");
}

static void test_the_first_solid_layer_is_current(void)
{
    g_autoptr(HopEditor) editor = new_editor("a.");
    hop_editor_add_layer(editor, HOP_LAYER_TILES, "Walls");
    hold(editor, "c");
    click(editor, 0, 0, 0);
    g_autoptr(HopEditor) plain = hop_editor_new(editor->map);
    g_assert_cmpint(plain->layer, ==, TILES);
    hop_editor_set_tile_roles(editor, (HopCell[]){3}, 1, HOP_ROLE_SOLID);
    g_autoptr(HopEditor) solid = hop_editor_new(editor->map);
    g_assert_cmpint(solid->layer, ==, editor->layer);
    hop_editor_set_tile_roles(editor, (HopCell[]){3}, 1, HOP_ROLE_UNSET);
    g_assert_true(hop_equal(editor->map, plain->map));
}

static void test_handles_and_numbers_resize_alike(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, 6, 4);
    hop_editor_add_terrain(editor, 0, (HopRect){0, 0, 12, 4}, HOP_LAYOUT_BLOB, NULL, "Rock");
    drag(editor, 0, 3, 4, 1, 0);
    hop_editor_set_tool(editor, HOP_TOOL_POINT);
    click(editor, 1, 1, 0);
    g_autoptr(HopEditor) other = hop_editor_new(editor->map);
    hop_editor_resize(other, hop_map_anchored_area(other->map, 9, 3, 2, 2));
    take_tool(editor, 'm');
    drag_pixels(editor, (HopPoint){1, 1}, (HopPoint){-45, 15}, 0);
    g_assert_true(hop_equal(editor->map, other->map));
    g_assert_cmpfloat(hop_map_find_object(editor->map, 1, NULL)->x, ==, 32 + 48);
}

static void test_objects_keep_to_their_cells_on_every_grid(void)
{
    for (HopOrientation grid = 0; grid <= HOP_OBLIQUE; grid++) {
        g_autoptr(HopEditor) editor = new_editor_on(grid, 6, 6);
        hop_editor_set_infinite(editor, TRUE);
        click(editor, -3, -1, 0);
        editor->options.snap = HOP_SNAP_NONE;
        hop_editor_set_tool(editor, HOP_TOOL_POINT);
        click(editor, -3, -1, 0);
        hop_editor_set_infinite(editor, FALSE);
        const HopObject *point = hop_map_find_object(editor->map, 1, NULL);
        HopPoint at = hop_grid_project(editor->map, (HopPoint){point->x, point->y}),
                 cell = hop_grid_centre(editor->map, 0, 0);
        g_assert_cmpint(hop_cells_get(hop_map_find_layer(editor->map, TILES)->cells, 0, 0), ==, 1);
        g_assert_cmpfloat_with_epsilon(at.x, cell.x, 0.01);
        g_assert_cmpfloat_with_epsilon(at.y, cell.y, 0.01);
    }
}

static void test_crop_and_limits(void)
{
    g_autoptr(HopEditor) editor = new_editor("....|.ab.|..c.");
    hop_editor_crop(editor);
    assert_layer(editor, "ab|.c");
    hop_editor_resize(editor, (HopRect){0, 0, 40000, 2});
    g_assert_nonnull(strstr(editor->notice, "32767"));
    g_autoptr(HopMap) like = hop_map_new_like(editor->map);
    assert_cells(editor, hop_map_find_layer(like, TILES)->cells, "..|..");
    g_assert_true(hop_equal(like->tilesets, editor->map->tilesets));
}

static void test_an_empty_level_takes_its_first_tile_size(void)
{
    g_autoptr(HopMap) map = hop_map_new_empty(HOP_ORTHOGONAL, 4, 1, 8, 8);
    g_autoptr(HopEditor) editor = hop_editor_new(map);
    g_autoptr(HopTileset) first = new_sheet("/a.png", 4, 4), second = new_sheet("/b.png", 4, 4);
    g_assert_cmpint(hop_editor_add_tileset(editor, first), ==, 0);
    click(editor, 0, 0, 0);
    hop_tileset_set_cut(second, (HopCut){32, 32});
    g_assert_cmpint(hop_editor_add_tileset(editor, second), ==, 1);
    g_assert_cmpint(hop_editor_add_tileset(editor, first), ==, 0);
    g_assert_cmpint(editor->map->tile_width, ==, 16);
    HopCell red = hop_editor_add_tile(editor, -1, NULL, 0xffff0000);
    g_assert_cmphex(hop_map_find_tile(editor->map, red)->color, ==, 0xffff0000);
    hop_editor_remove_tileset(editor, 0);
    assert_layer(editor, "....");
    click(editor, 0, 0, 0);
    g_assert_cmpint(hop_list_length(editor->map->tilesets), ==, 2);
}

static HopRect art_of(const HopEditor *editor, int id)
{
    HopTileArt art;
    g_assert_true(hop_tileset_get_art(hop_map_get_tileset(editor->map, 0), id, &art));
    return art.area;
}

static void test_a_wider_atlas_keeps_its_art_in_place(void)
{
    g_autoptr(HopEditor) editor = new_editor("n.");
    g_autoptr(HopTileset) other = new_sheet("/b.png", 2, 2),
                          wider = new_sheet("/art/sheet.png", 13, 12);
    hop_editor_add_tileset(editor, other);
    HopCell cell = hop_map_cell_of(editor->map, 1, 1);
    HopMap *map = hop_editor_begin(editor);
    hop_cells_set(&hop_map_edit_layer(map, TILES)->cells, 1, 0, cell);
    HopFrame *frame = hop_list_append(
        &hop_tileset_edit_tile(hop_map_edit_tileset(map, 0), 13)->frames, hop_frame_new());
    frame->tile = 26;
    hop_editor_commit(editor, "Set up", NULL);
    hop_editor_add_terrain(editor, 0, (HopRect){0, 0, 3, 3}, HOP_LAYOUT_3X3, NULL, "Rock");

    hop_editor_recut_tileset(editor, 0, wider->image, hop_tileset_get_cut(wider));
    HopTileRef ref;
    hop_map_resolve(editor->map, hop_cells_get(cells_of(editor), 0, 0), &ref);
    g_assert_true(art_of(editor, ref.id).x == 16 && art_of(editor, ref.id).y == 16);
    const HopFrame *moved = hop_list_get(hop_tileset_find_tile(ref.tileset, ref.id)->frames, 0);
    g_assert_true(art_of(editor, moved->tile).x == 32 && art_of(editor, moved->tile).y == 32);
    g_assert_cmphex(hop_wang_set_get(hop_list_get(ref.tileset->wang_sets, 0), ref.id), ==,
                    0x0101010101010101);
    hop_map_resolve(editor->map, hop_cells_get(cells_of(editor), 1, 0), &ref);
    g_assert_true(ref.index == 1 && ref.id == 1);
}

static void test_new_art_is_taken_up(void)
{
    g_autoptr(HopEditor) editor = new_editor("ab");
    g_autoptr(HopTileset) other = new_sheet("/art/other.png", 2, 2);
    hop_editor_take_up_tileset(editor, hop_editor_add_tileset(editor, other));
    hop_editor_take_up_tileset(editor, -1);
    hop_editor_take_up_tile(editor, 0);
    g_assert_true(hop_editor_get_shown_tileset(editor) == other);
    click(editor, 0, 0, 0);
    g_assert_cmpuint(hop_cells_get(cells_of(editor), 0, 0), ==, hop_map_cell_of(editor->map, 1, 0));

    hop_editor_set_tileset_source(editor, 1, "/art/other.tileset");
    g_assert_cmpstr(hop_editor_get_shown_tileset(editor)->source, ==, "/art/other.tileset");
    g_assert_cmpint(undo_all(editor), ==, 3);
    g_assert_cmpint(editor->tileset, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("layers", a_removed_layer_comes_back);
    ADD_TEST("layers", layers_move_through_groups);
    ADD_TEST("layers", merging_keeps_what_was_seen);
    ADD_TEST("layers", the_first_solid_layer_is_current);
    ADD_TEST("layers", handles_and_numbers_resize_alike);
    ADD_TEST("layers", objects_keep_to_their_cells_on_every_grid);
    ADD_TEST("layers", crop_and_limits);
    ADD_TEST("layers", an_empty_level_takes_its_first_tile_size);
    ADD_TEST("layers", a_wider_atlas_keeps_its_art_in_place);
    ADD_TEST("layers", new_art_is_taken_up);
    return g_test_run();
}
