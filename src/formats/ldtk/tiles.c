/* An LDtk layer's tiles, which may be stacked, translucent or off the grid.
 *
 * A cell holds one opaque tile, so the layer becomes a pile of planes: tile layers for what lies on
 * the grid, object layers for the rest, one opacity each. A tile goes in the lowest plane that
 * suits it above all that it overlaps, which gives the same picture from few planes.
 */
#include "formats/ldtk/import.h"

#include <math.h>

#define MAX_PLANES 64 /* the last takes whatever comes, as objects */

typedef struct {
    HopImport *import;
    HopList *planes; /* of HopLayer */
    HopCells *tops;  /* for each cell, the number of the highest plane that covers it, from 1 */
    HopRect seen;    /* the level, in the layer's pixels */
} Pile;

static HopRect cells_under(const Pile *pile, HopRect area)
{
    double side = pile->import->map->tile_width;
    area = hop_rect_intersect(area, pile->seen);
    HopRect cells = hop_rect_between((int)floor(area.x / side), (int)floor(area.y / side),
                                     (int)floor((area.x + area.width - 1) / side),
                                     (int)floor((area.y + area.height - 1) / side));
    return hop_rect_intersect(cells, HOP_ALL_CELLS);
}

static HopLayer *choose_plane(Pile *pile, HopRect area, HopLayerKind kind, double opacity)
{
    HopRect cells = cells_under(pile, area);
    guint top = 0;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            top = MAX(top, hop_cells_get(pile->tops, x, y));
    guint index = MIN(top - (top && kind == HOP_LAYER_OBJECTS), MAX_PLANES - 1);
    for (const HopLayer *plane; index < MAX_PLANES - 1 &&
                                (plane = hop_list_get(pile->planes, index)) &&
                                (plane->kind != kind || plane->opacity != opacity);)
        index++;
    if (index == hop_list_length(pile->planes)) {
        gboolean is_last = index == MAX_PLANES - 1;
        HopLayer *plane = hop_list_append(
            &pile->planes, hop_ldtk_new_layer(is_last ? HOP_LAYER_OBJECTS : kind, ""));
        plane->opacity = is_last ? 1 : opacity;
    }
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            hop_cells_set(&pile->tops, x, y, index + 1);
    return hop_list_edit(&pile->planes, index);
}

static gboolean place(Pile *pile, HopCell cell, HopRect area, double opacity, GError **error)
{
    const HopMap *map = pile->import->map;
    int side = map->tile_width, column = area.x / side, row = (area.y + area.height) / side - 1;
    gboolean is_on_grid = area.x % side == 0 && (area.y + area.height) % side == 0 &&
                          hop_rect_contains((HopRect){0, 0, map->width, map->height}, column, row);
    HopLayer *plane =
        choose_plane(pile, area, is_on_grid ? HOP_LAYER_TILES : HOP_LAYER_OBJECTS, opacity);
    if (plane->kind == HOP_LAYER_TILES) {
        gboolean is_new_chunk =
            !hop_cells_get_chunk(plane->cells, column >> HOP_CHUNK_BITS, row >> HOP_CHUNK_BITS);
        hop_cells_set(&plane->cells, column, row, cell);
        return !is_new_chunk ||
               hop_links_count_cells(pile->import->input->links, HOP_CHUNK_CELLS, error);
    }
    HopObject *object = hop_ldtk_add_object(pile->import, plane, cell, area, error);
    if (object && opacity != plane->opacity)
        HOP_SET(object, opacity, opacity);
    return object != NULL;
}

