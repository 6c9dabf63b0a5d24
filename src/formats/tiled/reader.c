#include "formats/tiled/reader.h"

#include "model/property.h"

#include <jansson.h>

gboolean hop_reader_open(HopReader *reader, const HopInput *input, const char *root_name,
                         GError **error)
{
    *reader = (HopReader){input, hop_style_new_for_input(input), .error = error};
    if (!input->length)
        return hop_fail_in(error, input->path, HOP_ERROR_INVALID, _("the file is empty"));
    reader->root = reader->style->is_json ? hop_json_parse(input->text, input->length, input->path,
                                                           root_name, reader->style, error)
                                          : hop_xml_parse(input->text, input->length, input->path,
                                                          reader->style, error);
    if (!reader->root || hop_element_is(reader->root, root_name))
        return reader->root != NULL;
    return hop_reader_fail(reader, reader->root,
                           g_str_equal(root_name, "map")       ? _("this is not a Tiled map")
                           : g_str_equal(root_name, "tileset") ? _("this is not a Tiled tileset")
                           : g_str_equal(root_name, "project") ? _("this is not a Tiled project")
                                                               : _("this is not a Tiled template"));
}

void hop_reader_clear(HopReader *reader)
{
    hop_unref(reader->style);
    hop_unref(reader->types);
    g_clear_pointer(&reader->root, hop_element_free_root);
}

gboolean hop_reader_locate(const HopReader *reader, const HopElement *element)
{
    return hop_fail_at(reader->error, reader->input->path, element->line, 0);
}

