/* Levels in a folder: their names, the exits between them, the list of them, and an example. */
#include "export/engines.h"

#include "formats/grid/grid.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/gids.h"
#include "model/path.h"

#include "export-resources.h"
#include "formats/level-list.h"
#include "model/roles.h"

#include <jansson.h>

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

static char *dup_file(const Game *game, const char *name)
{
    const HopEngine *engine = game->engine;
    return g_strconcat(engine ? engine->folder : "", name, ".",
                       engine ? engine->extension : game->export->format->extensions[0], NULL);
}

static gboolean leads_to_file(const HopProperty *next)
{
    return next && next->type == HOP_PROPERTY_FILE && g_path_is_absolute(next->value);
}

static void redirect(Game *game, gpointer record, const HopProperty *next)
{
    const char *name = name_level(game, next->value);
    g_hash_table_add(game->reached, (char *)name);
    game->n_exits++;
    g_autofree char *file = dup_file(game, name);
    g_autofree char *path = hop_bundle_dup_path(game->bundle, file);
    hop_properties_set(&((HopRecord *)record)->properties, HOP_EXIT_PROPERTY, HOP_PROPERTY_FILE,
                       path);
}

/* An exit may have its level from its object, its tile or its layer. */
static void redirect_exits(Game *game, HopMap *map)
{
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH_LAYER (placed, before) {
        const HopLayer *layer = placed->layer;
        const HopProperty *next = hop_properties_find(layer->properties, HOP_EXIT_PROPERTY);
        if (leads_to_file(next))
            redirect(game, hop_map_edit_layer(map, layer->id), next);
        HOP_FOREACH (HopObject, object, layer->objects) {
            next = hop_object_find_property(before, object, HOP_EXIT_PROPERTY);
            if (leads_to_file(next))
                redirect(game,
                         hop_list_edit(&hop_map_edit_layer(map, layer->id)->objects, object_index),
                         next);
        }
    }
    HOP_FOREACH (HopTilesetUse, use, before->tilesets) {
        HOP_FOREACH (HopTile, tile, use->tileset->tiles) {
            const HopProperty *next = hop_properties_find(tile->properties, HOP_EXIT_PROPERTY);
            if (!leads_to_file(next))
                continue;
            HopTileset *tileset = hop_map_edit_tileset(map, (int)use_index);
            HOP_SET_STRING(tileset, source, ""); /* its file is not an export's to change */
            redirect(game, hop_list_edit(&tileset->tiles, tile_index), next);
        }
    }
}

static gboolean write_level(Game *game, const HopMap *original, const char *file, GError **error)
{
    const HopExport *export = game->export;
    g_autoptr(HopMap) map = hop_node_copy(original);
    redirect_exits(game, map);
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

static void append_lua(GString *text, json_t *value, int depth)
{
    if (!json_is_object(value) && !json_is_array(value)) {
        /* Names of files and settings have nothing in them that Lua spells differently. */
        g_autofree char *plain = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
        g_string_append(text, plain);
        return;
    }
    const char *key;
    gsize index;
    json_t *item;
    g_string_append(text, "{\n");
    json_object_foreach (value, key, item) {
        g_string_append_printf(text, "%*s%s = ", 2 * depth + 2, "", key);
        append_lua(text, item, depth + 1);
        g_string_append(text, ",\n");
    }
    json_array_foreach(value, index, item)
    {
        g_string_append_printf(text, "%*s", 2 * depth + 2, "");
        append_lua(text, item, depth + 1);
        g_string_append(text, ",\n");
    }
    g_string_append_printf(text, "%*s}", 2 * depth, "");
}

static json_t *describe_movement(const HopMap *map)
{
    json_t *numbers = json_object();
    g_autoptr(HopProperty) movement = hop_map_dup_movement(map, NULL);
    HOP_FOREACH (HopProperty, number, movement ? movement->properties : NULL)
        json_object_set_new(numbers, number->name,
                            number->type == HOP_PROPERTY_STRING
                                ? json_string(number->value)
                                : json_loads(number->value, JSON_DECODE_ANY, NULL));
    return numbers;
}

static int by_name(gconstpointer a, gconstpointer b)
{
    return strverscmp(a, b);
}

/* After one level, the list keeps those that earlier exports left. */
static json_t *list_levels(const Game *game, gboolean with_earlier)
{
    json_t *levels = json_array();
    GHashTable *files = with_earlier ? game->bundle->keys : game->bundle->written;
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(files), by_name);
    for (const GList *at = sorted; at; at = at->next) {
        g_autofree char *stem = hop_path_dup_stem(at->data), *name = hop_path_dup_safe_name(stem);
        g_autofree char *file = dup_file(game, name);
        g_autofree char *path = hop_bundle_dup_path(game->bundle, file);
        if (g_str_equal(file, at->data) && (g_hash_table_contains(game->bundle->written, file) ||
                                            g_file_test(path, G_FILE_TEST_EXISTS)))
            json_array_append_new(levels, json_pack("{ss ss}", "name", name, "file", file));
    }
    return levels;
}

