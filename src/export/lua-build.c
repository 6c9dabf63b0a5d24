#include "export/lua.h"

#include "model/gids.h"

static void write_layer(HopWriter *writer, HopElement *element, const HopLayer *layer);

static void set_formatted(HopElement *element, const char *key, char *value)
{
    hop_element_set(element, key, hop_element_keep(element, value, -1), TRUE);
    g_free(value);
}

static void set_color(HopElement *element, const char *key, HopColor color)
{
    guint red = color >> 16 & 0xff, green = color >> 8 & 0xff, blue = color & 0xff;
    set_formatted(element, key,
                  color >> 24 == 0xff
                      ? g_strdup_printf("{ %u, %u, %u }", red, green, blue)
                      : g_strdup_printf("{ %u, %u, %u, %u }", red, green, blue, color >> 24));
}

/* Every field in `place`, but for colours and those in `optional` while they have their default. */
static void write_fields(HopWriter *writer, HopElement *element, gconstpointer record,
                         const char *place, guint64 optional, guint64 never)
{
    HOP_FOREACH_FIELD (field, hop_schema_of(record)) {
        guint64 bit = hop_field_bit(field);
        gboolean is_color = field->type == HOP_TYPE_COLOR;
        if (never & bit || field->flags & (HOP_FIELD_STRUCTURE | HOP_FIELD_OWN) ||
            g_strcmp0(field->place, place) != 0 ||
            ((is_color || optional & bit) && !hop_field_is_stated(field, record)))
            continue;
        if (is_color)
            set_color(element, field->name, (HopColor)hop_field_get_number(field, record));
        else
            hop_write_field(writer, element, field->name, field, record);
    }
}

static void write_values(HopWriter *writer, HopElement *table, const HopList *properties,
                         gboolean is_top)
{
    table->is_record = TRUE;
    HOP_FOREACH (HopProperty, property, properties) {
        if (hop_property_is_compound(property)) {
            HopElement *inner = hop_element_add(table, property->name);
            inner->is_array = property->type == HOP_PROPERTY_LIST;
            write_values(writer, inner, property->properties, FALSE);
        } else if (property->type == HOP_PROPERTY_OBJECT && is_top) {
            hop_write_property_value(writer, hop_element_add(table, property->name), "id",
                                     property);
        } else { /* a child rather than an attribute, so that a list's items keep their order */
            hop_write_property_value(writer, hop_element_add(table, NULL), property->name,
                                     property);
        }
    }
}

static void write_properties(HopWriter *writer, HopElement *element, gconstpointer record)
{
    write_values(writer, hop_element_add(element, "properties"),
                 ((const HopRecord *)record)->properties, TRUE);
}

static void write_image(HopWriter *writer, HopElement *element, const HopImage *image,
                        const char *width, const char *height)
{
    hop_writer_set_path(writer, element, "image", image ? image->source : "");
    if (image && width) {
        hop_writer_set_int(writer, element, width, image->width);
        hop_writer_set_int(writer, element, height, image->height);
    }
    if (image && image->color_key)
        set_formatted(element, "transparentcolor",
                      g_strdup_printf("\"#%06x\"", image->color_key & 0xffffff));
}

static void write_object(HopWriter *writer, HopElement *element, const HopObject *object)
{
    HopTileRef ref;
    HopTileArt art;
    g_autoptr(HopObject) sized = NULL;
    if ((!object->width || !object->height) && hop_map_resolve(writer->map, object->cell, &ref) &&
        hop_tileset_get_art(ref.tileset, ref.id, &art)) {
        object = sized = hop_node_copy(object);
        sized->width = sized->width ? sized->width : art.area.width;
        sized->height = sized->height ? sized->height : art.area.height;
    }
    write_fields(writer, element, object, NULL, HOP_BIT(object, cell),
                 HOP_BIT(object, template_path));
    hop_element_set(element, "shape", hop_shape_names[object->shape], FALSE);
    if (object->shape == HOP_SHAPE_POLYGON || object->shape == HOP_SHAPE_POLYLINE)
        hop_write_points(writer, element, object);
    if (object->shape == HOP_SHAPE_TEXT && object->text) {
        hop_element_set(element, "text", object->text->text, FALSE);
        write_fields(writer, element, object->text, NULL, G_MAXUINT64, 0);
    }
    write_properties(writer, element, object);
}

