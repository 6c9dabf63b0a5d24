/* Tilesets, their tiles and terrain, and images. */
#include "formats/tiled/writer.h"
#include "model/value.h"

static void flatten_into(HopElement *parent, const HopElement *image)
{
    for (const HopJsonFlattening *flat = hop_json_flattenings; flat->key; flat++) {
        const HopAttribute *attribute = hop_element_find_attribute(image, flat->attribute);
        if (attribute)
            hop_element_set(parent, flat->key, attribute->value, attribute->is_bare);
    }
}

void hop_write_image(HopWriter *writer, HopElement *parent, const HopImage *image)
{
    HopElement loose = {parent->tree};
    HopElement *element = writer->is_json ? &loose : hop_element_add(parent, "image");
    guint64 size = HOP_BIT(image, width) | HOP_BIT(image, height);
    guint64 never = writer->keeps_old_ways && image->is_unsized ? size : 0;
    if (hop_element_is(parent, "tile") && writer->style->has_size_first) {
        hop_write_fields(writer, element, image, NULL, 0, ~size | never);
        never = size;
    }
    hop_write_fields(writer, element, image, NULL, 0, never);
    if (writer->is_json) {
        flatten_into(parent, element);
        if (image->extras)
            hop_note(writer->notes, _("JSON has no place for what XML adds to an image"));
        return;
    }
    HopAttribute *key = hop_element_find_attribute(element, "trans");
    if (key)
        key->value += strlen("#");
    if (image->data) {
        HopElement *data = hop_element_add(element, "data");
        g_autofree char *text = g_base64_encode(image->data->data, image->data->length);
        hop_element_set(data, "encoding", "base64", FALSE);
        hop_element_set_text(data, hop_element_keep(data, text, -1));
    }
    hop_write_extras(writer, element, image);
}

static void set_list(HopWriter *writer, HopElement *element, const char *name, const int *numbers,
                     int count)
{
    g_autoptr(GString) text = g_string_new(writer->is_json ? "[" : "");
    for (int i = 0; i < count; i++) {
        g_string_append(text, !i                                               ? ""
                              : writer->is_json && !writer->style->is_one_line ? ", "
                                                                               : ",");
        if (numbers[i] >= 0 || writer->is_json)
            hop_append_int(text, numbers[i]);
    }
    g_string_append(text, writer->is_json ? "]" : "");
    hop_element_set(element, name, hop_element_keep(element, text->str, -1), TRUE);
}

static void write_wang_set(HopWriter *writer, HopElement *parent, const HopWangSet *set)
{
    HopElement *element = hop_writer_add(writer, parent, "wangset");
    hop_write_fields(writer, element, set, NULL, 0, 0);
    if (writer->is_json) {
        hop_element_add_array(element, "colors");
        hop_element_add_array(element, "wangtiles");
    }
    HOP_FOREACH (HopWangColor, color, set->colors)
        hop_write_plain_record(writer, element, color);
    HOP_FOREACH (HopWangTile, tile, set->tiles) {
        int colors[8];
        for (int place = 0; place < 8; place++)
            colors[place] = hop_wang_id_get(hop_wang_tile_get_id(tile), place);
        HopElement *entry = hop_writer_add(writer, element, "wangtile");
        hop_write_fields(writer, entry, tile, NULL, 0, 0);
        set_list(writer, entry, "wangid", colors, 8);
        hop_write_extras(writer, entry, tile);
    }
    hop_write_properties(writer, element, set);
    hop_write_extras(writer, element, set);
}

/* The set that a file's old terrain became, as long as old terrain can still say all of it. */
static const HopWangSet *find_old_terrain(const HopWriter *writer, const HopTileset *tileset)
{
    const HopWangSet *set = hop_list_get(tileset->wang_sets, 0);
    if (!writer->keeps_old_ways || !writer->style->has_terrain || !set || !set->colors ||
        set->type != HOP_WANG_CORNER || !g_str_equal(set->name, HOP_TERRAIN_SET) ||
        *set->class_name || set->tile != -1 || set->properties)
        return NULL;
    HOP_FOREACH (HopWangColor, color, set->colors)
        if (color->color != hop_terrain_color(color_index) || color->probability != 1 ||
            *color->class_name)
            return NULL;
    HOP_FOREACH (HopWangTile, tile, set->tiles)
        if ((tile->low | tile->high) & 0x00ff00ff) /* an edge */
            return NULL;
    return set;
}

static void write_terrain_types(HopWriter *writer, HopElement *tileset, const HopWangSet *terrain)
{
    HOP_FOREACH (HopWangColor, color, terrain->colors) {
        HopElement *element = hop_writer_add(writer, tileset, "terrain");
        hop_write_fields(writer, element, color, NULL, 0,
                         HOP_BIT(color, color) | HOP_BIT(color, probability));
        hop_write_properties(writer, element, color);
        hop_write_extras(writer, element, color);
    }
}

static void write_corners(HopWriter *writer, HopElement *element, HopWangId id)
{
    int corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = hop_wang_id_get(id, hop_terrain_corners[i]) - 1;
    set_list(writer, element, "terrain", corners, 4);
}

