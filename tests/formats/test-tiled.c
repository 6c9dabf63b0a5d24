/* Tiled's formats: what is read from them, and that it all comes back. */
#include "tiled-files.h"

#include "formats/level.h"
#include "formats/templates.h"
#include "model/custom-type.h"
#include "model/sheet.h"

#define SEEDS 60

static void assert_same(const HopMap *one, const HopMap *other)
{
    if (hop_equal(one, other))
        return;
    g_autofree char *a = hop_level_to_string(one), *b = hop_level_to_string(other);
    g_auto(GStrv) these = g_strsplit(a, "\n", -1), those = g_strsplit(b, "\n", -1);
    for (int i = 0; these[i] && those[i]; i++)
        g_assert_cmpstr(these[i], ==, those[i]);
    g_assert_not_reached();
}

static void vary_encodings(HopMap *map, guint32 seed)
{
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH_LAYER (placed, before) {
        HopLayer *layer = hop_map_edit_layer(map, placed->layer->id);
        layer->encoding = (seed + layer->id) % 3;
        layer->compression = layer->encoding == HOP_ENCODING_BASE64 ? seed / 3 % 4 : 0;
    }
}

static void check_round_trips(const char *name, HopRandomFlags flags)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(folder, "other/keep", "");
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(HopMap) map = hop_random_map(seed, folder, flags);
        vary_encodings(map, seed);
        save_map(map, NULL, folder, name);
        g_autofree char *first = dup_text(folder, name);
        g_autoptr(HopMap) again = load_map(folder, name);
        assert_same(map, again);
        save_map(again, NULL, folder, name);
        assert_text(folder, name, first);
    }
}

static void test_random_xml(void)
{
    check_round_trips("other/map.tmx",
                      HOP_RANDOM_LINKS | HOP_RANDOM_IMAGE_DATA | HOP_RANDOM_MEMBERS);
}

static void test_random_json(void)
{
    check_round_trips("other/map.tmj", HOP_RANDOM_LINKS | HOP_RANDOM_MEMBERS);
}

static void test_random_tilesets(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(HopMap) map = hop_random_map(seed, folder, HOP_RANDOM_MEMBERS);
        g_autofree char *path = g_build_filename(folder, seed % 2 ? "a.tsx" : "a.tsj", NULL);
        g_assert_true(hop_save_tileset(hop_map_get_tileset(map, 0), path, NULL, NULL));
        g_autoptr(HopTileset) again = hop_load_tileset(path, NULL, NULL);
        HOP_SET_STRING(again, source, "");
        g_assert_true(hop_equal(again, hop_map_get_tileset(map, 0)));
    }
}

/* The compressed ones were made by zlib and zstd themselves. */
static void test_encodings(void)
{
    static const char *const maps[] = {
        TMX(SHEET CSV("1, 0,2,\r\n 0,2147483651,0,")),
        TMX(SHEET CSV("1,0,<!-- here -->2,0,<![CDATA[2147483651]]>&#44;0")),
        TMX(SHEET LAYER("<data><tile gid='1'/><tile/><tile gid='2'/><tile gid='0'/>"
                        "<tile gid='2147483651'/><tile/></data>")),
        TMX(SHEET LAYER("<data encoding='base64'>\n AQAAAAAAAAACAAAAAAAAAAMAAIAAAAAA\n</data>")),
        TMX(SHEET LAYER(
            "<data encoding='base64' compression='zlib'>eJxjZIAAJijNzMDQAKIBAugAhw==</data>")),
        TMX(SHEET LAYER("<data encoding='base64' "
                        "compression='gzip'>H4sIAAAAAAACA2NkgAAmKM3MwNAAogEVPS2aGAAAAA==</data>")),
        TMX(SHEET LAYER("<data encoding='base64' "
                        "compression='zstd'>KLUv/SAYpQAAYAEAAgADAACAAAAAAAIAYOABYAE=</data>")),
        ("{\"layers\":[{\"data\" : [1,0,2,\n0,2147483651,0],\"type\":\"tilelayer\"}],\"width\":3,"
         "\"height\":2,\"tilewidth\":16,\"tilesets\":[{\"firstgid\":1,\"source\":\"a.tsj\"}]}"),
    };
    g_autoptr(HopScratch) folder = hop_scratch_new();
    for (gsize i = 0; i < G_N_ELEMENTS(maps); i++) {
        g_autoptr(HopMap) map = load_text(folder, "map", maps[i]);
        HopCell cells[6], expected[] = {1, 0, 2, 0, 3 | HOP_CELL_FLIP_H, 0};
        hop_cells_read_row(layer_at(map, 0)->cells, 0, 0, 3, cells);
        hop_cells_read_row(layer_at(map, 0)->cells, 0, 1, 3, cells + 3);
        g_assert_cmpmem(cells, sizeof cells, expected, sizeof expected);
    }
}