static void write_layers(HopWriter *writer, HopElement *element, const HopList *layers)
{
    HopElement *array = hop_element_add_array(element, "layers");
    HOP_FOREACH (HopLayer, layer, layers)
        write_layer(writer, hop_element_add(array, "layer"), layer);
}

static void write_cells(HopWriter *writer, HopElement *element, const HopLayer *layer)
{
    HopRect area = hop_layer_get_area(writer->map, layer);
    gboolean is_packed = layer->encoding == HOP_ENCODING_BASE64;
    hop_writer_set_int(writer, element, "width", area.width);
    hop_writer_set_int(writer, element, "height", area.height);
    hop_element_set(element, "encoding", is_packed ? "base64" : "lua", FALSE);
    if (is_packed && layer->compression)
        hop_write_fields(writer, element, layer, "data", HOP_BIT(layer, compression), 0);
    hop_write_cells(writer, element, layer);
}

static void write_layer(HopWriter *writer, HopElement *element, const HopLayer *layer)
{
    guint64 position = layer->kind == HOP_LAYER_TILES ? 0 : HOP_BIT(layer, x) | HOP_BIT(layer, y);
    hop_element_set(element, "type", hop_json_layer_types[layer->kind], FALSE);
    write_fields(writer, element, layer, NULL, HOP_BIT(layer, id) | HOP_BIT(layer, blend),
                 position | HOP_BIT(layer, locked) | HOP_BIT(layer, color));
    write_properties(writer, element, layer);
    if (layer->kind == HOP_LAYER_TILES)
        write_cells(writer, element, layer);
    else if (layer->kind == HOP_LAYER_IMAGE)
        write_image(writer, element, layer->image, NULL, NULL);
    else if (layer->kind == HOP_LAYER_GROUP)
        write_layers(writer, element, layer->layers);
    else
        hop_element_add_array(element, "objects");
    HOP_FOREACH (HopObject, object, layer->objects)
        write_object(writer, hop_element_add(hop_element_find(element, "objects"), "object"),
                     object);
}

static void write_tile(HopWriter *writer, HopElement *element, const HopTile *tile)
{
    guint64 area =
        HOP_BIT(tile, x) | HOP_BIT(tile, y) | HOP_BIT(tile, width) | HOP_BIT(tile, height);
    gboolean is_part = tile->width && tile->height;
    write_fields(writer, element, tile, NULL, HOP_BIT(tile, type) | HOP_BIT(tile, probability),
                 is_part ? 0 : area);
    if (tile->image)
        write_image(writer, element, tile->image, is_part ? NULL : "width", "height");
    if (tile->properties)
        write_properties(writer, element, tile);
    if (tile->collision)
        write_layer(writer, hop_element_add(element, "objectGroup"), tile->collision);
    HOP_FOREACH (HopFrame, frame, tile->frames)
        write_fields(writer, hop_writer_add(writer, element, "frame"), frame, NULL, 0, 0);
}

