#include "model/cells.h"

#define SIDE 150
#define FROM (-70)

static void assert_holds(const HopCells *cells, HopCell plain[SIDE][SIDE])
{
    HopRect bounds = {0};
    for (int y = 0; y < SIDE; y++) {
        HopCell row[SIDE];
        hop_cells_read_row(cells, FROM, FROM + y, SIDE, row);
        g_assert_cmpmem(row, sizeof row, plain[y], sizeof row);
        for (int x = 0; x < SIDE; x++)
            if (row[x])
                bounds = hop_rect_union(bounds, (HopRect){FROM + x, FROM + y, 1, 1});
    }
    HopRect found = hop_cells_bounds(cells);
    g_assert_cmpmem(&found, sizeof found, &bounds, sizeof bounds);
}

static void test_random_fills_leave_snapshots_alone(void)
{
    static HopCell plain[SIDE][SIDE], before[SIDE][SIDE];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(HopCells) cells = NULL;
    for (int step = 0; step < 200; step++) {
        g_autoptr(HopCells) snapshot = hop_ref(cells);
        memcpy(before, plain, sizeof plain);
        int corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = g_rand_int_range(random, 0, SIDE);
        HopRect area = hop_rect_between(corners[0], corners[1], corners[2], corners[3]);
        HopCell cell = g_rand_boolean(random) ? 0 : g_rand_int(random);
        for (int y = area.y; y < area.y + area.height; y++)
            for (int x = area.x; x < area.x + area.width; x++)
                plain[y][x] = cell;
        hop_cells_fill(&cells, (HopRect){FROM + area.x, FROM + area.y, area.width, area.height},
                       cell);
        assert_holds(cells, plain);
        assert_holds(snapshot, before);
        g_assert_cmpint(hop_equal(cells, snapshot), ==, memcmp(plain, before, sizeof plain) == 0);
    }
}

static void test_empty_chunks_are_freed(void)
{
    g_autoptr(HopCells) cells = NULL;
    hop_cells_set(&cells, 5, 5, 0);
    g_assert_null(cells);
    hop_cells_set(&cells, -1, 5000, 7);
    g_assert_nonnull(hop_cells_get_chunk(cells, -1, 156));
    hop_cells_set(&cells, -1, 5000, 0);
    g_assert_null(hop_cells_get_chunk(cells, -1, 156));
    g_assert_true(hop_equal(cells, NULL));
}

static void test_only_a_change_gives_a_serial(void)
{
    g_autoptr(HopCells) cells = NULL;
    hop_cells_fill(&cells, (HopRect){0, 0, 64, 32}, 1);
    guint64 first = hop_serial(hop_cells_get_chunk(cells, 0, 0));
    hop_cells_set(&cells, 3, 3, 1);
    g_assert_cmpuint(hop_serial(hop_cells_get_chunk(cells, 0, 0)), ==, first);
    hop_cells_set(&cells, 3, 3, 2);
    g_assert_cmpuint(hop_serial(hop_cells_get_chunk(cells, 0, 0)), >, first);
    g_assert_cmpuint(hop_serial(hop_cells_get_chunk(cells, 1, 0)), ==, first);
    g_assert_cmpuint(hop_cells_get(cells, 35, 3), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cells/random-fills", test_random_fills_leave_snapshots_alone);
    g_test_add_func("/cells/empty-chunks", test_empty_chunks_are_freed);
    g_test_add_func("/cells/serials", test_only_a_change_gives_a_serial);
    return g_test_run();
}
