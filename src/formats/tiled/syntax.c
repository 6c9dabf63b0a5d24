#include "formats/tiled/syntax.h"

#include "model/error.h"

const HopJsonNesting hop_json_nestings[] = {
    {"objectgroup", "objects", "object", TRUE},
    {NULL, "properties", "property", TRUE, "properties"},
    {"object", "text", "text"},
    {"map", "tilesets", "tileset", TRUE},
    {"data", "chunks", "chunk", TRUE},
    {"tileset", "tiles", "tile", TRUE},
    {"tileset", "tileoffset", "tileoffset"},
    {"tileset", "grid", "grid"},
    {"tileset", "transformations", "transformations"},
    {"tileset", "terrains", "terrain", TRUE, "terraintypes"},
    {"tileset", "wangsets", "wangset", TRUE, "wangsets"},
    {"tile", "objectgroup", "objectgroup"},
    {"tile", "animation", "frame", TRUE, "animation"},
    {"wangset", "colors", "wangcolor", TRUE},
    {"wangset", "edgecolors", "wangedgecolor", TRUE},
    {"wangset", "cornercolors", "wangcornercolor", TRUE},
    {"wangset", "wangtiles", "wangtile", TRUE},
    {"map", "editorsettings", "editorsettings"},
    {"tileset", "editorsettings", "editorsettings"},
    {"editorsettings", "chunksize", "chunksize"},
    {"editorsettings", "export", "export"},
    {"template", "tileset", "tileset"},
    {"template", "object", "object"},
    {"project", "propertyTypes", "propertytype", TRUE},
    {"propertytype", "members", "property", TRUE, "properties"},
    {"propertytype", "values", "property", TRUE, "properties"},
    {"propertytype", "useAs", "use", TRUE},
    {NULL, "tilehop-extras", HOP_CARRIED_EXTRA, TRUE},
    {NULL, HOP_MEMBER_TYPES, "property", TRUE, HOP_MEMBER_TYPES},
    {0},
};

const HopJsonFlattening hop_json_flattenings[] = {
    {"image", "image", "source"},
    {"imagewidth", "image", "width"},
    {"imageheight", "image", "height"},
    {"transparentcolor", "image", "trans"},
    {"encoding", "data", "encoding"},
    {"compression", "data", "compression"},
    {0},
};

const char *const hop_json_layer_types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};

int hop_layer_kind_of(const HopElement *element)
{
    for (int kind = 0; kind < HOP_N_LAYER_KINDS; kind++)
        if (hop_element_is(element, hop_layer_schemas[kind].name))
            return kind;
    return -1;
}

gboolean hop_element_has_flattened(const HopElement *element, const char *child)
{
    if (g_str_equal(child, "data"))
        return hop_element_is(element, "layer");
    return g_str_equal(child, "image") &&
           (hop_element_is(element, "tileset") || hop_element_is(element, "tile") ||
            hop_element_is(element, "imagelayer"));
}

HopPropertyType hop_json_type_of(HopPropertyType type)
{
    if (type == HOP_PROPERTY_COLOR || type == HOP_PROPERTY_FILE)
        return HOP_PROPERTY_STRING;
    return type == HOP_PROPERTY_OBJECT || type == HOP_PROPERTY_FLOAT ? HOP_PROPERTY_INT : type;
}

HopColor hop_terrain_color(guint index)
{
    /* Terrains had no colours. These are the ones that Tiled gives them. */
    static const HopColor colors[] = {0xff0000, 0x00ff00, 0x0000ff, 0xff7700, 0x00e9ff,
                                      0xff00d8, 0xffff00, 0xa000ff, 0x00ffa1, 0xffa8a8,
                                      0xb4a8ff, 0x96ffa7, 0x8e7848, 0x5a5a5a, 0x0e7a46};
    return 0xff000000 | colors[index % G_N_ELEMENTS(colors)];
}

gboolean hop_check_tree(int depth, int objects, GError **error)
{
    if (depth > HOP_MAX_ELEMENT_DEPTH)
        return hop_fail_on_nesting(error);
    return objects <= HOP_MAX_OBJECTS ||
           hop_fail(error, HOP_ERROR_LIMIT, _("the map is past the limit of %d objects"),
                    HOP_MAX_OBJECTS);
}
