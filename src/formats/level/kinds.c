#include "formats/level/kinds.h"

#define TILES (&hop_layer_schemas[HOP_LAYER_TILES])
#define OBJECTS (&hop_layer_schemas[HOP_LAYER_OBJECTS])
#define PICTURE (&hop_layer_schemas[HOP_LAYER_IMAGE])
#define GROUP (&hop_layer_schemas[HOP_LAYER_GROUP])
#define ONE(schema, Type, member) schema, offsetof(Type, member), FALSE
#define MANY(schema, Type, member) schema, offsetof(Type, member), TRUE

const HopLevelKind hop_level_kinds[] = {
    {"layer", TILES, {"name"}},
    {"objects", OBJECTS, {"name"}},
    {"picture", PICTURE, {"name"}},
    {"group", GROUP, {"name"}},
    {"map", &hop_map_schema},
    {"use", &hop_tileset_use_schema},
    {"tileset", &hop_tileset_schema, {"name"}},
    {"project", &hop_project_schema},
    {"property", &hop_property_schema, {"name"}},
    {"item", &hop_property_schema},
    {"extra", &hop_extra_schema, {"kind", "text"}},

    {"image", &hop_image_schema, {"source"}, ONE(&hop_tileset_schema, HopTileset, image)},
    {"tile", &hop_tile_schema, {"id"}, MANY(&hop_tileset_schema, HopTileset, tiles)},
    {"terrains", &hop_wang_set_schema, {"name"}, MANY(&hop_tileset_schema, HopTileset, wang_sets)},
    {"image", &hop_image_schema, {"source"}, ONE(&hop_tile_schema, HopTile, image)},
    {"collision", OBJECTS, {"name"}, ONE(&hop_tile_schema, HopTile, collision)},
    {"frame", &hop_frame_schema, {"tileid"}, MANY(&hop_tile_schema, HopTile, frames)},
    {"terrain", &hop_wang_color_schema, {"name"}, MANY(&hop_wang_set_schema, HopWangSet, colors)},
    {"tile", &hop_wang_tile_schema, {"tileid"}, MANY(&hop_wang_set_schema, HopWangSet, tiles)},
    {"image", &hop_image_schema, {"source"}, ONE(PICTURE, HopLayer, image)},
    {"object", &hop_object_schema, {"id"}, MANY(OBJECTS, HopLayer, objects)},
    {"text", &hop_text_schema, {"text"}, ONE(&hop_object_schema, HopObject, text)},
    {"rule", &hop_rule_schema, {"kind", "name"}, MANY(&hop_project_schema, HopProject, rules)},
    {"export", &hop_shared_export_schema, {"file"}, MANY(&hop_project_schema, HopProject, exports)},
    {"stamp",
     &hop_saved_stamp_schema,
     {"name"},
     MANY(&hop_project_schema, HopProject, stamps),
     offsetof(HopSavedStamp, piece)},
    {"legend",
     &hop_legend_schema,
     {"file"},
     MANY(&hop_project_schema, HopProject, legends),
     offsetof(HopLegend, piece)},
    {0},
};

gboolean hop_field_names_tile(const HopField *field, const HopSchema *schema)
{
    if (schema == &hop_tile_schema)
        return field->offset == offsetof(HopTile, id);
    return field->type == HOP_TYPE_INT && g_str_has_prefix(field->name, "tile") &&
           (!field->name[4] || g_str_equal(field->name, "tileid"));
}

HopPropertyType hop_level_guess_type(const char *value, gboolean is_quoted)
{
    static const char digits[] = "0123456789";
    if (is_quoted)
        return HOP_PROPERTY_STRING;
    if (g_str_equal(value, "true") || g_str_equal(value, "false"))
        return HOP_PROPERTY_BOOL;
    if (*value == '#')
        return HOP_PROPERTY_COLOR;
    const char *number = value + (*value == '-'), *rest = number + strspn(number, digits);
    if (rest > number && !*rest)
        return HOP_PROPERTY_INT;
    if (*rest == '.' && rest[1] && !rest[1 + strspn(rest + 1, digits)])
        return HOP_PROPERTY_FLOAT;
    return HOP_PROPERTY_STRING;
}
