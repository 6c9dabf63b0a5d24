#include "model/gids.h"
#include "model/object-index.h"

#include <math.h>

typedef struct {
    HopOrientation orientation;
    int tile_width, tile_height, hex_side;
    HopStaggerAxis axis;
    HopStaggerIndex index;
    int skew_x, skew_y;
    HopArea bounds; /* of 5x4 cells */
} Grid;

static const Grid grids[] = {
    {HOP_ORTHOGONAL, 16, 12, .bounds = {0, 0, 80, 48}},
    {HOP_ISOMETRIC, 64, 32, .bounds = {0, 0, 288, 144}},
    {HOP_ISOMETRIC, 31, 17, .bounds = {0, 0, 139.5, 76.5}},
    {HOP_OBLIQUE, 16, 16, .skew_x = -8, .skew_y = 3, .bounds = {-32, 0, 112, 79}},
    {HOP_STAGGERED, 64, 32, .bounds = {0, 0, 352, 80}},
    {HOP_STAGGERED, 64, 32, 0, HOP_STAGGER_X, HOP_STAGGER_EVEN, .bounds = {0, 0, 192, 144}},
    {HOP_HEXAGONAL, 14, 12, 6, HOP_STAGGER_Y, HOP_STAGGER_EVEN, .bounds = {0, 0, 77, 39}},
    {HOP_HEXAGONAL, 60, 61, 30, HOP_STAGGER_X, .bounds = {0, 0, 240, 270}},
};

static HopMap *new_map(const Grid *grid)
{
    HopMap *map = hop_map_new();
    map->width = 5;
    map->height = 4;
    map->orientation = grid->orientation;
    map->tile_width = grid->tile_width;
    map->tile_height = grid->tile_height;
    map->hex_side = grid->hex_side;
    map->stagger_axis = grid->axis;
    map->stagger_index = grid->index;
    map->skew_x = grid->skew_x;
    map->skew_y = grid->skew_y;
    return map;
}

static void assert_area(HopArea area, HopArea expected)
{
    g_assert_cmpfloat_with_epsilon(area.x, expected.x, 1e-6);
    g_assert_cmpfloat_with_epsilon(area.y, expected.y, 1e-6);
    g_assert_cmpfloat_with_epsilon(area.width, expected.width, 1e-6);
    g_assert_cmpfloat_with_epsilon(area.height, expected.height, 1e-6);
}

static int count_shared_corners(const HopMap *map, HopCoord a, HopCoord b)
{
    HopPoint one[HOP_MAX_CORNERS], other[HOP_MAX_CORNERS];
    int count = hop_grid_outline(map, a.x, a.y, one), shared = 0;
    hop_grid_outline(map, b.x, b.y, other);
    for (int i = 0; i < count * count; i++)
        shared += one[i / count].x == other[i % count].x && one[i / count].y == other[i % count].y;
    return shared;
}

static void test_cells(gconstpointer grid)
{
    g_autoptr(HopMap) map = new_map(grid);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    assert_area(hop_grid_map_bounds(map), ((const Grid *)grid)->bounds);
    for (int n = 0; n < 300; n++) {
        HopCoord cell = {g_rand_int_range(random, -30000, 30000), g_rand_int_range(random, -9, 9)};
        HopPoint centre = hop_grid_centre(map, cell.x, cell.y), corners[HOP_MAX_CORNERS];
        int count = hop_grid_outline(map, cell.x, cell.y, corners);
        g_assert_cmpint(count, ==, map->orientation == HOP_HEXAGONAL ? 6 : 4);
        for (int i = 0; i < count; i++) {
            HopPoint inside = {corners[i].x * 0.99 + centre.x * 0.01,
                               corners[i].y * 0.99 + centre.y * 0.01};
            HopCoord found = hop_grid_cell_at(map, inside);
            g_assert_cmpmem(&found, sizeof found, &cell, sizeof cell);
            HopPoint back = hop_grid_project(map, hop_grid_unproject(map, inside));
            g_assert_cmpfloat(hypot(back.x - inside.x, back.y - inside.y), <, 1e-6);
        }
        HopCoord neighbours[HOP_MAX_CORNERS];
        g_assert_cmpint(hop_grid_neighbours(map, cell.x, cell.y, neighbours), ==, count);
        for (int i = 0; i < count; i++)
            g_assert_cmpint(count_shared_corners(map, cell, neighbours[i]), ==, 2);
    }
}

static gpointer key_of(HopCoord cell)
{
    return GINT_TO_POINTER(cell.y * 4096 + cell.x);
}

static void note_run(HopCoord at, HopCoord step, int count, gpointer seen)
{
    for (int i = 0; i < count; i++, at.x += step.x, at.y += step.y)
        g_assert_true(g_hash_table_add(seen, key_of(at)));
}

static void test_areas(gconstpointer grid)
{
    g_autoptr(HopMap) map = new_map(grid);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int n = 0; n < 100; n++) {
        HopArea area = {g_rand_double_range(random, -500, 500),
                        g_rand_double_range(random, -500, 500), g_rand_double_range(random, 0, 200),
                        g_rand_double_range(random, 0, 200)};
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        hop_grid_walk(map, area, HOP_ALL_CELLS, note_run, seen);
        for (int i = 0; i < 100; i++) {
            HopCoord cell =
                hop_grid_cell_at(map, (HopPoint){area.x + area.width * g_rand_double(random),
                                                 area.y + area.height * g_rand_double(random)});
            g_assert_true(hop_rect_contains(hop_grid_cells_in(map, area), cell.x, cell.y));
            g_assert_true(g_hash_table_contains(seen, key_of(cell)));
        }
    }
}

