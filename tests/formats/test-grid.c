#include "formats/grid/grid.h"
#include "model/error.h"
#include "model/roles.h"
#include "support/files.h"

static const char *folder; /* a new one for each test */

static HopMap *open_text(const char *name, const char *text, int part)
{
    put_file(folder, name, text);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    HopMap *map = hop_load_map(path, &(HopLoad){.part = part}, &error);
    g_assert_no_error(error);
    return map;
}

static const HopCells *cells_of(const HopMap *map)
{
    return ((const HopLayer *)hop_list_get(map->layers, 0))->cells;
}

static void set_cell(HopMap **map, int x, int y, HopCell cell)
{
    hop_cells_set(&hop_map_edit_layer(hop_edit(map), 1)->cells, x, y, cell);
}

/* NULL empties the cell. */
static void paint(HopMap **map, int x, int y, const char *symbol)
{
    set_cell(map, x, y, symbol ? hop_map_add_symbol(hop_edit(map), symbol, NULL) : 0);
}

static void test_one_edit(void)
{
    static const struct {
        const char *before;
        int part, x, y;
        const char *symbol, *after;
    } cases[] = {
        {"\xef\xbb\xbf; top\r\n###\r\n#.#\r\n###\r\nBy: me", 0, 1, 1, "é",
         "\xef\xbb\xbf; top\r\n###\r\n#é#\r\n###\r\nBy: me"},
        {"#####\n# #\n#####\n", 0, 4, 1, "$", "#####\n# # $\n#####\n"},
        {"####\n#..#\n####\n", 0, 3, 1, NULL, "####\n#...\n####\n"},
        {"####\n# .#\n####\n", 0, 2, 1, NULL, "####\n#  #\n####\n"},
        {"###  ; the roof\n#.#\n###\n", 0, 1, 0, ".", "#.#  ; the roof\n#.#\n###\n"},
        {"; a\n##\n##\n\n; b\n##\n..\n\n; c\n#.\n##\n", 2, 0, 1, "#",
         "; a\n##\n##\n\n; b\n##\n#.\n\n; c\n#.\n##\n"},
        {"1, 2, 3,\n4, -1, 6,\n", 0, 1, 0, NULL, "1, -1, 3,\n4, -1, 6,\n"},
        {"1,0,3\n4,5,6", 0, 2, 1, NULL, "1,0,3\n4,5,0"},
        {"\"1\";\"2\"\n\"3\";\"4\"\n", 0, 0, 1, "-70", "\"1\";\"2\"\n\"-70\";\"4\"\n"},
        {"  1   2  10\n  3 100   4\n", 0, 1, 0, "55", "  1  55  10\n  3 100   4\n"},
        {"  1   2  10\n  3 100   4\n", 0, 1, 1, "5", "  1   2  10\n  3   5   4\n"},
        {"01 02\n10 03\n", 0, 0, 1, "7", "01 02\n07 03\n"},
        {"1,,3\n4,,\n", 0, 2, 1, "9", "1,,3\n4,,9\n"},
        {"1,2,3\n4\n5,6,7\n", 0, 2, 1, "9", "1,2,3\n4,1,9\n5,6,7\n"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(HopMap) map = open_text("a.txt", cases[i].before, cases[i].part);
        paint(&map, cases[i].x, cases[i].y, cases[i].symbol);
        save_map(map, NULL, folder, "a.txt");
        assert_text(folder, "a.txt", cases[i].after);
    }
}

static void resize(HopMap **map, int width, int height)
{
    for (int y = 0; y < (*map)->height; y++)
        for (int x = 0; x < (*map)->width; x++)
            if (x >= width || y >= height)
                set_cell(map, x, y, 0);
    hop_edit(map);
    (*map)->width = width;
    (*map)->height = height;
}

static void test_resize(void)
{
    static const struct {
        const char *before;
        int width, height;
        const char *after;
    } cases[] = {
        {"type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n@.\r\n.@", 4, 3,
         "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n@...\r\n.@..\r\n...."},
        {"Level 4\n3 4\n#..#\n#..#\n####\nBy: me\n", 3, 2, "Level 4\n2 3\n#..\n#..\nBy: me\n"},
        {"1, -1,\n2, 3\n", 3, 3, "1, -1, -1,\n2, 3, -1\n-1, -1, -1\n"},
        {"1;2;3;\n4;5;6;\n7;8;9;\n", 2, 2, "1;2;\n4;5;\n"},
        {"###\n# #\n###\n", 4, 4, "### \n# # \n### \n    \n"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(HopMap) map = open_text("a.txt", cases[i].before, 0);
        resize(&map, cases[i].width, cases[i].height);
        save_map(map, NULL, folder, "a.txt");
        assert_text(folder, "a.txt", cases[i].after);
        g_autoptr(HopMap) again = load_map(folder, "a.txt");
        g_assert_cmpint(again->width, ==, cases[i].width);
        g_assert_cmpint(again->height, ==, cases[i].height);
    }
}

static void assert_lossy(const HopMap *map, const char *cause)
{
    g_autofree char *path = g_build_filename(folder, "a.txt", NULL);
    g_autofree char *text = dup_text(folder, "a.txt");
    g_autoptr(GError) error = NULL;
    hop_save_map(map, path, NULL, &error);
    g_assert_error(error, HOP_ERROR, HOP_ERROR_LOSSY);
    g_assert_nonnull(strstr(error->message, cause));
    assert_text(folder, "a.txt", text);
}

static void test_lossy(void)
{
    g_autoptr(HopMap) map = open_text("a.txt", "#####\n#...#\n#####\n", 0);
    g_autoptr(HopMap) layered = hop_ref(map), peopled = hop_ref(map), foreign = hop_ref(map);
    hop_map_add_layer(hop_edit(&layered), HOP_LAYER_TILES, "Roofs");
    assert_lossy(layered, "Roofs");
    hop_map_add_layer(hop_edit(&peopled), HOP_LAYER_OBJECTS, "Things");
    assert_lossy(peopled, "Things");
    int index = hop_map_add_tileset(hop_edit(&foreign),
                                    hop_load_tileset("builtin:meadow.tileset", NULL, NULL));
    set_cell(&foreign, 2, 1, hop_map_cell_of(foreign, index, 0));
    assert_lossy(foreign, "2, 1");
    for (int x = 0; x < 5; x++)
        paint(&map, x, 0, (char[]){"Level"[x], 0});
    assert_lossy(map, "read back");
}

static void test_eraser(void)
{
    static const char *const cases[][2] = {{"#.\n##\n", "."},
                                           {"11\n10\n", "0"},
                                           {"XX\nGX\n", "X"},
                                           {"# #\n#.#\n", NULL},
                                           {"0,-1\n0,0\n", NULL}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(HopMap) map = open_text("a.txt", cases[i][0], 0);
        const HopTile *tile = hop_map_find_tile(map, hop_grid_get_eraser(map));
        g_assert_cmpstr(tile ? tile->symbol : NULL, ==, cases[i][1]);
    }
}

static HopImage *make_image(void)
{
    put_image(folder, "atlas.png", 96, 64);
    g_autofree char *path = g_build_filename(folder, "atlas.png", NULL);
    return hop_image_open(path, NULL);
}

static void test_legend(void)
{
    g_autoptr(HopMap) first = open_text("a.txt", "#.\n##\n", 0), map = hop_ref(first);
    g_autoptr(HopMap) other = open_text("b.txt", "~#\n##\n", 0), edited = hop_ref(other);
    set_cell(&map, 0, 0, hop_grid_get_eraser(map));
    save_map(map, first, folder, "a.txt");
    assert_text(folder, HOP_PROJECT_FILE, NULL);

    g_autoptr(HopImage) image = make_image();
    hop_map_set_symbol_art(hop_edit(&map), '#', image, (HopRect){32, 0, 32, 32});
    hop_grid_set_eraser(map, hop_map_add_symbol(map, "≈", NULL));
    HOP_SET(map, background, 0xff102030);
    hop_properties_set(&map->properties, "jump-height", HOP_PROPERTY_FLOAT, "5");
    save_map(map, first, folder, "a.txt");
    assert_text(folder, "a.txt", "..\n##\n");
    g_autoptr(HopMap) again = load_map(folder, "a.txt");
    g_assert_true(hop_equal(again, map));
    g_assert_cmpint(again->tile_width, ==, 32);

    /* A grid that was open all along adds to the legend, and undoes nothing of it. */
    hop_properties_set(
        &hop_tileset_edit_tile(hop_map_edit_tileset(hop_edit(&edited), 0), '~')->properties,
        HOP_ROLE_PROPERTY, HOP_PROPERTY_STRING, "water");
    save_map(edited, other, folder, "b.txt");
    g_autoptr(HopMap) shared = load_map(folder, "b.txt");
    g_assert_cmpint(hop_tile_role(shared, hop_map_find_tile(shared, '~' + 1)), ==, HOP_ROLE_WATER);
    g_assert_cmpint(hop_map_find_tile(shared, '#' + 1)->x, ==, 32);
    g_assert_cmpstr(hop_map_find_tile(shared, hop_grid_get_eraser(shared))->symbol, ==, "≈");
    g_assert_null(shared->properties);

    /* Undoing all of it and saving takes it out again. */
    save_map(first, map, folder, "a.txt");
    g_autoptr(HopMap) undone = load_map(folder, "a.txt");
    g_assert_cmpint(undone->tile_width, ==, 16);
    g_assert_null(undone->properties);
    g_assert_null(hop_map_find_tile(undone, '#' + 1)->image);
    g_assert_null(hop_symbols_find(hop_map_get_tileset(undone, 0), "≈"));
}

static void test_failed_legend(void)
{
    g_autoptr(HopMap) before = open_text("a.txt", "###\n#.#\n###\n", 0), map = hop_ref(before);
    paint(&map, 1, 1, "$");
    HOP_SET((HopMap *)hop_edit(&map), background, 0xff102030);
    put_file(folder, HOP_PROJECT_FILE, "<<<<<<< ours\n");
    g_autofree char *path = g_build_filename(folder, "a.txt", NULL);
    g_assert_false(hop_save_map(map, path, &(HopSave){.before = before}, NULL));
    assert_text(folder, "a.txt", "###\n#.#\n###\n");
    assert_text(folder, HOP_PROJECT_FILE, "<<<<<<< ours\n");

    remove_file(folder, HOP_PROJECT_FILE);
    save_map(map, before, folder, "a.txt");
    assert_text(folder, "a.txt", "###\n#$#\n###\n");
    g_autoptr(HopMap) again = load_map(folder, "a.txt");
    g_assert_cmpuint(again->background, ==, 0xff102030);
}

static void test_note_of_own_symbols(void)
{
    g_autofree char *path = g_build_filename(folder, "a.txt", NULL);
    for (int is_marked = 0; is_marked < 2; is_marked++) {
        g_autofree char *text = g_strconcat("########\n#d.o..r##\n#.s..e...#\n##########\n",
                                            is_marked ? "; " : "", "doors\n", NULL);
        put_file(folder, "a.txt", text);
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(HopMap) map = hop_load_map(path, &(HopLoad){.notes = notes}, NULL);
        g_assert_cmpint(map->height, ==, is_marked ? 4 : 5);
        g_assert_cmpuint(notes->len, ==, !is_marked);
        if (notes->len)
            g_assert_nonnull(strstr(notes->pdata[0], "a.txt:5: this line reads as a note"));
    }
}

static void test_atlas(void)
{
    g_autoptr(HopMap) before = open_text("a.csv", "0,-1\n-2,4\n", 0), map = hop_ref(before);
    g_autoptr(HopTileset) sheet = hop_tileset_new();
    sheet->image = make_image();
    sheet->tile_width = sheet->tile_height = 32;
    hop_map_set_symbol_atlas(hop_edit(&map), sheet);
    set_cell(&map, 1, 0, hop_map_cell_of(map, 0, 5) | HOP_CELL_FLIP_H);
    save_map(map, before, folder, "a.csv");
    assert_text(folder, "a.csv", "0,-2147483643\n-2,4\n");
    g_autoptr(HopMap) again = load_map(folder, "a.csv");
    g_assert_true(hop_equal(cells_of(again), cells_of(map)));

    hop_map_set_symbol_art(hop_edit(&again), 0, NULL, (HopRect){0});
    HopTileArt art;
    g_assert_true(hop_tileset_get_art(hop_map_get_tileset(again, 0), 4, &art));
    g_assert_true(art.image && art.area.x == 32 && art.area.y == 32 && again->tile_width == 32);
    g_assert_true(hop_tileset_get_art(hop_map_get_tileset(again, 0), 0, &art) && !art.image);
}

static const char *symbol_at(const HopMap *map, int x, int y)
{
    const HopTile *tile = hop_map_find_tile(map, hop_cells_get(cells_of(map), x, y));
    return tile ? tile->symbol : "";
}

/* Whatever opens is written back exactly; after an edit it reads back as edited, or is refused. */
static gboolean check_damaged(const char *path, const char *text, GRand *random)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(HopMap) map = hop_load_map(path, &(HopLoad){.part = 1}, &error);
    if (!map || !hop_map_is_grid(map)) {
        g_assert_true(map || strstr(error->message, path));
        return FALSE;
    }
    g_autoptr(HopOutput) copy = hop_output_new_in_memory(NULL);
    g_assert_true(hop_text_format.write(map, copy, NULL, NULL));
    g_assert_cmpstr(copy->text->str, ==, text);

    paint(&map, g_rand_int_range(random, 0, map->width), g_rand_int_range(random, 0, map->height),
          "7");
    g_autoptr(HopOutput) edited = hop_output_new_in_memory(NULL);
    if (!hop_text_format.write(map, edited, NULL, NULL))
        return FALSE;
    g_autoptr(HopMap) again = open_text("a.txt", edited->text->str, 1);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (hop_cells_get(cells_of(map), x, y))
                g_assert_cmpstr(symbol_at(again, x, y), ==, symbol_at(map, x, y));
    return TRUE;
}

static void test_damage(void)
{
    static const char *const samples[] = {
        "; 1\r\n  ####\r\n###  #\r\n#@$é.#\r\n######\r\nAuthor: Someone\r\n",
        "Title,,,\n1, 20,-1,\"3\"\n,,5,6,\n1073741829,0,-2,0\n",
        "4 3\n 1  2 3 4\n10 11 0 0\n 0  0 0 0\n",
        "type octile\nheight 2\nwidth 3\nmap\n.T.\n@..\n",
        "\"#..#\"\n\"####\"\n\n\"#  #\"\n\"####\"",
        "#;.;#\n#;;#\n",
    };
    static const char marks[] = "\n\r\t ,;\"#-019.x/";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *path = g_build_filename(folder, "a.txt", NULL);
    int survivors = 0;
    for (int round = 0; round < 1500; round++) {
        g_autoptr(GString) text = g_string_new(samples[round % G_N_ELEMENTS(samples)]);
        for (int i = g_rand_int_range(random, 0, 4); i > 0; i--) {
            int at = g_rand_int_range(random, 0, (int)text->len);
            if (g_rand_boolean(random))
                g_string_erase(text, at, 1);
            else
                g_string_insert_c(text, at, marks[g_rand_int_range(random, 0, sizeof marks - 1)]);
        }
        put_file(folder, "a.txt", text->str);
        survivors += check_damaged(path, text->str, random);
    }
    g_assert_cmpint(survivors, >, 500);
}

static void in_scratch(gconstpointer test)
{
    g_autoptr(HopScratch) scratch = hop_scratch_new();
    folder = scratch;
    ((GTestFunc)test)();
    folder = NULL;
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/grid/one-edit", test_one_edit, in_scratch);
    g_test_add_data_func("/grid/resize", test_resize, in_scratch);
    g_test_add_data_func("/grid/lossy", test_lossy, in_scratch);
    g_test_add_data_func("/grid/eraser", test_eraser, in_scratch);
    g_test_add_data_func("/grid/failed-legend", test_failed_legend, in_scratch);
    g_test_add_data_func("/grid/note-of-own-symbols", test_note_of_own_symbols, in_scratch);
    g_test_add_data_func("/grid/legend", test_legend, in_scratch);
    g_test_add_data_func("/grid/atlas", test_atlas, in_scratch);
    g_test_add_data_func("/grid/damage", test_damage, in_scratch);
    return g_test_run();
}
