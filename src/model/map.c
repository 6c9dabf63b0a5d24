#include "model/map.h"

#include "model/error.h"

#define ALWAYS HOP_FIELD_ALWAYS

static const HopField use_fields[] = {
    {"firstgid", HOP_TYPE_INT, offsetof(HopTilesetUse, first_gid), NULL, "1", ALWAYS, .min = 1,
     .max = HOP_MAX_GID},
    {0},
};
HopSchema hop_tileset_use_schema = {HOP_SCHEMA(HopTilesetUse, "tileset", use_fields),
                                    HOP_OFFSETS(offsetof(HopTilesetUse, tileset))};

#define AT(member) offsetof(HopMap, member)
static const HopField fields[] = {
    {"version", HOP_TYPE_STRING, AT(version), .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_OF_FILE},
    {"tiledversion", HOP_TYPE_STRING, AT(tiled_version),
     .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_OF_FILE},
    {"class", HOP_TYPE_STRING, AT(class_name), N_("Class")},
    {"orientation", HOP_TYPE_ENUM, AT(orientation), N_("Grid"), .flags = ALWAYS, .key = "grid",
     .choices = HOP_CHOICES("orthogonal", "isometric", "staggered", "hexagonal", "oblique")},
    {"renderorder", HOP_TYPE_ENUM, AT(render_order), N_("Draw order"), .flags = ALWAYS,
     .key = "order", .choices = HOP_CHOICES("right-down", "right-up", "left-down", "left-up")},
    {"compressionlevel", HOP_TYPE_INT, AT(compression_level), .initial = "-1",
     .key = "compression-level"},
    {"width", HOP_TYPE_INT, AT(width), .flags = ALWAYS | HOP_FIELD_SIZE, .key = "size",
     .max = HOP_MAX_SIDE},
    {"height", HOP_TYPE_INT, AT(height), .flags = ALWAYS, .key = "size", .max = HOP_MAX_SIDE},
    {"tilewidth", HOP_TYPE_INT, AT(tile_width), N_("Cell size"), "16", ALWAYS | HOP_FIELD_SIZE,
     .key = "tile", .min = 1, .max = HOP_MAX_IMAGE_SIDE},
    {"tileheight", HOP_TYPE_INT, AT(tile_height), N_("Cell size"), "16", ALWAYS, .key = "tile",
     .min = 1, .max = HOP_MAX_IMAGE_SIDE},
    {"infinite", HOP_TYPE_BOOL, AT(infinite), .flags = ALWAYS},
    {"hexsidelength", HOP_TYPE_INT, AT(hex_side), N_("Hexagon side"), .key = "hex-side",
     .max = HOP_MAX_IMAGE_SIDE},
    {"staggeraxis", HOP_TYPE_ENUM, AT(stagger_axis), N_("Stagger axis"), .key = "stagger-axis",
     .choices = HOP_CHOICES("y", "x")},
    {"staggerindex", HOP_TYPE_ENUM, AT(stagger_index), N_("Stagger index"), .key = "stagger-index",
     .choices = HOP_CHOICES("odd", "even")},
    {"skewx", HOP_TYPE_INT, AT(skew_x), N_("Skew"), .key = "skew", .min = -HOP_MAX_IMAGE_SIDE,
     .max = HOP_MAX_IMAGE_SIDE},
    {"skewy", HOP_TYPE_INT, AT(skew_y), N_("Skew"), .key = "skew", .min = -HOP_MAX_IMAGE_SIDE,
     .max = HOP_MAX_IMAGE_SIDE},
    {"parallaxoriginx", HOP_TYPE_REAL, AT(parallax_origin_x), N_("Parallax origin"),
     .key = "parallax-origin"},
    {"parallaxoriginy", HOP_TYPE_REAL, AT(parallax_origin_y), N_("Parallax origin"),
     .key = "parallax-origin"},
    {"backgroundcolor", HOP_TYPE_COLOR, AT(background), N_("Background"), .key = "background"},
    {"nextlayerid", HOP_TYPE_INT, AT(next_layer_id), NULL, "1", ALWAYS, .key = "next-layer",
     .max = HOP_MAX_REAL + 1},
    {"nextobjectid", HOP_TYPE_INT, AT(next_object_id), NULL, "1", ALWAYS, .key = "next-object",
     .max = HOP_MAX_REAL + 1},
    {"width", HOP_TYPE_INT, AT(chunk_width), NULL, "16", ALWAYS | HOP_FIELD_SIZE, "chunksize",
     "chunk", .max = HOP_MAX_SIDE},
    {"height", HOP_TYPE_INT, AT(chunk_height), NULL, "16", ALWAYS, "chunksize", "chunk",
     .max = HOP_MAX_SIDE},
    {"target", HOP_TYPE_PATH, AT(export_target), .place = "export", .key = "export-target"},
    {"format", HOP_TYPE_STRING, AT(export_format), .place = "export", .key = "export-format"},
    {0},
};
HopSchema hop_map_schema = {HOP_SCHEMA(HopMap, "map", fields),
                            HOP_OFFSETS(AT(tilesets), AT(layers)),
                            HOP_OFFSETS(AT(project), AT(origin))};

HopMap *hop_map_new(void)
{
    HopMap *map = hop_record_new(&hop_map_schema);
    map->project = hop_project_new();
    return map;
}

