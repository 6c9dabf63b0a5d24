/* What is read from real pixels: the cut of an atlas, and the layout of a terrain. */
#include "../edit/fixture.h"
#include "edit/terrain-layout.h"
#include "formats/format.h"

/* The tiles of a 16 px sheet, in `order` (NULL for as they are), scaled and set apart. */
static GdkPixbuf *rearrange(const char *path, const int *order, int columns, int rows, HopCut cut)
{
    g_autoptr(HopImage) image = hop_image_open(path, NULL);
    g_autoptr(GdkPixbuf) source = hop_image_load(image, NULL);
    int side = cut.tile_width, pitch = side + cut.spacing, rim = 2 * cut.margin - cut.spacing;
    GdkPixbuf *pixels =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, columns * pitch + rim, rows * pitch + rim);
    gdk_pixbuf_fill(pixels, cut.color_key << 8 | cut.color_key >> 24);
    for (int i = 0; i < columns * rows; i++) {
        int from = order ? order[i] : i, across = image->width / 16;
        int x = cut.margin + i % columns * pitch, y = cut.margin + i / columns * pitch;
        int left = from % across * side, top = from / across * side;
        gdk_pixbuf_composite(source, pixels, x, y, side, side, x - left, y - top, side / 16.0,
                             side / 16.0, GDK_INTERP_NEAREST, 255);
    }
    return pixels;
}

static gboolean is_guessed(const GdkPixbuf *pixels, HopCut cut)
{
    HopCut guess = hop_atlas_guess_cut(pixels, 0, 0);
    g_test_message("%dx%d %d %d %x for %dx%d %d %d %x", guess.tile_width, guess.tile_height,
                   guess.margin, guess.spacing, guess.color_key, cut.tile_width, cut.tile_height,
                   cut.margin, cut.spacing, cut.color_key);
    return memcmp(&guess, &cut, sizeof cut) == 0;
}

static void test_cuts_are_guessed(void)
{
    const HopCut cuts[] = {{16, 16},       {32, 32},       {16, 16, 0, 1},
                           {16, 16, 1, 2}, {48, 48, 4, 4}, {16, 16, 1, 1, 0xffff00ff}};
    for (gsize i = 0; i < G_N_ELEMENTS(cuts); i++) {
        g_autoptr(GdkPixbuf) meadow = rearrange("builtin:meadow.png", NULL, 12, 15, cuts[i]);
        g_autoptr(GdkPixbuf) village = rearrange("builtin:village.png", NULL, 12, 18, cuts[i]);
        g_assert_true(is_guessed(meadow, cuts[i]));
        g_assert_true(is_guessed(village, cuts[i]));
    }
    g_autoptr(GdkPixbuf) sprites = rearrange("builtin:things.png", NULL, 8, 4, cuts[0]);
    g_assert_true(is_guessed(sprites, cuts[0]));
}

static void test_three_columns_with_gaps_fit_fifty_pixels(void)
{
    HopCut cut = {16, 16, 0, 1};
    g_autoptr(GdkPixbuf) pixels = rearrange("builtin:village.png", NULL, 3, 3, cut);
    g_autoptr(HopImage) image = hop_image_new();
    image->width = image->height = gdk_pixbuf_get_width(pixels);
    g_autoptr(HopTileset) sheet = hop_tileset_new_sheet(image, hop_atlas_guess_cut(pixels, 0, 0));
    g_assert_cmpint(image->width, ==, 50);
    g_assert_cmpint(sheet->columns, ==, 3);
    g_assert_cmpint(sheet->spacing, ==, 1);
}

/* Sets up a terrain from these tiles of a built-in tileset, and compares with that one's marks. */
static void assert_layout_is_found(const char *name, int set, const int *order, int columns,
                                   int rows, HopTerrainLayout layout)
{
    g_autofree char *path = g_strdup_printf("builtin:%s.tileset", name);
    g_autoptr(HopTileset) truth = hop_load_tileset(path, NULL, NULL);
    g_autoptr(GdkPixbuf) pixels =
        rearrange(truth->image->source, order, columns, rows, (HopCut){16, 16});
    g_autoptr(HopEditor) editor = new_editor(".");
    g_assert_true(
        hop_editor_add_terrain(editor, 0, (HopRect){0, 0, columns, rows}, layout, pixels, "Found"));
    HopWangId places = layout == HOP_LAYOUT_SIDES ? 0x00ff00ff00ff00ff : G_MAXUINT64;
    for (int i = 0; i < columns * rows; i++)
        g_assert_cmphex(hop_wang_set_get(hop_map_get_wang_set(editor->map, editor->terrain),
                                         i / columns * 12 + i % columns),
                        ==,
                        hop_wang_set_get(hop_list_get(truth->wang_sets, set), order[i]) & places);
}

