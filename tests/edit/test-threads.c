/* A large change is shared out over threads. These tests compare it with the same work done in
 * bands that are too small for that, or cell by cell. */
#include "edit/terrain-setup.h"
#include "edit/terrain.h"
#include "edit/transform.h"
#include "fixture.h"

#define SIDE 1000
#define BAND 100

/* Its tiles are from 0 up to `count`, in blotches. */
static HopCells *new_blotches(guint32 seed, int count)
{
    HopCells *cells = NULL;
    HopCell row[SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            row[x] = (HopCell)(hop_noise(x / 3, y / 2, seed) * count);
        hop_cells_write_row(&cells, 0, y, SIDE, row);
    }
    return cells;
}

static void paint_two_terrains(const HopMap *map, HopCells **cells, int band)
{
    for (int set = 0; set < 2; set++) {
        g_autoptr(HopCells) mask = new_blotches(set, 2);
        for (int y = 0; y < SIDE; y += band) {
            g_autoptr(HopCells) part = hop_mask_crop(mask, (HopRect){0, y, SIDE, band});
            hop_terrain_paint(map, cells, (HopTerrain){0, set, 1}, part, NULL, 0);
        }
    }
}

static void test_terrain_at_once_is_terrain_in_bands(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, SIDE, SIDE);
    for (int set = 0; set < 2; set++)
        g_assert_true(hop_editor_add_terrain(editor, 0, (HopRect){0, 4 * set, 12, 4},
                                             HOP_LAYOUT_BLOB, NULL, "Earth"));
    g_autoptr(HopCells) at_once = NULL, in_bands = NULL;
    paint_two_terrains(editor->map, &at_once, SIDE);
    paint_two_terrains(editor->map, &in_bands, BAND);
    g_assert_true(at_once && hop_equal(at_once, in_bands));
}

static void test_every_tile_is_turned(void)
{
    g_autoptr(HopEditor) editor = new_editor_on(HOP_ORTHOGONAL, SIDE, SIDE);
    g_autoptr(HopCells) before = new_blotches(2, 100), after = hop_ref(before);
    hop_cells_turn_tiles(editor->map, &after, HOP_FLIP_DOWN);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            HopCell old = hop_cells_get(before, x, y);
            g_assert_cmphex(hop_cells_get(after, x, y), ==, old ? old | HOP_CELL_FLIP_V : 0);
        }
}

static void test_every_tile_is_listed(void)
{
    g_autoptr(HopCells) cells = new_blotches(3, 3000);
    hop_cells_set(&cells, SIDE - 1, SIDE - 1, 5000 | HOP_CELL_FLIP_H);
    g_autoptr(GHashTable) gids = g_hash_table_new(NULL, NULL);
    hop_cells_list_tiles(cells, gids);
    g_assert_cmpuint(g_hash_table_size(gids), ==, 2999 + 1);
    g_assert_true(g_hash_table_contains(gids, GUINT_TO_POINTER(5000)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("threads", terrain_at_once_is_terrain_in_bands);
    ADD_TEST("threads", every_tile_is_turned);
    ADD_TEST("threads", every_tile_is_listed);
    return g_test_run();
}