HopRect hop_map_paintable_area(const HopMap *map)
{
    return map->infinite ? HOP_ALL_CELLS : (HopRect){0, 0, map->width, map->height};
}

HopRect hop_map_used_area(const HopMap *map)
{
    if (!map->infinite)
        return hop_map_paintable_area(map);
    HopRect area = {0};
    HOP_FOREACH_LAYER (placed, map)
        area = hop_rect_union(area, hop_cells_bounds(placed->layer->cells));
    return area;
}

/* The search goes outwards from where the last one ended, so that a loop over thousands of layers
 * finds each at once. Ids are unique, so where it starts cannot change what it finds. */
static const HopLayer *find_below(const HopList *layers, int depth, int id, int *parent,
                                  guint *index)
{
    static _Thread_local int last_found[HOP_MAX_NESTING];
    int *start = &last_found[depth % HOP_MAX_NESTING], count = (int)hop_list_length(layers);
    for (int step = 0, from = *start; step < count; step++) {
        int at = (from + (step % 2 ? (step + 1) / 2 : count - step / 2)) % count;
        const HopLayer *layer = hop_list_get(layers, at);
        int group = layer->id;
        const HopLayer *found =
            layer->id == id ? layer : find_below(layer->layers, depth + 1, id, &group, index);
        if (found == layer)
            *index = at;
        else if (found)
            *parent = group;
        if (found) {
            *start = at;
            return found;
        }
    }
    return NULL;
}

const HopLayer *hop_map_find_layer(const HopMap *map, int id)
{
    int parent;
    guint index;
    return find_below(map->layers, 0, id, &parent, &index);
}

int hop_map_find_parent(const HopMap *map, int id, guint *index)
{
    int parent = 0;
    return find_below(map->layers, 0, id, &parent, index) ? parent : -1;
}

HopLayer *hop_map_edit_layer(HopMap *map, int id)
{
    guint index = 0;
    int parent = hop_map_find_parent(map, id, &index);
    return parent < 0 ? NULL : hop_list_edit(hop_map_edit_layers(map, parent), index);
}

HopList **hop_map_edit_layers(HopMap *map, int parent)
{
    return parent ? &hop_map_edit_layer(map, parent)->layers : &map->layers;
}

HopLayer *hop_map_add_layer(HopMap *map, HopLayerKind kind, const char *name)
{
    HopLayer *layer = hop_list_append(&map->layers, hop_layer_new(kind));
    HOP_SET(layer, id, map->next_layer_id++);
    HOP_SET_STRING(layer, name, name);
    return layer;
}

static gboolean claim(GHashTable *taken, int id)
{
    return id && g_hash_table_add(taken, GINT_TO_POINTER(id));
}

static void assign_below(HopMap *map, HopList **layers, GHashTable *layer_ids,
                         GHashTable *object_ids)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        if (!claim(layer_ids, layer->id))
            HOP_SET(layer, id, map->next_layer_id++);
        HOP_FOREACH (HopObject, object, layer->objects) {
            if (!claim(object_ids, object->id)) {
                HopObject *renamed = hop_list_edit(&layer->objects, object_index);
                HOP_SET(renamed, id, map->next_object_id++);
            }
        }
        assign_below(map, &layer->layers, layer_ids, object_ids);
    }
}

void hop_map_assign_ids(HopMap *map)
{
    map->next_layer_id = MAX(map->next_layer_id, 1);
    map->next_object_id = MAX(map->next_object_id, 1);
    HOP_FOREACH_LAYER (placed, map) {
        map->next_layer_id = MAX(map->next_layer_id, placed->layer->id + 1);
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            map->next_object_id = MAX(map->next_object_id, object->id + 1);
    }
    g_autoptr(GHashTable) layer_ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) object_ids = g_hash_table_new(NULL, NULL);
    assign_below(map, &map->layers, layer_ids, object_ids);
}

const HopObject *hop_map_find_object(const HopMap *map, int id, const HopLayer **layer)
{
    HOP_FOREACH_LAYER (placed, map) {
        const HopObject *object =
            hop_list_get(placed->layer->objects, hop_layer_find_object(placed->layer, id));
        if (object && layer)
            *layer = placed->layer;
        if (object)
            return object;
    }
    return NULL;
}

static HopColor multiply(HopColor a, HopColor b)
{
    HopColor product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
    return product;
}

static void flatten_below(const HopList *layers, HopPlacedLayer group, GArray *all)
{
    HOP_FOREACH (HopLayer, layer, layers) {
        HopPlacedLayer placed = {
            .layer = layer,
            .depth = group.depth + 1,
            .visible = group.visible && layer->visible,
            .locked = group.locked || layer->locked,
            .opacity = group.opacity * layer->opacity,
            .tint = multiply(group.tint, layer->tint),
            .offset = {group.offset.x + layer->offset_x, group.offset.y + layer->offset_y},
            .parallax = {group.parallax.x * layer->parallax_x,
                         group.parallax.y * layer->parallax_y},
        };
        g_array_append_val(all, placed);
        flatten_below(layer->layers, placed, all);
    }
}

GArray *hop_map_flatten(const HopMap *map)
{
    GArray *all = g_array_new(TRUE, FALSE, sizeof(HopPlacedLayer));
    HopPlacedLayer root = {
        .depth = -1, .visible = TRUE, .opacity = 1, .tint = HOP_NO_TINT, .parallax = {1, 1}};
    flatten_below(map->layers, root, all);
    return all;
}