static void test_a_blob_is_read_in_any_arrangement(void)
{
    for (int n = 0; n < 4; n++) {
        int order[48];
        for (int i = 0; i < 48; i++)
            order[i] = i * 7 % 48 + (n + 1) / 2 * 48;
        assert_layout_is_found(n < 2 ? "meadow" : "village", n % 2, order, 8, 6, HOP_LAYOUT_BLOB);
    }
}

static void test_sixteen_tiles_are_read_in_their_usual_arrangements(void)
{
    assert_layout_is_found("meadow", 0,
                           (int[]){0, 1, 2, 3, 12, 13, 14, 15, 24, 25, 26, 27, 36, 37, 38, 39}, 4,
                           4, HOP_LAYOUT_SIDES);
    assert_layout_is_found("meadow", 0,
                           (int[]){1, 2, 3, 0, 13, 14, 15, 12, 25, 26, 27, 24, 37, 38, 39, 36}, 4,
                           4, HOP_LAYOUT_SIDES);
    assert_layout_is_found("village", 2,
                           (int[]){0, 1, 2, 3, 12, 13, 14, 15, 24, 25, 26, 27, 36, 37, 38, 39}, 4,
                           4, HOP_LAYOUT_CORNERS);
}

static void test_a_block_of_nine_may_be_set_apart(void)
{
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, 80, 80);
    gdk_pixbuf_fill(pixels, 0);
    for (int i = 0; i < 9; i++) {
        g_autoptr(GdkPixbuf) tile =
            gdk_pixbuf_new_subpixbuf(pixels, i % 3 * 32, i / 3 * 32, 16, 16);
        gdk_pixbuf_fill(tile, 0x804020ff);
    }
    g_autoptr(HopTileset) sheet = new_sheet("/art/sheet.png", 5, 5);
    g_autofree int *close =
        hop_terrain_layout_find(HOP_LAYOUT_3X3, sheet, (HopRect){0, 0, 3, 3}, NULL);
    g_autofree int *apart =
        hop_terrain_layout_find(HOP_LAYOUT_3X3, sheet, (HopRect){0, 0, 5, 5}, pixels);
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 5; x++)
            g_assert_cmpint(apart[y * 5 + x], ==, x % 2 || y % 2 ? -1 : close[y / 2 * 3 + x / 2]);
}

/* A blob drawn by someone else, on a second colour, with its marks in its tileset. */
static void test_a_foreign_blob_is_read(void)
{
    if (!g_getenv("TILEHOP_CORPUS")) {
        g_test_skip("TILEHOP_CORPUS is not set");
        return;
    }
    g_autofree char *path =
        g_build_filename(g_getenv("TILEHOP_CORPUS"), "tiled/tests/wangtiles/wangblob.tsx", NULL);
    g_autoptr(HopTileset) truth = hop_load_tileset(path, NULL, NULL);
    g_autoptr(GdkPixbuf) pixels = hop_image_load(truth->image, NULL);
    g_autofree int *masks =
        hop_terrain_layout_find(HOP_LAYOUT_BLOB, truth, (HopRect){0, 0, 7, 7}, pixels);
    g_assert_nonnull(masks);
    const HopWangSet *set = hop_list_get(truth->wang_sets, 0);
    int outside = hop_wang_id_get(hop_wang_set_get(set, 0), 0);
    for (int i = 0; i < 49; i++)
        for (int place = 0; place < 8; place++)
            g_assert_cmpint(masks[i] >> place & 1, ==,
                            hop_wang_id_get(hop_wang_set_get(set, i), place) != outside);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("art", cuts_are_guessed);
    ADD_TEST("art", three_columns_with_gaps_fit_fifty_pixels);
    ADD_TEST("art", a_blob_is_read_in_any_arrangement);
    ADD_TEST("art", sixteen_tiles_are_read_in_their_usual_arrangements);
    ADD_TEST("art", a_block_of_nine_may_be_set_apart);
    ADD_TEST("art", a_foreign_blob_is_read);
    return g_test_run();
}