static void replace_once(GString *text, const char *old, const char *new)
{
    g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
}

static void check_one_cell_edit(const char *name, GString *text, const char *old, const char *new)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_image(folder, "s.png", 64, 32);
    g_autoptr(HopMap) map = load_text(folder, name, text->str);
    save_map(map, NULL, folder, name);
    assert_text(folder, name, text->str);
    hop_cells_set(&hop_map_edit_layer(map, layer_at(map, 0)->id)->cells, 1, 1, 7);
    save_map(map, NULL, folder, name);
    replace_once(text, old, new);
    assert_text(folder, name, text->str);
}

static const char old_xml[] = XML_HEAD
    "<!DOCTYPE map SYSTEM \"map.dtd\">\n"
    "<map version=\"1.0\" orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"16\" "
    "tileheight=\"16\" mood=\"grim\">\n"
    "\t<tileset firstgid=\"1\" name=\"s\" tilewidth=\"16\" tileheight=\"16\" spacing=\"0\">\n"
    "\t\t<image source=\"s.png\" trans=\"ff00ff\"/>\n"
    "\t\t<terraintypes>\n"
    "\t\t\t<terrain name=\"Sand\" tile=\"0\"/>\n"
    "\t\t\t<terrain name=\"Sea\" tile=\"-1\"/>\n"
    "\t\t</terraintypes>\n"
    "\t\t<tile id=\"2\" terrain=\"0,1,,1\" probability=\"0.5\"/>\n"
    "\t\t<tile id=\"3\" terrain=\"1,1,1,1\"/>\n"
    "\t</tileset>\n"
    "\t<!-- the floor -->\n"
    "\t<layer name=\"A\" width=\"3\" height=\"2\">\n"
    "\t\t<data encoding=\"csv\" seen=\"1\">\n1,0,2,\n0,3,0\n</data>\n"
    "\t</layer>\n"
    "\t<layer name=\"B\" width=\"3\" height=\"2\">\n"
    "\t\t<data encoding=\"base64\" "
    "compression=\"gzip\">\n\t\t\tH4sIAAAAAAACA2NkgAAmKM3MwNAAogEVPS2aGAAAAA==\n\t\t</data>\n"
    "\t</layer>\n"
    "\t<objectgroup name=\"O\" width=\"3\" height=\"2\">\n"
    "\t\t<object name=\"a\" x=\"1\" y=\"2\">\n"
    "\t\t\t<script lang='x'>if a &lt; b\n  then <go/></script>\n"
    "\t\t</object>\n"
    "\t</objectgroup>\n"
    "</map>";

static const char old_json[] =
    "{ \"height\":2,\n \"layers\":[\n        {\n         \"data\":[1, 0, 2, 0, 3, 0],\n"
    "         \"height\":2,\n         \"name\":\"H\\u00f6hle \\ud83d\\ude00\",\n         "
    "\"opacity\":1,\n"
    "         \"type\":\"tilelayer\",\n         \"visible\":true,\n         \"width\":3,\n"
    "         \"x\":0,\n         \"y\":0\n        }],\n"
    " \"mood\":{\"data\":[1,2]},\n \"orientation\":\"orthogonal\",\n"
    " \"properties\":\n    {\n     \"next\":\"up\\/two.json\"\n    },\n"
    " \"propertytypes\":\n    {\n     \"next\":\"file\"\n    },\n"
    " \"tileheight\":16,\n \"tilesets\":[\n        {\n         \"firstgid\":1,\n"
    "         \"image\":\"s.png\",\n         \"margin\":0,\n         \"name\":\"s\",\n"
    "         \"spacing\":0,\n         \"tileheight\":16,\n"
    "         \"tileproperties\":\n            {\n             \"2\":\n                {\n"
    "                 \"hp\":3\n                }\n            },\n"
    "         \"tilepropertytypes\":\n            {\n             \"2\":\n                {\n"
    "                 \"hp\":\"float\"\n                }\n            },\n"
    "         \"tilewidth\":16\n        }],\n \"tilewidth\":16,\n \"version\":1,\n "
    "\"width\":3\n}\n";

