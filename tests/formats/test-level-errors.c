#include "formats/level.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "support/files.h"

#define HEAD "tilehop 1\nmap size=2x2\ntileset t\n  tile 0 color=#ff0000\n"
#define LAYER HEAD "layer\n  key A t 0\n"

static void assert_refused(const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(hop_level_from_string(text, NULL, &error));
    g_autofree char *pattern = g_strdup_printf("clipboard:%s*", expected);
    if (!g_pattern_match_simple(pattern, error->message))
        g_test_fail_printf("expected %s, got %s", pattern, error->message);
}

static void test_messages(void)
{
    static const char *const cases[][2] = {
        {"", "1:1: the first line"},
        {"tilehop 2\nwhatever", "1:9: the file is of version 2"},
        {"tilehop 1\rmap\r", "1:10: the lines end in CR"},
        {"tilehop\n", "1:8: the first line"},
        {"tilehop 1\nlayer\n", "2:1: *“map”"},
        {"tilehop 1\ntileset t\n", "2:1: this is a tileset"},
        {"tilehop 1\nmap size=2x2 colour=1\n", "2:14: *no field “colour”"},
        {"tilehop 1\nmap size=2x2 size=3x3\n", "2:14: “size” is given twice"},
        {"tilehop 1\nmap size=2\n", "2:5: size takes two numbers"},
        {"tilehop 1\nmap size=32768x1\n", "2:5: *32767"},
        {"tilehop 1\nmap size=2x2 # small\n", "2:14: a comment needs a line"},
        {"tilehop 1\nmap class=\"é\" grid=round\n", "2:15: *not one of"},
        {"tilehop 1\nmap class=\"open\n", "2:11: this quote is not closed"},
        {"tilehop 1\nmap class=\"c:\\dir\"\n", "2:14: a backslash"},
        {"tilehop 1\nmap class=\"\\xff\"\n", "2:5: *not UTF-8"},
        {"tilehop 1\nmap\n  property a 1\n  property a 2\n", "*“a” twice"},
        {"tilehop 1\nmap\nlayer Two words\n", "3:11: *needs quotes"},
        {"tilehop 1\nmap\nlayer opacity=0,5\n", "3:7: *not a number"},
        {"tilehop 1\nmap\nobject 1\n", "3:1: “object” does not belong"},
        {HEAD "tileset t\n", "5:1: there is already a tileset"},
        {HEAD "  tile 0\n", "5:3: this tile is described twice"},
        {HEAD "  terrains\n    tile 0 1,0,0,0,0,0,0,0\n", "6:5: *not listed"},
        {HEAD "layer\n  key A u 0\n", "6:9: there is no tileset “u”"},
        {HEAD "layer\n  key A t 0,0\n", "6:9: *has no image"},
        {HEAD "layer\n  key . t 0\n", "6:7: a symbol is"},
        {HEAD "layer\n  key A t 0 flip=x\n", "6:13: flip takes"},
        {LAYER "  key A t 0\n", "7:7: *already has a key"},
        {LAYER "  key BB t 0\n", "7:7: *equally long"},
        {LAYER "  |AA|\n  |Aé|\n", "8:5: “é” has no key"},
        {LAYER "  |AA|\n  |A|\n", "8:5: this row has 1 cell, but should have 2"},
        {LAYER "  |AA|\n  |AA\n", "8:6: a row has to end"},
        {LAYER "  |AA|\n", "7:3: this layer has 1 row, but should have 2"},
        {LAYER "  |AA|\n|AA|\n", "8:1: *indented under a layer"},
        {LAYER "  block 32767,0\n  |AA|\n", "8:3: *limit of 32767"},
        {LAYER "  |AA|\n<<<<<<< HEAD\n  |A.|\n=======\n  |.A|\n>>>>>>> topic\n",
         "8:1: git has left"},
        {HEAD "objects\n  object 1 points=\"1,2 3\"\n", "6:12: points are written"},
        {HEAD "objects\n  object 1 x=1e99\n", "6:12: *outside the limits"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void test_nesting(void)
{
    static const char *const lines[] = {"group", "property a type=class"};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(GString) text = g_string_new("tilehop 1\nmap\n");
        for (int depth = 1; depth <= HOP_MAX_NESTING; depth++)
            g_string_append_printf(text, "%*s%s\n", depth, "", lines[i]);
        g_autoptr(HopMap) map = hop_level_from_string(text->str, NULL, NULL);
        g_assert_nonnull(map);
        for (int depth = HOP_MAX_NESTING + 1; depth < 200; depth++)
            g_string_append_printf(text, "%*s%s\n", depth, "", lines[i]);
        assert_refused(text->str, "*levels of nesting");
    }
}

static void test_totals(void)
{
    const char *text = LAYER "  |AA|\n  |AA|\nobjects\n  object 1\n";
    for (int i = 0; i < 2; i++) {
        g_autoptr(HopLinks) links = hop_links_new(NULL);
        g_assert_true(i ? hop_links_count_objects(links, HOP_MAX_OBJECTS, NULL)
                        : hop_links_count_cells(links, HOP_MAX_CELLS, NULL));
        HopInput input = {.path = "a.level", .text = text, .length = strlen(text), .links = links};
        g_autoptr(GError) error = NULL;
        g_assert_null(hop_level_format.read(&input, &error));
        g_assert_error(error, HOP_ERROR, HOP_ERROR_LIMIT);
    }
}

static void test_names_itself(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "a.level",
             "tilehop 1\nmap\ntileset a source=a.level\ntileset b source=b.tileset\n"
             "objects\n  object 1 template=a.level\n");
    put_file(folder, "b.tileset", "tilehop 1\ntileset b source=b.tileset\n");
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_build_filename(folder, "a.level", NULL);
    g_autoptr(HopMap) map = hop_load_map(path, &(HopLoad){.notes = notes}, NULL);
    g_assert_nonnull(map);
    g_assert_cmpuint(notes->len, ==, 3);
}

static void damage(GString *text, GRand *rand)
{
    static const char *const bits[] = {"\n", " ",  "\"", "|",     "=",          ",",    "-", "é",
                                       "#",  "\\", "x",  "99999", "2147483647", "\n  ", "石"};
    int at = g_rand_int_range(rand, 0, (int)text->len),
        from = g_rand_int_range(rand, 0, (int)text->len);
    g_autofree char *part = g_strndup(text->str + from, 40);
    switch (g_rand_int_range(rand, 0, 5)) {
    case 0:
        g_string_truncate(text, at + 1);
        break;
    case 1:
        g_string_erase(text, at, MIN(g_rand_int_range(rand, 1, 9), (int)text->len - at - 1));
        break;
    case 2:
        g_string_insert(text, at, part);
        break;
    default:
        g_string_insert(text, at, bits[g_rand_int_range(rand, 0, G_N_ELEMENTS(bits))]);
    }
}

/* A damaged file is refused with its place, or opens as a map that survives a save. */
static void test_damage(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    int opened = 0, refused = 0;
    for (guint32 seed = 0; seed < (g_test_thorough() ? 1000 : 40); seed++) {
        g_autoptr(HopMap) map = hop_random_map(seed, folder, HOP_RANDOM_ALL);
        g_autofree char *whole = hop_level_to_string(map);
        for (int i = 0; i < 30; i++) {
            g_autoptr(GString) text = g_string_new(whole);
            g_autoptr(GError) error = NULL;
            damage(text, rand);
            g_autoptr(HopMap) read = hop_level_from_string(text->str, NULL, &error);
            g_autofree char *saved = read ? hop_level_to_string(read) : NULL;
            g_autoptr(HopMap) again = read ? hop_level_from_string(saved, NULL, &error) : NULL;
            if (read)
                g_assert_no_error(error);
            else
                g_assert_true(g_pattern_match_simple("clipboard:*: *", error->message));
            *(read ? &opened : &refused) += 1;
        }
    }
    g_assert_cmpint(MIN(opened, refused), >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level-errors/messages", test_messages);
    g_test_add_func("/level-errors/nesting", test_nesting);
    g_test_add_func("/level-errors/totals", test_totals);
    g_test_add_func("/level-errors/names-itself", test_names_itself);
    g_test_add_func("/level-errors/damage", test_damage);
    return g_test_run();
}
