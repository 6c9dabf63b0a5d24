/* An LDtk level as a map: its size, its background and its layers. */
#include "formats/ldtk/import.h"

#include "model/value.h"

#include <math.h>

#define DEFAULT_SIDE 16

HopLayer *hop_ldtk_new_layer(HopLayerKind kind, const char *name)
{
    HopLayer *layer = hop_layer_new(kind);
    HOP_SET_STRING(layer, name, name);
    if (kind == HOP_LAYER_OBJECTS)
        HOP_SET(layer, draw_order, HOP_DRAW_BY_INDEX);
    return layer;
}

HopObject *hop_ldtk_add_object(HopImport *import, HopLayer *layer, HopCell cell, HopRect area,
                               GError **error)
{
    if (!hop_links_count_objects(import->input->links, 1, error))
        return NULL;
    HopObject *object = hop_list_append(&layer->objects, hop_object_new());
    HOP_SET(object, cell, cell);
    HOP_SET(object, x, area.x);
    HOP_SET(object, y, area.y + (cell ? area.height : 0)); /* a tile hangs from its bottom left */
    HOP_SET(object, width, area.width);
    HOP_SET(object, height, area.height);
    return object;
}

int hop_ldtk_get_offset(const json_t *instance, int axis)
{
    return hop_json_int(instance, axis ? "__pxTotalOffsetY" : "__pxTotalOffsetX",
                        hop_json_int(instance, axis ? "pxOffsetY" : "pxOffsetX", 0));
}

static gboolean is_of_type(const json_t *instance, const char *type)
{
    return g_str_equal(hop_json_text(instance, "__type"), type);
}

/* A map has one grid: that of most IntGrid layers, which play runs on, and then of most others. */
static int choose_side(const json_t *project, const json_t *instances)
{
    int best = hop_json_int(project, "defaultGridSize", DEFAULT_SIDE), most = 0;
    HOP_JSON_EACH (instance, instances) {
        int side = hop_json_int(instance, "__gridSize", 0), votes = 0;
        HOP_JSON_EACH (other, instance_index < HOP_MAX_NESTING ? instances : NULL)
            if (hop_json_int(other, "__gridSize", -1) == side && !is_of_type(other, "Entities"))
                votes += is_of_type(other, "IntGrid") ? 4 : 1;
        if (votes > most || (votes == most && votes && side < best))
            best = side, most = votes;
    }
    return CLAMP(best, 1, HOP_MAX_IMAGE_SIDE);
}

static const json_t *definition_of(const HopImport *import, const json_t *instance)
{
    return hop_ldtk_find_definition(import, "layers", hop_json_int(instance, "layerDefUid", -1));
}

static int add_sheet_of(HopImport *import, const json_t *instance)
{
    const json_t *definition = definition_of(import, instance);
    int defined = hop_json_int(definition, "tilesetDefUid",
                               hop_json_int(definition, "autoTilesetDefUid", -1));
    return hop_ldtk_add_sheet(import, hop_json_int(instance, "__tilesetDefUid", defined));
}

/* Adds all tilesets but the pieces, and numbers the entities, since fields refer to later ones.
 * Returns the index of the values' tileset for each layer. */
static int *prepare(HopImport *import, const json_t *instances)
{
    int *values = g_new0(int, json_array_size(instances) + 1);
    HOP_JSON_EACH (instance, instances) {
        add_sheet_of(import, instance);
        HOP_JSON_EACH (entity, json_object_get(instance, "entityInstances")) {
            const char *iid = hop_json_text(entity, "iid");
            hop_ldtk_add_sheet(import,
                               hop_json_int(json_object_get(entity, "__tile"), "tilesetUid", -1));
            if (*iid)
                g_hash_table_insert(import->objects, (char *)iid,
                                    GINT_TO_POINTER(import->map->next_object_id++));
        }
    }
    HOP_JSON_EACH (instance, instances)
        if (is_of_type(instance, "IntGrid"))
            values[instance_index] = hop_ldtk_add_values(import, definition_of(import, instance));
    return values;
}

static double within(double value, double low, double high)
{
    return CLAMP(value, low, high);
}

/* An image layer can neither crop nor scale, so such a picture is an object. A tile is cut at whole
 * pixels, which makes it reach a fraction past LDtk's crop. */
static gboolean place_picture(HopImport *import, HopLayer *layer, const HopImage *image,
                              const json_t *place, GError **error)
{
    int first[2], count[2], sides[2] = {image->width, image->height};
    double at[2], size[2];
    for (int axis = 0; axis < 2; axis++) {
        int side = sides[axis] ? sides[axis] : HOP_MAX_IMAGE_SIDE;
        double from = within(hop_json_item(place, "cropRect", axis, 0), 0, side - 1);
        double to = within(from + hop_json_item(place, "cropRect", axis + 2, side), from + 1, side);
        double scale = within(hop_json_item(place, "scale", axis, 1), 1e-4, 1e4);
        first[axis] = (int)floor(from);
        count[axis] = (int)ceil(to) - first[axis];
        at[axis] = hop_json_item(place, "topLeftPx", axis, 0) + (first[axis] - from) * scale;
        size[axis] = count[axis] * scale;
    }
    HopCell cell =
        hop_ldtk_add_piece(import, image, (HopRect){first[0], first[1], count[0], count[1]});
    HopObject *object = hop_ldtk_add_object(import, layer, cell, (HopRect){0}, error);
    if (!object)
        return FALSE;
    object->x = at[0], object->y = at[1] + size[1];
    object->width = size[0], object->height = size[1];
    return TRUE;
}

