/* TMX without all that pytmx raises an error on, or reads wrongly. */
#include "export/export.h"
#include "export/prepare.h"
#include "formats/templates.h"
#include "formats/tiled/portable.h"
#include "formats/tiled/tiled.h"
#include "model/error.h"
#include "model/field.h"
#include "model/geometry.h"
#include "model/gids.h"

#include <math.h>

/* pytmx makes each property a member of its owner, so one may not be named as a member is. */
static gboolean is_reserved(gconstpointer owner, const char *name)
{
    static const char *const members[] = {"allow_duplicate_names",
                                          "append",
                                          "apply_transformations",
                                          "as_points",
                                          "background_color",
                                          "clear",
                                          "closed",
                                          "color",
                                          "copy",
                                          "count",
                                          "custom_types",
                                          "data",
                                          "draworder",
                                          "extend",
                                          "filename",
                                          "firstgid",
                                          "from_xml_string",
                                          "gid",
                                          "gidmap",
                                          "height",
                                          "id",
                                          "image",
                                          "image_loader",
                                          "imagemap",
                                          "images",
                                          "index",
                                          "insert",
                                          "invert_y",
                                          "layernames",
                                          "layers",
                                          "load_all_tiles",
                                          "maxgid",
                                          "name",
                                          "objectgroups",
                                          "objects",
                                          "objects_by_id",
                                          "objects_by_name",
                                          "offset",
                                          "optional_gids",
                                          "parent",
                                          "parse_xml",
                                          "points",
                                          "pop",
                                          "properties",
                                          "remove",
                                          "reverse",
                                          "sort",
                                          "source",
                                          "template",
                                          "tile_properties",
                                          "tiledgidmap",
                                          "tiles",
                                          "tilesets",
                                          "trans",
                                          "type",
                                          "visible",
                                          "width",
                                          "x",
                                          "y",
                                          NULL};
    return hop_schema_of(owner) != &hop_tile_schema &&
           (g_strv_contains(members, name) ||
            hop_schema_find_field(hop_schema_of(owner), NULL, name));
}

static void flatten(HopList **flat, gconstpointer owner, const HopProperty *property,
                    const char *name, GPtrArray *notes)
{
    if (hop_property_is_compound(property)) {
        hop_note(
            notes,
            _("pytmx reads no classes or lists, so their parts are properties with dotted names"));
        HOP_FOREACH (HopProperty, part, property->properties) {
            g_autofree char *inner = property->type == HOP_PROPERTY_LIST
                                         ? g_strdup_printf("%s.%u", name, part_index)
                                         : g_strconcat(name, ".", part->name, NULL);
            flatten(flat, owner, part, inner, notes);
        }
        return;
    }
    g_autofree char *allowed = g_strconcat(name, is_reserved(owner, name) ? "_" : "", NULL);
    if (!g_str_equal(allowed, name))
        hop_note(notes, _("pytmx keeps the name “%s” for itself, so that property is “%s”"), name,
                 allowed);
    HopProperty *copy = hop_node_copy(property);
    HOP_SET_STRING(copy, name, allowed);
    hop_replace(&copy->extras, NULL); /* such as a type that only some other tool knows */
    hop_list_append(flat, copy);
}

static void tame_properties(gpointer owner, GPtrArray *notes)
{
    HopRecord *record = owner;
    HopList *flat = NULL;
    HOP_FOREACH (HopProperty, property, record->properties)
        flatten(&flat, owner, property, property->name, notes);
    hop_replace(&record->properties, flat);
}

static void tame_layer(HopLayer *layer, GPtrArray *notes)
{
    tame_properties(layer, notes);
    if (layer->encoding == HOP_ENCODING_XML)
        layer->encoding = HOP_ENCODING_CSV;
    if (layer->compression == HOP_COMPRESSION_ZSTD)
        layer->compression = HOP_COMPRESSION_ZLIB;
    if (layer->offset_x != round(layer->offset_x) || layer->offset_y != round(layer->offset_y))
        hop_note(notes, _("pytmx needs whole offsets, so that of layer “%s” is rounded"),
                 layer->name);
    layer->offset_x = round(layer->offset_x);
    layer->offset_y = round(layer->offset_y);
    HOP_FOREACH (HopObject, object, layer->objects)
        if (object->properties)
            tame_properties(hop_list_edit(&layer->objects, object_index), notes);

    HopList *kept = NULL;
    HOP_FOREACH (HopLayer, child, layer->layers) {
        if (child->kind == HOP_LAYER_IMAGE && !child->image)
            hop_note(notes, _("layer “%s” has no image, so it is left out"), child->name);
        else
            tame_layer(hop_list_append(&kept, hop_node_copy(child)), notes);
    }
    hop_replace(&layer->layers, kept);
}