static void test_layout_is_kept(void)
{
    g_autoptr(GString) xml = g_string_new(old_xml);
    check_one_cell_edit("a.tmx", xml, "0,3,0", "0,7,0");
    g_autoptr(GString) windows = g_string_new(old_xml);
    g_string_replace(g_string_prepend(windows, "\xef\xbb\xbf"), "\n", "\r\n", 0);
    check_one_cell_edit("a.tmx", windows, "0,3,0", "0,7,0");
    g_autoptr(GString) json = g_string_new(old_json);
    check_one_cell_edit("a.json", json, "0, 3, 0", "0, 7, 0");
}

static void test_old_layouts_are_outgrown(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopMap) xml = load_text(folder, "a.tmx", old_xml);
    hop_properties_set(&xml->properties, "door", HOP_PROPERTY_OBJECT, "1");
    save_map(xml, NULL, folder, "a.tmx");
    assert_says(folder, "a.tmx", "<object id=\"1\"");

    g_autoptr(HopMap) json = load_text(folder, "a.json", old_json);
    hop_properties_set(&json->properties, "loot", HOP_PROPERTY_LIST, "");
    save_map(json, NULL, folder, "a.json");
    assert_says(folder, "a.json", "\"version\":\"1.10\"");
    g_autoptr(HopMap) again = load_map(folder, "a.json");
    assert_same(json, again);
}

static void test_extras_cross_formats(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopMap) xml = load_text(folder, "a.tmx", old_xml);
    save_map(xml, NULL, folder, "b.tmj");
    g_autoptr(HopMap) crossed = load_map(folder, "b.tmj");
    save_map(crossed, NULL, folder, "c.tmx");
    assert_says(folder, "c.tmx", " mood=\"grim\">");
    assert_says(folder, "c.tmx", "<!-- the floor -->\n <layer id=\"1\"");
    assert_says(folder, "c.tmx", "<data encoding=\"csv\" seen=\"1\">");
    assert_says(folder, "c.tmx", "<script lang='x'>if a &lt; b\n  then <go/></script>");

    g_autoptr(HopMap) map = hop_map_new();
    hop_extras_add(&map->extras, HOP_EXTRA_ATTRIBUTE, "", "a=\"1\" b", "2");
    hop_extras_add(&map->extras, HOP_EXTRA_ATTRIBUTE, "", "width", "2");
    hop_extras_add(&map->extras, HOP_EXTRA_XML, "", "", "</map><map>");
    hop_extras_add(&map->extras, HOP_EXTRA_JSON, "", "layers", "3");
    hop_extras_add(&map->extras, HOP_EXTRA_JSON, "", "odd", "1,\"width\":2");
    for (int i = 0; i < 2; i++) {
        save_map(map, NULL, folder, i ? "d.tmj" : "d.tmx");
        g_autoptr(HopMap) again = load_map(folder, i ? "d.tmj" : "d.tmx");
        assert_same(map, again);
    }
}

static void test_old_spellings(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopMap) map = load_text(
        folder, "a.tmx",
        TMX("<tileset firstgid='1' name='s' tilewidth='16' tileheight='16'><image source='s.png'/>"
            "<terraintypes><terrain name='a' tile='0'/><terrain name='b' tile='0'/></terraintypes>"
            "<tile id='4' class='rock' terrain='0,1,,0'/>"
            "<wangsets><wangset name='w' tile='-1'><wangcornercolor name='c' color='#ff0000'/>"
            "<wangedgecolor name='e' color='#00ff00'/><wangtile tileid='1' wangid='0x10000001'/>"
            "</wangset></wangsets></tileset>"
            "<imagelayer x='5' y='6'/><objectgroup><object class='door'/></objectgroup>"));
    const HopTileset *tileset = hop_map_get_tileset(map, 0);
    g_assert_cmphex(hop_wang_set_get(hop_list_get(tileset->wang_sets, 0), 4), ==,
                    0x0100000001000200);
    g_assert_cmphex(hop_wang_set_get(hop_list_get(tileset->wang_sets, 1), 1), ==,
                    0x0100000000000002);
    g_assert_cmpstr(hop_tileset_find_tile(tileset, 4)->type, ==, "rock");
    g_assert_cmpfloat(layer_at(map, 0)->offset_y, ==, 6);
    g_assert_cmpint(layer_at(map, 0)->y, ==, 0);
    save_map(map, NULL, folder, "a.tmx");
    assert_says(folder, "a.tmx", "<object type=\"door\"");
}

