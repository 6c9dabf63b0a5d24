#include "formats/tiled/writer.h"

#include "model/path.h"
#include "model/value.h"

void hop_writer_init(HopWriter *writer, HopOutput *output, GPtrArray *notes, const HopNode *origin,
                     gboolean is_json)
{
    HopStyle *kept = hop_ref(hop_style_of(origin, is_json));
    *writer = (HopWriter){.output = output,
                          .notes = notes,
                          .style = kept ? kept : hop_style_new(is_json),
                          .is_json = is_json,

                          .keeps_old_ways = kept != NULL,
                          .scratch = g_string_new(NULL)};
}

gboolean hop_writer_finish(HopWriter *writer, GError **error)
{
    hop_unref(writer->style);
    hop_unref(writer->held);
    hop_unref(writer->types);
    g_string_free(writer->scratch, TRUE);
    if (!writer->failure)
        return TRUE;
    g_propagate_error(error, writer->failure);
    return writer->output->path && hop_fail_at(error, writer->output->path, 0, 0);
}

void hop_writer_fail(HopWriter *writer, HopErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!writer->failure)
        writer->failure = g_error_new_valist(HOP_ERROR, code, format, arguments);
    va_end(arguments);
}

HopElement *hop_element_add_array(HopElement *parent, const char *key)
{
    HopElement *array = hop_element_find_or_add(parent, key);
    array->is_array = TRUE;
    return array;
}

HopElement *hop_writer_add(HopWriter *writer, HopElement *parent, const char *name)
{
    const HopJsonNesting *nesting = hop_json_nestings;
    while (nesting->key && !(g_str_equal(nesting->child, name) &&
                             (!nesting->parent || hop_element_is(parent, nesting->parent))))
        nesting++;
    if (writer->is_json && nesting->is_array)
        parent = hop_element_add_array(parent, nesting->key);
    else if (!writer->is_json && nesting->wrapper)
        parent = hop_element_find_or_add(parent, nesting->wrapper);
    return hop_element_add(parent, name);
}

static void set_from_scratch(HopWriter *writer, HopElement *element, const char *name,
                             gboolean is_bare)
{
    hop_element_set(element, name,
                    hop_element_keep(element, writer->scratch->str, (gssize)writer->scratch->len),
                    is_bare);
}

void hop_writer_set_int(HopWriter *writer, HopElement *element, const char *name, gint64 value)
{
    hop_append_int(g_string_truncate(writer->scratch, 0), value);
    set_from_scratch(writer, element, name, TRUE);
}

void hop_writer_set_real(HopWriter *writer, HopElement *element, const char *name, double value)
{
    hop_append_real(g_string_truncate(writer->scratch, 0), value);
    set_from_scratch(writer, element, name, TRUE);
}

void hop_writer_set_path(HopWriter *writer, HopElement *element, const char *name, const char *path)
{
    const char *folder = writer->output->folder;
    g_autofree char *relative = folder ? hop_path_relative(folder, path) : NULL;
    path = relative ? relative : path;
    if (!g_utf8_validate(path, -1, NULL)) { /* the only text in a map that may not be */
        g_autofree char *shown = g_filename_display_name(path);
        hop_writer_fail(writer, HOP_ERROR_LOSSY,
                        _("the name “%s” is not UTF-8, as this format needs"), shown);
    }
    hop_element_set(element, name, hop_element_keep(element, path, -1), FALSE);
}

void hop_write_field(HopWriter *writer, HopElement *element, const char *name,
                     const HopField *field, gconstpointer record)
{
    if (writer->is_json && field->type == HOP_TYPE_BOOL) {
        hop_element_set(element, name, hop_field_get_number(field, record) ? "true" : "false",
                        TRUE);
        return;
    }
    if (field->type == HOP_TYPE_PATH) {
        hop_writer_set_path(writer, element, name, hop_field_get_text(field, record));
        return;
    }
    hop_field_append(field, record, NULL, g_string_truncate(writer->scratch, 0));
    set_from_scratch(writer, element, name,
                     field->type == HOP_TYPE_INT || field->type == HOP_TYPE_REAL ||
                         field->type == HOP_TYPE_CELL);
}

/* A default that the file spelled out stays spelled out. */
static gboolean is_said(const HopWriter *writer, const HopField *field, gconstpointer record)
{
    return hop_field_is_stated(field, record) ||
           (hop_field_is_given(field, record) &&
            g_hash_table_contains(writer->style->spelled_defaults, field));
}

void hop_write_fields(HopWriter *writer, HopElement *element, gconstpointer record,
                      const char *place, guint64 always, guint64 never)
{
    HOP_FOREACH_FIELD (field, hop_schema_of(record)) {
        guint64 bit = hop_field_bit(field);
        if (never & bit || (field->place != place && g_strcmp0(field->place, place) != 0))
            continue;
        if (always & bit || (!(field->flags & (HOP_FIELD_STRUCTURE | HOP_FIELD_OWN)) &&
                             (field->flags & HOP_FIELD_ALWAYS || is_said(writer, field, record))))
            hop_write_field(writer, element, field->name, field, record);
    }
}

static gboolean says_place(const HopWriter *writer, gconstpointer record, const char *place)
{
    HOP_FOREACH_FIELD (field, hop_schema_of(record))
        if (g_strcmp0(field->place, place) == 0 && is_said(writer, field, record))
            return TRUE;
    return FALSE;
}

void hop_write_place(HopWriter *writer, HopElement *parent, gconstpointer record, const char *place)
{
    if (says_place(writer, record, place))
        hop_write_fields(writer, hop_element_add(parent, place), record, place, 0, 0);
}

void hop_write_editor_settings(HopWriter *writer, HopElement *element, gconstpointer record)
{
    if (!says_place(writer, record, "chunksize") && !says_place(writer, record, "export"))
        return;
    HopElement *settings = hop_element_add(element, "editorsettings");
    hop_write_place(writer, settings, record, "chunksize");
    hop_write_place(writer, settings, record, "export");
}

void hop_write_versions(HopWriter *writer, HopElement *root, const char *version,
                        const char *tiled_version)
{
    /* Loaders choose a layout by the version, so it cannot be older than what is written. */
    int minor = hop_minor_version(version);
    if (!writer->keeps_old_ways && minor < 8) {
        version = HOP_FORMAT_VERSION;
        tiled_version = HOP_TILED_VERSION;
    }
    gboolean is_number = writer->keeps_old_ways && writer->style->has_number_version &&
                         minor < 10 && strspn(version, "0123456789.") == strlen(version);
    if (*version)
        hop_element_set(root, "version", version, is_number);
    if (*tiled_version)
        hop_element_set(root, "tiledversion", tiled_version, FALSE);
}

guint64 hop_writer_left_out(const HopWriter *writer, gconstpointer record, guint64 derived)
{
    return writer->keeps_old_ways ? derived & ~((const HopRecord *)record)->given : 0;
}

void hop_write_plain_record(HopWriter *writer, HopElement *parent, gconstpointer record)
{
    HopElement *element = hop_writer_add(writer, parent, hop_schema_of(record)->name);
    hop_write_fields(writer, element, record, NULL, 0, 0);
    hop_write_properties(writer, element, record);
    hop_write_extras(writer, element, record);
}
