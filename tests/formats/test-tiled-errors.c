/* Tiled files that are damaged, hostile or too large. */
#include "tiled-files.h"

#include "formats/tiled/tiled.h"

#define DAMAGES 700

static void assert_refused(const char *text, HopErrorCode code, const char *expected)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    const char *name = *text == '<' ? "a.tmx" : "a.tmj";
    put_file(folder, name, text);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(hop_load_map(path, NULL, &error));
    g_assert_error(error, HOP_ERROR, (int)code);
    g_assert_cmpstr(error->message + strlen(path), ==, expected);
}

static void test_causes_and_lines(void)
{
    static const char *const cases[][2] = {
        {TMX(SHEET CSV("\n1,1,1,\n1,x,1\n")), ":5: cell 5 of the layer is not a tile's number"},
        {TMX(SHEET CSV("1,1 1,1,1,1")), ":3: cell 3 of the layer is not a tile's number"},
        {TMX(SHEET CSV("1,1,1 1,1,1")), ":3: cell 4 of the layer is not a tile's number"},
        {TMX(SHEET CSV("1,1,1,1,1")), ":3: the layer has 5 cells, but declares 6"},
        {TMX(SHEET CSV("1,1,1,1,1,1,1")),
         ":3: the layer goes on past the 6 cells that it declares"},
        {TMX(SHEET CSV("\n1,1,1,\n1,1,1\n") "<group opacity='half'/>"),
         ":7: opacity: “half” is not a number"},
        {TMX(SHEET CSV("\n1,1,1,\n1,1,1\n") "<group>"), ":7: the XML is damaged: mismatched tag"},
        {TMX(CSV("0,0,0,0,0,1")), ":2: tile 1 is in none of the map's tilesets"},
        {TMX(LAYER("<data encoding='hex'/>")),
         ":2: encoding: “hex” is not one of: csv, base64, xml"},
        {TMX(LAYER(
             "<data encoding='base64' "
             "compression='zlib'>eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB</data>")),
         ":2: the layer's data is damaged, or is not the 6 cells that it declares"},
        {TMX("<objectgroup><object>\n<polygon points='0,0 nan,1'/></object></objectgroup>"),
         ":3: point 2 of the shape is not two numbers"},
        {TMX("<tileset firstgid='1'><wangsets><wangset>\n<wangtile tileid='0' "
             "wangid='1,0,0,0,0,0,0,0'/></wangset></wangsets></tileset>"),
         ":3: the wangid names terrain 1, which its set does not have"},
        {"<!DOCTYPE map [\n<!ENTITY a 'aaaa'>]><map class='&a;'/>",
         ":2: the file declares an entity, which Tilehop does not expand"},
        {"<tileset/>", ":1: this is not a Tiled map"},
        {"{\"width\":1,\"height\":2,\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,\n0]},\n{"
         "\"type\":\"group\",\"opacity\":\"x\"}]}",
         ":3: opacity: “x” is not a number"},
        {"{\"width\":1,\"height\":2,\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,\n0.5]}]}",
         ":2: the layer goes on past the 2 cells that it declares"},
        {"{\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,\n0]},\n}",
         ":3: the JSON is damaged: unexpected token near '}'"},
        {"{\"layers\":[\n{\"type\":\"sound\"}]}", ":2: “sound” is not a type of layer"},
        {"{\"layers\":[],\"tilesets\":{}}", ":1: “tilesets” holds the wrong kind of value"},
        {"{\"layers\":7}", ":1: “layers” holds the wrong kind of value"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], HOP_ERROR_INVALID, cases[i][1]);
}

static char *nest(const char *start, const char *open, const char *close, const char *end,
                  int depth)
{
    GString *text = g_string_new(start);
    for (int i = 0; i < 2 * depth; i++)
        g_string_append(text, i < depth ? open : close);
    return g_string_free(g_string_append(text, end), FALSE);
}

