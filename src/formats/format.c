#include "formats/format.h"

#include "formats/grid/grid.h"
#include "formats/ldtk/ldtk.h"
#include "formats/level.h"
#include "formats/project-file.h"
#include "formats/tiled/tiled.h"
#include "model/error.h"
#include "model/path.h"

const HopFormat *const hop_formats[] = {
    &hop_level_format,
    &hop_ldtk_format,
    &hop_tmx_format,
    &hop_tmj_format,
    &hop_text_format,
    &hop_csv_format,
    NULL,
};

void hop_note(GPtrArray *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (notes && !g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
        g_ptr_array_add(notes, g_steal_pointer(&note));
}

gboolean hop_check_part(int part, int count, GError **error)
{
    if (!part && count > 1)
        return hop_fail(error, HOP_ERROR_AMBIGUOUS,
                        _("the file holds %d levels; choose one with --level, or convert them all "
                          "into a folder"),
                        count);
    return (part >= 0 && MAX(part, 1) <= count) ||
           hop_fail(error, HOP_ERROR_INVALID, _("there is no level %d; the file holds %d"),
                    part ? part : 1, count);
}

const HopFormat *hop_format_by_name(const char *name)
{
    for (const HopFormat *const *format = hop_formats; *format; format++)
        if (g_str_equal((*format)->name, name))
            return *format;
    return NULL;
}

static const HopFormat *find_by_extension(const char *path, gboolean of_tileset)
{
    for (const HopFormat *const *format = hop_formats; *format; format++) {
        const char *const *known =
            of_tileset ? (*format)->tileset_extensions : (*format)->extensions;
        if (hop_path_has_extension(path, known))
            return *format;
    }
    return NULL;
}

const HopFormat *hop_format_by_extension(const char *path)
{
    return find_by_extension(path, FALSE);
}

const HopFormat *hop_tileset_format_of(const char *path)
{
    return find_by_extension(path, TRUE);
}

static void clear_input(HopInput *input)
{
    g_free((char *)input->folder);
    g_clear_pointer(&input->bytes, g_bytes_unref);
    hop_unref(input->project);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopInput, clear_input)

typedef enum { WANT_MAP, WANT_TILESET, WANT_TEMPLATE } Want;

static const HopFormat *open_input(HopInput *input, Want want, GError **error)
{
    input->folder = hop_path_dup_folder(input->path);
    if (!input->bytes)
        input->bytes = hop_file_read(input->path, error);
    input->text =
        input->bytes ? hop_file_get_text(input->bytes, input->path, &input->length, error) : NULL;
    if (!input->text)
        return NULL;
    const HopFormat *const *known = hop_formats;
    while (*known && !((*known)->recognises && (*known)->recognises(input)))
        known++;
    const HopFormat *format = *known ? *known : find_by_extension(input->path, want != WANT_MAP);
    if (want == WANT_MAP && !format)
        format = &hop_text_format; /* grids go by any name */
    if (want == WANT_MAP && !format->read)
        hop_fail(error, HOP_ERROR_INVALID, _("this is not a map in a format that Tilehop reads"));
    else if (want == WANT_TILESET && !(format && format->read_tileset))
        hop_fail(error, HOP_ERROR_INVALID,
                 _("this is not a tileset in a format that Tilehop reads"));
    else if (want == WANT_TEMPLATE && !(format && format->read_template))
        hop_fail(error, HOP_ERROR_INVALID,
                 _("this is not a template in a format that Tilehop reads"));
    else
        return format;
    hop_fail_at(error, input->path, 0, 0);
    return NULL;
}

/* What the loads of one file's parts have in common. */
typedef struct {
    HopNode node;
    HopInput input;
    const HopFormat *format;
    HopList *types;
    HopNode *parsed; /* the format's own */
} Opened;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Opened, hop_unref)

static void release_opened(HopNode *node)
{
    Opened *opened = (Opened *)node;
    clear_input(&opened->input);
    hop_unref(opened->types);
    hop_unref(opened->parsed);
}

static const HopNodeType opened_type = {.release = release_opened}; /* never copied */

static Opened *open_map(const char *path, HopLoad *load, GError **error)
{
    if (load->memo && *load->memo)
        return hop_ref(*load->memo);
    g_autoptr(Opened) opened = hop_node_new(&opened_type, sizeof *opened);
    HopInput *input = &opened->input;
    input->path = path;
    if (load->copy && !(input->bytes = hop_file_read(load->copy, error)))
        return NULL;
    load->format = opened->format = open_input(input, WANT_MAP, error);
    if (!opened->format || !(input->project = hop_load_project(input->folder, load->notes, error)))
        return NULL;
    opened->types = hop_tiled_load_types(input->folder, load->notes);
    if (load->memo)
        *load->memo = hop_ref(opened);
    return g_steal_pointer(&opened);
}

HopMap *hop_load_map(const char *path, HopLoad *load, GError **error)
{
    HopLoad plain = {0};
    load = load ? load : &plain;
    g_autoptr(Opened) opened = open_map(path, load, error);
    if (!opened)
        return NULL;
    g_autoptr(HopLinks) links = hop_links_new(load->notes);
    HopInput input = opened->input;
    input.path = path;
    input.part = load->part;
    input.memo = &opened->parsed;
    input.notes = load->notes;
    input.links = links;
    load->format = opened->format;
    HopMap *map = load->format->read(&input, error);
    if (map) {
        hop_replace(&map->project, hop_ref(input.project));
        HopProject *project = hop_edit(&map->project);
        hop_replace(&project->types, hop_ref(opened->types));
        hop_links_apply_templates(links, map);
        hop_map_assign_ids(map);
    }
    return map;
}

GStrv hop_list_parts(const char *path, GError **error)
{
    g_autoptr(HopLinks) links = hop_links_new(NULL);
    g_auto(HopInput) input = {.path = path, .project = hop_project_new(), .links = links};
    const HopFormat *format = open_input(&input, WANT_MAP, error);
    if (!format)
        return NULL;
    return format->list_parts ? format->list_parts(&input, error) : g_new0(char *, 1);
}

HopTileset *hop_load_linked_tileset(const char *path, HopLinks *links, GPtrArray *notes,
                                    GError **error)
{
    g_auto(HopInput) input = {.path = path, .notes = notes, .links = links};
    const HopFormat *format = open_input(&input, WANT_TILESET, error);
    HopTileset *tileset = format ? format->read_tileset(&input, error) : NULL;
    if (tileset)
        HOP_SET_STRING(tileset, source, path);
    return tileset;
}

HopTemplate *hop_load_linked_template(const char *path, HopLinks *links, GPtrArray *notes,
                                      GError **error)
{
    g_auto(HopInput) input = {.path = path, .notes = notes, .links = links};
    const HopFormat *format = open_input(&input, WANT_TEMPLATE, error);
    HopTemplate *base = format ? format->read_template(&input, error) : NULL;
    if (base)
        HOP_SET_STRING(base, source, path);
    return base;
}

HopTileset *hop_load_tileset(const char *path, GPtrArray *notes, GError **error)
{
    g_autoptr(HopLinks) links = hop_links_new(notes);
    return hop_load_linked_tileset(path, links, notes, error);
}
