/* LDtk's entities as objects, and its fields as properties. */
#include "formats/ldtk/import.h"

#include "model/path.h"
#include "model/property.h"
#include "model/value.h"

#include <math.h>

static void set_value(HopProperty *property, HopPropertyType type, const char *value)
{
    HOP_SET(property, type, type);
    HOP_SET_STRING(property, value, value);
}

static void set_text(const HopImport *import, HopProperty *property, const char *type,
                     const char *text)
{
    HopColor color;
    const char *enum_name = strstr(type, "Enum.");
    if (g_str_equal(type, "FilePath")) {
        g_autofree char *path = hop_path_resolve(import->input->folder, text);
        set_value(property, HOP_PROPERTY_FILE, path);
    } else if (g_str_equal(type, "Color") && hop_parse_color(text, &color, NULL)) {
        g_autofree char *digits = g_strdup_printf("#%08x", color);
        set_value(property, HOP_PROPERTY_COLOR, digits);
    } else {
        set_value(property, HOP_PROPERTY_STRING, text);
        if (enum_name)
            HOP_SET_STRING(property, custom_type, enum_name + strlen("Enum."));
    }
}

/* A point, a tile or a reference to another level is a class of the members that LDtk gives it. */
static HopProperty *new_property(const HopImport *import, const char *name, const char *type,
                                 const json_t *value, int depth)
{
    HopProperty *property = hop_property_new();
    HOP_SET_STRING(property, name, name);
    g_autoptr(GString) text = g_string_new(NULL);
    int target =
        GPOINTER_TO_INT(g_hash_table_lookup(import->objects, hop_json_text(value, "entityIid")));
    if (target || (json_is_integer(value) && !g_str_equal(type, "Float"))) {
        hop_append_int(text, target ? target : json_integer_value(value));
        set_value(property, target ? HOP_PROPERTY_OBJECT : HOP_PROPERTY_INT, text->str);
    } else if (json_is_number(value)) {
        hop_append_real(text, json_number_value(value));
        set_value(property, HOP_PROPERTY_FLOAT, text->str);
    } else if (json_is_boolean(value)) {
        set_value(property, HOP_PROPERTY_BOOL, json_is_true(value) ? "true" : "false");
    } else if (json_is_string(value)) {
        set_text(import, property, type, json_string_value(value));
    } else if (json_is_array(value) && depth) {
        HOP_SET(property, type, HOP_PROPERTY_LIST);
        HOP_JSON_EACH (item, value)
            hop_list_append(&property->properties, new_property(import, "", type, item, depth - 1));
    } else if (json_is_object(value) && depth) {
        HOP_SET(property, type, HOP_PROPERTY_CLASS);
        HOP_SET_STRING(property, custom_type, type);
        const char *key;
        const json_t *member;
        json_object_foreach ((json_t *)value, key, member)
            hop_properties_put(&property->properties,
                               new_property(import, key, "", member, depth - 1));
    }
    return property;
}

static void put(const HopImport *import, HopList **properties, const char *name, const char *type,
                const json_t *value)
{
    if (value && !json_is_null(value) && *name)
        hop_properties_put(properties, new_property(import, name, type, value, 3));
}

void hop_ldtk_import_fields(const HopImport *import, const json_t *owner, HopList **properties)
{
    put(import, properties, "iid", "String", json_object_get(owner, "iid"));
    if (json_array_size(json_object_get(owner, "__tags")))
        put(import, properties, "tags", "String", json_object_get(owner, "__tags"));
    HOP_JSON_EACH (field, json_object_get(owner, "fieldInstances")) {
        const char *type = hop_json_text(field, "__type"), *item = strchr(type, '<');
        type = item ? item + 1 : type; /* as in Array<Point> */
        g_autofree char *item_type = g_strndup(type, strcspn(type, ">"));
        put(import, properties, hop_json_text(field, "__identifier"), item_type,
            json_object_get(field, "__value"));
    }
}