static void test_limits(void)
{
    assert_refused("<map width='32768'/>", HOP_ERROR_LIMIT,
                   ":1: width: 32768 is outside the limits of 0 to 32767");
    assert_refused("<map width='32767' height='32767'><layer><data encoding='base64' "
                   "compression='zlib'>eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB</"
                   "data></layer></map>",
                   HOP_ERROR_LIMIT, ":1: the map is past the limit of 256000000 cells");
    assert_refused(TMX(SHEET CSV("0,0,0,0,0,16777216")), HOP_ERROR_LIMIT,
                   ":3: tile 16777216 is past the limit of 16777215 tiles");
    for (int depth = HOP_MAX_NESTING + 1; depth < 100000; depth *= 1000) {
        g_autofree char *xml = nest("<map>", "<group>", "</group>", "</map>", depth);
        g_autofree char *json =
            nest("{\"layers\":[", "{\"type\":\"group\",\"layers\":[", "]}", "]}", depth);
        assert_refused(xml, HOP_ERROR_LIMIT, ":1: this is past the limit of 64 levels of nesting");
        assert_refused(json, HOP_ERROR_LIMIT, ":1: this is past the limit of 64 levels of nesting");
    }
}

static void test_what_xml_cannot_hold(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopMap) map = load_text(folder, "a.tmx", TMX(""));
    HOP_SET_STRING(map, class_name, "bell\a");
    g_autofree char *path = g_build_filename(folder, "a.tmx", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(hop_save_map(map, path, NULL, &error));
    g_assert_error(error, HOP_ERROR, HOP_ERROR_LOSSY);
    HOP_SET_STRING(map, class_name, "");
    hop_properties_set(&map->properties, "art", HOP_PROPERTY_FILE, "/caf\xe9.png");
    g_assert_false(hop_save_map(map, path, NULL, NULL));
    assert_text(folder, "a.tmx", TMX(""));
}

/* Most damage keeps the syntax whole, so that it reaches past the parsers. */
static void damage(GString *text, GRand *rand)
{
    static const char *const values[] = {"-1",  "0",    "1",  "70", "1e9",  "99999999999",
                                         "0.5", "null", "[]", "{}", "true", ""};
    gsize at = g_rand_int_range(rand, 0, (int)text->len);
    gsize other = g_rand_int_range(rand, 0, (int)text->len);
    int way = g_rand_int_range(rand, 0, 8);
    if (way == 0) {
        g_string_truncate(text, at + 1);
    } else if (way == 1) {
        text->str[at] = (char)g_rand_int_range(rand, ' ', '~');
    } else if (way < 4) {
        at += strcspn(text->str + at, "\n");
        other += strcspn(text->str + other, "\n");
        gssize length = other < text->len ? (gssize)strcspn(text->str + other + 1, "\n") + 1 : 0;
        g_string_insert_len(text, (gssize)at, text->str + other, length);
    } else {
        at += strcspn(text->str + at, "0123456789");
        g_string_erase(text, (gssize)at, (gssize)strspn(text->str + at, "0123456789."));
        g_string_insert(text, (gssize)at, values[g_rand_int_range(rand, 0, G_N_ELEMENTS(values))]);
    }
}

/* Over a file that exists, GLib would wait for the disk. */
static void replace_file(const char *folder, const char *name, const char *text)
{
    remove_file(folder, name);
    put_file(folder, name, text);
}

/* Each file is refused with its name, or gives a map that can be saved and read again. */
static void check_damage(const char *name, const HopFormat *format)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    g_autofree char *whole = NULL;
    int opened = 0;
    for (int i = 0; i < DAMAGES; i++) {
        if (i % 20 == 0) {
            g_autoptr(HopMap) source =
                hop_random_map(i, folder, HOP_RANDOM_LINKS | HOP_RANDOM_MEMBERS);
            save_map(source, NULL, folder, name);
            g_free(whole);
            whole = dup_text(folder, name);
        }
        g_autoptr(GString) text = g_string_new(whole);
        damage(text, rand);
        replace_file(folder, name, text->str);
        g_autoptr(GError) error = NULL;
        g_autoptr(HopMap) map = hop_load_map(path, NULL, &error);
        g_assert_true(map || g_str_has_prefix(error->message, path));
        if (!map)
            continue;
        opened++;
        g_autoptr(HopOutput) output = hop_output_new_in_memory(folder);
        g_assert_true(format->write(map, output, NULL, NULL));
        replace_file(folder, name, output->text->str);
        hop_unref(load_map(folder, name));
    }
    g_assert_cmpint(opened, >, DAMAGES / 10);
    g_assert_cmpint(opened, <, DAMAGES * 9 / 10);
}

