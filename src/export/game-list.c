#include "export/game-list.h"

#include "model/path.h"

#include <jansson.h>

char *hop_export_dup_level_file(const HopFormat *format, const char *name)
{
    const HopEngine *engine = hop_engine_of(format);
    return g_strconcat(engine ? engine->folder : "", name, ".",
                       engine ? engine->extension : format->extensions[0], NULL);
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

static json_t *describe_movement(const HopProperty *movement)
{
    json_t *numbers = json_object();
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

static json_t *list_levels(const HopBundle *bundle, const HopFormat *format, gboolean with_earlier)
{
    json_t *levels = json_array();
    GHashTable *files = with_earlier ? bundle->keys : bundle->written;
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(files), by_name);
    for (const GList *at = sorted; at; at = at->next) {
        g_autofree char *stem = hop_path_dup_stem(at->data), *name = hop_path_dup_safe_name(stem);
        g_autofree char *file = hop_export_dup_level_file(format, name);
        g_autofree char *path = hop_bundle_dup_path(bundle, file);
        if (g_str_equal(file, at->data) &&
            (g_hash_table_contains(bundle->written, file) || g_file_test(path, G_FILE_TEST_EXISTS)))
            json_array_append_new(levels, json_pack("{ss ss}", "name", name, "file", file));
    }
    return levels;
}

gboolean hop_export_write_list(HopBundle *bundle, const HopFormat *format,
                               const HopProperty *movement, const char *start_file,
                               gboolean with_earlier, GError **error)
{
    json_auto_t *list = json_pack("{ss so so}", "start", start_file, "levels",
                                  list_levels(bundle, format, with_earlier), "movement",
                                  describe_movement(movement));
    gboolean is_lua = format == &hop_love_engine.format;
    HopOutput *output = hop_bundle_open(bundle, is_lua ? "levels.lua" : "levels.json", error);
    if (!output)
        return FALSE;
    g_autofree char *json = json_dumps(list, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    g_string_append(output->text, is_lua ? "return " : json);
    if (is_lua)
        append_lua(output->text, list, 0);
    g_string_append_c(output->text, '\n');
    return TRUE;
}
