#include "edit/piece.h"

#include "edit/arrange.h"
#include "edit/gesture.h"
#include "edit/links.h"
#include "model/prefetch.h"

#include <math.h>

static void copy_grid(HopMap *to, const HopMap *from)
{
    HOP_SET(to, orientation, from->orientation);
    HOP_SET(to, tile_width, from->tile_width);
    HOP_SET(to, tile_height, from->tile_height);
    HOP_SET(to, hex_side, from->hex_side);
    HOP_SET(to, stagger_axis, from->stagger_axis);
    HOP_SET(to, stagger_index, from->stagger_index);
    HOP_SET(to, skew_x, from->skew_x);
    HOP_SET(to, skew_y, from->skew_y);
}

static HopMap *new_piece(const HopMap *map, int width, int height)
{
    HopMap *piece = hop_map_new();
    HOP_SET(piece, width, width);
    HOP_SET(piece, height, height);
    copy_grid(piece, map);
    piece->tilesets = hop_ref(map->tilesets);
    return piece;
}

GHashTable *hop_map_list_tiles(const HopMap *map)
{
    GHashTable *gids = g_hash_table_new(NULL, NULL);
    HOP_FOREACH_LAYER (placed, map) {
        hop_cells_list_tiles(placed->layer->cells, gids);
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            if (object->cell)
                g_hash_table_add(gids, GUINT_TO_POINTER(HOP_CELL_GID(object->cell)));
    }
    return gids;
}

/* Keeps only the tilesets that it uses, so that its text is short. */
static HopMap *finish_piece(HopMap *piece)
{
    hop_map_assign_ids(piece);
    if (hop_list_length(piece->tilesets) == 1 && hop_piece_count_layers(piece, HOP_LAYER_TILES))
        return piece;
    g_autoptr(GHashTable) gids = hop_map_list_tiles(piece);
    g_autofree gboolean *is_used = g_new0(gboolean, hop_list_length(piece->tilesets) + 1);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, gids);
    HopTileRef ref;
    for (gpointer gid; g_hash_table_iter_next(&iter, &gid, NULL);)
        if (hop_map_resolve(piece, GPOINTER_TO_UINT(gid), &ref))
            is_used[ref.index] = TRUE;
    for (guint i = hop_list_length(piece->tilesets); i-- > 0;)
        if (!is_used[i])
            hop_list_remove(&piece->tilesets, i);
    return piece;
}

HopMap *hop_piece_of_cells(const HopMap *map, const HopCell *cells, int width, int height)
{
    HopMap *piece = new_piece(map, width, height);
    HopLayer *layer = hop_map_add_layer(piece, HOP_LAYER_TILES, "");
    for (int y = 0; y < height; y++)
        hop_cells_write_row(&layer->cells, 0, y, width, cells + (gsize)y * width);
    return finish_piece(piece);
}

/* A piece shares its objects with the map that they came from, until they have to move. */
static void move_objects(HopMap *piece, HopPoint by)
{
    for (guint i = 0; (by.x || by.y) && i < hop_list_length(piece->layers); i++) {
        HopLayer *layer = hop_list_edit(&piece->layers, i);
        for (guint j = 0; j < hop_list_length(layer->objects); j++) {
            hop_prefetch_whole_object(layer->objects, j);
            hop_object_move(hop_list_edit(&layer->objects, j), by);
        }
    }
}

/* Moves a piece of objects alone by whole cells, so that they start in its first cell. */
static void fit_around_objects(HopMap *piece)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(HopPoint));
    HOP_FOREACH (HopLayer, layer, piece->layers) {
        HOP_FOREACH (HopObject, object, layer->objects) {
            hop_prefetch_object(layer->objects, object_index);
            HopArea area = hop_object_bounds(piece, object);
            g_array_append_vals(
                corners,
                (HopPoint[]){{area.x, area.y}, {area.x + area.width, area.y + area.height}}, 2);
        }
    }
    HopRect cells = hop_grid_cells_in(
        piece, hop_area_around((HopPoint *)(gpointer)corners->data, corners->len));
    move_objects(piece, hop_cell_distance(piece, (HopCoord){cells.x, cells.y}, (HopCoord){0, 0}));
    HOP_SET(piece, width, CLAMP(cells.width, 1, HOP_MAX_SIDE));
    HOP_SET(piece, height, CLAMP(cells.height, 1, HOP_MAX_SIDE));
}

