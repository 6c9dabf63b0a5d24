#include "model/error.h"

#include "model/bounds.h"

G_DEFINE_QUARK(hop_error, hop_error)

gboolean hop_fail(GError **error, HopErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(HOP_ERROR, code, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean hop_fail_at(GError **error, const char *path, int line, int column)
{
    g_autofree char *name = g_filename_display_name(path);
    if (line && column)
        g_prefix_error(error, "%s:%d:%d: ", name, line, column);
    else if (line)
        g_prefix_error(error, "%s:%d: ", name, line);
    else
        g_prefix_error(error, "%s: ", name);
    return FALSE;
}

gboolean hop_fail_in(GError **error, const char *path, HopErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(HOP_ERROR, code, format, arguments));
    va_end(arguments);
    return hop_fail_at(error, path, 0, 0);
}

gboolean hop_fail_on_nesting(GError **error)
{
    return hop_fail(error, HOP_ERROR_LIMIT, _("this is past the limit of %d levels of nesting"),
                    HOP_MAX_NESTING);
}
