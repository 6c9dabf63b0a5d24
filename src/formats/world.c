#include "formats/world.h"

#include "formats/grid/grid.h"
#include "formats/ldtk/ldtk.h"
#include "model/error.h"
#include "model/path.h"

#include <jansson.h>

#define GAP 48 /* between levels that have no places of their own */
/* The key that lists the shared tilesets, by which a world is known to come from here. */
#define OWN_KEY "tilehop-tilesets"

static void set_int(HopMap *map, const char *name, int value)
{
    g_autofree char *digits = g_strdup_printf("%d", value);
    hop_properties_set(&map->properties, name, HOP_PROPERTY_INT, digits);
}

void hop_map_set_place(HopMap *map, const char *world, int x, int y, int depth)
{
    if (*world)
        hop_properties_set(&map->properties, "world-name", HOP_PROPERTY_STRING, world);
    set_int(map, "world-x", x);
    set_int(map, "world-y", y);
    if (depth)
        set_int(map, "world-depth", depth);
}

/* A safe name that is unlike all names so far even where case does not count. */
static char *dup_file_name(GHashTable *taken, const char *name, const char *extension)
{
    g_autofree char *safe = hop_path_dup_safe_name(name);
    for (int number = 1;; number++) {
        char *file = number == 1 ? g_strdup_printf("%s.%s", safe, extension)
                                 : g_strdup_printf("%s_%d.%s", safe, number, extension);
        if (g_hash_table_add(taken, g_utf8_casefold(file, -1)))
            return file;
        g_free(file);
    }
}

/* NULL unless an earlier run wrote this world. */
static GBytes *read_own_world(const char *path)
{
    g_autoptr(GBytes) bytes = hop_file_read(path, NULL);
    gboolean is_own = bytes && strstr(g_bytes_get_data(bytes, NULL), "\"" OWN_KEY "\"");
    return is_own ? g_steal_pointer(&bytes) : NULL;
}

/* The strings in those of a folder, among which are the files that an earlier run wrote. */
static GHashTable *list_own_files(const char *folder)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) world = g_str_has_suffix(name, ".world") ? read_own_world(path) : NULL;
        g_autofree char **strings =
            g_strsplit(world ? g_bytes_get_data(world, NULL) : "", "\"", -1);
        for (char **string = strings; *string; string++)
            g_hash_table_add(files, *string);
    }
    return files;
}

static gboolean fail_in_the_way(const char *path, GError **error)
{
    return hop_fail_in(error, path, HOP_ERROR_FILE,
                       _("this file is in the way; move it, or choose another folder"));
}

static GPtrArray *name_files(GStrv parts, const char *source, const char *folder,
                             const char *extension, GHashTable *own, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *parts && (parts[1] || !g_str_equal(*parts, _(HOP_GRID_WHOLE))); parts++) {
        char *file = dup_file_name(taken, *parts, extension);
        g_ptr_array_add(files, file);
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (g_str_equal(path, source) ||
            (g_file_test(path, G_FILE_TEST_EXISTS) && !g_hash_table_contains(own, file))) {
            fail_in_the_way(path, error);
            return NULL;
        }
    }
    return g_steal_pointer(&files);
}

/* The tilesets that have been given files so far. */
typedef struct {
    const char *folder, *extension;
    GHashTable *taken, *own;
    HopList *embedded, *saved; /* each as the levels come with it, and as they name it */
    json_t *files;
} Shelf;

static gboolean shelve(Shelf *shelf, const HopTileset *sheet, GPtrArray *notes, GError **error)
{
    for (;;) {
        g_autofree char *file = dup_file_name(shelf->taken, sheet->name, shelf->extension);
        g_autofree char *path = g_build_filename(shelf->folder, file, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_hash_table_contains(shelf->own, file))
            continue;
        if (!hop_save_tileset(sheet, path, notes, error))
            return FALSE;
        json_array_append_new(shelf->files, json_string(file));
        hop_list_append(&shelf->embedded, hop_ref(sheet));
        HopTileset *saved = hop_list_append(&shelf->saved, hop_node_copy(sheet));
        HOP_SET_STRING(saved, source, path);
        return TRUE;
    }
}