static void test_missing_files_return(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    g_autoptr(HopMap) map =
        load_text(folder, "a.tmx",
                  TMX("<tileset firstgid='1' source='art/gone.tsx'/><tileset firstgid='50' "
                      "name='s' tilewidth='16' "
                      "tileheight='16' tilecount='3' columns='3' spacing='1'><image "
                      "source='s.png'/></tileset>" CSV(
                          "1,49,52,0,0,0") "<objectgroup><object template='gone.tx' "
                                           "name='mine'/></objectgroup>"));
    g_assert_true(hop_map_get_tileset(map, 0)->is_missing);
    hop_cells_set(&hop_map_edit_layer(map, 1)->cells, 0, 1, 2);
    put_file(folder, "up/keep", "");
    save_map(map, map, folder, "up/b.tmj");

    put_image(folder, "s.png", 50, 16);
    put_file(
        folder, "art/gone.tsx",
        "<tileset name='back' tilewidth='4' tileheight='4'><image source='../s.png'/></tileset>");
    put_file(folder, "gone.tx", "<template><object name='theirs' type='door'/></template>");
    g_autoptr(HopMap) again = load_map(folder, "up/b.tmj");
    g_assert_true(hop_equal(layer_at(map, 0)->cells, layer_at(again, 0)->cells));
    g_assert_cmpint(hop_map_get_tileset(again, 0)->tile_count, ==, 48);
    g_assert_cmpint(hop_map_get_tileset(again, 1)->columns, ==, 3);
    g_assert_cmpstr(object_at(again, 1, 0)->name, ==, "mine");
    g_assert_cmpstr(object_at(again, 1, 0)->type, ==, "door");
}

static void test_sheet_gains_a_column(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_image(folder, "s.png", 48, 32);
    g_autoptr(HopMap) map = load_text(
        folder, "a.tmx",
        TMX("<tileset firstgid='1' name='s' tilewidth='16' tileheight='16'>"
            "<image source='s.png' width='32' height='32'/>"
            "<tile id='2'><animation><frame tileid='3' duration='9'/></animation></tile>"
            "<wangsets><wangset name='w' tile='2'><wangcolor color='#ff0000' tile='3'/>"
            "<wangtile tileid='3' wangid='1,1,1,1,1,1,1,1'/></wangset></wangsets></tileset>"
            "<tileset firstgid='5' source='next.tsx'/>" CSV(
                "2,3,2147483652,5,0,0") "<objectgroup><object gid='4'/></objectgroup>"));
    g_assert_cmpint(hop_map_get_tileset(map, 0)->columns, ==, 3);
    g_assert_cmpuint(hop_cells_get(layer_at(map, 0)->cells, 1, 0), ==, 3);
    hop_map_keep_art_in_place(map, 0, hop_map_get_tileset(map, 0)->former_columns);

    HopCell cells[3], expected[] = {2, 4, 5 | HOP_CELL_FLIP_H};
    hop_cells_read_row(layer_at(map, 0)->cells, 0, 0, 3, cells);
    g_assert_cmpmem(cells, sizeof cells, expected, sizeof expected);
    g_assert_cmpuint(hop_cells_get(layer_at(map, 0)->cells, 0, 1), ==, hop_map_cell_of(map, 1, 0));
    g_assert_cmpuint(hop_map_cell_of(map, 1, 0), ==, 7);
    g_assert_cmpuint(object_at(map, 1, 0)->cell, ==, 5);
    const HopTileset *tileset = hop_map_get_tileset(map, 0);
    const HopWangSet *set = hop_list_get(tileset->wang_sets, 0);
    g_assert_cmpint(hop_tile_frame_at(hop_tileset_find_tile(tileset, 3), 0, NULL), ==, 4);
    g_assert_true(hop_wang_set_get(set, 4) && !hop_wang_set_get(set, 3) && set->tile == 3);
    g_assert_cmpint(tileset->former_columns, ==, 0);

    hop_map_edit_tileset(map, 0)->columns = 1;
    hop_map_keep_art_in_place(map, 0, 3);
    hop_cells_read_row(layer_at(map, 0)->cells, 0, 0, 3, cells);
    g_assert_true(cells[0] == 0 && cells[1] == 2 && cells[2] == 0);
}

