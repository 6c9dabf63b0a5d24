#include "model/field.h"
#include "model/roles.h"

static HopTileset *new_sheet(int width, int height, int spacing)
{
    HopTileset *sheet = hop_tileset_new();
    sheet->image = hop_image_new();
    sheet->image->width = width;
    sheet->image->height = height;
    sheet->tile_width = sheet->tile_height = 16;
    sheet->spacing = spacing;
    hop_tileset_measure(sheet);
    return sheet;
}

static void test_an_edit_leaves_the_snapshot_alone(void)
{
    g_autoptr(HopMap) map = hop_map_new();
    HopLayer *things = hop_map_add_layer(map, HOP_LAYER_OBJECTS, "Things");
    for (int i = 0; i < 1000; i++)
        hop_list_append(&things->objects, hop_object_new());
    hop_map_assign_ids(map);
    g_autoptr(HopMap) snapshot = hop_ref(map);

    things = hop_map_edit_layer(hop_edit(&map), 1);
    HopObject *object = hop_list_edit(&things->objects, 700);
    HOP_SET_STRING(object, name, "changed");
    g_assert_false(hop_equal(map, snapshot));
    g_assert_cmpstr(hop_map_find_object(snapshot, 701, NULL)->name, ==, "");
    g_assert_true(things->objects->pages[0] == hop_map_find_layer(snapshot, 1)->objects->pages[0]);

    HOP_SET_STRING(object, name, "");
    g_assert_true(hop_equal(map, snapshot));
    hop_list_remove(&things->objects, 3);
    g_assert_cmpint(hop_layer_find_object(things, 701), ==, 699);
    g_assert_cmpint(hop_layer_find_object(hop_map_find_layer(snapshot, 1), 701), ==, 700);
}

static void test_an_override_can_equal_the_default(void)
{
    g_autoptr(HopObject) object = hop_object_new();
    const HopField *rotation = hop_schema_find_field(&hop_object_schema, NULL, "rotation");
    HOP_SET(object, rotation, 0);
    g_assert_false(hop_field_is_stated(rotation, object));
    HOP_SET_STRING(object, template_path, "/a.tx");
    g_assert_true(hop_field_is_stated(rotation, object));
}

static void test_bad_values_are_refused(void)
{
    g_autoptr(HopMap) map = hop_map_new();
    static const char *const cases[][2] = {
        {"width", "32768"},  {"width", "1.5"},           {"width", "4x"},
        {"tilewidth", "0"},  {"orientation", "round"},   {"backgroundcolor", "#12345"},
        {"infinite", "yes"}, {"parallaxoriginx", "nan"}, {"parallaxoriginx", "0,5"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_false(hop_field_parse(hop_schema_find_field(&hop_map_schema, NULL, cases[i][0]),
                                       map, cases[i][1], NULL, NULL));
    g_assert_cmpuint(map->given, ==, 0);
}

static void test_a_sheet_needs_no_gap_after_its_last_column(void)
{
    g_autoptr(HopTileset) sheet = new_sheet(50, 16, 1);
    g_assert_cmpint(sheet->columns, ==, 3);
}

static void test_a_growing_tileset_renumbers_later_cells(void)
{
    g_autoptr(HopMap) map = hop_map_new();
    hop_map_add_tileset(map, new_sheet(32, 16, 0));
    hop_map_add_tileset(map, hop_tileset_new());
    hop_map_add_tileset(map, new_sheet(32, 32, 0));
    g_assert_cmpuint(hop_map_cell_of(map, 1, 0), ==, hop_map_cell_of(map, 2, 0));
    hop_cells_set(&hop_map_add_layer(map, HOP_LAYER_TILES, "")->cells, 0, 0,
                  hop_map_cell_of(map, 2, 0) | HOP_CELL_FLIP_V);

    hop_map_make_room(map, 0, 10);
    HopCell cell = hop_cells_get(hop_map_find_layer(map, 1)->cells, 0, 0);
    HopTileRef ref;
    g_assert_cmpuint(cell, ==, 11 | HOP_CELL_FLIP_V);
    g_assert_true(hop_map_resolve(map, cell, &ref));
    g_assert_cmpint(ref.index, ==, 2);
    g_assert_cmpint(ref.id, ==, 0);
}

static void test_a_property_beats_a_rule_beats_a_hint(void)
{
    g_autoptr(HopMap) map = hop_map_new();
    HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_TILES, "Collision");
    g_assert_cmpint(hop_layer_role(map, layer), ==, HOP_ROLE_SOLID);
    hop_project_set_rule(map->project, HOP_RULE_LAYER, "Collision", HOP_ROLE_ONE_WAY);
    g_assert_cmpint(hop_layer_role(map, layer), ==, HOP_ROLE_ONE_WAY);
    hop_properties_set(&layer->properties, "role", HOP_PROPERTY_STRING, "none");
    g_assert_cmpint(hop_layer_role(map, layer), ==, HOP_ROLE_NONE);
}

static void test_layers_are_found_in_any_order(void)
{
    g_autoptr(HopMap) map = hop_map_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int parents[61] = {0};
    guint places[61];
    for (int id = 1; id <= 60; id++) {
        parents[id] = g_rand_int_range(random, 0, MIN(id, 9));
        HopList **layers = hop_map_edit_layers(map, parents[id]);
        places[id] = hop_list_length(*layers);
        HopLayer *layer = hop_list_append(layers, hop_layer_new(HOP_LAYER_GROUP));
        HOP_SET(layer, id, id);
    }
    for (int round = 0; round < 1000; round++) {
        int id = g_rand_int_range(random, 1, 61);
        guint place;
        g_assert_cmpint(hop_map_find_parent(map, id, &place), ==, parents[id]);
        g_assert_cmpuint(place, ==, places[id]);
        g_assert_cmpint(hop_map_find_layer(map, id)->id, ==, id);
        g_assert_null(hop_map_find_layer(map, 61));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/map/snapshot", test_an_edit_leaves_the_snapshot_alone);
    g_test_add_func("/map/override", test_an_override_can_equal_the_default);
    g_test_add_func("/map/bad-values", test_bad_values_are_refused);
    g_test_add_func("/map/sheet-columns", test_a_sheet_needs_no_gap_after_its_last_column);
    g_test_add_func("/map/renumbering", test_a_growing_tileset_renumbers_later_cells);
    g_test_add_func("/map/roles", test_a_property_beats_a_rule_beats_a_hint);
    g_test_add_func("/map/finding-layers", test_layers_are_found_in_any_order);
    return g_test_run();
}
