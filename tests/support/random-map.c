#include "random-map.h"

#include "formats/format.h"
#include "model/field.h"
#include "model/gids.h"

#include <ftw.h>
#include <stdio.h>

#define SHEET_WIDTH 96
#define SHEET_HEIGHT 64

typedef struct {
    GRand *rand;
    const char *folder;
    HopRandomFlags flags;
    HopMap *map;
} Dice;

static int roll(Dice *dice, int low, int high)
{
    return g_rand_int_range(dice->rand, low, high + 1);
}

static gboolean one_in(Dice *dice, int count)
{
    return roll(dice, 1, count) == 1;
}

static const char *random_text(Dice *dice)
{
    static const char *const texts[] = {"grass",
                                        "Two words",
                                        "12",
                                        "true",
                                        "#ff0000",
                                        "a=b",
                                        "“Höhle” 洞窟",
                                        "<a & 'b'>",
                                        "say \"hi\" \\n",
                                        " padded ",
                                        "two\nlines",
                                        "%s%n",
                                        "tab\tand\rreturn\x01"};
    int last = G_N_ELEMENTS(texts) - (dice->flags & HOP_RANDOM_OWN ? 1 : 2);
    return texts[roll(dice, 0, last)];
}

static HopColor random_color(Dice *dice, gboolean is_opaque)
{
    return g_rand_int(dice->rand) | (is_opaque || one_in(dice, 2) ? 0xff000000 : 0x01000000);
}

static void set_random(Dice *dice, const HopField *field, gpointer record)
{
    if (hop_field_is_text(field)) {
        g_assert_true(hop_field_parse(
            field, record, field->type == HOP_TYPE_PATH ? "out/a file.lua" : random_text(dice),
            dice->folder, NULL));
        return;
    }
    gboolean has_range = field->min < field->max;
    int low = has_range ? (int)MAX(field->min, -40) : -40;
    int high = has_range ? (int)MIN(field->max, 40) : 40;
    double value = roll(dice, low, high);
    if (field->type == HOP_TYPE_REAL)
        value = roll(dice, low * 8, high * 8) / 8.0;
    else if (field->type == HOP_TYPE_BOOL)
        value = roll(dice, 0, 1);
    else if (field->type == HOP_TYPE_ENUM)
        value = roll(dice, 0, (int)g_strv_length((char **)field->choices) - 1);
    else if (field->type == HOP_TYPE_COLOR)
        value = random_color(dice, FALSE);
    g_assert_true(hop_field_set_number(field, record, value, NULL));
}

static void add_properties(Dice *dice, HopList **properties, int depth, gboolean in_class);

static HopProperty *random_property(Dice *dice, int depth, gboolean in_class)
{
    HopProperty *property = hop_property_new();
    HopPropertyType type = roll(dice, 0, depth < 2 ? HOP_PROPERTY_LIST : HOP_PROPERTY_OBJECT);
    gboolean is_bare = in_class && !(dice->flags & HOP_RANDOM_MEMBERS);
    if (is_bare && type > HOP_PROPERTY_BOOL)
        type = HOP_PROPERTY_STRING;
    g_autofree char *path = g_build_filename(dice->folder, "next.level", NULL);
    const char *values[] = {random_text(dice),
                            "-7",
                            !is_bare && one_in(dice, 2) ? "3" : "0.25",
                            one_in(dice, 2) ? "true" : "false",
                            one_in(dice, 3) ? "" : "#80102030",
                            one_in(dice, 3) ? "" : path,
                            "0",
                            "",
                            ""};
    HOP_SET(property, type, type);
    HOP_SET_STRING(property, value, values[type]);
    if (type == HOP_PROPERTY_CLASS || (type <= HOP_PROPERTY_INT && !is_bare && one_in(dice, 4)))
        HOP_SET_STRING(property, custom_type, "Kind");
    if (type == HOP_PROPERTY_CLASS)
        add_properties(dice, &property->properties, depth + 1, TRUE);
    for (int i = type == HOP_PROPERTY_LIST ? roll(dice, 0, 3) : 0; i > 0; i--)
        hop_list_append(&property->properties, random_property(dice, depth + 1, FALSE));
    return property;
}

static void add_properties(Dice *dice, HopList **properties, int depth, gboolean in_class)
{
    for (int i = roll(dice, -2, 3); i > 0; i--) {
        HopProperty *property = random_property(dice, depth, in_class);
        HOP_SET_STRING(property, name, random_text(dice));
        hop_properties_put(properties, property);
    }
}

