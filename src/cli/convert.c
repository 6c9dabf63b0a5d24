#include "cli/cli.h"

#include "export/export.h"
#include "model/path.h"

static char *format_name;

static const HopFormat *choose_format(const char *path, GError **error)
{
    const HopFormat *format = hop_export_find_format(format_name, path);
    if (format)
        return format;
    g_autoptr(GPtrArray) known = hop_export_list_formats();
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < known->len; i++)
        g_string_append_printf(names, " %s", ((const HopFormat *)known->pdata[i])->name);
    hop_fail(error, HOP_ERROR_INVALID,
             _("“%s” names no format that Tilehop writes; give --to and one of:%s"),
             format_name ? format_name : path, names->str);
    return NULL;
}

static HopExit run(const HopArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    HopSave save = {.format = choose_format(arguments->files[1], error), .notes = notes};
    g_autoptr(HopMap) map =
        save.format ? hop_cli_load(arguments, arguments->files[0], NULL, error) : NULL;
    g_autofree char *path = hop_path_absolute(arguments->files[1]);
    gboolean saved = map && hop_save_map(map, path, &save, error);
    hop_cli_print_notes(notes);
    return saved ? HOP_EXIT_FINE : HOP_EXIT_ERROR;
}

static const GOptionEntry options[] = {
    {"to", 0, 0, G_OPTION_ARG_STRING, &format_name,
     N_("The format to write, if OUT's extension does not say"), N_("FORMAT")},
    {0},
};

const HopCommand hop_convert_command = {
    "convert", N_("IN OUT"), N_("Write a map in another format"), 2, 2, options, run};
