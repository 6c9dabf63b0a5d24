#include "play/builder.h"

#include "model/error.h"
#include "model/roles.h"

/* The engine finds cells in 32 bits of pixels, and no cell is larger than an image. */
G_STATIC_ASSERT((gint64)HOP_MAX_IMAGE_SIDE * 2 * (HOP_MAX_SIDE + 1) <= G_MAXUINT32);

static void stage_clear(gpointer data)
{
    HopStage *stage = data;
    hop_world_free(stage->world);
    hop_pool_free(stage->pool);
    g_array_unref(stage->things);
    g_array_unref(stage->source_array);
    g_array_unref(stage->grids);
    g_array_unref(stage->scans);
    hop_unref(stage->map);
}

HopStage *hop_stage_ref(HopStage *stage)
{
    return g_atomic_rc_box_acquire(stage);
}

void hop_stage_unref(HopStage *stage)
{
    g_atomic_rc_box_release_full(stage, stage_clear);
}

static HopBox find_bounds(const HopBuilder *builder)
{
    const HopMap *map = builder->map;
    HopVec cell = builder->cell;
    HopBox bounds = hop_area_to_box(hop_grid_map_bounds(map));
    /* An infinite map ends where its tiles and its things do. */
    const GArray *things = builder->stage->things;
    for (guint i = 0; map->infinite && i < things->len; i++) {
        const HopThing *thing = &g_array_index(things, HopThing, i);
        HopBox box = thing->box;
        if (!box.w && !box.h)
            box = hop_box_grow(box, hop_max(cell.x, cell.y));
        bounds = bounds.w ? hop_box_union(bounds, box) : box;
    }
    return (HopBox){bounds.x, bounds.y, hop_max(bounds.w, cell.x), hop_max(bounds.h, cell.y)};
}

static gboolean check_grid(const HopMap *map, const HopSettings *settings, GError **error)
{
    if (map->orientation != HOP_ORTHOGONAL && settings->mode != HOP_MODE_CAMERA)
        return hop_fail(error, HOP_ERROR_INVALID,
                        _("only a map with a square grid can be played; the camera mode can "
                          "scroll over this one"));
    return TRUE;
}

static gboolean has_default_settings(const HopMap *map)
{
    for (const HopSetting *setting = hop_settings; setting->name; setting++)
        if (!g_str_equal(setting->name, "mode") && hop_map_get_setting(map, setting->name))
            return FALSE;
    return TRUE;
}

static gboolean fill(HopBuilder *builder, GError **error)
{
    HopStage *stage = builder->stage;
    HopLevel level = {.cell_width = (int)hop_floor(builder->cell.x),
                      .cell_height = (int)hop_floor(builder->cell.y)};
    if (!hop_map_read_settings(builder->map, &level.settings, error) ||
        !check_grid(builder->map, &level.settings, error))
        return FALSE;
    /* A start that is an object counts before one that is a cell. */
    if (builder->map->orientation == HOP_ORTHOGONAL &&
        !(hop_builder_add_objects(builder, error) && hop_builder_add_tiles(builder, error)))
        return FALSE;
    level.bounds = find_bounds(builder);
    level.tiles = stage->tiles;
    level.n_tiles = stage->tiles ? builder->n_tiles : 0;
    level.grids = (HopLevelGrid *)stage->grids->data;
    level.n_grids = (int)stage->grids->len;
    level.things = (HopThing *)stage->things->data;
    level.n_things = (int)stage->things->len;
    stage->sources = (HopSource *)stage->source_array->data;
    stage->world = hop_world_new(&level, builder->before ? builder->before->world : NULL);
    return TRUE;
}

HopStage *hop_stage_new(const HopMap *map, const HopStage *before, GError **error)
{
    g_autoptr(HopStage) stage = g_atomic_rc_box_new0(HopStage);
    *stage = (HopStage){
        .map = hop_ref(map),
        .default_settings = has_default_settings(map),
        .things = g_array_new(FALSE, FALSE, sizeof(HopThing)),
        .source_array = g_array_new(FALSE, FALSE, sizeof(HopSource)),
        .grids = g_array_new(FALSE, FALSE, sizeof(HopLevelGrid)),
        .scans = g_array_new(FALSE, FALSE, sizeof(HopLayerScan)),
    };
    g_autoptr(GPtrArray) locks = g_ptr_array_new();
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopVec));
    g_ptr_array_add(locks, "");
    /* One tile more than there are stands for those of missing tilesets. */
    HopBuilder builder = {
        stage, map,   before, hop_map_cell_size(map), MAX(hop_map_gid_limit(map), 1) + 1,
        locks, paths, points};
    return fill(&builder, error) ? g_steal_pointer(&stage) : NULL;
}

gboolean hop_stage_lacks_roles(const HopStage *stage)
{
    const HopWorld *world = stage->world;
    if (world->level.settings.mode == HOP_MODE_PLATFORMER)
        return !(world->roles & HOP_ROLES_FLOOR);
    return world->level.settings.mode != HOP_MODE_CAMERA && !world->roles;
}

const char *hop_source_get_property(const HopMap *map, const HopSource *source, const char *name)
{
    const HopTile *tile = source->object ? NULL : hop_map_find_tile(map, source->cell);
    const HopProperty *property = source->object
                                      ? hop_object_find_property(map, source->object, name)
                                      : hop_properties_find(tile ? tile->properties : NULL, name);
    if (!property && source->layer)
        property = hop_properties_find(source->layer->properties, name);
    return property ? property->value : NULL;
}

const char *hop_stage_get_property(const HopStage *stage, HopItem item, const char *name)
{
    HopSource source = {0};
    int layer_id, x, y;
    if (hop_item_get_cell(item, &layer_id, &x, &y)) {
        source.layer = hop_map_find_layer(stage->map, layer_id);
        source.cell = source.layer ? hop_cells_get(source.layer->cells, x, y) : 0;
    } else {
        source.object = hop_map_find_object(stage->map, (int)item, &source.layer);
    }
    return hop_source_get_property(stage->map, &source, name);
}