static void test_templates(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_image(folder, "s.png", 64, 32);
    put_file(folder, "s.tsx",
             "<tileset name='s' tilewidth='16' tileheight='16'><image source='s.png'/></tileset>");
    g_autoptr(HopMap) first =
        load_text(folder, "a.tmx",
                  TMX("<tileset firstgid='20' source='s.tsx'/><objectgroup><object name='coin' "
                      "gid='2147483670' x='1' "
                      "width='8' height='8' rotation='90' visible='0'><properties><property "
                      "name='worth' value='5'/>"
                      "</properties></object></objectgroup>"));
    g_autofree char *path = g_build_filename(folder, "coin.tj", NULL);
    g_autoptr(HopTemplate) saved = hop_save_template(first, object_at(first, 0, 0), path, NULL);
    g_autoptr(HopTemplate) base = hop_load_template(path, NULL, NULL);
    g_assert_true(hop_equal(saved, base));

    g_autoptr(HopMap) map = load_text(folder, "b.tmx", TMX(SHEET "<objectgroup/>"));
    HopObject *coin = hop_template_new_instance(base, map, (HopPoint){3, 4});
    g_assert_cmphex(coin->cell, ==, HOP_CELL_FLIP_H | hop_map_cell_of(map, 1, 2));
    HOP_SET(coin, rotation, 0);
    HOP_SET(coin, visible, TRUE);
    HOP_SET_STRING(coin, name, "");
    hop_list_append(&hop_map_edit_layer(map, 1)->objects, coin);
    save_map(map, NULL, folder, "b.tmx");
    assert_says(folder, "b.tmx",
                "<object id=\"1\" template=\"coin.tj\" name=\"\" x=\"3\" y=\"4\" rotation=\"0\" "
                "visible=\"1\"/>");
    g_autoptr(HopMap) again = load_map(folder, "b.tmx");
    assert_same(map, again);

    HOP_SET(coin, width, 0); /* which Tiled cannot say of an instance */
    save_map(map, NULL, folder, "c.tmx");
    g_autoptr(HopMap) apart = load_map(folder, "c.tmx");
    hop_object_detach(coin);
    assert_same(map, apart);
    g_assert_cmpstr(hop_properties_get(coin->properties, "worth"), ==, "5");

    put_file(folder, "self.tx", "<template><object template='self.tx'/></template>");
    g_autoptr(HopMap) loop =
        load_text(folder, "d.tmx", TMX("<objectgroup><object template='self.tx'/></objectgroup>"));
    g_assert_null(object_at(loop, 0, 0)->base);
}

static void test_project_types(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_file(
        folder, "game.tiled-project",
        "{\"propertyTypes\":[{\"name\":\"Door\",\"type\":\"class\",\"useAs\":[\"object\"],"
        "\"members\":["
        "{\"name\":\"lock\",\"type\":\"class\",\"propertyType\":\"Lock\",\"value\":{\"delay\":2}},"
        "{\"name\":\"to\",\"type\":\"file\",\"value\":\"\"}]},"
        "{\"name\":\"Lock\",\"type\":\"class\",\"members\":[{\"name\":\"delay\",\"type\":\"float\","
        "\"value\":0}]},"
        "{\"name\":\"Side\",\"type\":\"enum\",\"storageType\":\"int\",\"values\":[\"Up\",\"Down\"],"
        "\"valuesAsFlags\":true}]}");
    g_autoptr(HopMap) map = load_text(folder, "maps/a.tmj",
                                      "{\"layers\":[],\"tilewidth\":8,\"properties\":[{\"name\":"
                                      "\"d\",\"type\":\"class\",\"propertytype\":\"Door\","
                                      "\"value\":{\"lock\":{\"delay\":1},\"to\":\"b.tmj\"}}]}");
    save_map(map, NULL, folder, "a.tmx");
    assert_says(folder, "a.tmx", "<property name=\"lock\" type=\"class\" propertytype=\"Lock\">");
    assert_says(folder, "a.tmx", "<property name=\"delay\" type=\"float\" value=\"1\"/>");
    assert_says(folder, "a.tmx", "<property name=\"to\" type=\"file\" value=\"maps/b.tmj\"/>");
    save_map(map, NULL, folder, "maps/a.tmj");
    assert_says(folder, "maps/a.tmj",
                "\"type\":\"class\",\"value\":{\"lock\":{\"delay\":1},\"to\":\"b.tmj\"}}]");

    const HopCustomType *side = hop_custom_types_find(map->project->types, "Side");
    g_assert_true(side->is_flags && side->storage == HOP_STORED_AS_INDEX);
    g_assert_cmpstr(((const HopProperty *)hop_list_get(side->properties, 1))->name, ==, "Down");
    const HopCustomType *door = hop_custom_types_find(map->project->types, "Door");
    const HopProperty *lock = hop_properties_find(door->properties, "lock");
    g_assert_cmpint(hop_properties_find(lock->properties, "delay")->type, ==, HOP_PROPERTY_FLOAT);
    g_assert_cmpstr(door->uses, ==, " object ");
}

