/* Where a grid keeps what its file cannot say.
 *
 * A legend is a map without cells. The project holds it in two parts: the symbols that its grids
 * share, and what belongs to one file. A file NAME.legend beside a grid holds both, and counts
 * before the project; exports write that, since they may not touch a project.
 */
#include "formats/grid/source.h"

#include "formats/level.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/path.h"

#define EXTENSION ".legend"

static void set_tileset(HopMap *map, const HopTileset *tileset)
{
    hop_replace(&map->tilesets, NULL);
    if (tileset)
        ((HopTilesetUse *)hop_list_append(&map->tilesets, hop_tileset_use_new()))->tileset =
            hop_ref(tileset);
}

HopMap *hop_legend_new_plain(gboolean numbers)
{
    HopMap *map = hop_map_new();
    g_autoptr(HopTileset) tileset = hop_symbols_new(numbers);
    set_tileset(map, tileset);
    hop_map_add_layer(map, HOP_LAYER_TILES, "Cells");
    return map;
}

static void copy_look(HopMap *to, const HopMap *from)
{
    to->tile_width = from->tile_width;
    to->tile_height = from->tile_height;
    to->background = from->background;
    set_tileset(to, hop_map_get_tileset(from, 0));
}

static HopMap *dup_shared_part(const HopMap *map)
{
    HopMap *shared = hop_map_new();
    copy_look(shared, map);
    return shared;
}

static HopMap *dup_own_part(const HopMap *map)
{
    g_autoptr(HopMap) bare = hop_map_new();
    HopMap *own = hop_node_copy(map);
    copy_look(own, bare);
    hop_replace(&own->origin, NULL);
    hop_replace(&own->project, hop_ref(bare->project));
    own->width = own->height = 0;
    own->next_layer_id = 2;
    own->next_object_id = 1;
    const HopLayer *first = hop_list_get(map->layers, 0);
    hop_replace(&own->layers, NULL);
    HopLayer *layer = first && first->kind == HOP_LAYER_TILES
                          ? hop_list_append(&own->layers, hop_node_copy(first))
                          : hop_map_add_layer(own, HOP_LAYER_TILES, "Cells");
    hop_replace(&layer->cells, NULL);
    layer->id = 1;
    return own;
}

static gboolean has_symbols(const HopMap *map, gboolean numbers)
{
    const HopTileset *tileset = map ? hop_map_get_tileset(map, 0) : NULL;
    return tileset &&
           (numbers ? hop_symbols_are_numbers(tileset) : hop_symbols_are_characters(tileset));
}

/* The place in the project of the part for `file`, or of the shared one for "". */
static guint find_part(const HopProject *project, const char *file, int part, gboolean numbers)
{
    HOP_FOREACH (HopLegend, legend, project->legends)
        if (legend->piece && g_str_equal(legend->file, file) &&
            (*file ? legend->part == part : has_symbols(legend->piece, numbers)))
            return legend_index;
    return hop_list_length(project->legends);
}

static HopMap *join(const HopMap *own, const HopMap *shared, gboolean numbers)
{
    g_autoptr(HopMap) plain = hop_legend_new_plain(numbers);
    HopMap *map = dup_own_part(own ? own : plain);
    copy_look(map, has_symbols(shared, numbers) ? shared : plain);
    return map;
}

HopMap *hop_legend_load(const char *path, int part, gboolean numbers, const HopProject *project,
                        GPtrArray *notes, GError **error)
{
    g_autofree char *beside = g_strconcat(path, EXTENSION, NULL);
    if (g_file_test(beside, G_FILE_TEST_EXISTS)) {
        g_autoptr(HopMap) whole = hop_load_map(beside, &(HopLoad){.notes = notes}, error);
        return whole ? join(whole, whole, numbers) : NULL;
    }
    const HopLegend *own = hop_list_get(project->legends, find_part(project, path, part, numbers));
    const HopLegend *shared = hop_list_get(project->legends, find_part(project, "", 0, numbers));
    return join(own ? own->piece : NULL, shared ? shared->piece : NULL, numbers);
}

/* The shared part without its tiles, and what follows from them. */
static HopMap *dup_head(const HopMap *map)
{
    HopMap *head = dup_shared_part(map);
    HopTileset *tileset = hop_map_edit_tileset(head, 0);
    hop_replace(&tileset->tiles, NULL);
    hop_tileset_measure(tileset);
    return head;
}

/* Other grids may have changed the legend since this one was read, so only this one's changes go
 * in, and what is special about it where the legend has nothing to say. */
static gboolean is_taken(gconstpointer now, gconstpointer before, gconstpointer stored,
                         gconstpointer plain)
{
    return !hop_equal(now, before) ||
           (!hop_equal(now, plain) && (!stored || hop_equal(stored, plain)));
}