HopMap *hop_piece_of_object(const HopMap *map, const HopObject *object)
{
    HopMap *piece = new_piece(map, 1, 1);
    hop_list_append(&hop_map_add_layer(piece, HOP_LAYER_OBJECTS, "")->objects, hop_ref(object));
    fit_around_objects(piece);
    return finish_piece(piece);
}

HopMap *hop_piece_extract(const HopMap *map, const HopIds *layers, const HopCells *mask,
                          const HopIds *objects)
{
    HopRect bounds = hop_cells_bounds(mask);
    HopCoord from = {bounds.x, bounds.y}, to = {0, 0};
    if (hop_map_is_staggered(map)) {
        g_autoptr(HopCells) moved = hop_cells_moved(map, mask, from, to);
        bounds = hop_cells_bounds(moved);
        to = (HopCoord){-bounds.x, -bounds.y};
    }
    HopMap *piece =
        new_piece(map, MIN(bounds.width, HOP_MAX_SIDE), MIN(bounds.height, HOP_MAX_SIDE));
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *source = placed->layer;
        g_autoptr(HopLayer) layer = hop_layer_new(source->kind);
        HOP_SET_STRING(layer, name, source->name);
        if (hop_ids_contain(layers, source->id)) {
            g_autoptr(HopCells) part = hop_cells_under_mask(source->cells, mask);
            layer->cells = hop_cells_moved(map, part, from, to);
        }
        HOP_FOREACH (HopObject, object, objects ? source->objects : NULL) {
            hop_prefetch_object(source->objects, object_index);
            if (hop_ids_contain(objects, object->id))
                hop_list_append(&layer->objects, hop_ref(object));
        }
        if (layer->cells || layer->objects)
            hop_list_append(&piece->layers, g_steal_pointer(&layer));
    }
    if (mask)
        move_objects(piece, hop_cell_distance(map, from, to));
    else
        fit_around_objects(piece);
    return finish_piece(piece);
}

int hop_piece_count_layers(const HopMap *piece, HopLayerKind kind)
{
    int count = 0;
    HOP_FOREACH (HopLayer, layer, piece->layers)
        count += layer->kind == kind;
    return count;
}

HopMap *hop_piece_turned(const HopMap *piece, HopTurn turn)
{
    g_autoptr(HopCells) frame = NULL;
    HOP_FOREACH (HopLayer, layer, hop_map_is_staggered(piece) ? piece->layers : NULL)
        hop_cells_overlay(&frame, layer->cells);
    if (!frame)
        frame = hop_mask_of_rect((HopRect){0, 0, piece->width, piece->height});
    HopCoord to = hop_mask_find_turn(piece, frame, turn, (HopCoord){0, 0});
    hop_replace(&frame, hop_cells_turned(piece, frame, turn, to));
    HopRect bounds = hop_cells_bounds(frame);

    HopMap *turned = hop_node_copy(piece);
    HOP_SET(turned, width, bounds.width);
    HOP_SET(turned, height, bounds.height);
    for (guint i = 0; i < hop_list_length(turned->layers); i++) {
        HopLayer *layer = hop_list_edit(&turned->layers, i);
        hop_replace(&layer->cells, hop_cells_turned(piece, layer->cells, turn, to));
        hop_cells_turn_tiles(piece, &layer->cells, turn);
    }
    g_autoptr(HopIds) ids = hop_layers_list_objects(turned->layers);
    hop_map_turn_objects(turned, ids, turn, hop_cell_position(turned, (HopCoord){0, 0}),
                         hop_cell_position(turned, to));
    return turned;
}