/* Takes `movement`. */
static gboolean write_list(Game *game, json_t *movement, const char *start_file,
                           gboolean with_earlier, GError **error)
{
    json_auto_t *list = json_pack("{ss so so}", "start", start_file, "levels",
                                  list_levels(game, with_earlier), "movement", movement);
    gboolean is_lua = game->engine == &hop_love_engine;
    HopOutput *output = hop_bundle_open(game->bundle, is_lua ? "levels.lua" : "levels.json", error);
    if (!output)
        return FALSE;
    g_autofree char *json = json_dumps(list, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    g_string_append(output->text, is_lua ? "return " : json);
    if (is_lua)
        append_lua(output->text, list, 0);
    g_string_append_c(output->text, '\n');
    return TRUE;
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
    g_autofree char *file = is_folder ? dup_file(&game, name) : g_path_get_basename(path);
    return write_level(&game, map, file, error) &&
           (!game.engine->starters ||
            (write_list(&game, describe_movement(map), file, TRUE, error) &&
             offer_starters(&game, error))) &&
           commit(&game, error);
}

/* A level to export. One of several in a file is named as if it were a file beside that. */
typedef struct {
    char *path, *as;
    int part;
    gboolean leads_on; /* known once it is written */
} Source;

static void clear_source(gpointer data)
{
    Source *source = data;
    g_free(source->path);
    g_free(source->as);
}

static void add_sources(GArray *sources, const char *path, gboolean may_have_parts)
{
    g_auto(GStrv) parts = may_have_parts ? hop_list_parts(path, NULL) : NULL;
    g_autofree char *stem = hop_path_dup_stem(path), *folder = g_path_get_dirname(path);
    if (!parts || g_strv_length(parts) < 2) {
        g_array_append_vals(sources, &(Source){g_strdup(path), g_strdup(path)}, 1);
        return;
    }
    for (int i = 0; parts[i] && !g_str_equal(parts[i], _(HOP_GRID_WHOLE)); i++) {
        g_autofree char *name = hop_path_dup_safe_name(parts[i]);
        char *as = g_strdup_printf("%s/%s_%s.%d", folder, stem, name, i + 1);
        g_array_append_vals(sources, &(Source){g_strdup(path), as, i + 1}, 1);
    }
}

static gboolean is_exported(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autoptr(HopBundle) bundle = hop_bundle_new(folder);
    return g_hash_table_contains(bundle->keys, name);
}

/* Plain grids count when the project has a legend for them. */
static gboolean find_sources(GArray *sources, const char *root, GError **error)
{
    g_autoptr(HopProject) project = hop_load_project(root, NULL, error);
    if (!project)
        return FALSE;
    g_auto(GStrv) paths = hop_list_levels(root, TRUE, NULL);
    for (char **path = paths; *path; path++)
        if (!is_exported(*path))
            add_sources(sources, *path, FALSE);
    g_autoptr(GHashTable) grids = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_FOREACH (HopLegend, legend, project->legends)
        if (g_file_test(legend->file, G_FILE_TEST_IS_REGULAR) && !is_exported(legend->file) &&
            g_hash_table_add(grids, (char *)legend->file))
            add_sources(sources, legend->file, TRUE);
    if (sources->len)
        return TRUE;
    return hop_fail_in(error, root, HOP_ERROR_INVALID,
                       _("there are no levels in this folder or below it"));
}

static HopMap *export_source(Game *game, const Source *source, GError **error)
{
    HopExport *export = game->export;
    GPtrArray *all_notes = export->notes;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    const HopMap *open =
        export->open_maps ? g_hash_table_lookup(export->open_maps, source->as) : NULL;
    HopLoad load = {source->part, notes, .memo = source->part ? &game->memo : NULL};
    if (source->part == 1)
        hop_replace(&game->memo, NULL);
    g_autoptr(HopMap) map = open ? hop_ref(open) : hop_load_map(source->path, &load, error);
    if (!map)
        return NULL;
    const char *name = name_level(game, source->as);
    g_autofree char *file = dup_file(game, name);
    export->notes = notes;
    gboolean is_done = (!export->adjust || export->adjust(hop_edit(&map), export->data, error)) &&
                       write_level(game, map, file, error);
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
static guint find_start(Game *game, const Source *sources, guint count)
{
    for (guint i = 0; i < count; i++)
        if (sources[i].leads_on &&
            !g_hash_table_contains(game->reached, name_level(game, sources[i].as)))
            return i;
    return 0;
}

gboolean hop_export_game(HopExport *export, const char *from, const char *folder, GError **error)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Source));
    g_array_set_clear_func(all, clear_source);
    gboolean is_file = !g_file_test(from, G_FILE_TEST_IS_DIR);
    if (is_file)
        add_sources(all, from, TRUE);
    else if (!find_sources(all, from, error))
        return FALSE;
    Source *sources = (Source *)all->data;
    g_autofree char *root = is_file ? g_path_get_dirname(from) : g_strdup(from);
    g_auto(Game) game = start_game(export, root, folder);
    for (guint i = 0; i < all->len; i++) /* before any exit asks for a name */
        name_level(&game, sources[i].as);
    g_atomic_int_set(&export->n_levels, (int)all->len);
    json_auto_t *movements = json_array();
    for (guint i = 0; i < all->len; i++) {
        guint exits_before = game.n_exits;
        g_autoptr(HopMap) map = export_source(&game, &sources[i], error);
        if (!map)
            return FALSE;
        sources[i].leads_on = game.n_exits > exits_before;
        json_array_append_new(movements, describe_movement(map));
        g_atomic_int_inc(&export->n_done);
    }
    guint first = find_start(&game, sources, all->len);
    g_autofree char *start = dup_file(&game, name_level(&game, sources[first].as));
    return write_list(&game, json_incref(json_array_get(movements, first)), start, FALSE, error) &&
           offer_starters(&game, error) && commit(&game, error);
}
