/* Whole chunks are painted, moved and given terrain at a time. These tests cross their borders, and
 * compare with the same work done cell by cell. */
#include "edit/terrain-setup.h"
#include "edit/terrain.h"
#include "fixture.h"

#define SIDE (3 * HOP_CHUNK_SIDE + 5)

/* Some chunks come out empty, some of one tile, and some ragged. */
static HopCells *new_patchwork(guint32 seed)
{
    HopCells *cells = NULL;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            int kind = (int)(hop_noise(x >> HOP_CHUNK_BITS, y >> HOP_CHUNK_BITS, seed) * 3);
            hop_cells_set(&cells, x, y, kind < 2 ? kind * 7 : (int)(hop_noise(x, y, seed) * 3));
        }
    return cells;
}

static void test_painting_keeps_to_the_mask(void)
{
    g_autoptr(HopCells) a = new_patchwork(1), b = new_patchwork(2), c = new_patchwork(3);
    const HopCells *stores[] = {a, b, c, NULL};
    for (int i = 0; i < 4 * 4 * 4; i++) {
        const HopCells *old = stores[i % 4], *new = stores[i / 4 % 4], *mask = stores[i / 16];
        g_autoptr(HopCells) painted = hop_ref(old);
        hop_cells_paint(&painted, mask, hop_source_of_cells, new);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                g_assert_cmpint(hop_cells_get(painted, x, y), ==,
                                hop_cells_get(hop_cells_get(mask, x, y) ? new : old, x, y));
    }
}

#define N_GRIDS 9

/* Squares, then diamonds and hexagons in each of the four ways of staggering. */
static HopEditor *new_editor_on_grid(int grid)
{
    g_autoptr(HopMap) map = hop_map_new_empty(grid == 0   ? HOP_ORTHOGONAL
                                              : grid <= 4 ? HOP_STAGGERED
                                                          : HOP_HEXAGONAL,
                                              SIDE, SIDE, 16, 16);
    HOP_SET(map, stagger_axis, grid & 1);
    HOP_SET(map, stagger_index, grid >> 1 & 1);
    hop_map_add_tileset(map, new_sheet("/art/sheet.png", 12, 12));
    return hop_editor_new(map);
}

static void test_a_move_keeps_every_distance(void)
{
    g_autoptr(HopCells) cells = new_patchwork(4);
    for (int grid = 0; grid < N_GRIDS; grid++) {
        g_autoptr(HopEditor) editor = new_editor_on_grid(grid);
        const HopMap *map = editor->map;
        HopCoord from = {3, 8}, to = {-20, 41};
        g_autoptr(HopCells) moved = hop_cells_moved(map, cells, from, to);
        HopPoint by = hop_cell_distance(map, from, to);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                HopPoint centre = hop_grid_centre(map, x, y);
                HopCoord end = hop_grid_cell_at(map, (HopPoint){centre.x + by.x, centre.y + by.y});
                g_assert_cmpint(hop_cells_get(moved, end.x, end.y), ==, hop_cells_get(cells, x, y));
            }
        g_assert_cmpint(count_cells(moved, 7), ==, count_cells(cells, 7));
    }
}

static void test_turns_come_full_circle(void)
{
    g_autoptr(HopCells) cells = new_patchwork(5);
    for (int grid = 0; grid < N_GRIDS; grid++) {
        g_autoptr(HopEditor) editor = new_editor_on_grid(grid);
        for (HopTurn turn = 0; turn <= HOP_TURN_LEFT; turn++) {
            g_autoptr(HopCells) turned = hop_ref(cells);
            for (int left = turn < HOP_TURN_RIGHT ? 2 : grid <= 4 ? 4 : 6; left--;) {
                hop_replace(&turned, hop_cells_turned(editor->map, turned, turn, (HopCoord){0, 0}));
                g_assert_cmpint(hop_equal(turned, cells), ==, left == 0);
            }
        }
    }
}

static void test_terrain_at_once_is_terrain_row_by_row(void)
{
    g_autoptr(HopCells) mask = new_patchwork(6);
    for (int i = 0; i < 2 * 5; i++) {
        g_autoptr(HopEditor) editor = new_editor_on_grid(i / 2);
        g_assert_true(hop_editor_add_terrain(editor, 0, (HopRect){0, 0, i % 2 ? 12 : 4, 4},
                                             i % 2 ? HOP_LAYOUT_BLOB : HOP_LAYOUT_CORNERS, NULL,
                                             "Earth"));
        HopTerrain terrain = {0, 0, 1};
        g_autoptr(HopCells) at_once = NULL, by_rows = NULL;
        hop_terrain_paint(editor->map, &at_once, terrain, mask, NULL, 0);
        for (int y = 0; y < SIDE; y++) {
            g_autoptr(HopCells) row = hop_mask_crop(mask, (HopRect){0, y, SIDE, 1});
            hop_terrain_paint(editor->map, &by_rows, terrain, row, NULL, 0);
        }
        g_assert_true(at_once && hop_equal(at_once, by_rows));
    }
}

static void test_ids_are_found_across_gaps(void)
{
    g_autoptr(HopIds) ids = hop_ids_new((int[]){9, 3, 4, 5, 20, 21, 4, G_MAXINT}, 8);
    for (int id = 0, place = 0; id < 30; id++)
        g_assert_cmpint(hop_ids_find(ids, id), ==, ids->ids[place] == id ? place++ : -1);
    g_assert_cmpint(hop_ids_find(ids, G_MAXINT), ==, 6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("chunks", painting_keeps_to_the_mask);
    ADD_TEST("chunks", a_move_keeps_every_distance);
    ADD_TEST("chunks", turns_come_full_circle);
    ADD_TEST("chunks", terrain_at_once_is_terrain_row_by_row);
    ADD_TEST("chunks", ids_are_found_across_gaps);
    return g_test_run();
}
