#include "export/export.h"

#include "model/path.h"

static const HopFormat *const exports[] = {
    &hop_pytmx_format,
    &hop_lua_format,
    &hop_png_format,
};

GPtrArray *hop_export_list_formats(void)
{
    GPtrArray *formats = g_ptr_array_new();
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
    g_autofree char *extension = g_ascii_strdown(hop_path_get_extension(path), -1);
    for (guint i = 0; i < formats->len; i++) {
        const HopFormat *format = formats->pdata[i];
        if (name ? g_str_equal(format->name, name)
                 : format->extensions && g_strv_contains(format->extensions, extension))
            return format;
    }
    return NULL;
}