static HopElement *add_keyed(HopElement *tileset, const char *key, int id)
{
    g_autofree char *name = g_strdup_printf("%d", id);
    return hop_element_add(hop_element_find_or_add(tileset, key),
                           hop_element_keep(tileset, name, -1));
}

static void write_tile_content(HopWriter *writer, HopElement *element, const HopTile *tile,
                               HopWangId corners)
{
    guint64 area =
        HOP_BIT(tile, x) | HOP_BIT(tile, y) | HOP_BIT(tile, width) | HOP_BIT(tile, height);
    guint64 last = HOP_BIT(tile, probability);
    gboolean is_keyed = hop_writer_keys_lists(writer);
    hop_write_fields(writer, element, tile, NULL, tile->width && tile->height ? area : 0,
                     last | (is_keyed ? HOP_BIT(tile, id) : 0));
    if (corners)
        write_corners(writer, element, corners);
    hop_write_fields(writer, element, tile, NULL, 0, ~last);
    if (!is_keyed)
        hop_write_properties(writer, element, tile);
    if (tile->image)
        hop_write_image(writer, element, tile->image);
    if (tile->collision)
        hop_write_layer(writer, element, tile->collision);
    HOP_FOREACH (HopFrame, frame, tile->frames)
        hop_write_plain_record(writer, element, frame);
    hop_write_extras(writer, element, tile);
}

static void write_keyed_tile(HopWriter *writer, HopElement *tileset, const HopTile *tile,
                             HopWangId corners)
{
    writer->has_outgrown |= tile->order != 0;
    if (tile->properties) {
        HopElement *values = add_keyed(tileset, "tileproperties", tile->id);
        hop_write_keyed_properties(
            writer, values, add_keyed(tileset, "tilepropertytypes", tile->id), tile->properties);
    }
    HopElement content = {tileset->tree, tileset, .name = "tile"};
    write_tile_content(writer, &content, tile, corners);
    if (content.first || content.attributes || !tile->properties) {
        HopElement *element = add_keyed(tileset, "tiles", tile->id);
        element->first = content.first;
        element->attributes = content.attributes;
        element->is_record = TRUE;
    }
}

static int compare_tiles(gconstpointer a, gconstpointer b)
{
    return (*(const HopTile *const *)a)->order - (*(const HopTile *const *)b)->order;
}

GPtrArray *hop_tileset_sort_tiles(const HopTileset *tileset)
{
    GPtrArray *tiles = g_ptr_array_new();
    HOP_FOREACH (HopTile, tile, tileset->tiles)
        g_ptr_array_add(tiles, (gpointer)tile);
    g_ptr_array_sort(tiles, compare_tiles);
    return tiles;
}

static void write_tiles(HopWriter *writer, HopElement *element, const HopTileset *tileset,
                        const HopWangSet *terrain)
{
    HopTileset *listed = hop_list_append(&writer->held, hop_node_copy(tileset));
    HOP_FOREACH (HopWangTile, entry, terrain ? terrain->tiles : NULL)
        hop_tileset_edit_tile(listed, entry->tile);
    g_autoptr(GPtrArray) tiles = hop_tileset_sort_tiles(listed);
    for (guint i = 0; i < tiles->len; i++) {
        const HopTile *tile = tiles->pdata[i];
        HopWangId corners = terrain ? hop_wang_set_get(terrain, tile->id) : 0;
        if (hop_writer_keys_lists(writer))
            write_keyed_tile(writer, element, tile, corners);
        else
            write_tile_content(writer, hop_writer_add(writer, element, "tile"), tile, corners);
    }
}

void hop_build_tileset(HopWriter *writer, HopElement *element, gconstpointer record)
{
    const HopTileset *tileset = record;
    if (!element->parent)
        hop_write_versions(writer, element, tileset->version, tileset->tiled_version);
    guint64 counts = tileset->origin == &writer->style->node && tileset->image
                         ? HOP_BIT(tileset, tile_count) | HOP_BIT(tileset, columns)
                         : 0;
    hop_write_fields(writer, element, tileset, NULL,
                     writer->is_json ? HOP_BIT(tileset, margin) | HOP_BIT(tileset, spacing) : 0,
                     hop_writer_left_out(writer, tileset, counts));
    hop_write_editor_settings(writer, element, tileset);
    hop_write_place(writer, element, tileset, "tileoffset");
    hop_write_place(writer, element, tileset, "grid");
    hop_write_place(writer, element, tileset, "transformations");
    hop_write_properties(writer, element, tileset);
    if (tileset->image)
        hop_write_image(writer, element, tileset->image);

    const HopWangSet *terrain = find_old_terrain(writer, tileset);
    if (terrain)
        write_terrain_types(writer, element, terrain);
    write_tiles(writer, element, tileset, terrain);
    HOP_FOREACH (HopWangSet, set, tileset->wang_sets)
        if (set != terrain)
            write_wang_set(writer, element, set);
    hop_write_extras(writer, element, tileset);
}