/* A .tsx stays a file of its own where pytmx can read it as it is. */
static gboolean tame_tileset(HopMap *map, int index, GPtrArray *notes, GError **error)
{
    g_autoptr(HopTileset) before = hop_ref(hop_map_get_tileset(map, index));
    HopTileset *tileset = hop_map_edit_tileset(map, index);
    gboolean is_tsx = g_str_has_suffix(tileset->source, ".tsx");
    if (tileset->is_missing && !is_tsx)
        return hop_fail_in(error, tileset->source, HOP_ERROR_LOSSY,
                           _("this tileset is missing, so it cannot be embedded"));
    tame_properties(tileset, notes);
    for (guint i = 0; i < hop_list_length(tileset->tiles); i++) {
        HopTile *tile = hop_list_edit(&tileset->tiles, i);
        tame_properties(tile, notes);
        if (tile->collision)
            tame_layer(hop_edit(&tile->collision), notes);
    }
    if (!is_tsx || !hop_equal(before, tileset) || before->is_edited || before->former_columns ||
        (tileset->image && (tileset->image->is_unsized || tileset->image->data)))
        HOP_SET_STRING(tileset, source, "");
    return TRUE;
}

static void move_layer(const HopMap *map, HopLayer *layer, HopRect area)
{
    HopCells *cells = NULL;
    for (HopChunkIter at = {layer->cells}; hop_chunk_iter_next(&at);)
        for (int y = 0; y < HOP_CHUNK_SIDE; y++)
            hop_cells_write_row(&cells, at.column * HOP_CHUNK_SIDE - area.x,
                                at.row * HOP_CHUNK_SIDE + y - area.y, HOP_CHUNK_SIDE,
                                at.chunk->cells + hop_chunk_index(0, y));
    hop_replace(&layer->cells, cells);

    HopPoint from = hop_grid_anchor(map, area.x, area.y), to = hop_grid_anchor(map, 0, 0);
    if (layer->kind == HOP_LAYER_IMAGE) {
        layer->offset_x += to.x - from.x;
        layer->offset_y += to.y - from.y;
    }
    from = hop_grid_unproject(map, from);
    to = hop_grid_unproject(map, to);
    for (guint i = 0; i < hop_list_length(layer->objects); i++) {
        HopObject *object = hop_list_edit(&layer->objects, i);
        object->x += to.x - from.x;
        object->y += to.y - from.y;
    }
    for (guint i = 0; i < hop_list_length(layer->layers); i++)
        move_layer(map, hop_list_edit(&layer->layers, i), area);
}

static gboolean make_finite(HopMap *map, HopLayer *root, GPtrArray *notes, GError **error)
{
    HopRect used = hop_rect_union(hop_map_used_area(map), (HopRect){0, 0, 1, 1});
    HopRect area =
        hop_rect_union(used, (HopRect){used.x & ~1, used.y & ~1, 1, 1}); /* keeps a stagger */
    if (!hop_check_area(0, 0, area.width, area.height, error))
        return FALSE;
    if (area.x || area.y)
        hop_note(notes,
                 _("pytmx reads no infinite maps, so all is moved %d cells right and %d down"),
                 -area.x, -area.y);
    move_layer(map, root, area);
    map->infinite = FALSE;
    map->width = area.width;
    map->height = area.height;
    return TRUE;
}

static gboolean write_pytmx(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error)
{
    g_autoptr(HopMap) tamed = hop_node_copy(map);
    hop_replace(&tamed->origin, NULL);
    hop_map_detach_templates(tamed);
    hop_map_drop_hexagon_turns(tamed, notes);
    tame_properties(tamed, notes);
    for (int i = 0; hop_map_get_tileset(tamed, i); i++)
        if (!tame_tileset(tamed, i, notes, error))
            return FALSE;
    g_autoptr(HopLayer) root = hop_layer_new(HOP_LAYER_GROUP);
    root->layers = hop_ref(tamed->layers);
    if (tamed->infinite && !make_finite(tamed, root, notes, error))
        return FALSE;
    tame_layer(root, notes);
    hop_replace(&tamed->layers, hop_ref(root->layers));
    g_autoptr(HopMap) portable = hop_map_dup_portable(tamed, output, FALSE, error);
    return portable && hop_tmx_format.write(portable, output, notes, error);
}

const HopFormat hop_pytmx_format = {
    .name = "pytmx",
    .label = N_("Tiled map for pytmx"),
    .extensions = HOP_CHOICES("tmx"),
    .write = write_pytmx,
};
