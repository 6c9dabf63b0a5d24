/* Damaged LDtk projects and Aseprite files give an error or a map that can be saved. */
#include "formats/level.h"
#include "model/aseprite.h"
#include "support/files.h"

#include <jansson.h>

/* Replaces some value, at any depth, by one of another kind or size. */
static void damage(json_t *parent, GRand *random)
{
    static const char *const values[] = {"null",  "0",     "-1",          "1",          "3",
                                         "16384", "1e300", "-0.5",        "\"\"",       "\"../x\"",
                                         "[]",    "{}",    "[[[[[1]]]]]", "9000000000", "true"};
    int size = (int)(json_array_size(parent) + json_object_size(parent));
    int index = g_rand_int_range(random, 0, size);
    void *member = json_object_iter(parent);
    for (int i = 0; member && i < index; i++)
        member = json_object_iter_next(parent, member);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(parent, index);
    if (json_array_size(child) + json_object_size(child) && g_rand_int_range(random, 0, 12)) {
        damage(child, random);
        return;
    }
    json_t *value = json_loads(values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))],
                               JSON_DECODE_ANY, NULL);
    if (member)
        json_object_iter_set_new(parent, member, value);
    else
        json_array_set_new(parent, index, value);
}

static void test_ldtk(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autofree char *sample = g_test_build_filename(G_TEST_DIST, "tests/formats/small.ldtk", NULL);
    g_autofree char *path = g_build_filename(folder, "a.ldtk", NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    put_image(folder, "atlas.png", 32, 20);
    int imported = 0, refused = 0;
    for (int round = 0; round < 400; round++) {
        json_auto_t *project = json_load_file(sample, 0, NULL);
        json_t *level = json_array_get(json_object_get(project, "levels"), 0);
        for (int i = 0; i < 4; i++) {
            damage(json_object_get(project, "defs"), random);
            damage(json_object_get(level, "layerInstances"), random);
        }
        damage(project, random);
        g_assert_cmpint(json_dump_file(project, path, 0), ==, 0);
        g_autoptr(GError) error = NULL;
        g_autoptr(HopMap) map = hop_load_map(path, &(HopLoad){.part = 1}, &error);
        refused += error != NULL;
        if (!map)
            continue;
        g_autoptr(HopOutput) output = hop_output_new_in_memory(folder);
        g_assert_true(hop_level_format.write(map, output, NULL, NULL));
        put_file(folder, "a.level", output->text->str);
        hop_unref(load_map(folder, "a.level"));
        imported++;
    }
    g_assert_cmpint(imported + refused, ==, 400);
    g_assert_cmpint(imported, >, 100);
}

static void test_aseprite(void)
{
    /* clang-format off */
    static const guint8 sample[] = {
        0, 0, 0, 0, 0xe0, 0xa5, 1, 0, 2, 0, 1, 0, 8, 0, 1,          /* 2x1, indexed */
        [128] = 117, 0, 0, 0, 0xfa, 0xf1, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        13, 0, 0, 0, 4, 0, 1, 0, 1, 1, 200, 100, 50,                /* colour 1 */
        24, 0, 0, 0, 4, 0x20, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, /* a layer */
        27, 0, 0, 0, 5, 0x20, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        1, 0, 1, 0, 1,                                              /* a raw cel */
        37, 0, 0, 0, 5, 0x20, 0, 0, 1, 0, 0, 0, 255, 2, 0, 0, 0, 0, 0, 0, 0, 0,
        1, 0, 1, 0, 0x78, 0x9c, 0x63, 4, 0, 0, 2, 0, 2, 0, 0,       /* a packed one */
    };
    /* clang-format on */
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int refused = 0;
    for (int round = 0; round < 5000; round++) {
        gsize size = sizeof sample - (round % 10 == 9 ? g_rand_int_range(random, 1, 200) : 0);
        guint8 *data = g_memdup2(sample, size);
        for (int i = 0; i < round % 4; i++)
            data[g_rand_int_range(random, 12, (int)size)] = g_rand_int(random);
        g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
        int width, height;
        if (!hop_aseprite_measure(bytes, &width, &height))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(GdkPixbuf) picture = hop_aseprite_decode(bytes, &error);
        g_assert_true(!picture != !error);
        refused += !picture;
        if (round == 0)
            g_assert_cmpmem(gdk_pixbuf_get_pixels(picture), 8, "\xc8\x64\x32\xff\xc8\x64\x32\xff",
                            8);
    }
    g_assert_cmpint(refused, >, 500);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/import/ldtk-damage", test_ldtk);
    g_test_add_func("/import/aseprite-damage", test_aseprite);
    return g_test_run();
}
