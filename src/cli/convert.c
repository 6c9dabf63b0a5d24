#include "cli/cli.h"

#include "export/export.h"
#include "formats/grid/grid.h"
#include "formats/world.h"
#include "model/path.h"

static char *format_name;
static gboolean embeds_tilesets, detaches_templates, repeats_edges;

typedef struct {
    const HopArguments *arguments;
    const HopFormat *format;
    GPtrArray *notes;
} Job;

static gboolean has_same_extension(const HopArguments *arguments)
{
    return g_str_equal(hop_path_get_extension(arguments->files[0]),
                       hop_path_get_extension(arguments->files[1]));
}

static gboolean fail_on_format(const char *path, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GPtrArray) known = hop_export_list_formats();
    for (guint i = 0; i < known->len; i++)
        g_string_append_printf(names, " %s", ((const HopFormat *)known->pdata[i])->name);
    return hop_fail(error, HOP_ERROR_INVALID,
                    _("“%s” names no format that Tilehop writes; give --to and one of:%s"),
                    format_name ? format_name : path, names->str);
}

/* A grid stays as it came, unless it is asked to change between characters and CSV. */
static gboolean is_copy_of_grid(const Job *job, const HopFormat *from)
{
    gboolean is_grid = from == &hop_text_format || from == &hop_csv_format;
    return is_grid && (job->format == from || (!format_name && job->format == &hop_text_format) ||
                       (!format_name && !job->format && has_same_extension(job->arguments)));
}

static gboolean apply_rules(HopMap *map, gconstpointer rules, GError **error)
{
    return hop_rule_options_apply(rules, map, NULL, error);
}

static HopExport describe_export(const Job *job)
{
    return (HopExport){job->format,
                       embeds_tilesets,
                       detaches_templates,
                       repeats_edges,
                       .notes = job->notes,
                       .adjust = apply_rules,
                       .data = &job->arguments->rules};
}

static gboolean write_level(HopMap *map, const char *path, gpointer data, GError **error)
{
    HopExport export = describe_export(data);
    return apply_rules(map, export.data, error) && hop_export_map(&export, map, NULL, path, error);
}

static gboolean convert_project(const Job *job, const char *in, const char *out, GError **error)
{
    if (!format_name)
        return hop_fail(error, HOP_ERROR_INVALID, _("give --to, to say what the levels become"));
    g_autoptr(GBytes) readable = hop_file_read(in, error);
    g_autofree char *root = g_path_get_dirname(in);
    HopExport export = describe_export(job);
    return readable && hop_export_game(&export, root, out, error);
}

/* For the tilesets that levels share; NULL if each level is to hold its own. */
static const char *choose_tileset_extension(const Job *job)
{
    const char *const *known = job->format->tileset_extensions;
    return known && !embeds_tilesets ? *known : NULL;
}

/* Whether OUT is a folder for all the levels of IN. */
static gboolean wants_folder(const Job *job, const char *in, const char *out)
{
    gboolean is_folder =
        g_file_test(out, G_FILE_TEST_IS_DIR) || g_str_has_suffix(job->arguments->files[1], "/");
    gboolean is_plain = job->format == &hop_text_format || job->format == &hop_csv_format;
    gboolean may_be_copy = is_plain && !g_str_has_suffix(in, ".ldtk");
    if (!format_name || !job->format->extensions || job->arguments->rules.part ||
        (!is_folder && (hop_export_find_format(NULL, out) || may_be_copy)))
        return FALSE;
    g_auto(GStrv) parts = hop_list_parts(in, NULL);
    return parts && *parts;
}

static gboolean convert(Job *job, GError **error)
{
    HopArguments arguments = *job->arguments;
    g_autofree char *in = hop_path_absolute(arguments.files[0]);
    g_autofree char *out = hop_path_absolute(arguments.files[1]);
    if (g_str_has_suffix(in, "/" HOP_PROJECT_FILE) && (job->format || !format_name))
        return convert_project(job, in, out, error);
    if (!job->format && (format_name || !has_same_extension(&arguments)))
        return fail_on_format(arguments.files[1], error);
    if (job->format && wants_folder(job, in, out))
        return hop_world_convert(in, out, job->format->extensions[0], choose_tileset_extension(job),
                                 write_level, job, job->notes, error);

    const HopFormat *from = NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(HopMap) map = hop_cli_load(&arguments, in, &from, &failure);
    if (g_error_matches(failure, HOP_ERROR, HOP_ERROR_AMBIGUOUS) && job->format &&
        !job->format->extensions) {
        HopExport export = describe_export(job);
        return hop_export_game(&export, in, out, error);
    }
    if (g_error_matches(failure, HOP_ERROR, HOP_ERROR_AMBIGUOUS) && is_copy_of_grid(job, from)) {
        g_clear_error(&failure);
        arguments.rules.part = 1; /* any will do: the others are copied with it */
        map = hop_cli_load(&arguments, in, NULL, &failure);
    }
    if (!map) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (is_copy_of_grid(job, from))
        return hop_save_map(map, out, &(HopSave){from, .notes = job->notes}, error);
    if (!job->format)
        return fail_on_format(arguments.files[1], error);
    /* In its own format a map may be rewritten in place. */
    gboolean is_in_place = job->format == from && g_str_equal(in, out);
    HopExport export = describe_export(job);
    return hop_export_map(&export, map, is_in_place ? NULL : in, out, error);
}

static HopExit run(const HopArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    Job job = {arguments, hop_export_find_format(format_name, arguments->files[1]), notes};
    gboolean is_done = convert(&job, error);
    hop_cli_print_notes(notes);
    return is_done ? HOP_EXIT_FINE : HOP_EXIT_ERROR;
}

static const GOptionEntry options[] = {
    {"to", 0, 0, G_OPTION_ARG_STRING, &format_name,
     N_("The format to write, if OUT's extension does not say, or OUT is a folder for all the "
        "levels of IN"),
     N_("FORMAT")},
    {"embed-tilesets", 0, 0, G_OPTION_ARG_NONE, &embeds_tilesets,
     N_("Put tilesets into the map, rather than naming their files")},
    {"detach-templates", 0, 0, G_OPTION_ARG_NONE, &detaches_templates,
     N_("Give objects all that they have from their templates")},
    {"repeat-edges", 0, 0, G_OPTION_ARG_NONE, &repeats_edges,
     N_("Repeat the edges of tiles in an engine’s atlas, against seams")},
    {0},
};

const HopCommand hop_convert_command = {
    "convert", N_("IN OUT"), N_("Write a map in another format"), 2, 2, options, run};
