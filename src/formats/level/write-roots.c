/* What a file holds at its top: a map with its tilesets, a tileset, or a project. */
#include "formats/level/write.h"

#include "model/gids.h"
#include "model/path.h"
#include "model/value.h"

static HopLevelChoice choose_tileset_fields(const HopTileset *tileset, const char *label)
{
    g_autoptr(HopTileset) measured = hop_node_copy(tileset);
    measured->columns = 0;
    hop_tileset_measure(measured);
    HopLevelChoice choice = {HOP_BIT(tileset, tile_width) | HOP_BIT(tileset, tile_count) |
                                 HOP_BIT(tileset, columns) | HOP_BIT(tileset, name),
                             HOP_BIT(tileset, source)};
    choice.never |= measured->tile_count == tileset->tile_count ? HOP_BIT(tileset, tile_count) : 0;
    choice.never |= measured->columns == tileset->columns ? HOP_BIT(tileset, columns) : 0;
    choice.never |= g_str_equal(label, tileset->name) ? HOP_BIT(tileset, name) : 0;
    return choice;
}

static void write_tileset_body(HopLevelWriter *writer, const HopTileset *tileset,
                               const HopTilesetUse *use, HopLevelChoice choice)
{
    hop_level_append_fields(writer, tileset, choice);
    hop_level_write_end(writer);
    writer->depth++;
    if (use && (use->properties || use->extras)) {
        g_autoptr(HopTilesetUse) rest = hop_node_copy(use);
        rest->first_gid = 1;
        hop_level_write_record(writer, &hop_level_kinds[HOP_KIND_USE], rest);
    }
    writer->tileset = tileset;
    hop_level_write_common(writer, tileset, choice);
    hop_level_write_members(writer, tileset);
    writer->tileset = NULL;
    writer->depth--;
}

static void write_use(HopLevelWriter *writer, const HopTilesetUse *use, const char *label,
                      int usual_first_gid)
{
    const HopTileset *tileset = use->tileset;
    gboolean is_embedded = hop_tileset_is_embedded(tileset);
    hop_level_start_record(writer, "tileset ", is_embedded ? (gconstpointer)tileset : use,
                           (HopLevelChoice){0});
    hop_append_quoted(writer->text, label);
    if (use->first_gid != usual_first_gid) {
        hop_level_append_name(writer, "firstgid");
        hop_append_int(writer->text, use->first_gid);
    }
    if (is_embedded) {
        write_tileset_body(writer, tileset, use, choose_tileset_fields(tileset, label));
        return;
    }
    hop_level_append_name(writer, "source");
    hop_level_append_path(writer, tileset->source);
    hop_level_write_end(writer);
    writer->depth++;
    hop_level_write_common(writer, use, (HopLevelChoice){0});
    writer->depth--;
}

void hop_level_write_root_tileset(HopLevelWriter *writer, const HopTileset *tileset)
{
    HopLevelChoice choice = choose_tileset_fields(tileset, tileset->name);
    choice.is_root = TRUE;
    hop_level_start_record(writer, "tileset ", tileset, choice);
    hop_append_quoted(writer->text, tileset->name);
    write_tileset_body(writer, tileset, NULL, choice);
}

static GPtrArray *choose_labels(const HopMap *map, const HopLevelOrigin *origin)
{
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const char *old = origin ? g_hash_table_lookup(origin->labels, use->tileset->source) : NULL;
        const char *name = old ? old : use->tileset->name;
        char *label = g_strdup(name);
        for (guint n = use_index + 1; g_hash_table_contains(taken, label); n++) {
            g_free(label);
            label = g_strdup_printf("%s-%u", name, n);
        }
        g_hash_table_add(taken, label);
        g_ptr_array_add(labels, label);
    }
    return labels;
}

/* A counter is kept only where it was imported, so that adding and deleting leaves no trace. */
static HopLevelChoice choose_map_fields(const HopMap *map, const HopLevelOrigin *origin)
{
    int highest_layer = 0, highest_object = 0;
    HOP_FOREACH_LAYER (placed, map) {
        highest_layer = MAX(highest_layer, placed->layer->id);
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            highest_object = MAX(highest_object, object->id);
    }
    HopLevelChoice choice = {.always = HOP_BIT(map, width) | HOP_BIT(map, tile_width)};
    if (map->next_layer_id <= highest_layer + 1 || (origin && !origin->counts_layers))
        choice.never |= HOP_BIT(map, next_layer_id);
    if (map->next_object_id <= highest_object + 1 || (origin && !origin->counts_objects))
        choice.never |= HOP_BIT(map, next_object_id);
    return choice;
}

void hop_level_write_map(HopLevelWriter *writer, const HopMap *map, gboolean is_root)
{
    writer->map = map;
    writer->origin = hop_map_get_level_origin(map);
    writer->last_layer_id = 0;
    g_autoptr(GPtrArray) labels = writer->labels = choose_labels(map, writer->origin);
    HopLevelChoice choice = choose_map_fields(map, writer->origin);
    choice.is_root = is_root;
    hop_level_start_record(writer, "map", map, choice);
    hop_level_append_fields(writer, map, choice);
    hop_level_write_end(writer);
    writer->depth++;
    hop_level_write_common(writer, map, choice);
    writer->depth--;

    int first_gid = 1;
    gboolean needs_gap = TRUE;
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        gboolean is_embedded = hop_tileset_is_embedded(use->tileset);
        if (is_root && (needs_gap || is_embedded))
            hop_level_write_end(writer);
        needs_gap = is_embedded;
        write_use(writer, use, labels->pdata[use_index], first_gid);
        first_gid = use->first_gid + hop_tileset_span(use->tileset);
    }
    hop_level_write_layers(writer, map->layers);
    writer->map = NULL;
}

void hop_level_write_root_project(HopLevelWriter *writer, const HopProject *project)
{
    HopLevelChoice choice = {.is_root = TRUE};
    hop_level_start_record(writer, "project", project, choice);
    hop_level_write_end(writer);
    writer->depth++;
    hop_level_write_common(writer, project, choice);
    writer->depth--;
    if (hop_list_length(project->rules))
        hop_level_write_end(writer);
    hop_level_write_members(writer, project);
}
