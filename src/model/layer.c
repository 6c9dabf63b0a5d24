#include "model/layer.h"

#include "model/error.h"

#define AT(member) offsetof(HopLayer, member)

static const char *const blends[] = {
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",    "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", NULL};

/* clang-format off */
#define NAMING_FIELDS \
    {"id", HOP_TYPE_INT, AT(id), .max = HOP_MAX_REAL}, \
    {"name", HOP_TYPE_STRING, AT(name), N_("Name")}, \
    {"class", HOP_TYPE_STRING, AT(class_name), N_("Class")}, \
    {"x", HOP_TYPE_INT, AT(x), .min = -HOP_MAX_SIDE, .max = HOP_MAX_SIDE}, \
    {"y", HOP_TYPE_INT, AT(y), .min = -HOP_MAX_SIDE, .max = HOP_MAX_SIDE}

#define LOOK_FIELDS \
    {"visible", HOP_TYPE_BOOL, AT(visible), N_("Visible"), "1"}, \
    {"locked", HOP_TYPE_BOOL, AT(locked), N_("Locked")}, \
    {"opacity", HOP_TYPE_REAL, AT(opacity), N_("Opacity"), "1", .max = 1}, \
    {"tintcolor", HOP_TYPE_COLOR, AT(tint), N_("Tint"), "#ffffff", .key = "tint"}, \
    {"offsetx", HOP_TYPE_REAL, AT(offset_x), N_("Offset"), .key = "offset"}, \
    {"offsety", HOP_TYPE_REAL, AT(offset_y), N_("Offset"), .key = "offset"}, \
    {"parallaxx", HOP_TYPE_REAL, AT(parallax_x), N_("Parallax"), "1", .key = "parallax"}, \
    {"parallaxy", HOP_TYPE_REAL, AT(parallax_y), N_("Parallax"), "1", .key = "parallax"}, \
    {"mode", HOP_TYPE_ENUM, AT(blend), N_("Blend"), .key = "blend", .choices = blends}
/* clang-format on */

static const HopField tile_fields[] = {
    NAMING_FIELDS,
    {"width", HOP_TYPE_INT, AT(width), .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_SIZE, .key = "size",
     .max = HOP_MAX_SIDE},
    {"height", HOP_TYPE_INT, AT(height), .flags = HOP_FIELD_STRUCTURE, .key = "size",
     .max = HOP_MAX_SIDE},
    LOOK_FIELDS,
    {"encoding", HOP_TYPE_ENUM, AT(encoding), .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_OF_FILE,
     .place = "data", .choices = HOP_CHOICES("csv", "base64", "xml")},
    {"compression", HOP_TYPE_ENUM, AT(compression),
     .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_OF_FILE, .place = "data",
     .choices = HOP_CHOICES("", "zlib", "gzip", "zstd")},
    {0},
};

static const HopField object_fields[] = {
    {"color", HOP_TYPE_COLOR, AT(color), N_("Colour")},
    {"draworder", HOP_TYPE_ENUM, AT(draw_order), N_("Draw order"), .key = "order",
     .choices = HOP_CHOICES("topdown", "index")},
    NAMING_FIELDS,
    LOOK_FIELDS,
    {0},
};

static const HopField image_fields[] = {
    NAMING_FIELDS,
    LOOK_FIELDS,
    {"repeatx", HOP_TYPE_BOOL, AT(repeat_x), N_("Repeat across"), .key = "repeat-x"},
    {"repeaty", HOP_TYPE_BOOL, AT(repeat_y), N_("Repeat down"), .key = "repeat-y"},
    {0},
};

static const HopField group_fields[] = {NAMING_FIELDS, LOOK_FIELDS, {0}};

HopSchema hop_layer_schemas[] = {
    {HOP_SCHEMA(HopLayer, "layer", tile_fields), HOP_OFFSETS(AT(cells))},
    {HOP_SCHEMA(HopLayer, "objectgroup", object_fields), HOP_OFFSETS(AT(objects))},
    {HOP_SCHEMA(HopLayer, "imagelayer", image_fields), HOP_OFFSETS(AT(image))},
    {HOP_SCHEMA(HopLayer, "group", group_fields), HOP_OFFSETS(AT(layers))},
};

HopLayer *hop_layer_new(HopLayerKind kind)
{
    HopLayer *layer = hop_record_new(&hop_layer_schemas[kind]);
    layer->kind = kind;
    return layer;
}

int hop_layer_find_object(const HopLayer *layer, int id)
{
    HOP_FOREACH (HopObject, object, layer->objects)
        if (object->id == id)
            return (int)object_index;
    return -1;
}
