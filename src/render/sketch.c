#include "render/sketch.h"

#include "model/gids.h"
#include "render/art.h"

#define N_SHADES 5

static const HopColor hues[] = {0xff8fc07a, 0xffa9805a, 0xff5b8fc9,
                                0xffd9b455, 0xff9a76b8, 0xff4f9e94};

typedef struct {
    const HopMap *map;
    HopCell first_shade;  /* of the layer at hand */
    GHashTable *verdicts; /* whether a gid has its art */
} Sketch;

static gboolean can_read(const HopImage *image)
{
    g_autoptr(cairo_surface_t) surface = hop_art_dup(image);
    return surface != NULL;
}

static gboolean has_art(const HopMap *map, HopCell gid)
{
    HopTileRef ref;
    HopTileArt art;
    return hop_map_resolve(map, gid, &ref) && hop_tileset_get_art(ref.tileset, ref.id, &art) &&
           (!art.image || can_read(art.image));
}

static HopCell sketch_cell(HopCell cell, gpointer data)
{
    const Sketch *sketch = data;
    HopCell gid = HOP_CELL_GID(cell);
    gpointer key = GUINT_TO_POINTER(gid), is_whole;
    if (!g_hash_table_lookup_extended(sketch->verdicts, key, NULL, &is_whole)) {
        is_whole = GINT_TO_POINTER(has_art(sketch->map, gid));
        g_hash_table_insert(sketch->verdicts, key, is_whole);
    }
    return is_whole ? cell : sketch->first_shade + gid % N_SHADES;
}

static HopTileset *new_swatches(const HopMap *map)
{
    HopTileset *tileset = hop_tileset_new();
    tileset->tile_width = map->tile_width;
    tileset->tile_height = map->tile_height;
    for (int id = 0; id < (int)G_N_ELEMENTS(hues) * N_SHADES; id++)
        hop_tileset_edit_tile(tileset, id)->color = hues[id / N_SHADES] - id % N_SHADES * 0x101010;
    return tileset;
}

void hop_map_sketch_missing_art(HopMap **map)
{
    g_autoptr(HopMap) before = hop_ref(*map);
    g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL);
    int swatches = hop_map_add_tileset(hop_edit(map), new_swatches(before)), count = 0;
    HOP_FOREACH_LAYER (placed, before) {
        HopLayer *layer = hop_map_edit_layer(*map, placed->layer->id);
        if (layer->image && !can_read(layer->image))
            layer->visible = FALSE;
        int hue = count % (int)G_N_ELEMENTS(hues);
        count += layer->cells != NULL;
        Sketch sketch = {before, hop_map_cell_of(*map, swatches, hue * N_SHADES), verdicts};
        hop_cells_remap(&layer->cells, sketch_cell, &sketch);
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            if (object->cell)
                ((HopObject *)hop_list_edit(&layer->objects, object_index))->cell =
                    sketch_cell(object->cell, &sketch);
        }
    }
}
