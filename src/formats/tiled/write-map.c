/* Maps, layers, objects and templates. */
#include "formats/templates.h"
#include "formats/tiled/writer.h"
#include "model/progress.h"
#include "model/value.h"

void hop_write_points(HopWriter *writer, HopElement *parent, const HopObject *object)
{
    HopElement *shape = hop_element_add(parent, hop_shape_names[object->shape]);
    shape->is_array = writer->is_json;
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; object->points && i < object->points->length; i++) {
        HopPoint at = object->points->at[i];
        if (writer->is_json) {
            HopElement *point = hop_element_add(shape, "point");
            hop_writer_set_real(writer, point, "x", at.x);
            hop_writer_set_real(writer, point, "y", at.y);
        } else {
            hop_append_real(g_string_append(text, i ? " " : ""), at.x);
            hop_append_real(g_string_append_c(text, ','), at.y);
        }
    }
    if (!writer->is_json)
        hop_element_set(shape, "points", hop_element_keep(shape, text->str, -1), FALSE);
}

static void write_text(HopWriter *writer, HopElement *parent, const HopText *text)
{
    HopElement *element = hop_element_add(parent, "text");
    if (!text)
        return;
    hop_write_fields(writer, element, text, NULL, writer->is_json ? HOP_BIT(text, text) : 0, 0);
    hop_element_set_text(element, text->text);
    hop_write_extras(writer, element, text);
}

static void write_shape(HopWriter *writer, HopElement *element, const HopObject *object)
{
    if (!object->shape || (*object->template_path && !HOP_IS_GIVEN(object, shape)))
        return;
    if (object->shape == HOP_SHAPE_POLYGON || object->shape == HOP_SHAPE_POLYLINE)
        hop_write_points(writer, element, object);
    else if (object->shape == HOP_SHAPE_TEXT)
        write_text(writer, element, object->text);
    else if (writer->is_json)
        hop_element_set(element, hop_shape_names[object->shape], "true", TRUE);
    else
        hop_element_add(element, hop_shape_names[object->shape]);
}

static gboolean overrides_size(const HopObject *object)
{
    return HOP_IS_GIVEN(object, width) || HOP_IS_GIVEN(object, height);
}

/* Tiled takes an override of no size, no tile or no shape for no override. */
static gboolean takes_something_away(const HopObject *object)
{
    const HopObject *model = object->base ? object->base->object : NULL;
    return model && ((model->shape && !object->shape) || (model->cell && !object->cell) ||
                     ((object->width <= 0 || object->height <= 0) &&
                      (object->width != model->width || object->height != model->height)));
}

static void write_object(HopWriter *writer, HopElement *parent, const HopObject *object,
                         guint64 never)
{
    if (takes_something_away(object)) {
        hop_note(writer->notes,
                 _("object %d is saved apart from its template, as Tiled cannot "
                   "take a size, a tile or a shape away from one"),
                 object->id);
        HopObject *apart = hop_node_copy(object);
        hop_object_detach(apart);
        object = hop_list_append(&writer->held, apart);
    }
    guint64 size = HOP_BIT(object, width) | HOP_BIT(object, height), always = 0;
    if (*object->template_path)
        always = HOP_BIT(object, template_path) | (object->id ? HOP_BIT(object, id) : 0) |
                 (overrides_size(object) ? size : 0);
    else if (writer->is_json)
        always = size | HOP_BIT(object, name) | HOP_BIT(object, type) | HOP_BIT(object, rotation) |
                 HOP_BIT(object, visible);
    hop_progress_add(HOP_PROGRESS_PER_OBJECT / 2); /* and the rest as it is printed */
    HopElement *element = hop_writer_add(writer, parent, "object");
    hop_write_fields(writer, element, object, NULL, always, never);
    hop_write_properties(writer, element, object);
    write_shape(writer, element, object);
    hop_write_extras(writer, element, object);
}

static void write_objects(HopWriter *writer, HopElement *element, const HopLayer *layer,
                          gboolean lacks_ids)
{
    HopElement *array = writer->is_json ? hop_element_add_array(element, "objects") : NULL;
    /* Whether objects outgrow an old file's ways has to be known before anything is printed. */
    if (array && !(writer->keeps_old_ways &&
                   (writer->style->lacks_object_ids || writer->style->has_keyed_lists))) {
        array->layer = layer;
        return;
    }
    HOP_FOREACH (HopObject, object, layer->objects)
        write_object(writer, element, object, lacks_ids ? HOP_BIT(object, id) : 0);
}

HopElement *hop_build_objects(HopWriter *writer, const HopLayer *layer, guint from, guint to)
{
    HopElement *root = hop_element_new_root(hop_schema_of(layer)->name);
    for (guint i = from; i < to; i++)
        write_object(writer, root, hop_list_get(layer->objects, i), 0);
    return root;
}

static void write_data(HopWriter *writer, HopElement *element, const HopLayer *layer)
{
    HopElement *data = writer->is_json ? element : hop_element_add(element, "data");
    guint64 said = 0;
    if (layer->encoding == HOP_ENCODING_BASE64)
        said = HOP_BIT(layer, encoding) |
               (layer->compression || writer->is_json ? HOP_BIT(layer, compression) : 0);
    else if (layer->encoding == HOP_ENCODING_CSV && !writer->is_json)
        said = HOP_BIT(layer, encoding);
    hop_write_fields(writer, data, layer, "data", said, 0);
    hop_write_cells(writer, data, layer);
}