static void test_own_fields_return(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    put_image(folder, "s.png", 16, 16);
    g_autofree char *image = g_build_filename(folder, "s.png", NULL);
    for (int round = 0; round < 4; round++) {
        HopTileset *tileset = hop_tileset_new();
        tileset->tile_width = tileset->tile_height = 16;
        for (int id = 0; id < 20; id += 9) {
            HopTile *tile = hop_tileset_edit_tile(tileset, id);
            HOP_SET(tile, color, 0x80102030 + id);
            HOP_SET(tile, order, round ? 3 - id / 9 : 7);
            HOP_SET_STRING(tile, symbol, id ? "#" : " ");
            tile->image = round / 2 && id == 9 ? hop_image_open(image, NULL) : NULL;
        }
        hop_tileset_measure(tileset);
        g_autoptr(HopMap) map = hop_map_new();
        hop_map_add_tileset(map, tileset);
        save_map(map, NULL, folder, round % 2 ? "a.tmj" : "a.tmx");
        g_autoptr(HopMap) again = load_map(folder, round % 2 ? "a.tmj" : "a.tmx");
        assert_same(map, again);
    }
    put_image(folder, "colour-80102030.png", 16, 16); /* somebody has drawn on it */
    g_autoptr(HopMap) drawn = load_map(folder, "a.tmx");
    g_assert_nonnull(hop_map_find_tile(drawn, 1)->image);
}

static void test_infinite_and_locale(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    if (!use_german_numbers(folder))
        return;
    g_autoptr(HopMap) map = load_text(
        folder, "a.tmx",
        "<map infinite='1' width='3' height='2'>" SHEET "<layer opacity='0.5'><data encoding='csv'>"
        "<chunk x='-17' y='-1' width='2' height='1'>1,2</chunk></data></layer></map>");
    g_assert_cmpuint(hop_cells_get(layer_at(map, 0)->cells, -16, -1), ==, 2);
    save_map(map, NULL, folder, "a.tmj");
    save_map(map, NULL, folder, "a.tmx");
    setlocale(LC_NUMERIC, "C");
    assert_says(folder, "a.tmx", "opacity=\"0.5\"");
    assert_says(folder, "a.tmx", "<chunk x=\"-32\" y=\"-16\" width=\"16\" height=\"16\">");
    assert_says(folder, "a.tmj",
                "\"opacity\":0.5,\n         \"startx\":-32,\n         \"starty\":-16,");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tiled/random-xml", test_random_xml);
    g_test_add_func("/tiled/random-json", test_random_json);
    g_test_add_func("/tiled/random-tilesets", test_random_tilesets);
    g_test_add_func("/tiled/encodings", test_encodings);
    g_test_add_func("/tiled/layout-is-kept", test_layout_is_kept);
    g_test_add_func("/tiled/old-layouts-are-outgrown", test_old_layouts_are_outgrown);
    g_test_add_func("/tiled/extras-cross-formats", test_extras_cross_formats);
    g_test_add_func("/tiled/old-spellings", test_old_spellings);
    g_test_add_func("/tiled/missing-files-return", test_missing_files_return);
    g_test_add_func("/tiled/sheet-gains-a-column", test_sheet_gains_a_column);
    g_test_add_func("/tiled/templates", test_templates);
    g_test_add_func("/tiled/project-types", test_project_types);
    g_test_add_func("/tiled/own-fields-return", test_own_fields_return);
    g_test_add_func("/tiled/infinite-and-locale", test_infinite_and_locale);
    return g_test_run();
}
