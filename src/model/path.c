#include "model/path.h"

#define MAX_SAFE_NAME 100 /* bytes */

gboolean hop_path_is_builtin(const char *path)
{
    return g_str_has_prefix(path, HOP_BUILTIN);
}

/* Also true of a path with a Windows drive, and of ":/name" within the Tiled program, which cannot
 * be resolved here but must survive. */
static gboolean stands_alone(const char *path)
{
    const char *colon = strchr(path, ':');
    return !*path || hop_path_is_builtin(path) || g_str_has_prefix(path, ":/") ||
           (g_uri_peek_scheme(path) && (colon[1] == '/' || colon[1] == '\\'));
}

char *hop_path_absolute(const char *path)
{
    return hop_path_is_builtin(path) ? g_strdup(path) : g_canonicalize_filename(path, NULL);
}

char *hop_path_dup_folder(const char *path)
{
    return hop_path_is_builtin(path) ? g_strdup(HOP_BUILTIN) : g_path_get_dirname(path);
}

char *hop_path_resolve(const char *folder, const char *path)
{
    if (stands_alone(path))
        return g_strdup(path);
    if (hop_path_is_builtin(folder))
        return g_strconcat(HOP_BUILTIN, path, NULL);
    return g_canonicalize_filename(path, folder);
}

char *hop_path_relative(const char *folder, const char *path)
{
    if (*path != '/' || *folder != '/')
        return g_strdup(path);
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1), to = g_strsplit(path + 1, "/", -1);
    int shared = 0;
    while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
        shared++;
    GString *relative = g_string_new(NULL);
    for (int i = shared; from[i]; i++)
        g_string_append(relative, "../");
    for (int i = shared; to[i]; i++)
        g_string_append_printf(relative, "%s/", to[i]);
    if (relative->len)
        g_string_truncate(relative, relative->len - 1);
    if (stands_alone(relative->str)) /* a file whose name only looks special */
        g_string_prepend(relative, relative->len ? "./" : ".");
    return g_string_free(relative, FALSE);
}

const char *hop_path_get_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

gboolean hop_path_has_extension(const char *path, const char *const *extensions)
{
    for (; extensions && *extensions; extensions++)
        if (g_ascii_strcasecmp(hop_path_get_extension(path), *extensions) == 0)
            return TRUE;
    return FALSE;
}

char *hop_path_dup_stem(const char *path)
{
    char *name =
        g_filename_display_basename(path + (hop_path_is_builtin(path) ? strlen(HOP_BUILTIN) : 0));
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

char *hop_path_dup_safe_name(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(*text ? text : "_", -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at && safe->len < MAX_SAFE_NAME; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean is_safe = g_unichar_isalnum(character) || (character == '-' && safe->len);
        g_string_append_unichar(safe, is_safe ? character : '_');
    }
    return g_string_free(safe, FALSE);
}
