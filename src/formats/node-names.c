#include "formats/node-names.h"

#include "model/custom-type.h"

/* clang-format off */
#define CHILDREN(...) ((const HopNamedChild[]){__VA_ARGS__, {0}})
#define STATE(...) ((const HopField[]){__VA_ARGS__, {0}})
#define LIST(name, Type, member, item) {name, offsetof(Type, member), HOP_LOG_LIST, &hop_##item##_schema}
#define ONE(name, Type, member, item) {name, offsetof(Type, member), HOP_LOG_RECORD, &hop_##item##_schema}
/* clang-format on */

const HopNamedChild hop_common_children[] = {
    LIST("properties", HopRecord, properties, property),
    LIST("extras", HopRecord, extras, extra),
    {0},
};

/* The commonest come first. */
static const HopNamedKind kinds[] = {
    {"object", &hop_object_schema,
     CHILDREN({"points", offsetof(HopObject, points), HOP_LOG_POINTS},
              ONE("text", HopObject, text, text), ONE("template", HopObject, base, template))},
    {"property", &hop_property_schema},
    {"tile", &hop_tile_schema,
     CHILDREN(ONE("image", HopTile, image, image), LIST("frames", HopTile, frames, frame),
              {"collision", offsetof(HopTile, collision), HOP_LOG_RECORD,
               &hop_layer_schemas[HOP_LAYER_OBJECTS]})},
    {"extra", &hop_extra_schema},
    {"frame", &hop_frame_schema},
    {"text", &hop_text_schema},
    {"image", &hop_image_schema, CHILDREN({"data", offsetof(HopImage, data), HOP_LOG_BLOB}),
     STATE({"unsized", HOP_TYPE_BOOL, offsetof(HopImage, is_unsized)})},
    {"wang-tile", &hop_wang_tile_schema},
    {"wang-color", &hop_wang_color_schema},
    {"wang-set", &hop_wang_set_schema,
     CHILDREN(LIST("colors", HopWangSet, colors, wang_color),
              LIST("tiles", HopWangSet, tiles, wang_tile))},
    {"tile-layer", &hop_layer_schemas[HOP_LAYER_TILES],
     CHILDREN({"cells", offsetof(HopLayer, cells), HOP_LOG_CELLS})},
    {"object-layer", &hop_layer_schemas[HOP_LAYER_OBJECTS],
     CHILDREN(LIST("objects", HopLayer, objects, object))},
    {"image-layer", &hop_layer_schemas[HOP_LAYER_IMAGE],
     CHILDREN(ONE("image", HopLayer, image, image))},
    {"group", &hop_layer_schemas[HOP_LAYER_GROUP],
     CHILDREN({"layers", offsetof(HopLayer, layers), HOP_LOG_LIST})},
    {"template", &hop_template_schema,
     CHILDREN(ONE("tileset", HopTemplate, tileset, tileset),
              ONE("object", HopTemplate, object, object))},
    {"tileset", &hop_tileset_schema,
     CHILDREN(ONE("image", HopTileset, image, image), LIST("tiles", HopTileset, tiles, tile),
              LIST("wang-sets", HopTileset, wang_sets, wang_set)),
     STATE({"missing", HOP_TYPE_BOOL, offsetof(HopTileset, is_missing)},
           {"edited", HOP_TYPE_BOOL, offsetof(HopTileset, is_edited)},
           {"former-columns", HOP_TYPE_INT, offsetof(HopTileset, former_columns),
            .max = HOP_MAX_GID})},
    {"tileset-use", &hop_tileset_use_schema,
     CHILDREN({"tileset", offsetof(HopTilesetUse, tileset), HOP_LOG_RECORD, &hop_tileset_schema,
               .is_required = TRUE})},
    {"map", &hop_map_schema,
     CHILDREN(LIST("tilesets", HopMap, tilesets, tileset_use),
              {"layers", offsetof(HopMap, layers), HOP_LOG_LIST},
              {"project", offsetof(HopMap, project), HOP_LOG_RECORD, &hop_project_schema,
               .is_required = TRUE})},
    {"project", &hop_project_schema,
     CHILDREN(LIST("rules", HopProject, rules, rule),
              LIST("stamps", HopProject, stamps, saved_stamp),
              LIST("legends", HopProject, legends, legend),
              LIST("exports", HopProject, exports, shared_export),
              LIST("types", HopProject, types, custom_type))},
    {"rule", &hop_rule_schema},
    {"stamp", &hop_saved_stamp_schema, CHILDREN(ONE("piece", HopSavedStamp, piece, map))},
    {"legend", &hop_legend_schema, CHILDREN(ONE("piece", HopLegend, piece, map))},
    {"export", &hop_shared_export_schema},
    {"custom-type", &hop_custom_type_schema},
};

const HopNamedKind *hop_named_kind_of(const HopSchema *schema)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (kinds[i].schema == schema)
            return &kinds[i];
    g_assert_not_reached();
}

const HopNamedKind *hop_named_kind_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_equal(kinds[i].name, name))
            return &kinds[i];
    return NULL;
}
