/* JSON to the tree that the same map would have in XML. */
#include "formats/tiled/json-lift.h"
#include "formats/tiled/syntax.h"
#include "model/error.h"
#include "model/value.h"

typedef struct {
    const HopLiftedJson *json; /* the file, or the batch that is being read */
    HopStyle *style;
    const char *path;
    GString *scratch;
    GError **error;
} Parser;

static gboolean fill(Parser *parser, HopElement *element, json_t *object);

static gboolean fail_on_key(const Parser *parser, const HopElement *element, const char *key)
{
    hop_fail(parser->error, HOP_ERROR_INVALID, _("“%.40s” holds the wrong kind of value"), key);
    return hop_fail_at(parser->error, parser->path, element->line, 0);
}

static void append_bare(GString *text, const json_t *value)
{
    if (json_is_integer(value)) {
        hop_append_int(text, json_integer_value(value));
    } else if (json_is_real(value)) {
        hop_append_real(text, json_real_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(text, json_is_true(value) ? "true" : "false");
    } else {
        char *whole = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
        g_string_append(text, whole ? whole : "null");
        free(whole);
    }
}

static void set(HopElement *element, const char *name, const char *value, gboolean is_bare)
{
    hop_element_set(element, hop_element_keep_name(element, name),
                    hop_element_keep(element, value, -1), is_bare);
}

static void set_value(Parser *parser, HopElement *element, const char *name, const json_t *value)
{
    if (json_is_string(value)) {
        set(element, name, json_string_value(value), FALSE);
        return;
    }
    append_bare(g_string_truncate(parser->scratch, 0), value);
    hop_element_set(element, hop_element_keep_name(element, name),
                    hop_element_keep(element, parser->scratch->str, (gssize)parser->scratch->len),
                    TRUE);
}

static gboolean set_unknown(Parser *parser, HopElement *element, const char *name, json_t *value)
{
    json_auto_t *whole = hop_lifted_json_dup_whole(parser->json, value, parser->error);
    if (whole)
        set_value(parser, element, name, whole);
    return whole != NULL;
}

static void set_numbers(Parser *parser, HopElement *element, const char *name, const json_t *array)
{
    GString *text = g_string_truncate(parser->scratch, 0);
    for (gsize i = 0; i < json_array_size(array); i++)
        append_bare(g_string_append(text, i ? "," : ""), json_array_get(array, i));
    set(element, name, text->str, FALSE);
}

static void set_points(Parser *parser, HopElement *shape, const json_t *array)
{
    GString *text = g_string_truncate(parser->scratch, 0);
    for (gsize i = 0; i < json_array_size(array); i++) {
        append_bare(g_string_append_c(text, ' '), json_object_get(json_array_get(array, i), "x"));
        append_bare(g_string_append_c(text, ','), json_object_get(json_array_get(array, i), "y"));
    }
    set(shape, "points", text->str, FALSE);
}

static const char *guess_type(const json_t *value)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "class", [JSON_ARRAY] = "list", [JSON_STRING] = "string",
        [JSON_INTEGER] = "int",  [JSON_REAL] = "float", [JSON_TRUE] = "bool",
        [JSON_FALSE] = "bool",   [JSON_NULL] = "string"};
    return names[json_typeof(value)];
}

