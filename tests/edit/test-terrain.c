#include "edit/terrain-setup.h"
#include "fixture.h"

#define SIDE 12

static HopEditor *new_terrain(HopOrientation grid, HopTerrainLayout layout)
{
    static const HopRect blocks[] = {{0, 0, 3, 3}, {0, 0, 4, 4}, {0, 0, 4, 4}, {0, 0, 12, 4}};
    HopEditor *editor = new_editor_on(grid, SIDE, SIDE);
    HopRect second = blocks[layout];
    second.y = 4;
    g_assert_true(hop_editor_add_terrain(editor, 0, blocks[layout], layout, NULL, "Earth"));
    g_assert_true(hop_editor_add_terrain(editor, 0, second, layout, NULL, "Stone"));
    hop_editor_set_terrain(editor, (HopTerrain){0, 0, 1});
    return editor;
}

/* A bit for each place of a cell that shows the brush's terrain. */
static int mask_at(const HopEditor *editor, int x, int y)
{
    HopWangId id = hop_wang_set_get(hop_map_get_wang_set(editor->map, editor->terrain),
                                    (int)hop_cells_get(cells_of(editor), x, y) - 1);
    int mask = 0;
    for (int place = 0; place < 8; place++)
        mask |= (hop_wang_id_get(id, place) == editor->terrain.color) << place;
    return mask;
}

/* Up and to the left of a cell's middle, so that on corners it is the cell's top left one. */
static void dab(HopEditor *editor, int x, int y)
{
    HopPoint at = hop_grid_centre(editor->map, x, y);
    at = (HopPoint){at.x - 1, at.y - 3};
    drag_pixels(editor, at, at, 0);
}

static void test_a_blob_fits_its_neighbours(void)
{
    g_autoptr(HopEditor) editor = new_terrain(HOP_ORTHOGONAL, HOP_LAYOUT_BLOB);
    click(editor, 8, 8, 0);
    g_assert_cmpint(hop_cells_get(cells_of(editor), 8, 8), ==, 3 * 12 + 1);
    take_tool(editor, 'p');
    drag(editor, 2, 2, 6, 6, 0);
    g_assert_cmpint(mask_at(editor, 2, 2), ==, 28);
    g_assert_cmpint(mask_at(editor, 3, 3), ==, 255);
    take_tool(editor, 'e');
    click(editor, 4, 4, 0);
    g_assert_cmpint(hop_cells_get(cells_of(editor), 4, 4), ==, 0);
    g_assert_cmpint(mask_at(editor, 3, 3), ==, 255 - 8);
    take_tool(editor, 'f');
    click(editor, 4, 4, 0);
    g_assert_cmpint(mask_at(editor, 3, 3), ==, 255);
    hop_editor_set_terrain(editor, (HopTerrain){0, 1, 1});
    click(editor, 4, 4, 0);
    g_assert_cmpint(mask_at(editor, 2, 2), ==, 28);
    g_assert_cmpint(hop_cells_get(cells_of(editor), 8, 8), ==, 3 * 12 + 1);
}

static void test_terrain_goes_on_past_the_edges(void)
{
    g_autoptr(HopEditor) editor = new_terrain(HOP_ORTHOGONAL, HOP_LAYOUT_BLOB);
    drag(editor, 0, SIDE - 1, SIDE - 1, SIDE - 1, 0);
    for (int x = 0; x < SIDE; x++)
        g_assert_cmpint(mask_at(editor, x, SIDE - 1), ==, 124);
}

static void test_a_new_colour_keeps_the_marks(void)
{
    g_autoptr(HopEditor) editor = new_terrain(HOP_ORTHOGONAL, HOP_LAYOUT_3X3);
    g_autoptr(HopWangSet) before = hop_ref(hop_map_get_wang_set(editor->map, editor->terrain));
    hop_editor_recolor_terrain(editor, editor->terrain, 0x80123456);
    const HopWangSet *after = hop_map_get_wang_set(editor->map, editor->terrain);
    const HopWangColor *color = hop_list_get(after->colors, 0);
    g_assert_cmphex(color->color, ==, 0xff123456);
    g_assert_true(hop_equal(before->tiles, after->tiles));
    hop_editor_undo(editor);
    g_assert_true(hop_equal(before, hop_map_get_wang_set(editor->map, editor->terrain)));
}

