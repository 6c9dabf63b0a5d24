#include "export/bundle.h"

#include "model/error.h"
#include "model/path.h"

#include <errno.h>

#define KEY_LENGTH 16
#define NO_KEY "-"

HopBundle *hop_bundle_new(const char *folder)
{
    HopBundle *bundle = g_new(HopBundle, 1);
    *bundle = (HopBundle){g_strdup(folder),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          g_ptr_array_new_with_free_func((GDestroyNotify)hop_output_free)};
    g_autofree char *path = hop_bundle_dup_path(bundle, HOP_BUNDLE_LIST);
    g_autoptr(GBytes) list = hop_file_read(path, NULL);
    g_auto(GStrv) lines = g_strsplit_set(list ? g_bytes_get_data(list, NULL) : "", "\r\n", -1);
    for (char **line = lines; *line; line++) {
        const char *space = strchr(*line, ' ');
        if (space && **line != '#')
            g_hash_table_insert(bundle->keys, g_strcompress(space + 1),
                                g_strndup(*line, space - *line));
    }
    return bundle;
}

void hop_bundle_free(HopBundle *bundle)
{
    g_ptr_array_unref(bundle->outputs);
    g_hash_table_unref(bundle->keys);
    g_hash_table_unref(bundle->written);
    g_free(bundle->folder);
    g_free(bundle);
}

char *hop_bundle_dup_path(const HopBundle *bundle, const char *name)
{
    return g_build_filename(bundle->folder, name, NULL);
}

static gboolean is_there(const HopBundle *bundle, const char *name)
{
    g_autofree char *path = hop_bundle_dup_path(bundle, name);
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

char *hop_bundle_name_art(HopBundle *bundle, const char *stem, const char *extension,
                          const char *key)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    g_autofree char *safe = hop_path_dup_safe_name(stem);
    g_autofree char *lower = g_utf8_strdown(safe, -1); /* games ship to systems that ignore case */
    digest[KEY_LENGTH] = '\0';
    for (int number = 1;; number++) {
        char *name = number > 1 ? g_strdup_printf("art/%s-%d.%s", lower, number, extension)
                                : g_strdup_printf("art/%s.%s", lower, extension);
        const char *owner = g_hash_table_lookup(bundle->keys, name);
        if (owner ? g_str_equal(owner, digest) : !is_there(bundle, name)) {
            g_hash_table_insert(bundle->keys, g_strdup(name), g_strdup(digest));
            return name;
        }
        g_free(name);
    }
}

static gboolean refuse(const char *path, GError **error)
{
    return hop_fail_in(
        error, path, HOP_ERROR_FILE,
        _("no export wrote this file, so it is not replaced; move it, or export elsewhere"));
}

gboolean hop_export_check_no_link(const char *path, GError **error)
{
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) || refuse(path, error);
}

static gboolean check_way(const HopBundle *bundle, const char *name, gboolean is_own,
                          GError **error)
{
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        g_autofree char *start = g_strndup(name, slash - name);
        g_autofree char *step = hop_bundle_dup_path(bundle, start);
        if (!hop_export_check_no_link(step, error))
            return FALSE;
    }
    g_autofree char *path = hop_bundle_dup_path(bundle, name), *folder = g_path_get_dirname(path);
    if (!is_own && g_file_test(path, G_FILE_TEST_EXISTS))
        return refuse(path, error);
    return hop_export_check_no_link(path, error) && hop_make_folder(folder, error);
}

gboolean hop_bundle_claim(HopBundle *bundle, const char *name, GError **error)
{
    gboolean is_own = g_hash_table_contains(bundle->keys, name);
    if (!check_way(bundle, name, is_own, error))
        return FALSE;
    if (!is_own)
        g_hash_table_insert(bundle->keys, g_strdup(name), g_strdup(NO_KEY));
    g_hash_table_add(bundle->written, g_strdup(name));
    return TRUE;
}

static HopOutput *add_output(HopBundle *bundle, const char *name, GError **error)
{
    g_autofree char *path = hop_bundle_dup_path(bundle, name);
    HopOutput *output = hop_output_open(path, error);
    if (output)
        g_ptr_array_add(bundle->outputs, output);
    return output;
}

static gboolean add_file(HopBundle *bundle, const char *name, GBytes *bytes, GError **error)
{
    HopOutput *output = add_output(bundle, name, error);
    if (!output)
        return FALSE;
    g_string_append_len(output->text, g_bytes_get_data(bytes, NULL),
                        (gssize)g_bytes_get_size(bytes));
    return hop_output_finish(output, error);
}

HopOutput *hop_bundle_open(HopBundle *bundle, const char *name, GError **error)
{
    return hop_bundle_claim(bundle, name, error) ? add_output(bundle, name, error) : NULL;
}

gboolean hop_bundle_put(HopBundle *bundle, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = hop_bundle_dup_path(bundle, name);
    g_autoptr(GBytes) there = hop_file_read(path, NULL);
    return hop_bundle_claim(bundle, name, error) &&
           ((there && g_bytes_equal(there, bytes)) || add_file(bundle, name, bytes, error));
}

gboolean hop_bundle_offer(HopBundle *bundle, const char *name, GBytes *bytes, GError **error)
{
    return is_there(bundle, name) || add_file(bundle, name, bytes, error);
}

static gboolean write_list(const HopBundle *bundle, GError **error)
{
    g_autoptr(GString) text =
        g_string_new("# The files here that Tilehop's exports may replace.\n");
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(bundle->keys), (GCompareFunc)strcmp);
    for (const GList *at = names; at; at = at->next) {
        g_autofree char *escaped = g_strescape(at->data, NULL);
        g_string_append_printf(text, "%s %s\n", (char *)g_hash_table_lookup(bundle->keys, at->data),
                               escaped);
    }
    g_autofree char *path = hop_bundle_dup_path(bundle, HOP_BUNDLE_LIST);
    return check_way(bundle, HOP_BUNDLE_LIST, TRUE, error) &&
           hop_file_write(path, text->str, text->len, error);
}

gboolean hop_bundle_commit(HopBundle *bundle, GError **error)
{
    if (!hop_outputs_finish(bundle->outputs, error) || !write_list(bundle, error) ||
        !hop_outputs_commit(bundle->outputs, error))
        return FALSE;
    g_ptr_array_set_size(bundle->outputs, 0);
    return TRUE;
}