static gboolean add_tile(Pile *pile, const json_t *tile, int index, HopPoint shift, GError **error)
{
    HopImport *import = pile->import;
    const HopTileset *sheet = hop_map_get_tileset(import->map, index);
    int side = sheet->tile_width, step = side + sheet->spacing, flips = hop_json_int(tile, "f", 0);
    HopRect source = {(int)hop_json_item(tile, "src", 0, 0), (int)hop_json_item(tile, "src", 1, 0),
                      side, side};
    HopRect area = {(int)round(hop_json_item(tile, "px", 0, 0) + shift.x),
                    (int)round(hop_json_item(tile, "px", 1, 0) + shift.y), side, side};
    HopRect there =
        hop_rect_intersect(source, (HopRect){0, 0, sheet->image->width, sheet->image->height});
    if (hop_rect_is_empty(there) || hop_rect_is_empty(hop_rect_intersect(area, pile->seen))) {
        hop_note(import->input->notes,
                 _("tiles that lie outside their level or their atlas are left out"));
        return TRUE;
    }
    int id = (source.y - sheet->margin) / step * sheet->columns + (source.x - sheet->margin) / step;
    HopTileArt art;
    HopCell cell;
    if (hop_tileset_get_art(sheet, id, &art) && art.area.x == source.x && art.area.y == source.y) {
        cell = hop_map_cell_of(import->map, index, id);
    } else {
        cell = hop_ldtk_add_piece(import, sheet->image, there);
        area = (HopRect){area.x + (flips & 1 ? side - there.width : 0),
                         area.y + (flips & 2 ? side - there.height : 0), there.width, there.height};
    }
    cell |= (flips & 1 ? HOP_CELL_FLIP_H : 0) | (flips & 2 ? HOP_CELL_FLIP_V : 0);
    double opacity = hop_json_real(tile, "a", 1);
    return place(pile, cell, area, CLAMP(opacity, 0, 1), error);
}

static HopLayer *wrap(HopList *planes, const char *name)
{
    if (hop_list_length(planes) == 1) {
        HopLayer *only = hop_node_copy(hop_list_get(planes, 0));
        HOP_SET_STRING(only, name, name);
        return only;
    }
    HopLayer *group = hop_ldtk_new_layer(planes ? HOP_LAYER_GROUP : HOP_LAYER_TILES, name);
    group->layers = hop_ref(planes);
    for (guint i = 0; i < hop_list_length(planes); i++) {
        g_autofree char *numbered = g_strdup_printf("%s %u", name, i + 1);
        HopLayer *plane = hop_list_edit(&group->layers, i);
        HOP_SET_STRING(plane, name, numbered);
    }
    return group;
}

HopLayer *hop_ldtk_import_tiles(HopImport *import, const json_t *instance, const json_t *definition,
                                int sheet, const char *name, GError **error)
{
    const json_t *placed = json_object_get(instance, "gridTiles");
    const json_t *made = json_object_get(instance, "autoLayerTiles");
    if (sheet < 0 && json_array_size(placed) + json_array_size(made))
        hop_note(import->input->notes,
                 _("the tiles of “%s” are left out: their atlas is no file of the project"), name);
    if (sheet < 0)
        return wrap(NULL, name);
    /* Whole cells of an offset move the tiles, so that the layer stays within the map. */
    int side = import->map->tile_width;
    int x = hop_ldtk_get_offset(instance, 0), y = hop_ldtk_get_offset(instance, 1);
    HopPoint moved = {floor((double)x / side) * side, floor((double)y / side) * side};
    Pile pile = {import,
                 .seen = {(int)moved.x - x, (int)moved.y - y, import->width, import->height}};
    double slack = hop_json_int(instance, "__gridSize", 0) -
                   hop_map_get_tileset(import->map, sheet)->tile_width;
    HopPoint pivot = {hop_json_real(definition, "tilePivotX", 0),
                      hop_json_real(definition, "tilePivotY", 0)};
    HopPoint shift = {moved.x + slack * CLAMP(pivot.x, 0, 1),
                      moved.y + slack * CLAMP(pivot.y, 0, 1)};
    gboolean is_fine = TRUE;
    HOP_JSON_EACH (tile, made)
        is_fine = is_fine && add_tile(&pile, tile, sheet, moved, error);
    HOP_JSON_EACH (tile, placed)
        is_fine = is_fine && add_tile(&pile, tile, sheet, shift, error);
    HopLayer *layer = is_fine ? wrap(pile.planes, name) : NULL;
    if (layer)
        layer->offset_x = -pile.seen.x, layer->offset_y = -pile.seen.y;
    hop_unref(pile.planes);
    hop_unref(pile.tops);
    return layer;
}