static HopObject *add_object(HopLayer *layer, HopArea box)
{
    HopObject *object = hop_list_append(&layer->objects, hop_object_new());
    object->id = (int)hop_list_length(layer->objects);
    object->x = box.x;
    object->y = box.y;
    object->width = box.width;
    object->height = box.height;
    return object;
}

static void test_object_bounds(void)
{
    g_autoptr(HopMap) map = new_map(&grids[0]);
    HopObject *object =
        add_object(hop_map_add_layer(map, HOP_LAYER_OBJECTS, ""), (HopArea){32, 64, 20, 10});
    assert_area(hop_object_bounds(map, object), (HopArea){32, 64, 20, 10});
    object->rotation = 90;
    assert_area(hop_object_bounds(map, object), (HopArea){22, 64, 10, 20});

    HopTileset *tileset = hop_tileset_new();
    tileset->tile_width = tileset->tile_height = 10;
    tileset->offset_x = 3;
    hop_tileset_edit_tile(tileset, 0)->color = 0xff000000;
    object->cell = hop_map_cell_of(map, hop_map_add_tileset(map, tileset), 0);
    object->rotation = 0;
    assert_area(hop_object_bounds(map, object), (HopArea){38, 54, 20, 10});
    hop_map_edit_tileset(map, 0)->object_alignment = HOP_ALIGN_RIGHT;
    assert_area(hop_object_bounds(map, object), (HopArea){18, 59, 20, 10});

    g_autoptr(HopMap) isometric = new_map(&grids[1]);
    object =
        add_object(hop_map_add_layer(isometric, HOP_LAYER_OBJECTS, ""), (HopArea){32, 64, 32, 32});
    assert_area(hop_object_bounds(isometric, object),
                hop_grid_bounds(isometric, (HopRect){1, 2, 1, 1}));
}

static void test_pick(void)
{
    g_autoptr(HopMap) map = new_map(&grids[0]);
    g_autoptr(HopObjectIndex) index = hop_object_index_new();
    HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_OBJECTS, "");
    HopObject *ellipse = add_object(layer, (HopArea){0, 10, 100, 100});
    ellipse->shape = HOP_SHAPE_ELLIPSE;
    HopObject *box = add_object(layer, (HopArea){0, 0, 100, 100});
    HopObject *point = add_object(layer, (HopArea){200, 200});
    point->shape = HOP_SHAPE_POINT;
    g_assert_true(hop_object_index_pick(index, map, layer, (HopPoint){50, 50}, 1) == ellipse);
    g_assert_true(hop_object_index_pick(index, map, layer, (HopPoint){3, 13}, 1) == box);
    g_assert_true(hop_object_index_pick(index, map, layer, (HopPoint){202, 198}, 3) == point);
    g_assert_null(hop_object_index_pick(index, map, layer, (HopPoint){204, 198}, 3));
    layer->draw_order = HOP_DRAW_BY_INDEX;
    g_assert_true(hop_object_index_pick(index, map, layer, (HopPoint){50, 50}, 1) == box);
}

static HopArea random_area(GRand *random, double size)
{
    return (HopArea){g_rand_double_range(random, 0, 2000), g_rand_double_range(random, 0, 2000),
                     g_rand_double_range(random, 0, size), g_rand_double_range(random, 0, size)};
}

static void test_index_follows_edits(void)
{
    g_autoptr(HopMap) map = new_map(&grids[0]);
    g_autoptr(HopObjectIndex) index = hop_object_index_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_OBJECTS, "");
    layer->draw_order = HOP_DRAW_BY_INDEX;
    while (hop_list_length(layer->objects) < 3 * HOP_PAGE_SIZE)
        add_object(layer, random_area(random, 80))->rotation = g_rand_int_range(random, 0, 360);
    for (int n = 0; n < 300; n++) {
        guint any = g_rand_int_range(random, 0, (int)hop_list_length(layer->objects));
        if (n % 50 == 49)
            map->orientation = map->orientation == HOP_ISOMETRIC ? HOP_ORTHOGONAL : HOP_ISOMETRIC;
        else if (n % 3 == 0)
            ((HopObject *)hop_list_edit(&layer->objects, any))->x = random_area(random, 1).x;
        else if (g_rand_boolean(random))
            hop_list_remove(&layer->objects, any);
        else
            add_object(layer, random_area(random, 80));

        HopArea area = random_area(random, 900);
        g_autoptr(GArray) found = hop_object_index_search(index, map, layer, area);
        g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof(guint));
        HOP_FOREACH (HopObject, object, layer->objects)
            if (hop_box_overlaps(hop_area_to_box(hop_object_bounds(map, object)),
                                 hop_area_to_box(area)))
                g_array_append_val(expected, object_index);
        g_assert_cmpmem(found->data, found->len * sizeof(guint), expected->data,
                        expected->len * sizeof(guint));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(grids); i++) {
        g_autofree char *cells = g_strdup_printf("/geometry/cells/%zu", i);
        g_autofree char *areas = g_strdup_printf("/geometry/areas/%zu", i);
        g_test_add_data_func(cells, &grids[i], test_cells);
        g_test_add_data_func(areas, &grids[i], test_areas);
    }
    g_test_add_func("/geometry/object-bounds", test_object_bounds);
    g_test_add_func("/geometry/pick", test_pick);
    g_test_add_func("/geometry/index-follows-edits", test_index_follows_edits);
    return g_test_run();
}
