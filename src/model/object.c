#include "model/object.h"

#include "model/error.h"

const char *const hop_shape_names[] = {"rectangle", "ellipse",  "capsule", "point",
                                       "polygon",   "polyline", "text",    NULL};

#define AT(member) offsetof(HopText, member)
static const HopField text_fields[] = {
    {"text", HOP_TYPE_STRING, AT(text), N_("Text"), .flags = HOP_FIELD_STRUCTURE},
    {"fontfamily", HOP_TYPE_STRING, AT(font), N_("Font"), "sans-serif", .key = "font"},
    {"pixelsize", HOP_TYPE_INT, AT(pixel_size), N_("Font size"), "16", .key = "size", .min = -1,
     .max = HOP_MAX_IMAGE_SIDE},
    {"wrap", HOP_TYPE_BOOL, AT(wrap), N_("Wrap")},
    {"color", HOP_TYPE_COLOR, AT(color), N_("Colour"), "#000000"},
    {"bold", HOP_TYPE_BOOL, AT(bold), N_("Bold")},
    {"italic", HOP_TYPE_BOOL, AT(italic), N_("Italic")},
    {"underline", HOP_TYPE_BOOL, AT(underline), N_("Underline")},
    {"strikeout", HOP_TYPE_BOOL, AT(strikeout), N_("Strike out")},
    {"kerning", HOP_TYPE_BOOL, AT(kerning), N_("Kerning"), "1"},
    {"halign", HOP_TYPE_ENUM, AT(align), N_("Align across"),
     .choices = HOP_CHOICES("left", "center", "right", "justify")},
    {"valign", HOP_TYPE_ENUM, AT(anchor), N_("Align down"),
     .choices = HOP_CHOICES("top", "center", "bottom")},
    {0},
};
HopSchema hop_text_schema = {HOP_SCHEMA(HopText, "text", text_fields)};
#undef AT

static gboolean is_instance(const void *record)
{
    return *((const HopObject *)record)->template_path != '\0';
}

#define AT(member) offsetof(HopObject, member)
static const HopField fields[] = {
    {"id", HOP_TYPE_INT, AT(id), .max = HOP_MAX_REAL},
    {"template", HOP_TYPE_PATH, AT(template_path)},
    {"name", HOP_TYPE_STRING, AT(name), N_("Name")},
    {"type", HOP_TYPE_STRING, AT(type), N_("Type")},
    {"gid", HOP_TYPE_CELL, AT(cell), .key = "tile"},
    {"x", HOP_TYPE_REAL, AT(x), N_("Position"), .flags = HOP_FIELD_ALWAYS},
    {"y", HOP_TYPE_REAL, AT(y), N_("Position"), .flags = HOP_FIELD_ALWAYS},
    {"width", HOP_TYPE_REAL, AT(width), N_("Size"), .flags = HOP_FIELD_SIZE, .key = "size"},
    {"height", HOP_TYPE_REAL, AT(height), N_("Size"), .key = "size"},
    {"rotation", HOP_TYPE_REAL, AT(rotation), N_("Rotation")},
    {"opacity", HOP_TYPE_REAL, AT(opacity), N_("Opacity"), "1", .max = 1},
    {"visible", HOP_TYPE_BOOL, AT(visible), N_("Visible"), "1"},
    {"shape", HOP_TYPE_ENUM, AT(shape), .flags = HOP_FIELD_STRUCTURE, .choices = hop_shape_names},
    {0},
};
HopSchema hop_object_schema = {HOP_SCHEMA(HopObject, "object", fields),
                               HOP_OFFSETS(AT(points), AT(text)), HOP_OFFSETS(AT(base)),
                               is_instance};
#undef AT

#define AT(member) offsetof(HopTemplate, member)
static const HopField template_fields[] = {
    {"source", HOP_TYPE_PATH, AT(source), .flags = HOP_FIELD_STRUCTURE},
    {0},
};
HopSchema hop_template_schema = {HOP_SCHEMA(HopTemplate, "template", template_fields),
                                 HOP_OFFSETS(AT(tileset), AT(object))};

HopPoints *hop_points_new(const HopPoint *points, gsize length)
{
    HopPoints *copy = hop_node_new(&hop_leaf_type, sizeof(HopPoints) + length * sizeof(HopPoint));
    copy->length = length;
    for (gsize i = 0; i < length;
         i++) /* adding 0 turns -0 into 0, so that equal points are equal bytes */
        copy->at[i] = (HopPoint){points[i].x + 0.0, points[i].y + 0.0};
    return copy;
}