static void merge_tiles(HopTileset *merged, const HopTileset *now, const HopTileset *before)
{
    gboolean needs_all = hop_properties_find(now->properties, HOP_EMPTY_PROPERTY) != NULL;
    HOP_FOREACH (HopTile, tile, now->tiles) {
        g_autoptr(HopTile) plain = hop_symbol_new_tile(tile->symbol, tile->id);
        const HopTile *stored = *tile->symbol ? hop_symbols_find(merged, tile->symbol) : NULL;
        if (!is_taken(tile, before ? hop_tileset_find_tile(before, tile->id) : plain, stored,
                      plain) &&
            (stored || !needs_all))
            continue;
        int id = !*tile->symbol ? tile->id
                 : stored || hop_tileset_find_tile(merged, tile->id)
                     ? hop_symbols_add(merged, tile->symbol)
                     : tile->id;
        guint index;
        hop_tileset_edit_tile(merged, id);
        hop_list_search(merged->tiles, offsetof(HopTile, id), id, &index);
        ((HopTile *)hop_list_set(&merged->tiles, index, hop_node_copy(tile)))->id = id;
    }
    HOP_FOREACH (HopTile, tile, before ? before->tiles : NULL) {
        guint index;
        if (!hop_tileset_find_tile(now, tile->id) &&
            hop_list_search(merged->tiles, offsetof(HopTile, id), tile->id, &index))
            hop_list_remove(&merged->tiles, index);
    }
    hop_tileset_measure(merged);
}

static HopMap *merge(const HopMap *stored, const HopMap *map, const HopMap *before,
                     gboolean numbers)
{
    g_autoptr(HopMap) plain = hop_legend_new_plain(numbers);
    before = has_symbols(before, numbers) ? before : NULL;
    g_autoptr(HopMap) head = dup_head(map), stored_head = dup_head(stored);
    g_autoptr(HopMap) plain_head = dup_head(plain), head_before = dup_head(before ? before : plain);
    HopMap *merged = join(
        map, is_taken(head, head_before, stored_head, plain_head) ? head : stored_head, numbers);
    HopTileset *tileset = hop_map_edit_tileset(merged, 0);
    tileset->tiles = hop_ref(hop_map_get_tileset(stored, 0)->tiles);
    merge_tiles(tileset, hop_map_get_tileset(map, 0),
                before ? hop_map_get_tileset(before, 0) : NULL);
    return merged;
}

/* Takes `piece`. One that says no more than `plain` is left out. */
static void put_part(HopProject *project, const char *file, int part, gboolean numbers,
                     HopMap *piece, HopMap *plain)
{
    guint index = find_part(project, file, part, numbers);
    gboolean is_there = index < hop_list_length(project->legends);
    if (!hop_equal(piece, plain)) {
        HopLegend *legend = is_there ? hop_list_edit(&project->legends, index)
                                     : hop_list_append(&project->legends, hop_legend_new());
        HOP_SET_STRING(legend, file, file);
        HOP_SET(legend, part, part);
        hop_replace(&legend->piece, hop_ref(piece));
    } else if (is_there) {
        hop_list_remove(&project->legends, index);
    }
    hop_unref(piece);
    hop_unref(plain);
}

gboolean hop_legend_write_beside(const HopMap *legend, const char *path, GPtrArray *notes,
                                 GError **error)
{
    g_autofree char *beside = g_strconcat(path, EXTENSION, NULL);
    return hop_save_map(legend, beside, &(HopSave){&hop_level_format, .notes = notes}, error);
}

gboolean hop_legend_store(const HopMap *map, const char *path, const HopSave *save, GError **error)
{
    const HopGridSource *source = hop_grid_get_source(map);
    gboolean numbers = source->layout->numbers;
    g_autofree char *folder = hop_path_dup_folder(path);
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free); /* since the load */
    g_autoptr(HopProject) project = hop_load_project(folder, known, error);
    g_autoptr(HopMap) stored =
        project ? hop_legend_load(path, source->part, numbers, project, NULL, error) : NULL;
    if (!stored)
        return FALSE;
    g_autofree char *beside = g_strconcat(path, EXTENSION, NULL);
    gboolean is_beside = g_file_test(beside, G_FILE_TEST_EXISTS);
    /* A copy that replaces another grid does not inherit that one's legend. */
    g_autoptr(HopMap) merged = is_beside && !save->before
                                   ? join(map, map, numbers)
                                   : merge(stored, map, save->before, numbers);
    if (hop_equal(merged, stored))
        return TRUE;
    if (!save->before || is_beside)
        return hop_legend_write_beside(merged, path, save->notes, error);
    g_autoptr(HopMap) plain = hop_legend_new_plain(numbers);
    g_autoptr(HopProject) changed = hop_node_copy(project);
    put_part(changed, "", 0, numbers, dup_shared_part(merged), dup_shared_part(plain));
    put_part(changed, path, source->part, numbers, dup_own_part(merged), dup_own_part(plain));
    return hop_save_project(changed, project, folder, error);
}