static void write_layer_fields(HopWriter *writer, HopElement *element, const HopLayer *layer,
                               gboolean lacks_id)
{
    g_autoptr(HopLayer) sized = hop_node_copy(layer);
    guint64 always = 0;
    if (writer->is_json)
        always = HOP_BIT(layer, name) | HOP_BIT(layer, x) | HOP_BIT(layer, y) |
                 HOP_BIT(layer, visible) | HOP_BIT(layer, opacity) | HOP_BIT(layer, draw_order);
    if (layer->offset_x || layer->offset_y ||
        (layer->kind == HOP_LAYER_IMAGE && (layer->x || layer->y) && !writer->is_json))
        always |= HOP_BIT(layer, offset_x) | HOP_BIT(layer, offset_y);
    if (layer->kind == HOP_LAYER_TILES && writer->is_json && writer->map->infinite) {
        hop_write_cell_bounds(writer, element, layer);
    } else if (layer->kind == HOP_LAYER_TILES) {
        HopRect area = hop_layer_get_area(writer->map, layer);
        sized->width = area.width;
        sized->height = area.height;
        always |= HOP_BIT(layer, width) | HOP_BIT(layer, height);
    }
    hop_write_fields(writer, element, sized, NULL, always, lacks_id ? HOP_BIT(layer, id) : 0);
    if (writer->is_json)
        hop_element_set(element, "type", hop_json_layer_types[layer->kind], FALSE);
}

static void write_layers(HopWriter *writer, HopElement *element, const HopList *layers)
{
    HopElement *parent = writer->is_json ? hop_element_add_array(element, "layers") : element;
    HOP_FOREACH (HopLayer, layer, layers)
        hop_write_layer(writer, parent, layer);
}

void hop_write_layer(HopWriter *writer, HopElement *parent, const HopLayer *layer)
{
    gboolean is_old = writer->keeps_old_ways && !hop_element_is(parent, "tile");
    HopElement *element = hop_element_add(parent, hop_schema_of(layer)->name);
    write_layer_fields(writer, element, layer, is_old && writer->style->lacks_layer_ids);
    if (layer->kind == HOP_LAYER_IMAGE && layer->image)
        hop_write_image(writer, element, layer->image);
    else if (layer->kind == HOP_LAYER_IMAGE && writer->is_json)
        hop_element_set(element, "image", "", FALSE);
    hop_write_properties(writer, element, layer);

    if (layer->kind == HOP_LAYER_TILES)
        write_data(writer, element, layer);
    else if (layer->kind == HOP_LAYER_GROUP)
        write_layers(writer, element, layer->layers);
    else if (layer->kind == HOP_LAYER_OBJECTS)
        write_objects(writer, element, layer, is_old && writer->style->lacks_object_ids);
    hop_write_extras(writer, element, layer);
}

static void write_use(HopWriter *writer, HopElement *parent, const HopTilesetUse *use)
{
    HopElement *element = hop_writer_add(writer, parent, "tileset");
    hop_write_fields(writer, element, use, NULL, 0, 0);
    if (*use->tileset->source) {
        hop_writer_set_path(writer, element, "source", use->tileset->source);
        hop_write_properties(writer, element, use);
    } else {
        hop_build_tileset(writer, element, use->tileset);
    }
    hop_write_extras(writer, element, use);
}

static void write_map_fields(HopWriter *writer, HopElement *root, const HopMap *map)
{
    guint64 always = 0, optional = HOP_BIT(map, next_layer_id) | HOP_BIT(map, next_object_id);
    if (map->orientation == HOP_HEXAGONAL)
        always |= HOP_BIT(map, hex_side);
    if (hop_map_is_staggered(map))
        always |= HOP_BIT(map, stagger_axis) | HOP_BIT(map, stagger_index);
    if (map->parallax_origin_x || map->parallax_origin_y)
        always |= HOP_BIT(map, parallax_origin_x) | HOP_BIT(map, parallax_origin_y);
    if (writer->is_json)
        always |= HOP_BIT(map, compression_level);
    optional |= (map->infinite ? 0 : HOP_BIT(map, infinite)) |
                (map->render_order ? 0 : HOP_BIT(map, render_order)) |
                (map->compression_level != -1 ? 0 : HOP_BIT(map, compression_level));
    hop_write_fields(writer, root, map, NULL, always, hop_writer_left_out(writer, map, optional));
}

void hop_build_map(HopWriter *writer, HopElement *root, gconstpointer record)
{
    const HopMap *map = writer->map = record;
    hop_write_versions(writer, root, map->version, map->tiled_version);
    write_map_fields(writer, root, map);
    hop_write_editor_settings(writer, root, map);
    hop_write_properties(writer, root, map);
    if (writer->is_json)
        hop_element_add_array(root, "tilesets");
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        write_use(writer, root, use);
    write_layers(writer, root, map->layers);
    hop_write_extras(writer, root, map);
}

void hop_build_template(HopWriter *writer, HopElement *root, gconstpointer record)
{
    const HopTemplate *base = record;
    const HopObject *object = base->object;
    if (base->tileset) {
        HopElement *tileset = hop_element_add(root, "tileset");
        hop_writer_set_int(writer, tileset, "firstgid", 1);
        hop_writer_set_path(writer, tileset, "source", base->tileset->source);
    }
    write_object(writer, root, object,
                 HOP_BIT(object, id) | HOP_BIT(object, x) | HOP_BIT(object, y));
    hop_write_extras(writer, root, base);
}
