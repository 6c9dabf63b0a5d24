#include "app/export-target.h"

#include "app/settings.h"
#include "export/export.h"
#include "formats/project-file.h"
#include "model/error.h"

#include <errno.h>
#include <stdlib.h>

#define KEY "exports"
#define UNSAVED "export-target" /* on a document: its last, which a level without a file needs */

HopExportTarget *hop_export_target_copy(const HopExportTarget *target)
{
    HopExportTarget *copy = g_memdup2(target, sizeof *target);
    copy->path = g_strdup(target->path);
    return copy;
}

void hop_export_target_free(HopExportTarget *target)
{
    g_free(target->path);
    g_free(target);
}

/* realpath(), also for what does not exist yet. */
static char *dup_real_path(const char *path)
{
    char *real = realpath(path, NULL);
    if (real || errno != ENOENT)
        return real ? real : g_strdup(path);
    g_autofree char *above = g_path_get_dirname(path), *folder = dup_real_path(above);
    g_autofree char *name = g_path_get_basename(path), *link = g_file_read_link(path, NULL);
    if (!link)
        return g_build_filename(folder, name, NULL);
    g_autofree char *next = g_build_filename(g_path_is_absolute(link) ? "/" : folder, link, NULL);
    return dup_real_path(next);
}

char *hop_export_target_dup_place(const HopExportTarget *target)
{
    return dup_real_path(target->path);
}

char *hop_document_dup_game_folder(HopDocument *document)
{
    if (!hop_document_get_path(document))
        return NULL;
    g_autofree char *project = hop_find_project(hop_document_get_folder(document));
    return g_path_get_dirname(project ? project : hop_document_get_path(document));
}

static char *dup_key(HopDocument *document, gboolean is_game)
{
    g_autofree char *path = is_game ? hop_document_dup_game_folder(document)
                                    : g_strdup(hop_document_get_path(document));
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    return uri ? g_strdup_printf("%s#%d", uri, is_game ? 0 : hop_document_get_part(document))
               : NULL;
}

/* `place` gets where its path led at the time, if the settings have it. */
static HopExportTarget *recall(HopDocument *document, gboolean is_game, char **place)
{
    g_autofree char *key = dup_key(document, is_game);
    g_autoptr(GVariant) all = g_settings_get_value(hop_get_settings(), KEY);
    HopExportTarget target = {.is_game = is_game};
    const char *name;
    if (key &&
        g_variant_lookup(all, key, "(&s^&ay^aybbbbbd)", &name, &target.path, place,
                         &target.embeds_tilesets, &target.detaches_templates, &target.repeats_edges,
                         &target.on_save, &target.is_shared, &target.scale))
        target.format = hop_export_find_format(name, "");
    if (target.format)
        return hop_export_target_copy(&target);
    const HopExportTarget *unsaved =
        is_game ? NULL : g_object_get_data(G_OBJECT(document), UNSAVED);
    return unsaved ? hop_export_target_copy(unsaved) : NULL;
}

void hop_export_target_remember(HopDocument *document, const HopExportTarget *target)
{
    g_autofree char *key = dup_key(document, target->is_game);
    if (!target->is_game)
        g_object_set_data_full(G_OBJECT(document), UNSAVED,
                               key ? NULL : hop_export_target_copy(target),
                               (GDestroyNotify)hop_export_target_free);
    if (!key)
        return;
    g_autoptr(GVariant) before = g_settings_get_value(hop_get_settings(), KEY);
    GVariantBuilder after;
    g_variant_builder_init(&after, g_variant_get_type(before));
    for (gsize i = 0; i < g_variant_n_children(before); i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(before, i);
        const char *other;
        g_variant_get_child(entry, 0, "&s", &other);
        if (!g_str_equal(other, key))
            g_variant_builder_add_value(&after, entry);
    }
    g_autofree char *place = hop_export_target_dup_place(target);
    g_variant_builder_add(&after, "{s(s^ay^aybbbbbd)}", key, target->format->name, target->path,
                          place, target->embeds_tilesets, target->detaches_templates,
                          target->repeats_edges, target->on_save, target->is_shared, target->scale);
    g_settings_set_value(hop_get_settings(), KEY, g_variant_builder_end(&after));
}

static HopExportTarget *dup_of_map(const HopMap *map)
{
    /* Tiled has other names for some formats, and the extension tells those apart. */
    const HopFormat *format = hop_export_find_format(map->export_format, "");
    format = format ? format : hop_export_find_format(NULL, map->export_target);
    return format && g_path_is_absolute(map->export_target)
               ? hop_export_target_copy(
                     &(HopExportTarget){format, (char *)map->export_target, .scale = 1})
               : NULL;
}

static HopExportTarget *dup_of_project(HopDocument *document, gboolean is_game)
{
    const char *file = hop_document_get_path(document);
    const HopSharedExport *shared =
        file ? hop_project_find_export(hop_document_get_editor(document)->map->project,
                                       is_game ? "" : file,
                                       is_game ? 0 : hop_document_get_part(document))
             : NULL;
    const HopFormat *format = shared ? hop_export_find_format(shared->format, "") : NULL;
    if (!format || !g_path_is_absolute(shared->path))
        return NULL;
    return hop_export_target_copy(&(HopExportTarget){
        format, (char *)shared->path, is_game, TRUE, shared->embeds_tilesets,
        shared->detaches_templates, shared->repeats_edges, shared->on_save, shared->scale});
}

HopExportTarget *hop_export_target_find(HopDocument *document, gboolean is_game,
                                        gboolean *is_trusted)
{
    g_autofree char *trusted_place = NULL;
    g_autoptr(HopExportTarget) own = recall(document, is_game, &trusted_place);
    HopExportTarget *shared = !own || own->is_shared ? dup_of_project(document, is_game) : NULL;
    g_autofree char *place = own && own->is_shared ? hop_export_target_dup_place(own) : NULL;
    *is_trusted =
        own &&
        (!shared || (shared->format == own->format && g_str_equal(shared->path, own->path))) &&
        (!place || g_strcmp0(place, trusted_place) == 0);
    if (shared || own)
        return shared ? shared : g_steal_pointer(&own);
    return is_game ? NULL : dup_of_map(hop_document_get_editor(document)->map);
}

void hop_export_target_share(HopDocument *document, const HopExportTarget *target)
{
    HopEditor *editor = hop_document_get_editor(document);
    HopSharedExport *shared =
        hop_project_edit_export(hop_edit(&hop_editor_begin(editor)->project),
                                target->is_game ? "" : hop_document_get_path(document),
                                target->is_game ? 0 : hop_document_get_part(document));
    HOP_SET_STRING(shared, format, target->format->name);
    HOP_SET_STRING(shared, path, target->path);
    HOP_SET(shared, embeds_tilesets, target->embeds_tilesets);
    HOP_SET(shared, detaches_templates, target->detaches_templates);
    HOP_SET(shared, repeats_edges, target->repeats_edges);
    HOP_SET(shared, on_save, target->on_save);
    HOP_SET(shared, scale, target->scale);
    hop_editor_commit(editor, _("Set the Project’s Export"), NULL);
}
