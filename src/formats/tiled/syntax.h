/* The two spellings of the tree in element.h. A tree that was parsed points into the text. */
#pragma once

#include "formats/tiled/element.h"
#include "formats/tiled/style.h"
#include "model/property.h"

/* A group and a class each nest two deep, and one may be inside the other. */
#define HOP_MAX_ELEMENT_DEPTH (4 * HOP_MAX_NESTING + 16)

/* These note in `style` what they learn of the layout. JSON need not say what its root is, and is
 * then taken for `root_name`. */
HopElement *hop_xml_parse(const char *text, gsize length, const char *path, HopStyle *style,
                          GError **error);
HopElement *hop_json_parse(const char *text, gsize length, const char *path, const char *root_name,
                           HopStyle *style, GError **error);

/* Where JSON keeps what XML has as children: `key` in a `parent` (NULL for any) holds one `child`,
 * or an array of them, which XML may put inside a `wrapper`. */
typedef struct {
    const char *parent, *key, *child;
    gboolean is_array;
    const char *wrapper;
} HopJsonNesting;
extern const HopJsonNesting hop_json_nestings[];

/* A child's attribute that JSON has as a key of the parent. */
typedef struct {
    const char *key, *child, *attribute;
} HopJsonFlattening;
extern const HopJsonFlattening hop_json_flattenings[];

extern const char *const hop_json_layer_types[HOP_N_LAYER_KINDS];

int hop_layer_kind_of(const HopElement *element); /* -1 if it is not a layer */
gboolean hop_element_has_flattened(const HopElement *element, const char *child);

/* The type that a class's member is taken for when JSON gives only its value, numbers being one. */
HopPropertyType hop_json_type_of(HopPropertyType type);

/* Terrain before 1.5: the Wang set that it becomes, and the places of a tile's four numbers. */
#define HOP_TERRAIN_SET "Terrains"
static const int hop_terrain_corners[] = {7, 1, 5, 3};
HopColor hop_terrain_color(guint index);

/* The limits that a parser checks as it goes, before a huge tree has been built. */
gboolean hop_check_tree(int depth, int objects, GError **error);