int hop_piece_find_target(const HopMap *piece, const HopLayer *source, HopMap *map, int layer)
{
    gboolean is_alone = hop_piece_count_layers(piece, source->kind) == 1;
    int namesakes = 0, best = 0, best_score = 0; /* below it in the piece */
    HOP_FOREACH (HopLayer, other, piece->layers) {
        if (other == source)
            break;
        namesakes += other->kind == source->kind && g_str_equal(other->name, source->name);
    }
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *other = placed->layer;
        if (other->kind != source->kind)
            continue;
        gboolean is_namesake = g_str_equal(other->name, source->name) && namesakes-- == 0;
        int score = is_alone && other->id == layer ? 3
                    : is_namesake                  ? 2
                                                   : is_alone && hop_layer_is_open(placed);
        if (score > best_score)
            best = hop_layer_is_open(placed) ? other->id : 0, best_score = score;
    }
    if (best_score)
        return best;
    const char *name = source->kind == HOP_LAYER_TILES ? _("Tiles") : _("Objects");
    return hop_map_add_layer(map, source->kind, *source->name || !is_alone ? source->name : name)
        ->id;
}

void hop_piece_put_tiles(const HopMap *piece, HopMap *map, int layer, HopCoord at,
                         const HopCells *clip)
{
    HOP_FOREACH (HopLayer, source, piece->layers) {
        int id = source->cells ? hop_piece_find_target(piece, source, map, layer) : 0;
        if (!id)
            continue;
        g_autoptr(HopCells) cells = hop_cells_moved(map, source->cells, (HopCoord){0, 0}, at);
        hop_replace(&cells, clip ? hop_cells_under_mask(cells, clip)
                                 : hop_mask_crop(cells, hop_map_paintable_area(map)));
        hop_cells_overlay(&hop_map_edit_layer(map, id)->cells, cells);
    }
}

/* A piece does not say where it came from. It is taken to be from this map if the map has given
 * out all its ids, and those that are still in use are the same objects. */
static gboolean is_from(const HopMap *piece, const HopIds *ids, const HopMap *map,
                        gboolean *was_cut)
{
    g_autofree const HopObject **originals = g_new0(const HopObject *, ids->length);
    HOP_FOREACH (HopLayer, layer, piece->layers)
        HOP_FOREACH (HopObject, object, layer->objects)
            originals[hop_ids_find(ids, object->id)] = object;
    *was_cut = TRUE;
    HOP_FOREACH_LAYER (placed, map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            int place = hop_ids_find(ids, object->id);
            if (place < 0)
                continue;
            *was_cut = FALSE;
            if (!g_str_equal(object->type, originals[place]->type) ||
                !hop_equal(object->properties, originals[place]->properties))
                return FALSE;
        }
    }
    return ids->ids[ids->length - 1] < map->next_object_id;
}

static void relink(HopObject *object, gpointer renumbering)
{
    hop_properties_relink(&object->properties, renumbering);
}

/* What linked to objects that were cut links to them again once they are pasted. */
static void mend_links(HopMap *map, HopRenumbering *renumbering)
{
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(int));
    HOP_FOREACH_LAYER (placed, map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            hop_properties_list_links(object->properties, g_array_set_size(links, 0));
            for (guint i = 0; i < links->len; i++)
                if (hop_ids_contain(renumbering->old, g_array_index(links, int, i)))
                    g_array_append_val(owners, object->id);
        }
    }
    g_autoptr(HopIds) ids = hop_ids_of_array(owners);
    hop_map_change_objects(map, ids, relink, renumbering);
}

HopIds *hop_piece_put_objects(const HopMap *piece, HopMap *map, int layer, HopPoint by)
{
    g_autoptr(HopIds) old = hop_layers_list_objects(piece->layers);
    if (!old)
        return NULL;
    gboolean was_cut, is_own = is_from(piece, old, map, &was_cut);
    HopRenumbering renumbering = hop_map_reserve_ids(map, old);
    renumbering.drops_others = !is_own;
    if (is_own && was_cut && hop_properties_find(piece->properties, HOP_CUT_PROPERTY))
        mend_links(map, &renumbering);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    HOP_FOREACH (HopLayer, source, piece->layers) {
        int id = source->objects ? hop_piece_find_target(piece, source, map, layer) : 0;
        HopLayer *target = id ? hop_map_edit_layer(map, id) : NULL;
        HOP_FOREACH (HopObject, object, target ? source->objects : NULL) {
            hop_prefetch_whole_object(source->objects, object_index);
            HopObject *copy =
                hop_list_append(&target->objects, hop_object_copy_as_new(object, &renumbering));
            hop_object_move(copy, by);
            g_array_append_val(ids, copy->id);
        }
    }
    return hop_ids_of_array(ids);
}
