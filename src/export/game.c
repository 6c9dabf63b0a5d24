/* Writes levels into a folder: their names, the exits between them, and an example that plays them.
 */
#include "export/engines.h"

#include "export-resources.h"
#include "export/game-levels.h"
#include "export/game-list.h"
#include "model/error.h"
#include "model/gids.h"
#include "model/path.h"
#include "model/roles.h"

typedef struct {
    HopExport *export;
    const HopEngine *engine; /* or NULL */
    const char *root;        /* what the names of levels count from */
    HopBundle *bundle;
    GHashTable *names;   /* of levels, by their sources */
    GHashTable *taken;   /* those names, whatever their case */
    GHashTable *reached; /* the names that an exit leads to */
    guint n_exits;
    HopNode *memo; /* of the file whose parts are being read */
} Game;

static Game start_game(HopExport *export, const char *root, const char *folder)
{
    return (Game){export,
                  hop_engine_of(export->format),
                  root,
                  hop_bundle_new(folder),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  g_hash_table_new(g_str_hash, g_str_equal)};
}

static void clear_game(Game *game)
{
    hop_bundle_free(game->bundle);
    g_hash_table_unref(game->names);
    g_hash_table_unref(game->taken);
    g_hash_table_unref(game->reached);
    hop_unref(game->memo);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, clear_game)

/* "caves/deep.level" is "caves_deep". */
static const char *name_level(Game *game, const char *source)
{
    char *name = g_hash_table_lookup(game->names, source);
    if (name)
        return name;
    g_autofree char *within = hop_path_relative(game->root, source);
    g_autofree char *stem =
        hop_path_dup_stem(g_str_has_prefix(within, "..") ? within : g_strdelimit(within, "/", '_'));
    g_autofree char *safe = hop_path_dup_safe_name(stem);
    name = g_strdup(safe);
    for (int number = 2; !g_hash_table_add(game->taken, g_utf8_casefold(name, -1)); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%d", safe, number);
    }
    g_hash_table_insert(game->names, g_strdup(source), name);
    return name;
}

/* The level that a property leads to, or NULL. Play follows plain text too, from the level's
 * `folder`; but text that names no file may mean anything, such as an enemy's rank. */
static char *dup_destination(const HopProperty *next, const char *folder)
{
    if (!next || (next->type != HOP_PROPERTY_FILE && next->type != HOP_PROPERTY_STRING))
        return NULL;
    g_autofree char *path = hop_path_resolve(folder, next->value);
    gboolean is_level = g_path_is_absolute(path) && (next->type == HOP_PROPERTY_FILE ||
                                                     g_file_test(path, G_FILE_TEST_IS_REGULAR));
    return is_level ? g_steal_pointer(&path) : NULL;
}

static void redirect(Game *game, gpointer record, const char *destination)
{
    const char *name = name_level(game, destination);
    g_hash_table_add(game->reached, (char *)name);
    game->n_exits++;
    g_autofree char *file = hop_export_dup_level_file(game->export->format, name);
    g_autofree char *path = hop_bundle_dup_path(game->bundle, file);
    hop_properties_set(&((HopRecord *)record)->properties, HOP_EXIT_PROPERTY, HOP_PROPERTY_FILE,
                       path);
}

/* An exit may have its level from its object, its tile or its layer. */
static void redirect_exits(Game *game, HopMap *map, const char *source)
{
    g_autofree char *folder = hop_path_dup_folder(source);
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH_LAYER (placed, before) {
        const HopLayer *layer = placed->layer;
        g_autofree char *of_layer =
            dup_destination(hop_properties_find(layer->properties, HOP_EXIT_PROPERTY), folder);
        if (of_layer)
            redirect(game, hop_map_edit_layer(map, layer->id), of_layer);
        HOP_FOREACH (HopObject, object, layer->objects) {
            g_autofree char *next = dup_destination(
                hop_object_find_property(before, object, HOP_EXIT_PROPERTY), folder);
            if (next)
                redirect(game,
                         hop_list_edit(&hop_map_edit_layer(map, layer->id)->objects, object_index),
                         next);
        }
    }
    HOP_FOREACH (HopTilesetUse, use, before->tilesets) {
        HOP_FOREACH (HopTile, tile, use->tileset->tiles) {
            g_autofree char *next =
                dup_destination(hop_properties_find(tile->properties, HOP_EXIT_PROPERTY), folder);
            if (!next)
                continue;
            HopTileset *tileset = hop_map_edit_tileset(map, (int)use_index);
            HOP_SET_STRING(tileset, source, ""); /* its file is not an export's to change */
            redirect(game, hop_list_edit(&tileset->tiles, tile_index), next);
        }
    }
}

static gboolean write_level(Game *game, const HopMap *original, const char *source,
                            const char *file, GError **error)
{
    const HopExport *export = game->export;
    g_autoptr(HopMap) map = hop_node_copy(original);
    redirect_exits(game, map, source);
    if (!game->engine) {
        g_autofree char *path = hop_bundle_dup_path(game->bundle, file);
        return hop_bundle_claim(game->bundle, file, error) &&
               hop_export_write_file(export, map, path, game->bundle, error);
    }
    g_autofree char *name = hop_path_dup_stem(file);
    HopLevelJob job = {export, game->bundle, original, map, name};
    return hop_map_make_plain(map, export->notes, error) &&
           (job.output = hop_bundle_open(game->bundle, file, error)) &&
           hop_map_pack(map, game->bundle, export, error) && game->engine->write_level(&job, error);
}

