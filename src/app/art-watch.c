#include "app/art-watch.h"

#include "edit/reload.h"
#include "formats/grid/grid.h"
#include "formats/templates.h"
#include "render/art.h"

#include <stdlib.h>

#define QUIET_MS 80   /* a program may take several steps to write a file */
#define SEARCH_MS 500 /* looking through all objects for templates is too slow for every edit */

typedef struct {
    HopDocument *document;
    GStrv files, missing;
    guint n_tilesets;      /* which come first in `files` */
    GHashTable *monitors;  /* by path */
    GHashTable *changed;   /* paths that are yet to be read again */
    GHashTable *templates; /* the paths of those that the level has used */
    guint timeout, search;
} Watch;

static Watch *watch_of(HopDocument *document)
{
    return g_object_get_data(G_OBJECT(document), "art-watch");
}

const char *const *hop_document_get_missing_art(HopDocument *document)
{
    return (const char *const *)watch_of(document)->missing;
}

gboolean hop_document_is_by_place(HopDocument *document)
{
    const HopFormat *format = hop_document_get_format(document);
    return format ? format == hop_format_by_name("level")
                  : !hop_map_is_grid(hop_document_get_editor(document)->map);
}

static void find_missing(Watch *watch)
{
    g_autoptr(GStrvBuilder) missing = g_strv_builder_new();
    for (char **path = watch->files; *path; path++)
        if (!g_file_test(*path, G_FILE_TEST_EXISTS))
            g_strv_builder_add(missing, *path);
    g_strfreev(watch->missing);
    watch->missing = g_strv_builder_end(missing);
}

/* What cannot be read just now stays as it was. */
static void reload(Watch *watch, const char *path, gboolean is_tileset)
{
    HopEditor *editor = hop_document_get_editor(watch->document);
    gboolean by_place = hop_document_is_by_place(watch->document);
    g_autoptr(GError) error = NULL;
    g_autoptr(HopTileset) tileset = is_tileset ? hop_load_tileset(path, NULL, &error) : NULL;
    g_autoptr(HopImage) image = is_tileset ? NULL : hop_image_open(path, &error);
    if (tileset) {
        hop_editor_reload_tileset(editor, tileset, by_place);
    } else if (image) {
        hop_art_forget(path);
        hop_editor_reload_image(editor, image, by_place);
    } else if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        hop_editor_refuse(editor, "%s", error->message);
    }
}

static gboolean reload_if_template(gpointer path, gpointer value, gpointer data)
{
    Watch *watch = data;
    if (!g_hash_table_contains(watch->templates, path))
        return FALSE;
    HopEditor *editor = hop_document_get_editor(watch->document);
    g_autoptr(GError) error = NULL;
    g_autoptr(HopTemplate) base = hop_load_template(path, NULL, &error);
    if (base)
        hop_editor_reload_template(editor, base);
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        hop_editor_refuse(editor, "%s", error->message);
    return TRUE;
}

static gboolean on_quiet(gpointer data)
{
    Watch *watch = data;
    if (hop_document_is_saving(watch->document)) /* which will say what counts as saved */
        return G_SOURCE_CONTINUE;
    watch->timeout = 0;
    g_auto(GStrv) files = g_strdupv(watch->files);
    guint n_tilesets = watch->n_tilesets;
    /* Images first: a tileset is read with its image's new size. */
    for (guint i = g_strv_length(files); i-- > 0;)
        if (g_hash_table_remove(watch->changed, files[i]))
            reload(watch, files[i], i < n_tilesets);
    g_hash_table_foreach_remove(watch->changed, reload_if_template, watch);
    find_missing(watch);
    hop_editor_notify(hop_document_get_editor(watch->document), HOP_CHANGED_ART);
    return G_SOURCE_REMOVE;
}

static void on_file_changed(GObject *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                            Watch *watch)
{
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && event != G_FILE_MONITOR_EVENT_DELETED)
        return;
    g_hash_table_add(watch->changed, g_strdup(g_object_get_data(monitor, "path")));
    g_clear_handle_id(&watch->timeout, g_source_remove);
    watch->timeout = g_timeout_add(QUIET_MS, on_quiet, watch);
}

/* A file stays watched when the level stops using it, since undo may bring it back. */
static void start_monitor(Watch *watch, const char *path)
{
    if (g_hash_table_contains(watch->monitors, path))
        return;
    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(target ? target : path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_object_set_data_full(G_OBJECT(monitor), "path", g_strdup(path), g_free);
    g_signal_connect(monitor, "changed", G_CALLBACK(on_file_changed), watch);
    g_hash_table_insert(watch->monitors, g_object_get_data(G_OBJECT(monitor), "path"), monitor);
}

static void stop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void find_templates(gpointer data)
{
    Watch *watch = data;
    watch->search = 0;
    HOP_FOREACH_LAYER (placed, hop_document_get_editor(watch->document)->map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            const char *path = object->template_path;
            if (g_path_is_absolute(path) && !g_hash_table_contains(watch->templates, path)) {
                g_hash_table_add(watch->templates, g_strdup(path));
                start_monitor(watch, path);
            }
        }
    }
}

static void on_changed(Watch *watch, guint what)
{
    if (!(what & HOP_CHANGED_HISTORY))
        return;
    g_clear_handle_id(&watch->search, g_source_remove);
    watch->search = g_timeout_add_once(SEARCH_MS, find_templates, watch);
    const HopMap *map = hop_document_get_editor(watch->document)->map;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    watch->n_tilesets = 0;
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        if (g_path_is_absolute(use->tileset->source)) {
            g_strv_builder_add(builder, use->tileset->source);
            watch->n_tilesets++;
        }
    }
    g_auto(GStrv) images = hop_art_list_files(map);
    g_strv_builder_addv(builder, (const char **)images);
    g_auto(GStrv) files = g_strv_builder_end(builder);
    if (watch->files && g_strv_equal((const char **)files, (const char **)watch->files))
        return;
    g_strfreev(watch->files);
    watch->files = g_steal_pointer(&files);
    for (char **path = watch->files; *path; path++)
        start_monitor(watch, *path);
    find_missing(watch);
    if (g_hash_table_size(watch->changed) && !watch->timeout)
        watch->timeout = g_timeout_add(QUIET_MS, on_quiet, watch);
}

static void free_watch(gpointer data)
{
    Watch *watch = data;
    g_clear_handle_id(&watch->timeout, g_source_remove);
    g_clear_handle_id(&watch->search, g_source_remove);
    g_hash_table_unref(watch->templates);
    g_hash_table_unref(watch->monitors);
    g_hash_table_unref(watch->changed);
    g_strfreev(watch->files);
    g_strfreev(watch->missing);
    g_free(watch);
}

static void on_canvas_added(HopWindow *window, HopCanvas *canvas)
{
    HopDocument *document = hop_canvas_get_document(canvas);
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){
        document,
        .monitors = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, stop_monitor),
        .templates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_object_set_data_full(G_OBJECT(document), "art-watch", watch, free_watch);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), watch);
    on_changed(watch, HOP_CHANGED_HISTORY);
}

void hop_art_watch_install(HopWindow *window)
{
    g_signal_connect(window, "canvas-added", G_CALLBACK(on_canvas_added), NULL);
}