/* An object stretches its tile, so art that LDtk repeats, slices or crops stays a rectangle. */
static HopCell find_art(HopImport *import, const json_t *entity, const json_t *definition,
                        HopRect box)
{
    const json_t *tile = json_object_get(entity, "__tile");
    if (!json_is_object(tile))
        return 0;
    HopRect area = {hop_json_int(tile, "x", (int)hop_json_item(tile, "srcRect", 0, 0)),
                    hop_json_int(tile, "y", (int)hop_json_item(tile, "srcRect", 1, 0)),
                    hop_json_int(tile, "w", (int)hop_json_item(tile, "srcRect", 2, 0)),
                    hop_json_int(tile, "h", (int)hop_json_item(tile, "srcRect", 3, 0))};
    const HopTileset *sheet = hop_map_get_tileset(
        import->map, hop_ldtk_add_sheet(import, hop_json_int(tile, "tilesetUid", -1)));
    const char *mode = hop_json_text(definition, "tileRenderMode");
    gboolean is_similar = (gint64)area.width * box.height == (gint64)area.height * box.width;
    gboolean is_scaled = g_str_equal(mode, "FitInside") || g_str_equal(mode, "Cover");
    if (sheet)
        area = hop_rect_intersect(area, (HopRect){0, 0, sheet->image->width, sheet->image->height});
    if (sheet && !hop_rect_is_empty(area) &&
        (g_str_equal(mode, "Stretch") || (is_similar && (is_scaled || area.width == box.width))))
        return hop_ldtk_add_piece(import, sheet->image, area);
    hop_note(import->input->notes,
             sheet ? _("entities whose art is repeated, sliced or cropped become plain rectangles")
                   : _("entities that show LDtk's own icons become plain rectangles"));
    return 0;
}

static double pivot_of(const json_t *entity, const json_t *definition, int axis)
{
    double pivot = hop_json_item(entity, "__pivot", axis,
                                 hop_json_real(definition, axis ? "pivotY" : "pivotX", 0));
    return CLAMP(pivot, 0, 1);
}

HopLayer *hop_ldtk_import_entities(HopImport *import, const json_t *instance, GError **error)
{
    g_autoptr(HopLayer) layer =
        hop_ldtk_new_layer(HOP_LAYER_OBJECTS, hop_json_text(instance, "__identifier"));
    HOP_JSON_EACH (entity, json_object_get(instance, "entityInstances")) {
        const json_t *definition =
            hop_ldtk_find_definition(import, "entities", hop_json_int(entity, "defUid", -1));
        int width = MAX(0, hop_json_int(entity, "width", hop_json_int(definition, "width", 0)));
        int height = MAX(0, hop_json_int(entity, "height", hop_json_int(definition, "height", 0)));
        double x = hop_json_item(entity, "px", 0, 0) - pivot_of(entity, definition, 0) * width;
        double y = hop_json_item(entity, "px", 1, 0) - pivot_of(entity, definition, 1) * height;
        HopRect box = {(int)floor(x + 0.5) + hop_ldtk_get_offset(instance, 0),
                       (int)floor(y + 0.5) + hop_ldtk_get_offset(instance, 1), width, height};
        HopCell cell = find_art(import, entity, definition, box);
        HopObject *object = hop_ldtk_add_object(import, layer, cell, box, error);
        if (!object)
            return NULL;
        HOP_SET(
            object, id,
            GPOINTER_TO_INT(g_hash_table_lookup(import->objects, hop_json_text(entity, "iid"))));
        HOP_SET_STRING(object, name, hop_json_text(entity, "__identifier"));
        HOP_SET_STRING(object, type, object->name);
        if (!cell && g_str_equal(hop_json_text(definition, "renderMode"), "Ellipse"))
            HOP_SET(object, shape, HOP_SHAPE_ELLIPSE);
        hop_ldtk_import_fields(import, entity, &object->properties);
    }
    return g_steal_pointer(&layer);
}