static gboolean commit(const Game *game, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(game->export->cancellable, error) &&
           hop_bundle_commit(game->bundle, error);
}

static gboolean offer_starters(const Game *game, GError **error)
{
    static gsize registered;
    if (g_once_init_enter(&registered)) {
        hop_export_register_resource();
        g_once_init_leave(&registered, TRUE);
    }
    const HopEngine *engine = game->engine;
    for (const char *const *name = engine ? engine->starters : NULL; name && *name; name++) {
        g_autofree char *path =
            g_strconcat("/app/tilehop/Tilehop/exports/", engine->format.name, "/", *name, NULL);
        g_autoptr(GBytes) bytes = g_resource_lookup_data(hop_export_get_resource(), path, 0, error);
        if (!bytes || !hop_bundle_offer(game->bundle, *name, bytes, error))
            return FALSE;
    }
    return TRUE;
}

gboolean hop_export_for_engine(HopExport *export, const HopMap *map, const char *source,
                               const char *path, GError **error)
{
    gboolean is_folder = !export->format->extensions || g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *own = source ? g_strdup(source) : g_build_filename(folder, "level", NULL);
    g_autofree char *root = hop_path_dup_folder(*map->project->path ? map->project->path : own);
    g_auto(Game) game = start_game(export, root, folder);
    const char *name = name_level(&game, own);
    g_autofree char *file =
        is_folder ? hop_export_dup_level_file(export->format, name) : g_path_get_basename(path);
    g_autoptr(HopProperty) movement = hop_map_dup_movement(map, NULL);
    return write_level(&game, map, own, file, error) &&
           (!game.engine->starters ||
            (hop_export_write_list(game.bundle, export->format, movement, file, TRUE, error) &&
             offer_starters(&game, error))) &&
           commit(&game, error);
}

char *hop_export_dup_level_key(const char *path, int part)
{
    return g_strdup_printf("%d:%s", part, path);
}

static HopMap *export_source(Game *game, const HopGameLevel *source, GError **error)
{
    HopExport *export = game->export;
    GPtrArray *all_notes = export->notes;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *key = hop_export_dup_level_key(source->path, source->part);
    const HopMap *open = export->open_maps ? g_hash_table_lookup(export->open_maps, key) : NULL;
    HopLoad load = {source->part, notes, .memo = source->part ? &game->memo : NULL};
    if (source->part == 1)
        hop_replace(&game->memo, NULL);
    g_autoptr(HopMap) map = open ? hop_ref(open) : hop_load_map(source->path, &load, error);
    if (!map)
        return NULL;
    const char *name = name_level(game, source->as);
    g_autofree char *file = hop_export_dup_level_file(game->export->format, name);
    export->notes = notes;
    gboolean is_done = (!export->adjust || export->adjust(hop_edit(&map), export->data, error)) &&
                       write_level(game, map, source->path, file, error);
    export->notes = all_notes;
    for (guint i = 0; i < notes->len; i++)
        hop_note(all_notes, "%s: %s", name, (char *)notes->pdata[i]);
    /* A format that is no engine's is on the disk by now, and has to get on the list. */
    if (is_done && (game->engine ? commit(game, error) : hop_bundle_commit(game->bundle, error)))
        return g_steal_pointer(&map);
    hop_fail_at(error, source->path, 0, 0);
    return NULL;
}

/* The first level that leads on and that none leads to; else the first of all. */
static guint find_start(Game *game, const HopGameLevel *levels, const gboolean *leads_on,
                        guint count)
{
    for (guint i = 0; i < count; i++)
        if (leads_on[i] && !g_hash_table_contains(game->reached, name_level(game, levels[i].as)))
            return i;
    return 0;
}

gboolean hop_export_game(HopExport *export, const char *from, const char *folder, GError **error)
{
    g_autoptr(GArray) all = hop_game_find_levels(from, error);
    if (!all)
        return FALSE;
    const HopGameLevel *levels = (HopGameLevel *)all->data;
    g_autofree char *root =
        g_file_test(from, G_FILE_TEST_IS_DIR) ? g_strdup(from) : g_path_get_dirname(from);
    g_auto(Game) game = start_game(export, root, folder);
    for (guint i = 0; i < all->len; i++) /* before any exit asks for a name */
        name_level(&game, levels[i].as);
    g_atomic_int_set(&export->n_levels, (int)all->len);
    g_autofree gboolean *leads_on = g_new(gboolean, all->len);
    g_autoptr(GPtrArray) movements = g_ptr_array_new_with_free_func((GDestroyNotify)hop_unref);
    for (guint i = 0; i < all->len; i++) {
        guint exits_before = game.n_exits;
        g_autoptr(HopMap) map = export_source(&game, &levels[i], error);
        if (!map)
            return FALSE;
        leads_on[i] = game.n_exits > exits_before;
        g_ptr_array_add(movements, hop_map_dup_movement(map, NULL));
        g_atomic_int_inc(&export->n_done);
    }
    guint first = find_start(&game, levels, leads_on, all->len);
    g_autofree char *start =
        hop_export_dup_level_file(export->format, name_level(&game, levels[first].as));
    return hop_export_write_list(game.bundle, export->format, movements->pdata[first], start, FALSE,
                                 error) &&
           offer_starters(&game, error) && commit(&game, error);
}