static void add_extras(Dice *dice, gpointer record)
{
    for (int i = dice->flags & HOP_RANDOM_OWN ? roll(dice, -4, 2) : 0; i > 0; i--) {
        HopExtraKind kind = one_in(dice, 2) ? HOP_EXTRA_COMMENT : roll(dice, 0, HOP_EXTRA_JSON);
        hop_extras_add(&((HopRecord *)record)->extras, kind, one_in(dice, 4) ? "data" : "",
                       kind == HOP_EXTRA_COMMENT ? "" : "odd", random_text(dice));
    }
}

/* Sets about half of the fields, but not those named in `fixed`, which must agree with others. */
static gpointer fill(Dice *dice, gpointer record, const char *const *fixed)
{
    HOP_FOREACH_FIELD (field, hop_schema_of(record)) {
        gboolean is_own = field->flags & HOP_FIELD_OWN;
        if (!(field->flags & HOP_FIELD_STRUCTURE) && (!is_own || dice->flags & HOP_RANDOM_OWN) &&
            (field->place || !g_strv_contains(fixed, field->name)) && one_in(dice, 2))
            set_random(dice, field, record);
    }
    add_properties(dice, &((HopRecord *)record)->properties, 0, FALSE);
    add_extras(dice, record);
    return record;
}

static char *dup_file(Dice *dice, const char *name, const char *text)
{
    char *path = g_build_filename(dice->folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    g_autoptr(GdkPixbuf) pixels =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, SHEET_WIDTH, SHEET_HEIGHT);
    gdk_pixbuf_fill(pixels, 0x4080c0ff);
    g_assert_true(text ? g_file_set_contents(path, text, -1, NULL)
                       : gdk_pixbuf_save(pixels, path, "png", NULL, NULL));
    return path;
}