static gboolean add_background(HopImport *import, GError **error)
{
    const json_t *level = import->level, *place = json_object_get(level, "__bgPos");
    const char *color = hop_json_text(level, "__bgColor"),
               *path = hop_json_text(level, "bgRelPath");
    if (!hop_parse_color(*color ? color : hop_json_text(import->project, "bgColor"),
                         &import->map->background, error))
        return FALSE;
    if (!*path)
        return TRUE;
    g_autoptr(HopImage) image = hop_ldtk_new_image(import, path, NULL);
    gboolean repeats = g_str_equal(hop_json_text(level, "bgPos"), "Repeat");
    gboolean is_placed = !repeats && json_is_object(place);
    HopLayer *layer = hop_list_append(
        &import->map->layers,
        hop_ldtk_new_layer(is_placed ? HOP_LAYER_OBJECTS : HOP_LAYER_IMAGE, "Background image"));
    HOP_SET(layer, locked, TRUE);
    if (is_placed)
        return place_picture(import, layer, image, place, error);
    if (repeats) {
        layer->repeat_x = layer->repeat_y = TRUE;
        layer->offset_x = round(within(hop_json_real(level, "bgPivotX", 0), 0, 1) *
                                (import->width - image->width));
        layer->offset_y = round(within(hop_json_real(level, "bgPivotY", 0), 0, 1) *
                                (import->height - image->height));
    }
    layer->image = g_steal_pointer(&image);
    return TRUE;
}

/* Takes the layer, which is NULL after an error. */
static gboolean add_layer(HopImport *import, const json_t *instance, HopLayer *layer)
{
    if (!layer)
        return FALSE;
    const json_t *definition = definition_of(import, instance);
    double opacity = hop_json_real(instance, "__opacity", 1);
    layer->opacity *= CLAMP(opacity, 0, 1);
    layer->visible &= !json_is_false(json_object_get(instance, "visible"));
    layer->parallax_x = 1 - hop_json_real(definition, "parallaxFactorX", 0);
    layer->parallax_y = 1 - hop_json_real(definition, "parallaxFactorY", 0);
    if (layer->parallax_x != 1 && !json_is_false(json_object_get(definition, "parallaxScaling")))
        hop_note(import->input->notes, _("“%s” keeps its parallax, but is not scaled by it"),
                 hop_json_text(instance, "__identifier"));
    hop_list_append(&import->map->layers, layer);
    return TRUE;
}

static gboolean import_layer(HopImport *import, const json_t *instance, int values, GError **error)
{
    const char *name = hop_json_text(instance, "__identifier");
    const json_t *definition = definition_of(import, instance);
    int sheet = add_sheet_of(import, instance);
    if (json_array_size(json_object_get(instance, "autoTiles")))
        hop_note(import->input->notes,
                 _("the tiles of “%s” are in a form from before LDtk 0.5; save the project in a "
                   "later LDtk to import them"),
                 name);
    if (is_of_type(instance, "Entities"))
        return add_layer(import, instance, hop_ldtk_import_entities(import, instance, error));
    if (!is_of_type(instance, "IntGrid"))
        return add_layer(import, instance,
                         hop_ldtk_import_tiles(import, instance, definition, sheet, name, error));

    /* LDtk shows the values' colours only where no tiles stand for them. */
    gboolean has_tiles = json_array_size(json_object_get(instance, "autoLayerTiles")) > 0;
    HopLayer *group = hop_ldtk_import_values(import, instance, values, error);
    if (group)
        group->visible = !has_tiles || sheet < 0;
    g_autofree char *tiles = g_strconcat(name, " tiles", NULL);
    return add_layer(import, instance, group) &&
           (!has_tiles ||
            add_layer(import, instance,
                      hop_ldtk_import_tiles(import, instance, definition, sheet, tiles, error)));
}

HopMap *hop_ldtk_import_level(const HopInput *input, const json_t *project, const json_t *level,
                              GError **error)
{
    const json_t *instances = json_object_get(level, "layerInstances");
    g_autoptr(HopMap) map = hop_map_new();
    g_autoptr(GHashTable) sheets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) objects = g_hash_table_new(g_str_hash, g_str_equal);
    HopImport import = {input,
                        project,
                        level,
                        map,
                        hop_json_int(level, "pxWid", 0),
                        hop_json_int(level, "pxHei", 0),
                        sheets,
                        pieces,
                        objects};
    if (import.width <= 0 || import.height <= 0 || !json_is_array(instances)) {
        hop_fail(error, HOP_ERROR_INVALID, _("the level has no size or no layers"));
        return NULL;
    }
    int side = map->tile_width = map->tile_height = choose_side(project, instances);
    map->width = (import.width - 1) / side + 1;
    map->height = (import.height - 1) / side + 1;
    if (!hop_check_area(0, 0, map->width, map->height, error))
        return NULL;
    g_autofree int *values = prepare(&import, instances);
    if (!add_background(&import, error))
        return NULL;
    for (gsize i = json_array_size(instances); i-- > 0;) /* LDtk lists the top first */
        if (!import_layer(&import, json_array_get(instances, i), values[i], error))
            return NULL;
    hop_ldtk_import_fields(&import, level, &map->properties);
    return g_steal_pointer(&map);
}
