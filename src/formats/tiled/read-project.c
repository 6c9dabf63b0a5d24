/* The classes and enums of a .tiled-project. */
#include "formats/tiled/reader.h"
#include "formats/tiled/tiled.h"
#include "model/custom-type.h"
#include "model/path.h"

/* Of several in one folder, the first by name, so that every machine takes the same. */
static char *find_in(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autofree char *first = NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (g_str_has_suffix(name, ".tiled-project") && (!first || strcmp(name, first) < 0)) {
            g_free(first);
            first = g_strdup(name);
        }
    }
    return first ? g_build_filename(folder, first, NULL) : NULL;
}

static char *find_nearest(const char *folder)
{
    char *found = g_path_is_absolute(folder) ? find_in(folder) : NULL;
    g_autofree char *above = g_path_get_dirname(folder);
    return found || g_str_equal(above, folder) ? found : find_nearest(above);
}

static gboolean read_type(HopReader *reader, HopElement *element, HopCustomType *type)
{
    g_autoptr(GString) uses = g_string_new(NULL);
    HOP_FOREACH_CHILD (child, element)
        if (hop_element_is(child, "use") && hop_element_get(child, "name"))
            g_string_append_printf(uses, " %s ", hop_element_get(child, "name"));
    HOP_SET_STRING(type, uses, uses->str);
    return hop_read_fields(reader, element, NULL, type) &&
           hop_read_properties(reader, hop_element_find(element, "properties"), &type->properties);
}

static gboolean read_types(const HopInput *input, const HopList *known, HopList **types,
                           GError **error)
{
    g_auto(HopReader) reader = {0};
    if (!hop_reader_open(&reader, input, "project", error))
        return FALSE;
    reader.types = hop_ref(known);
    reader.has_types = TRUE;
    HOP_FOREACH_CHILD (child, reader.root)
        if (hop_element_is(child, "propertytype") &&
            !read_type(&reader, child, hop_list_append(types, hop_custom_type_new())))
            return FALSE;
    return TRUE;
}

HopList *hop_tiled_load_types(const char *folder, GPtrArray *notes)
{
    g_autofree char *path = find_nearest(folder);
    if (!path)
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autofree char *own_folder = hop_path_dup_folder(path);
    g_autoptr(GBytes) bytes = hop_file_read(path, &error);
    HopInput input = {.path = path, .folder = own_folder, .bytes = bytes};
    input.text = bytes ? hop_file_get_text(bytes, path, &input.length, &error) : NULL;

    /* Twice, as a member's default may be of a class that comes later. */
    g_autoptr(HopList) outline = NULL;
    g_autoptr(HopList) types = NULL;
    if (input.text && read_types(&input, NULL, &outline, &error) &&
        read_types(&input, outline, &types, &error))
        return g_steal_pointer(&types);
    hop_note(notes, "%s", error->message);
    return NULL;
}
