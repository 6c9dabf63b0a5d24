#include "edit/tile-setup.h"

#include "edit/new-map.h"
#include "model/error.h"
#include "model/geometry.h"
#include "model/roles.h"

/* Opposite corners come first and third, so a rectangle can be told. */
const HopShapePreset hop_shape_presets[] = {
    {N_("No Shape")},
    {N_("Whole Tile"), 4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
    {N_("Top Half"), 4, {{0, 0}, {1, 0}, {1, 0.5}, {0, 0.5}}},
    {N_("Bottom Half"), 4, {{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}},
    {N_("Left Half"), 4, {{0, 0}, {0.5, 0}, {0.5, 1}, {0, 1}}},
    {N_("Right Half"), 4, {{0.5, 0}, {1, 0}, {1, 1}, {0.5, 1}}},
    {N_("Rising Slope"), 3, {{0, 1}, {1, 0}, {1, 1}}},
    {N_("Falling Slope"), 3, {{0, 0}, {1, 1}, {0, 1}}},
    {N_("Foot of a Gentle Rise"), 3, {{0, 1}, {1, 0.5}, {1, 1}}},
    {N_("Top of a Gentle Rise"), 4, {{0, 0.5}, {1, 0}, {1, 1}, {0, 1}}},
    {N_("Top of a Gentle Fall"), 4, {{0, 0}, {1, 0.5}, {1, 1}, {0, 1}}},
    {N_("Foot of a Gentle Fall"), 3, {{0, 0.5}, {1, 1}, {0, 1}}},
    {0},
};

typedef void (*Change)(HopTile *tile, const HopTileset *tileset, gconstpointer data);

/* A sheet keeps no record of a tile that has nothing to say. */
static void forget_if_plain(HopTileset *tileset, const HopTile *tile)
{
    g_autoptr(HopTile) plain = hop_tile_new();
    plain->id = tile->id;
    guint place;
    if (hop_equal(tile, plain) &&
        hop_list_search(tileset->tiles, offsetof(HopTile, id), tile->id, &place))
        hop_list_remove(&tileset->tiles, place);
}

static void change_tiles(HopEditor *editor, int index, const int *ids, guint count, Change change,
                         gconstpointer data)
{
    HopTileset *tileset = hop_map_edit_tileset(hop_editor_begin(editor), index);
    for (guint i = 0; i < count; i++) {
        HopTile *tile = hop_tileset_edit_tile(tileset, ids[i]);
        change(tile, tileset, data);
        if (tileset->image)
            forget_if_plain(tileset, tile);
    }
}

void hop_editor_set_tile_roles(HopEditor *editor, const HopCell *cells, guint count, HopRole role)
{
    HopMap *map = hop_editor_begin(editor);
    HopTileRef ref;
    for (guint i = 0; i < count; i++) {
        if (!hop_map_resolve(map, cells[i], &ref) || ref.id >= hop_tileset_span(ref.tileset))
            continue;
        HopTileset *tileset = hop_map_edit_tileset(map, ref.index);
        HopTile *tile = hop_tileset_edit_tile(tileset, ref.id);
        hop_properties_set_role(&tile->properties, role);
        forget_if_plain(tileset, tile);
    }
    hop_editor_commit(editor, _("Set Role"), NULL);
}

static void set_probability(HopTile *tile, const HopTileset *tileset, gconstpointer probability)
{
    HOP_SET(tile, probability, *(const double *)probability);
}

void hop_editor_set_tile_probability(HopEditor *editor, int index, const GArray *ids,
                                     double probability)
{
    change_tiles(editor, index, (const int *)ids->data, ids->len, set_probability, &probability);
    hop_editor_commit(editor, _("Set Probability"), "tile probability");
}

static void set_frames(HopTile *tile, const HopTileset *tileset, gconstpointer frames)
{
    hop_replace(&tile->frames, hop_ref(frames));
}

void hop_editor_set_tile_frames(HopEditor *editor, int index, int id, const HopList *frames,
                                const char *run)
{
    change_tiles(editor, index, &id, 1, set_frames, frames);
    hop_editor_commit(editor, _("Change Animation"), run);
}

static void set_shapes(HopTile *tile, const HopTileset *tileset, gconstpointer shapes)
{
    if (!hop_list_length(shapes)) {
        hop_replace(&tile->collision, NULL);
        return;
    }
    if (!tile->collision) {
        tile->collision = hop_layer_new(HOP_LAYER_OBJECTS);
        HOP_SET(tile->collision, draw_order, HOP_DRAW_BY_INDEX);
    }
    hop_replace(&((HopLayer *)hop_edit(&tile->collision))->objects, hop_ref(shapes));
}

void hop_editor_set_tile_shapes(HopEditor *editor, int index, const GArray *ids,
                                const HopList *shapes)
{
    change_tiles(editor, index, (const int *)ids->data, ids->len, set_shapes, shapes);
    hop_editor_commit(editor, _("Change Collision"), NULL);
}

static gboolean is_isometric(const HopTileset *tileset)
{
    return tileset->grid == HOP_TILE_GRID_ISOMETRIC && tileset->grid_width && tileset->grid_height;
}

static HopRect get_cell_size(const HopTileset *tileset, int id)
{
    HopTileArt art = {.area = {0, 0, tileset->tile_width, tileset->tile_height}};
    hop_tileset_get_art(tileset, id, &art);
    return is_isometric(tileset) ? (HopRect){0, 0, tileset->grid_width, tileset->grid_height}
                                 : art.area;
}

static HopObject *new_shape(const HopShapePreset *preset, HopPoint size)
{
    HopPoint at[G_N_ELEMENTS(preset->corners)] = {0};
    for (int i = 0; i < preset->n_corners; i++)
        at[i] = (HopPoint){preset->corners[i].x * size.x, preset->corners[i].y * size.y};
    HopObject *shape = hop_object_new();
    HOP_SET(shape, id, 1);
    if (preset->n_corners == 4 && at[0].y == at[1].y) {
        HOP_SET(shape, x, at[0].x);
        HOP_SET(shape, y, at[0].y);
        HOP_SET(shape, width, at[2].x - at[0].x);
        HOP_SET(shape, height, at[2].y - at[0].y);
    } else {
        HOP_SET(shape, shape, HOP_SHAPE_POLYGON);
        shape->points = hop_points_new(at, preset->n_corners);
    }
    return shape;
}

static void set_preset(HopTile *tile, const HopTileset *tileset, gconstpointer data)
{
    const HopShapePreset *preset = data;
    HopRect cell = get_cell_size(tileset, tile->id);
    /* Both axes of an isometric grid count in its height. */
    HopPoint size = {is_isometric(tileset) ? cell.height : cell.width, cell.height};
    g_autoptr(HopList) shapes = NULL;
    if (preset->n_corners)
        hop_list_append(&shapes, new_shape(preset, size));
    set_shapes(tile, tileset, shapes);
}

void hop_editor_preset_tile_shapes(HopEditor *editor, int index, const GArray *ids,
                                   const HopShapePreset *preset)
{
    change_tiles(editor, index, (const int *)ids->data, ids->len, set_preset, preset);
    hop_editor_commit(editor, _("Change Collision"), NULL);
}

HopMap *hop_map_of_tile(const HopTileset *tileset, int id)
{
    HopRect size = get_cell_size(tileset, id);
    HopMap *map = hop_map_new_empty(is_isometric(tileset) ? HOP_ISOMETRIC : HOP_ORTHOGONAL, 1, 1,
                                    size.width, size.height);
    HopTileset *art = hop_node_copy(tileset);
    art->offset_x = art->offset_y = 0;
    art->render_size = HOP_RENDER_SIZE_TILE;
    HopCell cell = hop_map_cell_of(map, hop_map_add_tileset(map, art), id);
    hop_cells_set(&((HopLayer *)hop_list_edit(&map->layers, 0))->cells, 0, 0, cell);

    HopLayer *shapes = hop_list_edit(&map->layers, 1);
    const HopTile *tile = hop_tileset_find_tile(tileset, id);
    shapes->color = HOP_SHAPE_COLOR;
    shapes->draw_order = HOP_DRAW_BY_INDEX;
    shapes->objects = tile && tile->collision ? hop_ref(tile->collision->objects) : NULL;
    hop_map_assign_ids(map);
    return map;
}

const HopLayer *hop_map_get_tile_shapes(const HopMap *map)
{
    return hop_list_get(map->layers, 1);
}
