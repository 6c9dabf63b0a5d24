/* Maps, layers, objects and templates. */
#include "formats/tiled/reader.h"
#include "formats/tiled/tiled.h"
#include "model/path.h"
#include "model/progress.h"

#include <math.h>

static gboolean scan_coordinate(const char **text, double *value)
{
    const char *start = *text;
    *value = g_ascii_strtod(start, (char **)text);
    return *text != start && fabs(*value) <= HOP_MAX_REAL;
}

static gboolean read_points(HopReader *reader, HopElement *shape, HopObject *object)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopPoint));
    for (const char *at = hop_element_take(shape, "points"); at && at[strspn(at, " ")];) {
        HopPoint point;
        if (!scan_coordinate(&at, &point.x) || *at++ != ',' || !scan_coordinate(&at, &point.y))
            return hop_reader_fail(reader, shape, _("point %u of the shape is not two numbers"),
                                   points->len + 1);
        g_array_append_val(points, point);
    }
    object->points = hop_points_new((const HopPoint *)points->data, points->len);
    return TRUE;
}

static gboolean read_shape(HopReader *reader, HopElement *element, HopObject *object)
{
    for (int kind = HOP_SHAPE_ELLIPSE; element->first && hop_shape_names[kind]; kind++) {
        HopElement *shape = hop_element_take_child(element, hop_shape_names[kind]);
        if (!shape)
            continue;
        HOP_SET(object, shape, kind);
        if (kind == HOP_SHAPE_POLYGON || kind == HOP_SHAPE_POLYLINE)
            return read_points(reader, shape, object);
        if (kind != HOP_SHAPE_TEXT)
            return TRUE;
        object->text = hop_text_new();
        HOP_SET_STRING(object->text, text, shape->text.start);
        return hop_read_plain_record(reader, shape, object->text);
    }
    return TRUE;
}

/* Tiled takes a size only if it has both sides, and a tile only if it is one. */
static void drop_empty_overrides(HopObject *object)
{
    if (object->width <= 0 || object->height <= 0) {
        object->width = object->height = 0;
        object->given &= ~(HOP_BIT(object, width) | HOP_BIT(object, height));
    }
    if (!object->cell)
        object->given &= ~HOP_BIT(object, cell);
}

static gboolean read_object(HopReader *reader, HopElement *element, HopObject *object)
{
    hop_progress_add(HOP_PROGRESS_PER_OBJECT);
    if (!hop_links_count_objects(reader->input->links, 1, reader->error))
        return hop_reader_locate(reader, element);
    if (!hop_read_fields(reader, element, NULL, object) ||
        !hop_reader_check_cell(reader, element, object->cell))
        return FALSE;
    hop_read_class_as_type(element, object);
    if (*object->template_path)
        drop_empty_overrides(object);
    return read_shape(reader, element, object) && hop_read_rest(reader, element, object);
}

static gboolean read_layers(HopReader *reader, HopElement *parent, HopList **layers)
{
    reader->layer_depth++;
    HOP_FOREACH_CHILD (child, parent) {
        int kind = hop_layer_kind_of(child);
        if (kind >= 0 &&
            !(hop_reader_check_depth(reader, child, reader->layer_depth) &&
              hop_read_layer(reader, child, hop_list_append(layers, hop_layer_new(kind)))))
            return FALSE;
    }
    reader->layer_depth--;
    return TRUE;
}

static gboolean read_objects(HopReader *reader, HopElement *element, HopLayer *layer)
{
    HOP_FOREACH_CHILD (child, element)
        if (hop_element_is(child, "object") &&
            !read_object(reader, child, hop_list_append(&layer->objects, hop_object_new())))
            return FALSE;
    return TRUE;
}

/* Before 0.15, x and y were an image layer's offset. */
static void rename_old_offset(HopElement *element)
{
    HopAttribute *x = hop_element_find_attribute(element, "x");
    HopAttribute *y = hop_element_find_attribute(element, "y");
    if (hop_element_get(element, "offsetx") || hop_element_get(element, "offsety"))
        return;
    if (x)
        x->name = "offsetx";
    if (y)
        y->name = "offsety";
}

static gboolean read_content(HopReader *reader, HopElement *element, HopLayer *layer)
{
    switch (layer->kind) {
    case HOP_LAYER_TILES:
        return hop_read_cells(reader, element, layer);
    case HOP_LAYER_OBJECTS:
        return read_objects(reader, element, layer);
    case HOP_LAYER_IMAGE:
        if (!hop_read_image(reader, element, &layer->image))
            return FALSE;
        hop_reader_measure_image(reader, layer->image);
        return TRUE;
    default:
        return read_layers(reader, element, &layer->layers);
    }
}

