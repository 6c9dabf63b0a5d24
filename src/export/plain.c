#include "export/engines.h"

#include "export/prepare.h"
#include "formats/templates.h"
#include "model/error.h"
#include "model/object-geometry.h"
#include "model/roles.h"

static void state_role(gpointer record, HopRole role)
{
    if (role != HOP_ROLE_UNSET)
        hop_properties_set_role(&((HopRecord *)record)->properties, role);
}

static HopObject *dup_plain_object(const HopMap *map, const HopObject *old, HopRole layer_role)
{
    HopObject *object = hop_node_copy(old);
    HopRole own = hop_object_role(map, old);
    if (own != HOP_ROLE_UNSET || layer_role != HOP_ROLE_UNSET)
        state_role(object, hop_role_on_layer(layer_role, own));
    if (!old->cell)
        return object;
    const HopTile *tile = hop_map_find_tile(map, old->cell);
    hop_properties_inherit(&object->properties, tile ? tile->properties : NULL);
    HOP_SET_STRING(object, type, hop_object_get_type(map, old));
    HopPose pose = hop_object_pose(map, old);
    HopPoint corner = {pose.box.x, pose.box.y + pose.box.height};
    if (corner.x || corner.y) {
        corner = hop_grid_unproject(map, hop_pose_to_pixel(&pose, corner));
        HOP_SET(object, x, corner.x);
        HOP_SET(object, y, corner.y);
    }
    HOP_SET(object, width, pose.box.width);
    HOP_SET(object, height, pose.box.height);
    return object;
}

static int by_depth(gconstpointer a, gconstpointer b)
{
    const HopObject *one = *(HopObject *const *)a, *other = *(HopObject *const *)b;
    return (one->y > other->y) - (one->y < other->y);
}

static void make_objects_plain(const HopMap *map, HopLayer *layer, HopRole role)
{
    g_autoptr(HopList) objects = g_steal_pointer(&layer->objects);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    HOP_FOREACH (HopObject, object, objects)
        g_ptr_array_add(sorted, (gpointer)object);
    if (layer->draw_order == HOP_DRAW_TOP_DOWN)
        g_ptr_array_sort(sorted, by_depth);
    for (guint i = 0; i < sorted->len; i++)
        hop_list_append(&layer->objects, dup_plain_object(map, sorted->pdata[i], role));
    HOP_SET(layer, draw_order, HOP_DRAW_BY_INDEX);
}

static HopLayer *dup_plain_layer(const HopMap *map, const HopPlacedLayer *placed)
{
    HopLayer *layer = hop_node_copy(placed->layer);
    HopRole role = hop_placed_layer_role(map, placed);
    state_role(layer, role);
    HOP_SET(layer, visible, placed->visible);
    HOP_SET(layer, opacity, placed->opacity);
    HOP_SET(layer, offset_x, placed->offset.x);
    HOP_SET(layer, offset_y, placed->offset.y);
    HOP_SET(layer, parallax_x, placed->parallax.x);
    HOP_SET(layer, parallax_y, placed->parallax.y);
    if (placed->tint != layer->tint)
        HOP_SET(layer, tint, placed->tint);
    layer->encoding = HOP_ENCODING_CSV;
    layer->compression = HOP_COMPRESSION_NONE;
    layer->width = layer->height = 0;
    if (layer->kind == HOP_LAYER_OBJECTS)
        make_objects_plain(map, layer, role);
    return layer;
}

/* Games find layers by name. */
static void name_apart(GHashTable *taken, gpointer record, const char **member)
{
    g_autofree char *name = g_strdup(*member);
    for (int number = 2; !g_hash_table_add(taken, g_strdup(*member)); number++) {
        g_autofree char *numbered = g_strdup_printf("%s %d", name, number);
        hop_record_set_string(record, member, numbered);
    }
}

static void flatten(HopMap *map, const HopMap *before)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const HopLayer *groups[HOP_MAX_NESTING + 1] = {0};
    hop_replace(&map->layers, NULL);
    HOP_FOREACH_LAYER (placed, before) {
        int depth = MIN(placed->depth, HOP_MAX_NESTING);
        groups[depth] = placed->layer;
        if (placed->layer->kind == HOP_LAYER_GROUP)
            continue;
        HopLayer *layer = hop_list_append(&map->layers, dup_plain_layer(before, placed));
        while (depth-- > 0 && groups[depth]) {
            g_autofree char *name = g_strconcat(groups[depth]->name, "/", layer->name, NULL);
            HOP_SET_STRING(layer, name, name);
            hop_properties_inherit(&layer->properties, groups[depth]->properties);
        }
        name_apart(taken, layer, &layer->name);
    }
}

static HopCell drop_turn(HopCell cell, gpointer data)
{
    return cell & ~HOP_CELL_FLIP_D;
}

static void drop_hexagon_turns(HopMap *map, GPtrArray *notes)
{
    hop_map_drop_hexagon_turns(map, notes);
    if (map->orientation != HOP_HEXAGONAL || !hop_map_get_highest(map, HOP_CELL_FLIP_D))
        return;
    hop_map_remap(map, drop_turn, NULL);
    hop_note(notes, _("the engine cannot turn tiles by 60 degrees, so those turns are left out"));
}

gboolean hop_map_make_plain(HopMap *map, GPtrArray *notes, GError **error)
{
    g_autoptr(HopProperty) movement = hop_map_dup_movement(map, error);
    if (!movement || !hop_map_embed_tilesets(map, error))
        return FALSE;
    hop_map_detach_templates(map);
    drop_hexagon_turns(map, notes);
    if (hop_properties_find(map->properties, movement->name))
        hop_note(notes,
                 _("the map has a property “movement”, so the movement numbers are left out"));
    else
        hop_properties_put(&map->properties, g_steal_pointer(&movement));
    g_autoptr(HopMap) before = hop_node_copy(map);
    flatten(map, before);
    HOP_FOREACH (HopTilesetUse, use, before->tilesets) {
        HopTileset *tileset = hop_map_edit_tileset(map, (int)use_index);
        HOP_SET(tileset, object_alignment, HOP_ALIGN_BOTTOM_LEFT);
        HOP_FOREACH (HopTile, tile, use->tileset->tiles)
            state_role(hop_list_edit(&tileset->tiles, tile_index), hop_tile_role(before, tile));
    }
    hop_replace(&map->origin, NULL);
    hop_replace(&map->project, hop_project_new());
    HOP_SET_STRING(map, export_target, "");
    HOP_SET_STRING(map, export_format, "");
    return TRUE;
}

void hop_note_undrawn(const HopMap *map, GPtrArray *notes)
{
    if (map->render_order != HOP_RIGHT_DOWN && map->orientation == HOP_ORTHOGONAL)
        hop_note(notes, _("cells are drawn from the top left, whatever the map’s drawing order"));
    HOP_FOREACH (HopLayer, layer, map->layers) {
        if (layer->blend != HOP_BLEND_NORMAL)
            hop_note(notes, _("layer “%s” is drawn without its blend mode"), layer->name);
        HOP_FOREACH (HopObject, object, layer->objects)
            if (object->shape == HOP_SHAPE_TEXT)
                hop_note(notes, _("text objects are there as data, and are not drawn"));
    }
}
