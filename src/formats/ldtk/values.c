/* An IntGrid becomes a group with a layer for each value, so that a role can go to one value or to
 * all, and a tileset of the values' colours. */
#include "formats/ldtk/import.h"

#include "model/symbols.h"
#include "model/value.h"

int hop_ldtk_add_values(HopImport *import, const json_t *definition)
{
    HopTileset *tileset = hop_symbols_new(TRUE);
    HOP_SET_STRING(tileset, name, hop_json_text(definition, "identifier"));
    tileset->tile_width = tileset->tile_height = import->map->tile_width;
    HOP_JSON_EACH (value, json_object_get(definition, "intGridValues")) {
        int number = hop_json_int(value, "value", (int)value_index + 1);
        if (number <= 0 || number >= HOP_NUMBER_IDS ||
            hop_map_gid_limit(import->map) + number > HOP_MAX_GID / 2)
            continue;
        g_autofree char *symbol = g_strdup_printf("%d", number);
        HopTile *tile = hop_tileset_edit_tile(tileset, hop_symbols_add(tileset, symbol));
        HopColor color;
        if (hop_parse_color(hop_json_text(value, "color"), &color, NULL) && color)
            HOP_SET(tile, color, color);
        HOP_SET_STRING(tile, type, hop_json_text(value, "identifier"));
    }
    return hop_map_add_tileset(import->map, tileset);
}

typedef struct {
    HopImport *import;
    const char *name;
    int tileset, side, columns;
    HopList *layers; /* in the order of the tileset's tiles */
} Values;

/* Puts in `count` cells of one row. Where they do not fill the map's cells, they are an object. */
static gboolean add_run(Values *values, int value, gsize first, int count, GError **error)
{
    HopImport *import = values->import;
    const HopMap *map = import->map;
    guint index;
    if (!hop_list_search(hop_map_get_tileset(map, values->tileset)->tiles, offsetof(HopTile, id),
                         value, &index)) {
        if (value)
            hop_note(import->input->notes, _("“%s” has values that it does not define, left out"),
                     values->name);
        return TRUE;
    }
    gint64 top = (gint64)(first / values->columns) * values->side;
    if (top >= import->height)
        return TRUE;
    HopRect area = {(int)(first % values->columns) * values->side, (int)top, count * values->side,
                    values->side};
    HopLayer *layer = hop_list_edit(&values->layers, index);
    HopCell cell = hop_map_cell_of(map, values->tileset, value);
    if (layer->kind == HOP_LAYER_OBJECTS)
        return hop_ldtk_add_object(import, layer, cell, area, error) != NULL;
    int side = map->tile_width;
    HopRect cells = hop_rect_intersect(
        (HopRect){area.x / side, area.y / side, area.width / side, area.height / side},
        (HopRect){0, 0, map->width, map->height});
    hop_cells_fill(&layer->cells, cells, cell);
    return hop_links_count_cells(import->input->links, (gint64)cells.width * cells.height, error);
}

static gboolean add_runs(Values *values, const json_t *instance, GError **error)
{
    const json_t *numbers = json_object_get(instance, "intGridCsv");
    gsize length = json_array_size(numbers), rows = (values->import->height - 1) / values->side + 1;
    if (length && length != rows * values->columns)
        return hop_fail(error, HOP_ERROR_INVALID, _("“%s” has %zu values for %zu cells"),
                        values->name, length, rows * values->columns);
    for (gsize first = 0, end = 0; first < length; first = end) {
        int value = (int)hop_json_number(json_array_get(numbers, first), 0);
        do
            end++;
        while (end % values->columns &&
               (int)hop_json_number(json_array_get(numbers, end), 0) == value);
        if (!add_run(values, value, first, (int)(end - first), error))
            return FALSE;
    }
    HOP_JSON_EACH (old, length ? NULL : json_object_get(instance, "intGrid"))
        if (!add_run(values, hop_json_int(old, "v", -1) + 1,
                     MAX(0, hop_json_int(old, "coordId", 0)), 1, error))
            return FALSE;
    return TRUE;
}

HopLayer *hop_ldtk_import_values(HopImport *import, const json_t *instance, int tileset,
                                 GError **error)
{
    int side = hop_json_int(instance, "__gridSize", import->map->tile_width);
    side = CLAMP(side, 1, HOP_MAX_IMAGE_SIDE);
    Values values = {import, hop_json_text(instance, "__identifier"), tileset, side,
                     (import->width - 1) / side + 1};
    HopLayerKind kind = side % import->map->tile_width ? HOP_LAYER_OBJECTS : HOP_LAYER_TILES;
    HOP_FOREACH (HopTile, tile, hop_map_get_tileset(import->map, tileset)->tiles) {
        g_autofree char *numbered = g_strdup_printf("%s %d", values.name, tile->id);
        hop_list_append(&values.layers,
                        hop_ldtk_new_layer(kind, *tile->type ? tile->type : numbered));
    }
    gboolean is_fine = add_runs(&values, instance, error);
    g_autoptr(HopList) layers = values.layers;
    if (!is_fine)
        return NULL;
    HopLayer *group = hop_ldtk_new_layer(HOP_LAYER_GROUP, values.name);
    group->offset_x = hop_ldtk_get_offset(instance, 0);
    group->offset_y = hop_ldtk_get_offset(instance, 1);
    HOP_FOREACH (HopLayer, layer, layers)
        if (layer->cells || layer->objects || layer_index == 0)
            hop_list_append(&group->layers, hop_ref(layer));
    return group;
}