static void test_a_small_set_does_its_best(void)
{
    g_autoptr(HopEditor) editor = new_terrain(HOP_ORTHOGONAL, HOP_LAYOUT_3X3);
    drag(editor, 2, 2, 6, 2, 0);
    g_assert_cmpint(mask_at(editor, 2, 2), ==, 28); /* a ledge shows its top */
    g_assert_cmpint(mask_at(editor, 4, 2), ==, 124);
    g_assert_cmpint(mask_at(editor, 6, 2), ==, 112);
}

static void test_flips_stand_in_for_missing_tiles(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, SIDE, SIDE);
    hop_editor_add_terrain_color(editor, 0, -1, HOP_WANG_CORNER, "Pond");
    hop_editor_mark_terrain(editor, editor->terrain, 5, (HopPoint){0.9, 0.8});
    hop_map_edit_tileset(hop_editor_begin(editor), 0)->may_rotate = TRUE;
    hop_editor_commit(editor, "Allow", NULL);
    dab(editor, 4, 4);
    g_assert_cmphex(hop_cells_get(cells_of(editor), 3, 3), ==, 6);
    g_assert_cmphex(hop_cells_get(cells_of(editor), 4, 3), ==,
                    6 | HOP_CELL_FLIP_D | HOP_CELL_FLIP_H);
    g_assert_cmphex(hop_cells_get(cells_of(editor), 4, 4), ==,
                    6 | HOP_CELL_FLIP_H | HOP_CELL_FLIP_V);
    hop_editor_remove_terrain(editor, editor->terrain);
    g_assert_false(editor->uses_terrain);
}

/* Gives each cell a random terrain or none, in an order that depends on `order`. With `detours`,
 * other things are painted there first. */
static HopCells *paint_at_random(HopEditor *editor, const HopTerrain *terrains, guint32 order,
                                 gboolean detours)
{
    g_autoptr(HopEditor) copy = hop_editor_new(editor->map);
    g_autoptr(GRand) random = g_rand_new_with_seed(order);
    int places[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int other = g_rand_int_range(random, 0, i + 1);
        places[i] = i;
        places[i] = places[other];
        places[other] = i;
    }
    for (int round = !detours; round < 2; round++) {
        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = places[i] % SIDE, y = places[i] / SIDE;
            int choice = (int)(hop_noise(x, y, round ? 1 : order) * 3);
            hop_editor_set_terrain(copy, terrains[choice % 2]);
            if (choice == 2)
                hop_editor_set_tool(copy, HOP_TOOL_ERASER);
            if (choice < 2 || detours)
                dab(copy, x, y);
        }
    }
    return hop_ref(cells_of(copy));
}

static void assert_order_is_unseen(HopEditor *editor, const HopTerrain *terrains, gboolean detours)
{
    g_autoptr(HopCells) one = paint_at_random(editor, terrains, 2, FALSE);
    g_autoptr(HopCells) other = paint_at_random(editor, terrains, 3, detours);
    g_autofree char *first = show(editor->map, one);
    assert_cells(editor, other, first);
    g_assert_true(one && hop_equal(one, other));
}

static void test_the_order_of_strokes_is_unseen(void)
{
    for (HopTerrainLayout layout = 0; layout < HOP_N_LAYOUTS; layout++) {
        for (HopOrientation grid = 0; grid <= HOP_STAGGERED; grid++) {
            g_autoptr(HopEditor) editor = new_terrain(grid, layout);
            gboolean on_cells = layout != HOP_LAYOUT_CORNERS;
            assert_order_is_unseen(editor, (HopTerrain[]){{0, 0, 1}, {0, on_cells, 1}}, on_cells);
        }
    }
}

