#include "export/engines.h"

#include "export/layer-csv.h"
#include "export/prepare.h"
#include "formats/grid/grid.h"
#include "formats/templates.h"
#include "model/error.h"
#include "model/path.h"
#include "render/png-writer.h"

#include <glib/gstdio.h>

/* It has no `write`, which could be given no scale and could not be cancelled. */
const HopFormat hop_png_format = {"png", N_("PNG picture"), HOP_CHOICES("png")};

static const HopFormat *const exports[] = {
    &hop_pytmx_format,
    &hop_lua_format,
    &hop_png_format,
};

static const HopEngine *const engines[] = {
    &hop_godot_engine,
    &hop_love_engine,
    &hop_phaser_engine,
    &hop_c_engine,
};

GPtrArray *hop_export_list_formats(void)
{
    GPtrArray *formats = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(engines); i++)
        g_ptr_array_add(formats, (gpointer)&engines[i]->format);
    for (const HopFormat *const *format = hop_formats; *format; format++)
        if ((*format)->write)
            g_ptr_array_add(formats, (gpointer)*format);
    for (gsize i = 0; i < G_N_ELEMENTS(exports); i++)
        g_ptr_array_add(formats, (gpointer)exports[i]);
    return formats;
}

const HopFormat *hop_export_find_format(const char *name, const char *path)
{
    g_autoptr(GPtrArray) formats = hop_export_list_formats();
    for (guint i = 0; i < formats->len; i++) {
        const HopFormat *format = formats->pdata[i];
        if (name ? g_str_equal(format->name, name)
                 : hop_path_has_extension(path, format->extensions))
            return format;
    }
    return NULL;
}

const HopEngine *hop_engine_of(const HopFormat *format)
{
    for (gsize i = 0; i < G_N_ELEMENTS(engines); i++)
        if (format == &engines[i]->format)
            return engines[i];
    return NULL;
}

gboolean hop_export_packs_art(const HopFormat *format)
{
    return hop_engine_of(format) != NULL;
}

static gboolean write_format(const HopExport *export, const HopMap *map, const char *path,
                             HopBundle *bundle, GError **error)
{
    if (export->format == &hop_png_format)
        return hop_png_save(
            map, &(HopPngOptions){export->scale, .cancellable = export->cancellable}, path, error);
    if (export->format == &hop_csv_format)
        return hop_layer_csv_write(map, path, bundle, export->notes, error);
    if (export->format == &hop_text_format)
        return hop_grid_export(map, path, export->notes, error);
    return hop_save_map(map, path, &(HopSave){export->format, .notes = export->notes}, error);
}

gboolean hop_export_write_file(const HopExport *export, const HopMap *map, const char *path,
                               HopBundle *bundle, GError **error)
{
    g_autoptr(HopMap) copy = hop_node_copy(map);
    if (g_cancellable_set_error_if_cancelled(export->cancellable, error) ||
        (export->embeds_tilesets && !hop_map_embed_tilesets(copy, error)))
        return FALSE;
    if (export->detaches_templates)
        hop_map_detach_templates(copy);
    if (export->cancellable) /* where each output looks for it */
        g_cancellable_push_current(export->cancellable);
    gboolean is_done = write_format(export, copy, path, bundle, error);
    if (export->cancellable)
        g_cancellable_pop_current(export->cancellable);
    return is_done;
}

static gboolean is_same_file(const char *one, const char *other)
{
    GStatBuf a, b;
    return one && g_stat(one, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static gboolean is_made_from(const HopMap *map, const char *source, const char *path)
{
    gboolean is_source = is_same_file(source, path) || is_same_file(map->project->path, path);
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        is_source |= is_same_file(use->tileset->source, path);
    g_auto(GStrv) images = hop_art_list_files(map);
    for (char **image = images; *image; image++)
        is_source |= is_same_file(*image, path);
    return is_source;
}

/* A game's code has the same extension as its maps in Lua. */
static gboolean is_lua_code(const char *path)
{
    g_autoptr(GBytes) bytes = hop_file_read(path, NULL);
    return bytes && g_bytes_get_size(bytes) && !strstr(g_bytes_get_data(bytes, NULL), "luaversion");
}

gboolean hop_export_map(HopExport *export, const HopMap *map, const char *source, const char *path,
                        GError **error)
{
    if (is_made_from(map, source, path))
        hop_fail(error, HOP_ERROR_INVALID,
                 _("a map is not converted onto itself or its own art; name another file"));
    else if (export->format == &hop_lua_format && is_lua_code(path))
        hop_fail(error, HOP_ERROR_FILE,
                 _("this file is not a map, so it is not replaced; name another file"));
    else if (hop_engine_of(export->format))
        return hop_export_for_engine(export, map, source, path, error);
    else
        return hop_export_write_file(export, map, path, NULL, error);
    return hop_fail_at(error, path, 0, 0);
}
