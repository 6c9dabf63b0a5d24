#include "app/settings.h"

#include "app/places.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

#define MAX_RECENT 50

GSettings *hop_get_settings(void)
{
    static GSettings *settings;
    if (settings)
        return settings;
    g_autofree char *folder = hop_dup_data_folder();
    g_autoptr(GError) error = NULL;
    GSettingsSchemaSource *source =
        g_settings_schema_source_new_from_directory(folder, NULL, TRUE, &error);
    if (!source)
        g_error("Tilehop is not installed whole: %s", error->message);
    g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, HOP_APP_ID, FALSE);
    g_settings_schema_source_unref(source);

    g_autofree char *file =
        g_build_filename(g_get_user_config_dir(), "tilehop", "settings.ini", NULL);
    g_autoptr(GSettingsBackend) backend =
        g_keyfile_settings_backend_new(file, "/app/tilehop/Tilehop/", "Tilehop");
    return settings = g_settings_new_full(schema, backend, NULL);
}

void hop_recent_add(const char *path, int layer)
{
    g_autoptr(GVariantIter) old = NULL;
    g_settings_get(hop_get_settings(), "recent", "a(ayi)", &old);
    GVariantBuilder recent = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayi)"));
    g_variant_builder_add(&recent, "(^ayi)", path, layer);
    const char *other;
    for (int count = 1; count < MAX_RECENT && g_variant_iter_next(old, "(^&ayi)", &other, &layer);
         count++)
        if (!g_str_equal(other, path))
            g_variant_builder_add(&recent, "(^ayi)", other, layer);
    g_settings_set_value(hop_get_settings(), "recent", g_variant_builder_end(&recent));
}

int hop_recent_get_layer(const char *path)
{
    g_autoptr(GVariantIter) recent = NULL;
    g_settings_get(hop_get_settings(), "recent", "a(ayi)", &recent);
    const char *other;
    for (int layer; g_variant_iter_next(recent, "(^&ayi)", &other, &layer);)
        if (g_str_equal(other, path))
            return layer;
    return 0;
}

GStrv hop_recent_list(void)
{
    g_autoptr(GVariantIter) recent = NULL;
    g_settings_get(hop_get_settings(), "recent", "a(ayi)", &recent);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (const char *path; g_variant_iter_next(recent, "(^&ayi)", &path, NULL);)
        g_strv_builder_add(paths, path);
    return g_strv_builder_end(paths);
}
