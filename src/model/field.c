#include "model/field.h"

#include "model/bounds.h"
#include "model/error.h"
#include "model/path.h"
#include "model/value.h"

#include <math.h>

#define MEMBER(type, record) G_STRUCT_MEMBER(type, record, field->offset)

const HopField *hop_schema_find_field(const HopSchema *schema, const char *place, const char *name)
{
    HOP_FOREACH_FIELD (field, schema)
        if (*field->name == *name && g_str_equal(field->name, name) &&
            (field->place == place || g_strcmp0(field->place, place) == 0))
            return field;
    return NULL;
}

gboolean hop_field_is_given(const HopField *field, gconstpointer record)
{
    return (((const HopRecord *)record)->given & hop_field_bit(field)) != 0;
}

gboolean hop_field_is_stated(const HopField *field, gconstpointer record)
{
    const HopSchema *schema = hop_schema_of(record);
    if (schema->is_instance && schema->is_instance(record))
        return hop_field_is_given(field, record);
    return !hop_field_equal(field, record, hop_schema_get_initial(schema));
}

gboolean hop_field_equal(const HopField *field, gconstpointer a, gconstpointer b)
{
    if (hop_field_is_text(field))
        return g_str_equal(hop_field_get_text(field, a), hop_field_get_text(field, b));
    return hop_field_get_number(field, a) == hop_field_get_number(field, b);
}

gboolean hop_field_differs(const HopField *field, gconstpointer a, gconstpointer b)
{
    return !hop_field_equal(field, a, b) ||
           hop_field_is_stated(field, a) != hop_field_is_stated(field, b);
}

void hop_field_copy(const HopField *field, gpointer to, gconstpointer from)
{
    if (hop_field_is_text(field))
        hop_record_set_string(to, &MEMBER(const char *, to), hop_field_get_text(field, from));
    else if (field->type == HOP_TYPE_REAL)
        MEMBER(double, to) = MEMBER(double, from);
    else
        MEMBER(guint32, to) = MEMBER(guint32, from);
    HopRecord *record = to;
    guint64 bit = hop_field_bit(field);
    record->given = (record->given & ~bit) | (((const HopRecord *)from)->given & bit);
}

static gboolean is_unsigned(const HopField *field)
{
    return field->type == HOP_TYPE_COLOR || field->type == HOP_TYPE_CELL;
}

double hop_field_get_number(const HopField *field, gconstpointer record)
{
    if (field->type == HOP_TYPE_REAL)
        return MEMBER(double, record);
    return is_unsigned(field) ? (double)MEMBER(guint32, record) : (double)MEMBER(int, record);
}

static gboolean check_range(const HopField *field, double value, GError **error)
{
    double min = -HOP_MAX_REAL, max = HOP_MAX_REAL;
    if (field->min < field->max)
        min = field->min, max = field->max;
    else if (is_unsigned(field))
        min = 0, max = G_MAXUINT32;
    else if (field->type == HOP_TYPE_BOOL)
        min = 0, max = 1;
    else if (field->type == HOP_TYPE_ENUM)
        min = 0, max = g_strv_length((char **)field->choices) - 1;

    if (!(value >= min && value <= max))
        return hop_fail(error, HOP_ERROR_LIMIT, _("%.15g is outside the limits of %.15g to %.15g"),
                        value, min, max);
    if (field->type != HOP_TYPE_REAL && value != floor(value))
        return hop_fail(error, HOP_ERROR_INVALID, _("%.15g is not a whole number"), value);
    return TRUE;
}

gboolean hop_field_set_number(const HopField *field, gpointer record, double value, GError **error)
{
    if (!check_range(field, value, error))
        return FALSE;
    if (field->type == HOP_TYPE_REAL)
        MEMBER(double, record) = value;
    else
        MEMBER(guint32, record) = (guint32)(gint64)value;
    ((HopRecord *)record)->given |= hop_field_bit(field);
    return TRUE;
}

static gboolean parse_choice(const HopField *field, const char *text, double *value, GError **error)
{
    for (int i = 0; field->choices[i]; i++) {
        *value = i;
        if (g_str_equal(text, field->choices[i]))
            return TRUE;
    }
    g_autofree char *choices = g_strjoinv(", ", (char **)field->choices);
    return hop_fail(error, HOP_ERROR_INVALID, _("“%.40s” is not one of: %s"), text, choices);
}

static gboolean parse_number(const HopField *field, const char *text, double *value, GError **error)
{
    gboolean truth = FALSE, valid;
    HopColor color = 0;
    switch (field->type) {
    case HOP_TYPE_BOOL:
        valid = hop_parse_bool(text, &truth, error);
        *value = truth;
        return valid;
    case HOP_TYPE_COLOR:
        valid = hop_parse_color(text, &color, error);
        *value = color;
        return valid;
    case HOP_TYPE_ENUM:
        return parse_choice(field, text, value, error);
    default:
        return hop_parse_real(text, value, error);
    }
}

gboolean hop_field_parse(const HopField *field, gpointer record, const char *text,
                         const char *folder, GError **error)
{
    if (hop_field_is_text(field)) {
        g_autofree char *path =
            field->type == HOP_TYPE_PATH && folder ? hop_path_resolve(folder, text) : NULL;
        hop_record_set_string(record, &MEMBER(const char *, record), path ? path : text);
        return TRUE;
    }
    double value = 0;
    if (parse_number(field, text, &value, error) &&
        hop_field_set_number(field, record, value, error))
        return TRUE;
    g_prefix_error(error, "%s: ", field->name);
    return FALSE;
}

void hop_field_append(const HopField *field, gconstpointer record, const char *folder,
                      GString *text)
{
    if (field->type == HOP_TYPE_PATH && folder) {
        g_autofree char *path = hop_path_relative(folder, hop_field_get_text(field, record));
        g_string_append(text, path);
    } else if (hop_field_is_text(field)) {
        g_string_append(text, hop_field_get_text(field, record));
    } else if (field->type == HOP_TYPE_ENUM) {
        g_string_append(text, field->choices[MEMBER(int, record)]);
    } else if (field->type == HOP_TYPE_COLOR) {
        hop_append_color(text, MEMBER(HopColor, record));
    } else {
        hop_append_real(text, hop_field_get_number(field, record));
    }
}