static gboolean add_items(Parser *parser, HopElement *parent, const char *name, const char *key,
                          json_t *array)
{
    for (gsize i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        HopElement *child = hop_element_add(parent, name);
        if (json_is_string(item) && (g_str_equal(key, "values") || g_str_equal(key, "useAs")))
            set_value(parser, child, "name", item);
        else if (!json_is_object(item))
            return fail_on_key(parser, parent, key);
        else if (!fill(parser, child, item))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_batches(Parser *parser, HopElement *layer, const HopJsonPlace *place)
{
    for (guint i = 0; i < place->n_batches; i++) {
        g_auto(HopLiftedJson) batch = {0};
        Parser inner = *parser;
        inner.json = &batch;
        if (!hop_lifted_json_load_batch(&batch, parser->json, place->first_batch + i,
                                        parser->error) ||
            !add_items(&inner, layer, "object", "objects", batch.root))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_members(Parser *parser, HopElement *owner, json_t *values, const json_t *types);

static gboolean set_property_value(Parser *parser, HopElement *property, json_t *value)
{
    if (json_is_object(value))
        return add_members(parser, property, value, NULL);
    if (json_is_array(value))
        return add_items(parser, property, "item", "value", value);
    if (!json_is_null(value))
        set_value(parser, property, "value", value);
    return TRUE;
}

/* Properties as name: value, the way that a class has them, and all had before 1.2. */
static gboolean add_members(Parser *parser, HopElement *owner, json_t *values, const json_t *types)
{
    HopElement *wrapper = hop_element_find_or_add(owner, "properties");
    const char *name;
    json_t *value;
    json_object_foreach (values, name, value) {
        HopElement *property = hop_element_add(wrapper, "property");
        const char *type = json_string_value(json_object_get(types, name));
        set(property, "name", name, FALSE);
        set(property, "type", type ? type : guess_type(value), FALSE);
        if (!set_property_value(parser, property, value))
            return FALSE;
    }
    return TRUE;
}

/* Before 1.2, tiles and their properties were two objects keyed by id. */
static gboolean add_keyed_tiles(Parser *parser, HopElement *tileset, json_t *tiles,
                                gboolean are_properties, const json_t *types)
{
    const char *id;
    json_t *value;
    json_object_foreach (tiles, id, value) {
        HopElement *tile = hop_element_add(tileset, "tile");
        set(tile, "id", id, FALSE);
        if (!json_is_object(value))
            return fail_on_key(parser, tileset, id);
        if (are_properties ? !add_members(parser, tile, value, json_object_get(types, id))
                           : !fill(parser, tile, value))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_layers(Parser *parser, HopElement *parent, json_t *array)
{
    for (gsize i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        if (!json_is_object(item))
            return fail_on_key(parser, parent, "layers");
        const char *type = json_string_value(json_object_get(item, "type"));
        int kind = 0;
        while (kind < HOP_N_LAYER_KINDS && g_strcmp0(type, hop_json_layer_types[kind]) != 0)
            kind++;
        if (kind == HOP_N_LAYER_KINDS) {
            hop_fail(parser->error, HOP_ERROR_INVALID, _("“%.40s” is not a type of layer"),
                     type ? type : "");
            return hop_fail_at(parser->error, parser->path,
                               hop_lifted_json_find(parser->json, item)->line, 0);
        }
        if (!fill(parser, hop_element_add(parent, hop_layer_schemas[kind].name), item))
            return FALSE;
    }
    return TRUE;
}

static void set_cells(Parser *parser, HopElement *data, const json_t *object, const json_t *value)
{
    HopSpan lifted = hop_lifted_json_find(parser->json, object)->data;
    if (lifted.start)
        data->text = lifted;
    else if (json_is_string(value))
        hop_element_set_text(data, hop_element_keep(data, json_string_value(value), -1));
    if (lifted.start && json_is_array(value) &&
        json_integer_value(json_object_get(object, "height")) > 1)
        parser->style->has_flat_data = !memchr(lifted.start, '\n', lifted.length);
}

static const HopJsonNesting *find_nesting(const HopElement *element, const char *key)
{
    for (const HopJsonNesting *nesting = hop_json_nestings; nesting->key; nesting++)
        if (*nesting->key == *key && g_str_equal(nesting->key, key) &&
            (!nesting->parent || hop_element_is(element, nesting->parent)))
            return nesting;
    return NULL;
}

static gboolean add_nested(Parser *parser, HopElement *element, const HopJsonNesting *nesting,
                           json_t *value)
{
    if (nesting->is_array != json_is_array(value))
        return fail_on_key(parser, element, nesting->key);
    if (!nesting->is_array)
        return fill(parser, hop_element_add(element, nesting->child), value);
    if (nesting->wrapper)
        element = hop_element_find_or_add(element, nesting->wrapper);
    return add_items(parser, element, nesting->child, nesting->key, value);
}

#define KEY_IS(name) (*key == *(name) && g_str_equal(key, name))

static gboolean holds_layers(const HopElement *element, const char *key)
{
    return KEY_IS("layers") && (hop_element_is(element, "map") || hop_element_is(element, "group"));
}

static gboolean holds_structure(const HopElement *element, const char *key)
{
    return holds_layers(element, key) || find_nesting(element, key);
}

static gboolean add_structure(Parser *parser, HopElement *element, json_t *object, const char *key,
                              json_t *value)
{
    gboolean is_array = json_is_array(value), is_tileset = hop_element_is(element, "tileset");
    if (KEY_IS("propertytypes") || KEY_IS("tilepropertytypes"))
        return TRUE;
    if (!is_array && KEY_IS("properties")) {
        parser->style->has_keyed_lists = TRUE;
        return add_members(parser, element, value, json_object_get(object, "propertytypes"));
    }
    if (!is_array && is_tileset && (KEY_IS("tiles") || KEY_IS("tileproperties"))) {
        parser->style->has_keyed_lists = TRUE;
        return add_keyed_tiles(parser, element, value, !KEY_IS("tiles"),
                               json_object_get(object, "tilepropertytypes"));
    }
    if (holds_layers(element, key))
        return is_array ? add_layers(parser, element, value) : fail_on_key(parser, element, key);
    if (KEY_IS("chunks") && hop_element_is(element, "layer"))
        element = hop_element_find_or_add(element, "data");

    const HopJsonNesting *nesting = find_nesting(element, key);
    if (nesting && KEY_IS("objects") &&
        !add_batches(parser, element, hop_lifted_json_find(parser->json, object)))
        return FALSE;
    if (nesting)
        return add_nested(parser, element, nesting, value);
    if (is_array && hop_element_is(element, "object") && (KEY_IS("polygon") || KEY_IS("polyline")))
        set_points(parser, hop_element_add(element, hop_element_keep_name(element, key)), value);
    else if (is_array &&
             (KEY_IS("wangid") || (KEY_IS("terrain") && hop_element_is(element, "tile"))))
        set_numbers(parser, element, key, value);
    else
        return set_unknown(parser, element, key, value);
    return TRUE;
}

static void add_scalar(Parser *parser, HopElement *element, const char *key, const json_t *value)
{
    for (const HopJsonFlattening *flat = hop_json_flattenings; flat->key; flat++) {
        if (KEY_IS(flat->key) && hop_element_has_flattened(element, flat->child)) {
            set_value(parser, hop_element_find_or_add(element, flat->child), flat->attribute,
                      value);
            return;
        }
    }
    if (json_is_boolean(value) && hop_element_is(element, "object") &&
        (KEY_IS("ellipse") || KEY_IS("point") || KEY_IS("capsule"))) {
        if (json_is_true(value))
            hop_element_add(element, hop_element_keep_name(element, key));
    } else if (KEY_IS("text") && hop_element_is(element, "text") && json_is_string(value)) {
        hop_element_set_text(element, hop_element_keep(element, json_string_value(value), -1));
    } else if (KEY_IS("propertyType")) { /* as a project spells it */
        set_value(parser, element, "propertytype", value);
    } else if (!(KEY_IS("type") && (!element->parent || hop_layer_kind_of(element) >= 0)) &&
               !((KEY_IS("startx") || KEY_IS("starty")) && hop_element_is(element, "layer"))) {
        set_value(parser, element, key, value);
    }
}

static gboolean fill(Parser *parser, HopElement *element, json_t *object)
{
    element->line = hop_lifted_json_find(parser->json, object)->line;
    gboolean is_property = hop_element_is(element, "property") || hop_element_is(element, "item");
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        gboolean fine = TRUE;
        if (is_property && KEY_IS("value") && !json_object_get(object, "type"))
            set(element, "type", guess_type(value), FALSE);
        if (is_property && KEY_IS("value"))
            fine = set_property_value(parser, element, value);
        else if (KEY_IS("data") && hop_element_is(element, "layer"))
            set_cells(parser, hop_element_find_or_add(element, "data"), object, value);
        else if (KEY_IS("data") && hop_element_is(element, "chunk"))
            set_cells(parser, element, object, value);
        else if (json_is_object(value) || json_is_array(value))
            fine = add_structure(parser, element, object, key, value);
        else if (!json_is_null(value) && holds_structure(element, key))
            fine = fail_on_key(parser, element, key);
        else if (!json_is_null(value))
            add_scalar(parser, element, key, value);
        if (!fine)
            return FALSE;
    }
    return TRUE;
}

static const char *name_root(const json_t *root, const char *expected)
{
    const char *type = json_string_value(json_object_get(root, "type"));
    if (type || g_str_equal(expected, "project"))
        return type ? type : expected;
    return json_object_get(root, "layers")      ? "map"
           : json_object_get(root, "object")    ? "template"
           : json_object_get(root, "tilewidth") ? "tileset"
                                                : "";
}

HopElement *hop_json_parse(const char *text, gsize length, const char *path, const char *root_name,
                           HopStyle *style, GError **error)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_auto(HopLiftedJson) json = {0};
    if (!hop_lifted_json_load(&json, text, length, path, error))
        return NULL;
    Parser parser = {&json, style, path, scratch, error};
    g_autoptr(HopElement) root = hop_element_new_root("");
    root->name = hop_element_keep(root, name_root(json.root, root_name), -1);
    style->is_trimmed = strstr(text, style->has_crlf ? "},\r\n        {" : "},\n        {") != NULL;
    style->lacks_type = !json_object_get(json.root, "type");
    return !hop_element_is(root, root_name) || fill(&parser, root, json.root)
               ? g_steal_pointer(&root)
               : NULL;
}