static gboolean share_sheets(Shelf *shelf, HopMap *map, GPtrArray *notes, GError **error)
{
    for (guint i = 0; i < hop_list_length(map->tilesets); i++) {
        HopTilesetUse *use = hop_list_edit(&map->tilesets, i);
        if (!use->tileset->image)
            continue;
        guint index = 0, count = hop_list_length(shelf->embedded);
        while (index < count && !hop_equal(hop_list_get(shelf->embedded, index), use->tileset))
            index++;
        if (index == count && !shelve(shelf, use->tileset, notes, error))
            return FALSE;
        hop_replace(&use->tileset, hop_ref(hop_list_get(shelf->saved, index)));
    }
    return TRUE;
}

/* `worlds` has a list of maps for the name of each. */
static void add_to_world(json_t *worlds, const HopMap *map, const char *file, json_int_t *along)
{
    const char *name = hop_properties_get(map->properties, "world-name");
    const char *x = hop_properties_get(map->properties, "world-x");
    const char *y = hop_properties_get(map->properties, "world-y");
    name = name ? name : "";
    if (!json_object_get(worlds, name))
        json_object_set_new(worlds, name, json_array());
    int width = map->width * map->tile_width, height = map->height * map->tile_height;
    json_array_append_new(json_object_get(worlds, name),
                          json_pack("{ss sI sI si si}", "fileName", file, "x",
                                    x ? (json_int_t)g_ascii_strtoll(x, NULL, 10) : *along, "y",
                                    (json_int_t)(y ? g_ascii_strtoll(y, NULL, 10) : 0), "width",
                                    width, "height", height));
    *along += width + GAP;
}

static char *dup_world_path(GHashTable *taken, const char *name, const char *folder)
{
    for (;;) {
        g_autofree char *file = dup_file_name(taken, name, "world");
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autoptr(GBytes) own = read_own_world(path);
        if (own || !g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
}

static gboolean write_worlds(json_t *worlds, const char *source, const Shelf *shelf, GError **error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *stem = hop_path_dup_stem(source);
    const char *name;
    json_t *maps;
    json_object_foreach (worlds, name, maps) {
        g_autofree char *path = dup_world_path(taken, *name ? name : stem, shelf->folder);
        json_auto_t *world = json_pack("{sO sb ss sO}", "maps", maps, "onlyShowAdjacentMaps", FALSE,
                                       "type", "world", OWN_KEY, shelf->files);
        g_autofree char *text = json_dumps(world, JSON_INDENT(4) | JSON_SORT_KEYS);
        g_autofree char *lines = g_strconcat(text, "\n", NULL);
        if (!hop_file_write(path, lines, strlen(lines), error))
            return FALSE;
    }
    return TRUE;
}

gboolean hop_world_convert(const char *path, const char *folder, const char *extension,
                           const char *tileset_extension, HopSaveLevelFunc write, gpointer data,
                           GPtrArray *notes, GError **error)
{
    g_auto(GStrv) parts = hop_list_parts(path, error);
    g_autoptr(GHashTable) own = list_own_files(folder);
    g_autoptr(GPtrArray) files =
        parts ? name_files(parts, path, folder, extension, own, error) : NULL;
    if (!files)
        return FALSE;
    if (!hop_make_folder(folder, error))
        return FALSE;
    json_auto_t *worlds = json_object();
    json_auto_t *shared = json_array();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Shelf shelf = {folder, tileset_extension, taken, own, .files = shared};
    json_int_t along = 0;
    HopNode *memo = NULL;
    gboolean is_fine = TRUE;
    for (guint i = 0; i < files->len && is_fine; i++) {
        HopLoad load = {.part = (int)i + 1, .notes = notes, .memo = &memo};
        g_autoptr(HopMap) map = hop_load_map(path, &load, error);
        g_autofree char *target = g_build_filename(folder, files->pdata[i], NULL);
        gboolean shares = tileset_extension && load.format == &hop_ldtk_format;
        is_fine = map && (!shares || share_sheets(&shelf, hop_edit(&map), notes, error)) &&
                  write(hop_edit(&map), target, data, error);
        if (is_fine)
            add_to_world(worlds, map, files->pdata[i], &along);
    }
    hop_unref(memo);
    hop_unref(shelf.embedded);
    hop_unref(shelf.saved);
    /* Also after a failure, so that the next run knows these files for its own. */
    return write_worlds(worlds, path, &shelf, is_fine ? error : NULL) && is_fine;
}