gboolean hop_reader_fail(const HopReader *reader, const HopElement *element, const char *format,
                         ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(reader->error,
                      g_error_new_valist(HOP_ERROR, HOP_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return hop_reader_locate(reader, element);
}

gboolean hop_reader_check_depth(const HopReader *reader, const HopElement *element, int depth)
{
    return depth <= HOP_MAX_NESTING || hop_fail_on_nesting(reader->error) ||
           hop_reader_locate(reader, element);
}

/* Tiled has written these for "none". */
static gboolean says_nothing(const HopField *field, const char *value)
{
    if (!*value)
        return !hop_field_is_text(field);
    return g_str_equal(value, "-1") &&
           (g_str_equal(field->name, "hexsidelength") || g_str_equal(field->name, "columns"));
}

static gboolean read_field(HopReader *reader, HopElement *element, HopAttribute *attribute,
                           const HopField *field, gpointer record)
{
    attribute->is_read = TRUE;
    if (says_nothing(field, attribute->value))
        return TRUE;
    if (!hop_field_parse(field, record, attribute->value, reader->input->folder, reader->error))
        return hop_reader_locate(reader, element);
    if (!(field->flags & HOP_FIELD_ALWAYS) && !hop_field_is_stated(field, record))
        g_hash_table_add(reader->style->spelled_defaults, (gpointer)field);
    return TRUE;
}

gboolean hop_read_fields(HopReader *reader, HopElement *element, const char *place, gpointer record)
{
    for (HopAttribute *at = element ? element->attributes : NULL; at; at = at->next) {
        const HopField *field = hop_schema_find_field(hop_schema_of(record), place, at->name);
        if (field && !at->is_read && !(field->flags & (HOP_FIELD_STRUCTURE | HOP_FIELD_OWN)) &&
            !read_field(reader, element, at, field, record))
            return FALSE;
    }
    return TRUE;
}

gboolean hop_read_structure(HopReader *reader, HopElement *element, const char *place,
                            const char *name, gpointer record)
{
    HopAttribute *attribute = hop_element_find_attribute(element, name);
    return !attribute ||
           read_field(reader, element, attribute,
                      hop_schema_find_field(hop_schema_of(record), place, name), record);
}

gboolean hop_read_head(HopReader *reader, HopElement *element, gpointer record)
{
    const HopAttribute *version =
        element->parent ? NULL : hop_element_find_attribute(element, "version");
    if (version && version->is_bare) {
        reader->style->has_number_version = TRUE;
        reader->style->has_keyed_lists |= hop_minor_version(version->value) < 2;
    }
    HopElement *settings = hop_element_take_child(element, "editorsettings");
    return hop_read_structure(reader, element, NULL, "version", record) &&
           hop_read_structure(reader, element, NULL, "tiledversion", record) &&
           hop_read_fields(reader, element, NULL, record) &&
           hop_read_fields(reader, hop_element_take_child(settings, "chunksize"), "chunksize",
                           record) &&
           hop_read_fields(reader, hop_element_take_child(settings, "export"), "export", record);
}

void hop_read_class_as_type(HopElement *element, gpointer record)
{
    const char *class_name = hop_element_take(element, "class");
    if (class_name && (*class_name || !hop_element_get(element, "type")))
        hop_field_parse(hop_schema_find_field(hop_schema_of(record), NULL, "type"), record,
                        class_name, NULL, NULL);
}

static void keep_attribute(const HopReader *reader, const HopAttribute *attribute,
                           const char *place, HopList **extras)
{
    if (!reader->style->is_json || attribute->is_bare) {
        hop_extras_add(extras, attribute->is_bare ? HOP_EXTRA_JSON : HOP_EXTRA_ATTRIBUTE, place,
                       attribute->name, attribute->value);
        return;
    }
    json_t *string = json_string(attribute->value);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    hop_extras_add(extras, HOP_EXTRA_JSON, place, attribute->name, quoted);
    free(quoted);
    json_decref(string);
}

static void keep_element(const HopElement *element, const char *place, HopList **extras)
{
    g_autoptr(GString) source = g_string_new(NULL);
    for (gsize i = 0; i < element->source.length; i++)
        if (element->source.start[i] != '\r' || element->source.start[i + 1] != '\n')
            g_string_append_c(source, element->source.start[i]);
    if (source->len)
        hop_extras_add(extras, HOP_EXTRA_XML, place, "", source->str);
}

static gboolean keep_unread(HopReader *reader, HopElement *element, const char *place,
                            HopList **extras)
{
    HOP_FOREACH_CHILD (child, element)
        if (hop_element_is(child, HOP_COMMENT_BEFORE))
            hop_extras_add(extras, HOP_EXTRA_COMMENT, place, "", child->text.start);
    for (const HopAttribute *at = element->attributes; at; at = at->next)
        if (!at->is_read)
            keep_attribute(reader, at, place, extras);

    HOP_FOREACH_CHILD (child, element) {
        if (hop_element_is(child, HOP_CARRIED_EXTRA)) {
            if (!hop_read_fields(reader, child, NULL, hop_list_append(extras, hop_extra_new())))
                return FALSE;
        } else if (!child->is_read) {
            keep_element(child, place, extras);
        } else if (!child->is_record && !keep_unread(reader, child, child->name, extras)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean hop_read_rest(HopReader *reader, HopElement *element, gpointer record)
{
    HopRecord *head = record;
    element->is_read = element->is_record = TRUE;
    HOP_FOREACH_CHILD (child, element) {
        if (!hop_element_is(child, "properties"))
            continue;
        child->is_read = TRUE;
        if (!hop_read_properties(reader, child, &head->properties))
            return FALSE;
    }
    return keep_unread(reader, element, "", &head->extras);
}

gboolean hop_read_plain_record(HopReader *reader, HopElement *element, gpointer record)
{
    return hop_read_fields(reader, element, NULL, record) && hop_read_rest(reader, element, record);
}

static int compare_numbered(gconstpointer a, gconstpointer b)
{
    int one = ((const HopNumbered *)a)->number, other = ((const HopNumbered *)b)->number;
    return (one > other) - (one < other);
}

GArray *hop_element_sort_children(HopElement *parent, const char *name, const char *key)
{
    GArray *sorted = g_array_new(TRUE, FALSE, sizeof(HopNumbered));
    HOP_FOREACH_CHILD (child, parent) {
        if (!hop_element_is(child, name))
            continue;
        const char *text = hop_element_get(child, key);
        double number = text ? g_ascii_strtod(text, NULL) : 0;
        HopNumbered numbered = {child, number > 0 ? (int)MIN(number, HOP_MAX_GID) : 0,
                                (int)sorted->len + 1};
        g_array_append_val(sorted, numbered);
    }
    g_array_sort(sorted, compare_numbered);
    return sorted;
}