static HopImage *random_image(Dice *dice, gboolean may_have_key)
{
    g_autofree char *path = dup_file(dice, "sheet.png", NULL);
    HopImage *image = hop_image_open(path, NULL);
    if (may_have_key && one_in(dice, 3))
        HOP_SET(image, color_key, random_color(dice, TRUE));
    if (dice->flags & HOP_RANDOM_IMAGE_DATA && one_in(dice, 4)) {
        g_autoptr(GBytes) bytes = hop_file_read(path, NULL);
        image->data = hop_blob_new(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        HOP_SET_STRING(image, source, "");
        HOP_SET_STRING(image, format, "png");
    }
    add_extras(dice, image);
    return image;
}

static HopCell random_cell(Dice *dice)
{
    int count = (int)hop_list_length(dice->map->tilesets), index = roll(dice, 0, count - 1);
    const HopTileset *tileset = hop_map_get_tileset(dice->map, index);
    const HopTile *tile = hop_list_get(tileset->tiles, roll(dice, 0, 2));
    int id = tileset->image        ? roll(dice, 0, tileset->tile_count - 1)
             : tile                ? tile->id
             : tileset->is_missing ? roll(dice, 0, 9)
                                   : -1;
    HopCell flags = one_in(dice, 4) ? g_rand_int(dice->rand) & HOP_CELL_FLAGS : 0;
    return id < 0 ? 0 : hop_map_cell_of(dice->map, index, id) | flags;
}

static void set_shape(Dice *dice, HopObject *object)
{
    HOP_SET(object, shape, roll(dice, 0, HOP_SHAPE_TEXT));
    if (object->shape == HOP_SHAPE_POLYGON || object->shape == HOP_SHAPE_POLYLINE) {
        HopPoint points[5];
        for (gsize i = 0; i < G_N_ELEMENTS(points); i++)
            points[i].x = roll(dice, -99, 99) / 4.0, points[i].y = roll(dice, -99, 99);
        object->points = hop_points_new(points, roll(dice, 3, G_N_ELEMENTS(points)));
    } else if (object->shape == HOP_SHAPE_TEXT) {
        object->text = fill(dice, hop_text_new(), HOP_CHOICES(""));
        hop_replace(&object->text->properties, NULL);
        HOP_SET_STRING(object->text, text, random_text(dice));
    }
}

static HopObject *random_object(Dice *dice, int id, gboolean is_in_map)
{
    HopObject *object =
        fill(dice, hop_object_new(), HOP_CHOICES("id", "template", "gid", "width", "height"));
    HOP_SET(object, id, id);
    HOP_SET(object, x, roll(dice, -99, 999) / 2.0);
    HOP_SET(object, y, roll(dice, -99, 999) / 2.0);
    HopCell cell = is_in_map && one_in(dice, 3) ? random_cell(dice) : 0;
    if (cell || one_in(dice, 2)) {
        HOP_SET(object, width, roll(dice, 1, 99) / 2.0);
        HOP_SET(object, height, roll(dice, 1, 99) / 2.0);
    }
    if (is_in_map && dice->flags & HOP_RANDOM_LINKS && one_in(dice, 4)) {
        g_autofree char *path = dup_file(dice, "door.tx",
                                         "<template><object name=\"door\" type=\"exit\" "
                                         "width=\"8\" height=\"24\" rotation=\"90\">"
                                         "<ellipse/></object></template>\n");
        HOP_SET_STRING(object, template_path, path);
    } else if (cell) {
        HOP_SET(object, cell, cell);
    } else {
        set_shape(dice, object);
    }
    return object;
}

static void fill_tile(Dice *dice, HopTileset *tileset, int id)
{
    HopTile *tile = fill(dice, hop_tileset_edit_tile(tileset, id),
                         HOP_CHOICES("id", "x", "y", "width", "height"));
    HOP_SET_STRING(tile, type, random_text(dice));
    if (!tileset->image && !tile->color)
        tile->image = random_image(dice, FALSE);
    if (tile->image && one_in(dice, 2)) {
        HOP_SET(tile, x, roll(dice, 0, 30));
        HOP_SET(tile, y, roll(dice, 0, 30));
        HOP_SET(tile, width, roll(dice, 2, 30));
        HOP_SET(tile, height, roll(dice, 2, 30));
    }
    for (int i = roll(dice, -2, 2); i > 0; i--) {
        if (!tile->collision) {
            tile->collision = hop_layer_new(HOP_LAYER_OBJECTS);
            HOP_SET(tile->collision, draw_order, HOP_DRAW_BY_INDEX);
        }
        hop_list_append(&tile->collision->objects, random_object(dice, i, FALSE));
    }
    for (int i = roll(dice, -2, 3); i > 0; i--) {
        HopFrame *frame = hop_list_append(&tile->frames, hop_frame_new());
        HOP_SET(frame, tile, tileset->image ? roll(dice, 0, tileset->tile_count - 1) : id);
        HOP_SET(frame, duration, roll(dice, 0, 500));
    }
}

static HopWangSet *random_wang_set(Dice *dice, int tile_count)
{
    HopWangSet *set = fill(dice, hop_wang_set_new(), HOP_CHOICES("tile"));
    HOP_SET(set, tile, roll(dice, -1, tile_count - 1));
    int count = roll(dice, 1, 3);
    for (int i = 0; i < count; i++) {
        HopWangColor *color = fill(dice, hop_wang_color_new(), HOP_CHOICES("tile"));
        HOP_SET(color, tile, roll(dice, -1, tile_count - 1));
        HOP_SET(color, color, random_color(dice, TRUE));
        hop_list_append(&set->colors, color);
    }
    for (int i = roll(dice, 0, 4); i > 0; i--) {
        HopWangId id = 0;
        for (int place = 0; place < 8; place++)
            if (set->type == HOP_WANG_MIXED || place % 2 == (set->type == HOP_WANG_CORNER))
                id = hop_wang_id_with(id, place, roll(dice, 0, count));
        hop_wang_set_put(set, roll(dice, 0, tile_count - 1), id);
    }
    return set;
}

static HopTileset *random_tileset(Dice *dice)
{
    HopTileset *tileset =
        fill(dice, hop_tileset_new(),
             HOP_CHOICES("tilewidth", "tileheight", "spacing", "margin", "tilecount", "columns"));
    HOP_SET(tileset, tile_width, roll(dice, 4, 24));
    HOP_SET(tileset, tile_height, roll(dice, 4, 24));
    if (!one_in(dice, 3)) {
        HOP_SET(tileset, spacing, roll(dice, 0, 2));
        HOP_SET(tileset, margin, roll(dice, 0, 2));
        tileset->image = random_image(dice, TRUE);
        hop_tileset_measure(tileset);
        for (int i = roll(dice, -1, 2); i > 0; i--)
            hop_list_append(&tileset->wang_sets, random_wang_set(dice, tileset->tile_count));
    }
    for (int i = roll(dice, 0, 3), id = roll(dice, 0, 1); i > 0; i--, id += roll(dice, 1, 2))
        fill_tile(dice, tileset, id);
    hop_tileset_measure(tileset);
    return tileset;
}

static void add_tilesets(Dice *dice, HopLinks *links)
{
    for (int i = roll(dice, 1, 3); i > 0; i--)
        hop_map_add_tileset(dice->map, random_tileset(dice));
    if (!(dice->flags & HOP_RANDOM_LINKS))
        return;
    g_free(dup_file(dice, "sheet.png", NULL));
    g_autofree char *shared =
        dup_file(dice, "shared.tsx",
                 "<tileset name=\"shared\" tilewidth=\"4\" tileheight=\"4\"><image "
                 "source=\"sheet.png\"/></tileset>\n");
    g_autofree char *missing = g_build_filename(dice->folder, "missing.tsx", NULL);
    if (one_in(dice, 3))
        hop_map_add_tileset(dice->map, hop_links_dup_tileset(links, missing));
    if (one_in(dice, 2)) {
        int index = hop_map_add_tileset(dice->map, hop_links_dup_tileset(links, shared));
        if (hop_map_get_tileset(dice->map, index - 1)->is_missing)
            hop_map_make_room(dice->map, index - 1, 10);
    }
}

static void paint(Dice *dice, HopLayer *layer)
{
    const HopMap *map = dice->map;
    int reach = map->infinite ? 70 : dice->flags & HOP_RANDOM_OWN && one_in(dice, 9) ? 2 : 0;
    for (int i = one_in(dice, 9) ? 2000 : roll(dice, -10, 90); i > 0; i--) {
        int x = roll(dice, -reach, map->width - 1 + reach),
            y = roll(dice, -reach, map->height - 1 + reach);
        hop_cells_set(&layer->cells, x, y, random_cell(dice));
    }
}

static void add_layers(Dice *dice, HopList **layers, int depth)
{
    HopMap *map = dice->map;
    for (int i = roll(dice, !depth, 4); i > 0; i--) {
        HopLayerKind kind = one_in(dice, 3) ? HOP_LAYER_TILES : roll(dice, 0, depth < 2 ? 3 : 2);
        HopLayer *layer = fill(dice, hop_layer_new(kind), HOP_CHOICES("id", "x", "y"));
        HOP_SET(layer, id, map->next_layer_id);
        map->next_layer_id += roll(dice, 1, 2);
        if (dice->flags & HOP_RANDOM_OWN && one_in(dice, 9)) {
            HOP_SET(layer, x, roll(dice, -3, 3));
            HOP_SET(layer, y, roll(dice, -3, 3));
        }
        if (kind == HOP_LAYER_TILES)
            paint(dice, layer);
        for (int n = kind == HOP_LAYER_OBJECTS ? roll(dice, 0, 6) : 0; n > 0; n--) {
            hop_list_append(&layer->objects, random_object(dice, map->next_object_id, TRUE));
            map->next_object_id += roll(dice, 1, 2);
        }
        if (kind == HOP_LAYER_IMAGE && !one_in(dice, 4))
            layer->image = random_image(dice, TRUE);
        if (kind == HOP_LAYER_GROUP)
            add_layers(dice, &layer->layers, depth + 1);
        hop_list_append(layers, layer);
    }
}

HopMap *hop_random_map(guint32 seed, const char *folder, HopRandomFlags flags)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(HopLinks) links = hop_links_new(NULL);
    Dice dice = {rand, folder, flags, hop_map_new()};
    HopMap *map = fill(&dice, dice.map, HOP_CHOICES("nextlayerid", "nextobjectid"));
    HOP_SET(map, width, roll(&dice, 1, 50));
    HOP_SET(map, height, roll(&dice, 1, 40));
    map->chunk_width = MAX(map->chunk_width, 4);
    map->chunk_height = MAX(map->chunk_height, 4);
    add_tilesets(&dice, links);
    add_layers(&dice, &map->layers, 0);
    hop_links_apply_templates(links, map);
    return map;
}

HopScratch *hop_scratch_new(void)
{
    return g_dir_make_tmp("tilehop-test-XXXXXX", NULL);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    return remove(path);
}

void hop_scratch_free(HopScratch *folder)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(folder);
}