/* A line to each of 200 objects, from line 2, with `odd` in the place of the one on line 152. */
static char *dup_many_objects(const char *layer_type, const char *odd)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "{\"layers\":[{\"type\":\"%s\",\"objects\":[", layer_type);
    for (int i = 0; i < 200; i++) {
        g_autofree char *plain = g_strdup_printf("{\"id\":%d}", i + 1);
        g_string_append_printf(text, "%s\n    %s", i ? "," : "", i == 150 ? odd : plain);
    }
    return g_string_free(g_string_append(text, "]}],\n\"tilewidth\":8}"), FALSE);
}

static void test_many_json_objects(void)
{
    static const char *const cases[][2] = {
        {"{\"x\":\"left\"}", ":152: x: “left” is not a number"},
        {"{\"x\":1\n 2}", ":153: the JSON is damaged: '}' expected near '2'"},
        {"", ":152: the JSON is damaged: unexpected token near ','"},
        {"{\"x\":1", ":153: the JSON is damaged: string or '}' expected near '{'"},
        {"7", ":1: “objects” holds the wrong kind of value"},
        {"{}]},{\"type\":\"group\",\n\"opacity\":\"x\"},{\"type\":\"objectgroup\",\"objects\":[{}",
         ":152: opacity: “x” is not a number"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = dup_many_objects("objectgroup", cases[i][0]);
        assert_refused(text, HOP_ERROR_INVALID, cases[i][1]);
    }

    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autofree char *fine = dup_many_objects("objectgroup", "{\"id\":151}");
    put_file(folder, "a.tmj", fine);
    g_autoptr(HopMap) map = load_map(folder, "a.tmj");
    const HopLayer *layer = hop_list_get(map->layers, 0);
    g_assert_cmpuint(hop_list_length(layer->objects), ==, 200);
    HOP_FOREACH (HopObject, object, layer->objects)
        g_assert_cmpint(object->id, ==, (int)object_index + 1);

    /* Where objects mean nothing, they are kept as any unknown key is. */
    g_autofree char *misplaced = dup_many_objects("imagelayer", "{\"odd\":true}");
    put_file(folder, "b.tmj", misplaced);
    g_autoptr(HopMap) other = load_map(folder, "b.tmj");
    const HopExtra *extra = hop_list_get(((HopLayer *)hop_list_get(other->layers, 0))->extras, 0);
    g_assert_true(g_str_has_prefix(extra->text, "[{\"id\":1},{"));
    g_assert_nonnull(strstr(extra->text, "{\"id\":150},{\"odd\":true},{\"id\":152}"));
    g_assert_true(g_str_has_suffix(extra->text, "{\"id\":200}]"));
}

static void test_damaged_xml(void)
{
    check_damage("a.tmx", &hop_tmx_format);
}

static void test_damaged_json(void)
{
    check_damage("a.tmj", &hop_tmj_format);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tiled-errors/causes-and-lines", test_causes_and_lines);
    g_test_add_func("/tiled-errors/many-json-objects", test_many_json_objects);
    g_test_add_func("/tiled-errors/limits", test_limits);
    g_test_add_func("/tiled-errors/what-xml-cannot-hold", test_what_xml_cannot_hold);
    g_test_add_func("/tiled-errors/damaged-xml", test_damaged_xml);
    g_test_add_func("/tiled-errors/damaged-json", test_damaged_json);
    return g_test_run();
}
