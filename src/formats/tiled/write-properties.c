#include "formats/tiled/tiled.h"
#include "formats/tiled/writer.h"
#include "model/custom-type.h"
#include "model/value.h"

#include <math.h>

static void write_property(HopWriter *writer, HopElement *element, const HopProperty *property);

/* A value that is not what its type says stays text, and so comes back as it was. */
void hop_write_property_value(HopWriter *writer, HopElement *element, const char *key,
                              const HopProperty *property)
{
    HopPropertyType type = writer->is_json ? hop_json_type_of(property->type) : HOP_PROPERTY_STRING;
    double real;
    gint64 whole;
    gboolean truth;
    if (property->type == HOP_PROPERTY_FILE)
        hop_writer_set_path(writer, element, key, property->value);
    else if (type == HOP_PROPERTY_BOOL && hop_parse_bool(property->value, &truth, NULL))
        hop_element_set(element, key, truth ? "true" : "false", TRUE);
    else if (type == HOP_PROPERTY_INT &&
             g_ascii_string_to_signed(property->value, 10, G_MININT64, G_MAXINT64, &whole, NULL))
        hop_writer_set_int(writer, element, key, whole);
    else if (type == HOP_PROPERTY_INT && hop_parse_real(property->value, &real, NULL))
        hop_writer_set_real(writer, element, key, real);
    else
        hop_element_set(element, key, property->value, FALSE);
    if (property->type == HOP_PROPERTY_OBJECT && writer->style->lacks_object_ids)
        writer->has_outgrown = TRUE;
}

static void write_json_value(HopWriter *writer, HopElement *element, const char *key,
                             const HopProperty *property)
{
    if (!hop_property_is_compound(property)) {
        hop_write_property_value(writer, element, key, property);
        return;
    }
    HopElement *value = hop_element_add(element, key);
    value->is_record = TRUE;
    value->is_array = property->type == HOP_PROPERTY_LIST;
    HOP_FOREACH (HopProperty, part, property->properties) {
        if (value->is_array)
            write_property(writer, hop_element_add(value, "item"), part);
        else
            write_json_value(writer, value, part->name, part);
    }
}

static const HopList *find_members(HopWriter *writer, const char *class_name)
{
    if (!writer->has_types && writer->output->folder)
        writer->types = hop_tiled_load_types(writer->output->folder, NULL);
    writer->has_types = TRUE;
    return hop_custom_types_get_members(writer->types, class_name);
}

static gboolean is_plain_to_see(const HopProperty *member)
{
    double value;
    if (member->type == HOP_PROPERTY_FLOAT)
        return hop_parse_real(member->value, &value, NULL) && value != floor(value);
    return hop_json_type_of(member->type) == member->type;
}

/* Whether a reader of JSON will know the types of a class's members. */
static gboolean has_known_types(HopWriter *writer, const HopProperty *property)
{
    HOP_FOREACH (HopProperty, member,
                 property->type == HOP_PROPERTY_CLASS ? property->properties : NULL) {
        const HopProperty *model =
            hop_properties_find(find_members(writer, property->custom_type), member->name);
        if (!(model ? model->type == member->type &&
                          g_str_equal(model->custom_type, member->custom_type)
                    : is_plain_to_see(member) && !*member->custom_type) ||
            !has_known_types(writer, member))
            return FALSE;
    }
    return TRUE;
}

static void write_member_types(HopWriter *writer, HopElement *element, const char *key,
                               const HopProperty *property)
{
    HOP_FOREACH (HopProperty, member,
                 property->type == HOP_PROPERTY_CLASS ? property->properties : NULL) {
        HopElement *hint = hop_element_add(hop_element_add_array(element, key), "property");
        hop_write_fields(writer, hint, member, NULL, HOP_BIT(member, type), 0);
        write_member_types(writer, hint, "properties", member);
    }
}

/* From XML, Tiled too gives no value to a class that has neither members nor a definition. */
static gboolean is_unknown_and_empty(HopWriter *writer, const HopProperty *property)
{
    const char *name = property->custom_type;
    return property->type == HOP_PROPERTY_CLASS && !property->properties && writer->map &&
           (!hop_style_of(writer->map->origin, TRUE) || writer->style->has_valueless_classes) &&
           !find_members(writer, name) && !hop_custom_types_find(writer->map->project->types, name);
}

static void write_xml_value(HopWriter *writer, HopElement *element, const HopProperty *property)
{
    const char *value = property->value;
    if (property->type == HOP_PROPERTY_LIST) {
        HOP_FOREACH (HopProperty, item, property->properties)
            write_property(writer, hop_element_add(element, "item"), item);
    } else if (property->type == HOP_PROPERTY_CLASS) {
        hop_write_properties(writer, element, property);
    } else if (property->type == HOP_PROPERTY_STRING && strchr(value, '\n') &&
               value[strspn(value, " \t\r\n")] && !property->extras) {
        hop_element_set_text(element, value); /* Tiled would take white space alone for none */
    } else {
        hop_write_property_value(writer, element, "value", property);
    }
}

static const char *find_unknown_type(const HopProperty *property)
{
    HOP_FOREACH (HopExtra, extra, property->type == HOP_PROPERTY_STRING ? property->extras : NULL)
        if (g_str_equal(extra->name, "type"))
            return extra->text;
    return NULL;
}

static void write_property(HopWriter *writer, HopElement *element, const HopProperty *property)
{
    const char *unknown = find_unknown_type(property);
    guint64 type = HOP_BIT(property, type);
    hop_write_fields(writer, element, property, NULL, writer->is_json && !unknown ? type : 0,
                     (hop_element_is(element, "item") ? HOP_BIT(property, name) : 0) |
                         (unknown ? type : 0));
    if (unknown)
        hop_element_set(element, "type", unknown, FALSE);
    if (writer->is_json && is_unknown_and_empty(writer, property))
        hop_element_set(element, "value", "", FALSE);
    else if (writer->is_json)
        write_json_value(writer, element, "value", property);
    else
        write_xml_value(writer, element, property);
    if (writer->is_json && !has_known_types(writer, property))
        write_member_types(writer, element, HOP_MEMBER_TYPES, property);
    hop_write_extras(writer, element, property);
}

void hop_write_keyed_properties(HopWriter *writer, HopElement *values, HopElement *types,
                                const HopList *properties)
{
    values->is_record = types->is_record = TRUE;
    HOP_FOREACH (HopProperty, property, properties) {
        writer->has_outgrown |=
            hop_property_is_compound(property) || *property->custom_type || property->extras;
        hop_write_property_value(writer, values, property->name, property);
        hop_element_set(types, property->name, hop_property_type_names[property->type], FALSE);
    }
}

void hop_write_properties(HopWriter *writer, HopElement *element, gconstpointer record)
{
    const HopList *properties = ((const HopRecord *)record)->properties;
    if (properties && hop_writer_keys_lists(writer)) {
        HopElement *values = hop_element_add(element, "properties");
        hop_write_keyed_properties(writer, values, hop_element_add(element, "propertytypes"),
                                   properties);
        return;
    }
    HOP_FOREACH (HopProperty, property, properties)
        write_property(writer, hop_writer_add(writer, element, "property"), property);
}
