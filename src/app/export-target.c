#include "app/export-target.h"

#include "app/settings.h"
#include "export/export.h"
#include "formats/project-file.h"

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

HopExportTarget *hop_export_target_recall(HopDocument *document, gboolean is_game)
{
    g_autofree char *key = dup_key(document, is_game);
    g_autoptr(GVariant) all = g_settings_get_value(hop_get_settings(), KEY);
    HopExportTarget target = {.is_game = is_game};
    const char *name;
    if (key && g_variant_lookup(all, key, "(&s^&aybbbbd)", &name, &target.path,
                                &target.embeds_tilesets, &target.detaches_templates,
                                &target.repeats_edges, &target.on_save, &target.scale))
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
    g_variant_builder_add(&after, "{s(s^aybbbbd)}", key, target->format->name, target->path,
                          target->embeds_tilesets, target->detaches_templates,
                          target->repeats_edges, target->on_save, target->scale);
    g_settings_set_value(hop_get_settings(), KEY, g_variant_builder_end(&after));
}

HopExportTarget *hop_export_target_of_map(const HopMap *map)
{
    /* Tiled has other names for some formats, and the extension tells those apart. */
    const HopFormat *format = hop_export_find_format(map->export_format, "");
    format = format ? format : hop_export_find_format(NULL, map->export_target);
    return format && g_path_is_absolute(map->export_target)
               ? hop_export_target_copy(
                     &(HopExportTarget){format, (char *)map->export_target, .scale = 1})
               : NULL;
}