static void write_wang_set(HopWriter *writer, HopElement *element, const HopWangSet *set)
{
    write_fields(writer, element, set, NULL, 0, HOP_BIT(set, type));
    hop_write_field(writer, element, "wangsettype",
                    hop_schema_find_field(&hop_wang_set_schema, NULL, "type"), set);
    write_properties(writer, element, set);
    HopElement *colors = hop_element_add_array(element, "colors");
    HOP_FOREACH (HopWangColor, color, set->colors) {
        HopElement *entry = hop_element_add(colors, "wangcolor");
        write_fields(writer, entry, color, NULL, 0, 0);
        write_properties(writer, entry, color);
    }
    HopElement *tiles = hop_element_add_array(element, "wangtiles");
    HOP_FOREACH (HopWangTile, tile, set->tiles) {
        HopElement *entry = hop_element_add(tiles, "wangtile");
        GString *id = g_string_new("{ ");
        for (int place = 0; place < 8; place++)
            g_string_append_printf(id, place < 7 ? "%d, " : "%d }",
                                   hop_wang_id_get(hop_wang_tile_get_id(tile), place));
        set_formatted(entry, "wangid", g_string_free(id, FALSE));
        write_fields(writer, entry, tile, NULL, 0, 0);
    }
}

static gboolean has_more_than_id(const HopTile *tile)
{
    return *tile->type || tile->probability != 1 || tile->properties || tile->image ||
           tile->collision || tile->frames || tile->order;
}

static void write_tileset(HopWriter *writer, HopElement *element, const HopTilesetUse *use)
{
    HopTileset *tileset = hop_list_append(&writer->held, hop_node_copy(use->tileset));
    if (!tileset->grid_width || !tileset->grid_height) {
        tileset->grid_width = tileset->tile_width;
        tileset->grid_height = tileset->tile_height;
    }
    write_fields(writer, element, use, NULL, 0, 0);
    write_fields(writer, element, tileset, NULL, 0, 0);
    if (tileset->image)
        write_image(writer, element, tileset->image, "imagewidth", "imageheight");
    write_fields(writer, hop_element_add(element, "tileoffset"), tileset, "tileoffset", 0, 0);
    write_fields(writer, hop_element_add(element, "grid"), tileset, "grid", 0, 0);
    write_properties(writer, element, tileset);
    HopElement *sets = hop_element_add_array(element, "wangsets");
    HOP_FOREACH (HopWangSet, set, tileset->wang_sets)
        write_wang_set(writer, hop_element_add(sets, "wangset"), set);
    HopElement *array = hop_element_add_array(element, "tiles");
    g_autoptr(GPtrArray) tiles = hop_tileset_sort_tiles(tileset);
    for (guint i = 0; i < tiles->len; i++)
        if (has_more_than_id(tiles->pdata[i]))
            write_tile(writer, hop_element_add(array, "tile"), tiles->pdata[i]);
}

void hop_lua_build(HopWriter *writer, HopElement *root, const HopMap *map)
{
    guint64 stagger = HOP_BIT(map, stagger_axis) | HOP_BIT(map, stagger_index);
    guint64 never = HOP_BIT(map, infinite) | HOP_BIT(map, compression_level) |
                    HOP_BIT(map, parallax_origin_x) | HOP_BIT(map, parallax_origin_y);
    if (map->orientation != HOP_HEXAGONAL)
        never |= HOP_BIT(map, hex_side) | (map->orientation == HOP_STAGGERED ? 0 : stagger);
    writer->map = map;
    hop_element_set(root, "version", HOP_FORMAT_VERSION, FALSE);
    hop_element_set(root, "luaversion", "5.1", FALSE);
    hop_element_set(root, "tiledversion", HOP_TILED_VERSION, FALSE);
    write_fields(writer, root, map, NULL, HOP_BIT(map, skew_x) | HOP_BIT(map, skew_y), never);
    if (map->parallax_origin_x || map->parallax_origin_y) {
        HopElement *origin = hop_element_add(root, "parallaxorigin");
        hop_writer_set_real(writer, origin, "x", map->parallax_origin_x);
        hop_writer_set_real(writer, origin, "y", map->parallax_origin_y);
    }
    write_properties(writer, root, map);
    HopElement *tilesets = hop_element_add_array(root, "tilesets");
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        write_tileset(writer, hop_element_add(tilesets, "tileset"), use);
    write_layers(writer, root, map->layers);
}