/* Grass (1), with paths (2) and ponds (3) in it that have no tiles in common. */
static HopEditor *new_village(void)
{
    HopEditor *editor = new_editor_on(HOP_ORTHOGONAL, SIDE, SIDE);
    for (int color = 0; color < 3; color++)
        hop_editor_add_terrain_color(editor, 0, color ? 0 : -1, HOP_WANG_CORNER, "Land");
    for (int tile = 0; tile < 32; tile++)
        for (int corner = 0; corner < 4; corner++)
            hop_editor_mark_terrain(editor,
                                    (HopTerrain){0, 0, tile >> corner & 1 ? 2 + tile / 16 : 1},
                                    tile, (HopPoint){corner & 1, corner >> 1});
    hop_editor_set_terrain(editor, (HopTerrain){0, 0, 1});
    take_tool(editor, 'f');
    click(editor, 3, 3, 0);
    take_tool(editor, 't');
    return editor;
}

static void test_terrains_meet_on_corners(void)
{
    g_autoptr(HopEditor) editor = new_village();
    g_assert_cmpint(count_cells(cells_of(editor), 1) + count_cells(cells_of(editor), 17), ==,
                    SIDE * SIDE);
    g_assert_cmpint(count_cells(cells_of(editor), 17), >, 50); /* both kinds of plain grass */
    assert_order_is_unseen(editor, (HopTerrain[]){{0, 0, 2}, {0, 0, 3}}, FALSE);

    g_autoptr(HopMap) grass = hop_ref(editor->map);
    hop_editor_set_terrain(editor, (HopTerrain){0, 0, 3});
    dab(editor, 5, 5);
    g_assert_cmpint(mask_at(editor, 4, 4), ==, 8);
    take_tool(editor, 'e');
    click(editor, 4, 4, 0);
    g_assert_true(hop_equal(editor->map, grass));
}

static void test_picking_takes_the_terrain(void)
{
    g_autoptr(HopEditor) editor = new_terrain(HOP_ORTHOGONAL, HOP_LAYOUT_BLOB);
    click(editor, 1, 1, 0);
    hop_editor_set_terrain(editor, (HopTerrain){0, 1, 1});
    click(editor, 1, 1, HOP_RIGHT_BUTTON);
    g_assert_true(editor->uses_terrain && editor->terrain.set == 0);
}

static void test_the_first_brush_is_the_terrain_of_the_layer(void)
{
    g_autoptr(HopEditor) editor = new_village();
    g_autoptr(HopEditor) on_grass = hop_editor_new(editor->map);
    g_assert_true(on_grass->uses_terrain && on_grass->terrain.color == 2);
    hop_editor_set_terrain(editor, (HopTerrain){0, 0, 3});
    dab(editor, 5, 5);
    g_autoptr(HopEditor) with_pond = hop_editor_new(editor->map);
    g_assert_cmpint(with_pond->terrain.color, ==, 3);
    hop_cells_fill(&hop_map_edit_layer(hop_editor_begin(editor), TILES)->cells,
                   (HopRect){0, 0, SIDE, SIDE}, 99);
    g_autoptr(HopEditor) without = hop_editor_new(editor->map);
    g_assert_cmpint(without->tool, ==, HOP_TOOL_BRUSH);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("terrain", a_blob_fits_its_neighbours);
    ADD_TEST("terrain", terrain_goes_on_past_the_edges);
    ADD_TEST("terrain", a_new_colour_keeps_the_marks);
    ADD_TEST("terrain", a_small_set_does_its_best);
    ADD_TEST("terrain", flips_stand_in_for_missing_tiles);
    ADD_TEST("terrain", the_order_of_strokes_is_unseen);
    ADD_TEST("terrain", terrains_meet_on_corners);
    ADD_TEST("terrain", picking_takes_the_terrain);
    ADD_TEST("terrain", the_first_brush_is_the_terrain_of_the_layer);
    return g_test_run();
}