gboolean hop_read_layer(HopReader *reader, HopElement *element, HopLayer *layer)
{
    if (layer->kind == HOP_LAYER_IMAGE && !reader->style->is_json)
        rename_old_offset(element);
    return hop_read_fields(reader, element, NULL, layer) && read_content(reader, element, layer) &&
           hop_read_rest(reader, element, layer);
}

static gboolean read_use(HopReader *reader, HopElement *element, HopTilesetUse *use)
{
    if (!hop_read_fields(reader, element, NULL, use))
        return FALSE;
    const char *source = hop_element_take(element, "source");
    if (!source || !*source)
        return hop_read_tileset(reader, element, use->tileset = hop_tileset_new());
    g_autofree char *path = hop_path_resolve(reader->input->folder, source);
    use->tileset = hop_links_dup_tileset(reader->input->links, path);
    return hop_read_rest(reader, element, use);
}

static gboolean read_tilesets(HopReader *reader, HopMap *map)
{
    g_autoptr(GArray) sorted = hop_element_sort_children(reader->root, "tileset", "firstgid");
    for (const HopNumbered *at = (void *)sorted->data; at->element; at++)
        if (!read_use(reader, at->element, hop_list_append(&map->tilesets, hop_tileset_use_new())))
            return FALSE;
    return TRUE;
}

static void note_lack_of_ids(const HopMap *map, HopStyle *style)
{
    gboolean has_layer_ids = HOP_IS_GIVEN(map, next_layer_id),
             has_object_ids = HOP_IS_GIVEN(map, next_object_id), has_objects = FALSE;
    HOP_FOREACH_LAYER (placed, map) {
        const HopObject *first = hop_list_get(placed->layer->objects, 0);
        has_layer_ids |= placed->layer->id != 0;
        has_objects |= first != NULL;
        has_object_ids |= first && first->id;
    }
    style->lacks_layer_ids = !has_layer_ids;
    style->lacks_object_ids = has_objects && !has_object_ids;
}

/* The work of reading it: the bytes of its cells, and its objects. */
static gint64 weigh(const HopElement *element)
{
    if (hop_element_is(element, "object"))
        return HOP_PROGRESS_PER_OBJECT;
    gint64 weight = (gint64)element->text.length;
    HOP_FOREACH_CHILD (child, element)
        weight += weigh(child);
    return weight;
}

HopMap *hop_tiled_read_map(const HopInput *input, GError **error)
{
    g_auto(HopReader) reader = {0};
    hop_progress_expect(2 * (gint64)input->length); /* parsing is half, if all is markup */
    if (!hop_reader_open(&reader, input, "map", error))
        return NULL;
    hop_progress_expect(weigh(reader.root));
    g_autoptr(HopMap) map = hop_map_new();
    map->origin = hop_ref(reader.style);
    reader.map = map;
    if (!hop_read_head(&reader, reader.root, map) || !read_tilesets(&reader, map) ||
        !read_layers(&reader, reader.root, &map->layers) ||
        !hop_read_rest(&reader, reader.root, map))
        return NULL;
    note_lack_of_ids(map, reader.style);
    return g_steal_pointer(&map);
}

static gboolean read_template(HopReader *reader, HopTemplate *base)
{
    HopElement *object = hop_element_find(reader->root, "object");
    HopElement *tileset = hop_element_find(reader->root, "tileset");
    if (!object)
        return hop_reader_fail(reader, reader->root, _("the template has no object"));
    if (!read_object(reader, object, base->object = hop_object_new()))
        return FALSE;
    if (*base->object->template_path)
        return hop_reader_fail(reader, object, _("a template cannot be an instance of a template"));

    g_autoptr(HopTilesetUse) use = hop_tileset_use_new();
    if (tileset && !hop_element_get(tileset, "source"))
        return hop_reader_fail(reader, tileset,
                               _("a template's tileset has to be a file of its own"));
    if (tileset && !read_use(reader, tileset, use))
        return FALSE;
    base->tileset = hop_ref(use->tileset);
    HopCell gid = HOP_CELL_GID(base->object->cell);
    if (gid && (!tileset || gid < (HopCell)use->first_gid))
        return hop_reader_fail(reader, object, _("tile %u is not in the template's tileset"), gid);
    base->object->cell -= gid ? use->first_gid - 1 : 0;
    return hop_read_rest(reader, reader->root, base);
}

HopTemplate *hop_tiled_read_template(const HopInput *input, GError **error)
{
    g_auto(HopReader) reader = {0};
    g_autoptr(HopTemplate) base = hop_template_new();
    return hop_reader_open(&reader, input, "template", error) && read_template(&reader, base)
               ? g_steal_pointer(&base)
               : NULL;
}
